<script setup lang="ts">
import FieldRow from '../controls/FieldRow.vue';
import PanelSection from '../controls/PanelSection.vue';
import { useButtons } from './buttons';

const buttons = useButtons();
</script>

<template>
  <PanelSection title="Buttons">
    <FieldRow v-for="name in buttons.names" :key="name" :label="name">
      <button
        type="button"
        class="field clipped"
        :class="{ held: buttons.held.includes(name) }"
        :aria-label="name"
        @click="buttons.choose(name)"
      >
        {{ buttons.assignment(name) }}
      </button>
    </FieldRow>
    <p class="note">
      {{
        buttons.names.length
          ? 'Click one to give it any command.'
          : 'Press a button on a six-axis device to list it here.'
      }}
    </p>
  </PanelSection>
</template>

<style scoped>
.field {
  flex: 1;
  text-align: left;
}

.held {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
