import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef } from 'vue';
import { between, type Point } from '../../../../src-core/pattern/curve';
import { inverse, through, type Frame } from '../../../../src-core/pattern/plane';
import { useSettings } from '../../../stores/settings';
import type { PageLayer, PageTool } from './tool';

export const RULER = 20;
/** Pixels a metre. */
const [FURTHEST, CLOSEST] = [20, 60_000];
const MARGIN = 56;
const FINEST_GRID_PIXELS = 7;
const GRID_STEPS = {
  metric: [0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 10],
  inches: [1 / 16, 1 / 4, 1, 6, 12, 36, 144, 720].map((inches) => inches * 0.0254),
};

/** How the page is looked at, and who acts and draws on it. None of this is part of the document. */
export const usePage = defineStore('pattern page', () => {
  const settings = useSettings();
  const centre = shallowRef<Point>([0, 0]);
  const scale = ref(600);
  const size = shallowRef<Point>([0, 0]);
  const hovered = ref(false);
  const shows = reactive({ grid: true, lengths: false, allowances: true, names: true });
  const snaps = reactive({ points: true, grid: false });
  const tool = shallowRef<PageTool>();
  /** Counts the events that tools have had, so that what they draw follows state which is not reactive. */
  const events = ref(0);
  const layers = shallowRef<PageLayer[]>([]);

  /** From the page to the canvas's CSS pixels. */
  const frame = computed((): Frame => {
    const [[x, y], [width, height], k] = [centre.value, size.value, scale.value];
    // A pan moves the picture by whole pixels of the screen, so that it can be copied.
    const whole = (pixels: number): number => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    return [k, 0, 0, -k, whole((width + RULER) / 2 - x * k), whole((height + RULER) / 2 + y * k)];
  });

  /** The spacings of the grid's lines that can be told apart, finest first. */
  const gridSteps = computed(() =>
    GRID_STEPS[settings.lengthUnit === 'in' ? 'inches' : 'metric'].filter(
      (step) => step * scale.value >= FINEST_GRID_PIXELS,
    ),
  );

  const toPage = (pixel: Point): Point => through(inverse(frame.value), pixel);
  const limited = (wanted: number): number => Math.min(CLOSEST, Math.max(FURTHEST, wanted));

  function pan(right: number, down: number): void {
    centre.value = [centre.value[0] - right / scale.value, centre.value[1] + down / scale.value];
  }

  function zoom(factor: number, about = centre.value): void {
    const next = limited(scale.value * factor);
    centre.value = between(about, centre.value, scale.value / next);
    scale.value = next;
  }

  function show({ low, high }: { low: Point; high: Point }): void {
    const fits = size.value.map(
      (pixels, axis) => (pixels - RULER - 2 * MARGIN) / Math.max(0.1, high[axis] - low[axis]),
    );
    centre.value = between(low, high, 0.5);
    scale.value = limited(Math.min(...fits));
  }

  /** Gives the function that lets go of the page, as a rail tool's `activate` must. */
  function useTool(next: PageTool): () => void {
    tool.value = next;
    return () => {
      if (tool.value === next) tool.value = undefined;
    };
  }

  return {
    centre,
    scale,
    size,
    hovered,
    shows,
    snaps,
    tool,
    layers,
    events,
    frame,
    gridSteps,
    toPage,
    pan,
    zoom,
    show,
    useTool,
  };
});
