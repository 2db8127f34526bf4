<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert, X } from '@lucide/vue';
import PushButton from '../controls/PushButton.vue';
import { useNotices } from '../stores/notices';

const notices = useNotices();
const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };
/** A quotation, or a name such as head_2, keeps its case. */
const startsWithWord = (text: string): boolean => /^[a-z’-]+[ ,:]/.test(text);
</script>

<template>
  <div class="notices">
    <div
      v-for="notice in notices.list"
      :key="notice.id"
      class="floating notice"
      :class="notice.level"
      :role="notice.level === 'error' ? 'alert' : 'status'"
    >
      <component :is="icons[notice.level]" :size="16" />
      <div class="words">
        <strong>{{ notice.title }}</strong>
        <p v-if="notice.detail" :class="{ sentence: startsWithWord(notice.detail) }">{{ notice.detail }}</p>
      </div>
      <PushButton icon-only label="Dismiss" :icon="X" @click="notices.dismiss(notice.id)" />
    </div>
  </div>
</template>

<style scoped>
.notices {
  position: absolute;
  bottom: 12px;
  left: 12px;
  z-index: 10;
  display: flex;
  flex-direction: column;
  align-items: start;
  gap: 8px;
  max-width: min(380px, 100% - 24px);
  pointer-events: none;
}

.notice {
  --control-height: 20px;
  display: flex;
  gap: 9px;
  padding: 9px 8px 9px 11px;
  pointer-events: auto;
}

.notice > svg {
  margin-top: 2px;
  color: var(--text-soft);
}

.warning > svg {
  color: var(--warning);
}

.error > svg {
  color: var(--error);
}

.words {
  max-height: 160px;
  padding-top: 1px;
  overflow-y: auto;
  overflow-wrap: anywhere;
  user-select: text;
}

strong {
  font-weight: 550;
}

p {
  margin: 2px 0 0;
  color: var(--text-soft);
}

.sentence::first-letter {
  text-transform: uppercase;
}
</style>
