<script setup lang="ts">
import { X } from '@lucide/vue';
import PushButton from '../../controls/PushButton.vue';

defineProps<{ name: string; removable?: boolean }>();
defineEmits<{ choose: []; remove: [] }>();
</script>

<template>
  <div class="tile">
    <button type="button" class="choice" :title="name" @click="$emit('choose')">
      <span class="picture"><slot /></span>
      <span class="clipped">{{ name }}</span>
    </button>
    <PushButton
      v-if="removable"
      class="remove"
      :label="`Remove ${name}`"
      :icon="X"
      icon-only
      @click="$emit('remove')"
    />
  </div>
</template>

<style scoped>
.tile {
  position: relative;
  min-width: 0;
}

.choice {
  display: flex;
  flex-direction: column;
  gap: 2px;
  width: 100%;
  color: var(--text-soft);
  font-size: 11px;
  text-align: center;
}

.choice > span {
  width: 100%;
}

.picture {
  overflow: hidden;
  aspect-ratio: 1;
  border-radius: var(--radius);
  background: #d9d8d4;
}

.choice:hover .picture {
  outline: 2px solid var(--accent);
}

.picture > :deep(*) {
  display: block;
  width: 100%;
}

.tile > :deep(.remove) {
  --control-height: 20px;
  position: absolute;
  top: 2px;
  right: 2px;
  background: var(--panel);
  opacity: 0;
}

.tile:is(:hover, :focus-within) > :deep(.remove) {
  opacity: 1;
}
</style>
