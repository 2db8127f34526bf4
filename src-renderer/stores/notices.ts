import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { InputError } from '../../src-core/input-error';
import { Cancelled } from '../../src-core/rpc';

export interface Notice {
  id: number;
  level: 'info' | 'warning' | 'error';
  title: string;
  detail?: string;
}

/** An error stays until it is dismissed. */
const LIFETIME_MS = { info: 4000, warning: 10_000, error: 0 };
const MOST_SHOWN = 4;

export const useNotices = defineStore('notices', () => {
  const list = shallowRef<Notice[]>([]);
  let count = 0;

  function dismiss(id: number): void {
    list.value = list.value.filter((notice) => notice.id !== id);
  }

  function show(level: Notice['level'], title: string, detail?: string): void {
    const id = ++count;
    const others = list.value.filter((notice) => notice.title !== title || notice.detail !== detail);
    list.value = [...others, { id, level, title, detail }].slice(-MOST_SHOWN);
    if (LIFETIME_MS[level]) setTimeout(() => dismiss(id), LIFETIME_MS[level]);
  }

  /** Tells the user of anything that was thrown. */
  function report(error: unknown): void {
    if (error instanceof Cancelled) return;
    if (error instanceof InputError) return show('error', error.place, error.reason);
    console.error(error);
    show('error', 'Something went wrong', error instanceof Error ? error.message : String(error));
  }

  return {
    list,
    dismiss,
    clear: () => void (list.value = []),
    report,
    inform: (title: string, detail?: string) => show('info', title, detail),
    warn: (title: string, detail?: string) => show('warning', title, detail),
  };
});
