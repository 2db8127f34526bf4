import { defineStore } from 'pinia';
import { ref } from 'vue';
import { host, onHostLost } from '../../../host/connection';
import { useSettings } from '../../../stores/settings';
import type { ExportedCharacter } from './character';

export const usePhoneLink = defineStore('phone link', () => {
  /** Absent while the link is off. */
  const url = ref<string>();
  onHostLost(() => (url.value = undefined));

  const show = ({ name, glb }: ExportedCharacter): Promise<void> =>
    host.showOnPhone(glb, { name, settings: { ...useSettings().augmented } });

  async function start(address: string, character: ExportedCharacter): Promise<void> {
    await show(character);
    url.value = await host.startPhoneLink(address);
  }

  async function stop(): Promise<void> {
    await host.stopPhoneLink();
    url.value = undefined;
  }

  return { url, show, start, stop };
});
