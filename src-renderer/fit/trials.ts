import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, watch } from 'vue';
import { bodyKey } from '../../src-core/dressing/body-key';
import { recommendSize, sizesOf, type Preference, type Trial } from '../../src-core/fit';
import type { FitFunctions } from '../../src-core/fit/worker';
import { Cancelled, connectWorker } from '../../src-core/rpc';
import { sameItems } from '../../src-core/same-items';
import { platform } from '../platform';
import { useSelection } from '../stores/selection';
import { useSettings } from '../stores/settings';
import { useFit } from './readings';

export interface Attempt {
  size: string;
  /** Absent while it waits for its turn. */
  progress?: number;
  trial?: Trial;
  failure?: string;
  cancel?: () => void;
}

/** The current garment sewn in other sizes. They are kept until it or the body changes in anything but size or colour. */
export const useTrials = defineStore('size trials', () => {
  const [fit, selection, settings] = [useFit(), useSelection(), useSettings()];
  const attempts = shallowReactive(new Map<string, Attempt>());
  const preference = ref<Preference>('usual');

  const sizes = computed(() => (fit.garment ? sizesOf(fit.garment) : []));
  /** From the smallest up. */
  const chosen = computed(() => sizes.value.flatMap((size) => attempts.get(size) ?? []));
  const sewn = computed(() => chosen.value.flatMap(({ trial }) => trial ?? []));
  const unfinished = computed(() => chosen.value.filter(({ trial, failure }) => !trial && !failure));
  const recommendation = computed(() =>
    sewn.value.length && !unfinished.value.length
      ? recommendSize(sewn.value, { preference: preference.value, unit: settings.lengthUnit })
      : undefined,
  );

  function drop(size: string): void {
    attempts.get(size)?.cancel?.();
    attempts.delete(size);
  }

  async function sew(attempt: Attempt): Promise<void> {
    const { remote, close } = connectWorker<FitFunctions>(platform.spawnWorker('fit'), {
      progress: (share: number) => void (attempt.progress = share),
    });
    Object.assign(attempt, { progress: 0, cancel: close });
    try {
      attempt.trial = await remote.trySize(fit.garment!, attempt.size, selection.character!.body);
    } catch (error) {
      if (!(error instanceof Cancelled)) attempt.failure = (error as Error).message;
    }
    close();
    sewNext();
  }

  function sewNext(): void {
    for (const attempt of unfinished.value.slice(0, platform.threads)) {
      const busy = unfinished.value.filter(({ cancel }) => cancel).length;
      if (!attempt.cancel && busy < platform.threads) void sew(attempt);
    }
  }

  function toggle(size: string): void {
    if (attempts.has(size)) drop(size);
    else attempts.set(size, shallowReactive({ size }));
    sewNext();
  }

  const making = (): unknown[] => [
    selection.character && bodyKey(selection.character.body),
    ...Object.entries(fit.garment ?? {}).flatMap(([key, value]) =>
      ['size', 'grade', 'drape', 'colour', 'name'].includes(key) ? [] : [value],
    ),
  ];
  let made: unknown[] = making();
  watch([() => fit.garment, () => selection.character?.body], () => {
    const before = made;
    made = making();
    if (!sameItems(made, before)) [...attempts.keys()].forEach(drop);
  });

  return {
    sizes,
    chosen,
    sewn,
    unfinished,
    preference,
    recommendation,
    toggle,
    stop: (): void => unfinished.value.forEach(({ size }) => drop(size)),
  };
});
