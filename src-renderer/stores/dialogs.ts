import { defineStore } from 'pinia';
import { shallowRef, type Component } from 'vue';

interface OpenDialog {
  id: number;
  component: Component;
  props: object;
  close(answer?: unknown): void;
}

export const useDialogs = defineStore('dialogs', () => {
  const stack = shallowRef<OpenDialog[]>([]);
  let count = 0;

  /** Shows a component built on ModalDialog, and gives what it emits with `close`; nothing if dismissed. */
  function show<Answer = void>(component: Component, props: object = {}): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const id = ++count;
      const close = (answer?: unknown): void => {
        stack.value = stack.value.filter((dialog) => dialog.id !== id);
        resolve(answer as Answer);
      };
      stack.value = [...stack.value, { id, component, props, close }];
    });
  }

  return { stack, show };
});
