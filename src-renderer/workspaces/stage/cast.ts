import { computed, ref, watch } from 'vue';
import type { Character } from '../../../src-core/document/scene';
import { sameItems } from '../../../src-core/same-items';
import { useSimulation } from '../../simulation/session';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { characterFile } from './character-file';
import { onStageTab, usePlay } from './play';
import { useTheatre } from './theatre';

/** Whether a character is being exported for the stage. */
export const casting = ref(false);
const loaded = new Map<string, unknown[]>();

/** What shows of a character on the stage. How cloth has settled is left out, as it never stops changing. */
const looksOf = ({ body, texture, face, garments, grooms = [], cardHair }: Character): unknown[] => [
  body,
  texture,
  face,
  cardHair,
  ...[...garments, ...grooms].flatMap((part) =>
    Object.entries(part).flatMap(([key, value]) => (key === 'drape' ? [!value] : [value])),
  ),
];

const isStale = (character: Character): boolean => !sameItems(looksOf(character), loaded.get(character.id));

/** Gives each actor its character's look, for as long as the tab is open. */
export function startCasting(): void {
  const [document, play] = [useDocument(), usePlay()];
  const wanted = computed(() => document.scene.characters.filter(({ id }) => play.parts.includes(id)));
  watch([onStageTab, wanted], async () => {
    for (const id of loaded.keys()) {
      if (document.scene.characters.some((each) => each.id === id)) continue;
      loaded.delete(id);
      useTheatre().troupe.removeCharacter(id);
    }
    if (casting.value) return;
    casting.value = true;
    const next = (): Character | undefined => (onStageTab.value ? wanted.value.find(isStale) : undefined);
    for (let character = next(); character; character = next()) {
      const { id, name } = character;
      loaded.set(id, looksOf(character));
      try {
        await useSimulation().untilFitted();
        const scene = document.capture();
        const current = scene.characters.find((each) => each.id === id);
        if (!current) continue;
        loaded.set(id, looksOf(current));
        await useTheatre().troupe.setCharacter(id, await characterFile(scene, id), name);
      } catch (error) {
        useNotices().report(error);
      }
    }
    casting.value = false;
  });
}
