import { computed, type ComputedRef } from 'vue';
import { hasNoSize } from '../../../src-core/metaballs/design';
import { missedRays } from '../../../src-core/metaballs/skin/sampling';
import { fitsSkin, verticesAt } from '../../../src-core/sculpt/layers';
import { useMetaballTab } from './state';

export interface Fault {
  text: string;
  /** The metaball that is at fault, if one is. */
  metaball?: string;
}

const MOST_NAMED = 3;

/** What is wrong with the design, in words. None of it stops the skin from being made. */
export function useFaults(): ComputedRef<Fault[]> {
  const tab = useMetaballTab();
  return computed(() => {
    const { pack } = tab.built?.figure?.shape.own ?? {};
    if (!tab.design || !pack?.flesh) return [];
    const faults: Fault[] = [];
    const missed = missedRays(pack.flesh);
    if (missed.length) {
      const near = [...new Set(missed.map((ray) => pack.joints[pack.flesh!.rays.skinJoints[ray * 4]].label))];
      const places = near.slice(0, MOST_NAMED).join(', ') + (near.length > MOST_NAMED ? ' and more' : '');
      const rays = missed.length === 1 ? '1 ray finds' : `${missed.length.toLocaleString('en')} rays find`;
      faults.push({ text: `${rays} no surface, at ${places}. The skin there is a stand-in, marked in red.` });
    }
    for (const metaball of tab.design.metaballs) {
      const lack = hasNoSize(metaball) ? 'has no size' : !metaball.groups.length && 'is in no blending group';
      if (lack)
        faults.push({ text: `${metaball.name} ${lack}, so it shapes nothing.`, metaball: metaball.id });
    }
    const skins = [pack.skinVertices, ...(tab.human ? [verticesAt(0)] : [])];
    for (const layer of tab.recipe!.sculpt?.layers ?? []) {
      if (!skins.some((vertices) => fitsSkin(layer, vertices)))
        faults.push({
          text: `The sculpt layer “${layer.name}” was made on other limbs. It is kept, and shows again with them.`,
        });
    }
    return faults;
  });
}
