import { useIntervalFn } from '@vueuse/core';
import { shallowRef, type Ref } from 'vue';

const REFRESH_MS = 40;

/** Something that changes too often to be reactive, looked at for as long as a component shows it. */
export function useLive<Value>(read: () => Value): Readonly<Ref<Value>> {
  const value = shallowRef(read());
  useIntervalFn(() => {
    const next = read();
    if (JSON.stringify(next) !== JSON.stringify(value.value)) value.value = next;
  }, REFRESH_MS);
  return value;
}
