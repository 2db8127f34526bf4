import { defineStore } from 'pinia';
import { onScopeDispose, ref, shallowRef, watch } from 'vue';
import { drapeOf, type Worn } from '../../src-core/dressing/session/worn';
import type { FitFigures, FitMaps } from '../../src-core/fit';
import { legendShare, type MapName } from '../../src-core/fit/scales';
import type { FitFunctions } from '../../src-core/fit/worker';
import { connectWorker, type Remote } from '../../src-core/rpc';
import { sameItems } from '../../src-core/same-items';
import { platform } from '../platform';
import { useTimelinePlayer } from '../simulation/player';
import { useSimulation } from '../simulation/session';
import { currentGarment } from '../stores/current-garment';
import { useNotices } from '../stores/notices';
import { useSelection } from '../stores/selection';
import { useViewport } from '../viewport/use-viewport';

/** The worker rests for this many times as long as it has worked, so that it takes little from the solver. */
const REST = 2;
/** Milliseconds between readings of the figures while cloth moves, since numbers that flicker cannot be read. */
const FIGURES_INTERVAL = 700;
/** A change of colour, as a share of the legend, that is worth drawing at once. */
const VISIBLE = 0.03;

/** All that decides a cloth's mesh and material. */
const makingOf = ({ garment, mesh, cut, pattern, wornOn }: Worn): unknown[] => [
  ...Object.values({ ...garment, drape: undefined }),
  mesh,
  cut,
  pattern,
  wornOn.body,
];

/** The fit of what the chosen character wears, read in a worker for as long as anything shows it. */
export const useFit = defineStore('fit', () => {
  const [simulation, selection, viewport] = [useSimulation(), useSelection(), useViewport()];
  const map = ref<MapName>();
  const maps = shallowRef<ReadonlyMap<string, FitMaps>>(new Map());
  const figures = shallowRef<ReadonlyMap<string, FitFigures>>(new Map());
  const viewers = ref(0);
  const probing = ref(false);

  let worker: Remote<FitFunctions> | undefined;
  let [followed, read]: unknown[][] = [[], []];
  let running = false;
  let [figuresAt, figuresBehind] = [-Infinity, false];
  let ids: string[] = [];

  const sewn = (): Worn[] =>
    (selection.character?.garments ?? [])
      .flatMap(({ id }) => simulation.worn(id) ?? [])
      .filter(({ stage }) => stage === 'sewn');

  async function readMaps(remote: Remote<FitFunctions>, worn: Worn[]): Promise<FitMaps[]> {
    const making = worn.flatMap(makingOf);
    const cloths = worn.map(({ positions, home, wornOn }) => ({ positions, home, pose: wornOn.pose }));
    if (!sameItems(making, followed))
      await remote.follow(worn.map((each) => ({ ...each.garment, drape: drapeOf(each) })));
    followed = making;
    return remote.maps(cloths);
  }

  function forget(): void {
    [worker, followed, read] = [undefined, [], []];
  }

  /** Reads the newest cloth until it has stopped changing. Frames that come meanwhile are passed over. */
  async function catchUp(): Promise<void> {
    const remote = (worker ??= connectWorker<FitFunctions>(platform.spawnWorker('fit'), {}, forget).remote);
    while (viewers.value) {
      const [worn, started] = [sewn(), performance.now()];
      const now = worn.flatMap((each) => [...makingOf(each), each.positions]);
      const moved = !sameItems(now, read);
      if (!moved && !figuresBehind) return;
      const byId = <Value>(values: Value[]) => new Map(values.map((value, layer) => [ids[layer], value]));
      if (moved) {
        [read, ids] = [now, worn.map((each) => each.garment.id)];
        maps.value = byId(await readMaps(remote, worn));
      }
      figuresBehind = moved && started < figuresAt + FIGURES_INTERVAL;
      if (!figuresBehind) {
        figures.value = byId(await remote.figures());
        figuresAt = performance.now();
      }
      const worked = Math.min(performance.now() - started, FIGURES_INTERVAL / REST);
      const unseen = map.value || probing.value ? 0 : FIGURES_INTERVAL;
      await new Promise((resume) => setTimeout(resume, Math.max(REST * worked, unseen)));
    }
  }

  watch([() => simulation.frames, () => selection.character?.id, viewers], () => {
    if (running || !viewers.value) return;
    running = true;
    catchUp()
      .catch(useNotices().report)
      .finally(() => (running = false));
  });

  // Clothes that are only carried along by the skeleton have no loads to read.
  watch(
    () => viewers.value > 0 && map.value !== undefined && useTimelinePlayer().playing,
    (mapped) => mapped && useTimelinePlayer().setQuality(useTimelinePlayer().quality ?? 'live'),
  );

  const painted = new Map<string, Float32Array>();
  watch([map, maps, viewers], () => {
    const name = viewers.value ? map.value : undefined;
    for (const id of [...painted.keys()].filter((each) => !name || !maps.value.has(each))) {
      painted.delete(id);
      viewport.garments.showMap(id);
    }
    for (const [id, values] of name ? maps.value : []) {
      const [before, shares] = [painted.get(id), values[name!].map((value) => legendShare(name!, value))];
      const slight = before && shares.every((share, vertex) => Math.abs(share - before[vertex]) < VISIBLE);
      painted.set(id, shares);
      viewport.garments.showMap(id, shares, slight ? 'slight' : 'any');
    }
  });

  return { map, maps, figures, viewers, probing, garment: currentGarment };
});

/** For a component that shows the fit: it is read while any such is mounted. */
export function useFitReadings(): ReturnType<typeof useFit> {
  const fit = useFit();
  fit.viewers++;
  onScopeDispose(() => fit.viewers--);
  return fit;
}
