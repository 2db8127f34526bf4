<script setup lang="ts">
import { computed } from 'vue';
import { wornDraft } from '../../../src-core/dressing/cutting';
import type { Garment } from '../../../src-core/dressing/garment';
import { bounds, pointAt, type Point } from '../../../src-core/pattern/curve';
import { loopPolygon, panelArea } from '../../../src-core/pattern/draft';
import { layPanels } from '../../../src-core/pattern/mesher';
import { useSimulation } from '../../simulation/session';
import { useSelection } from '../../stores/selection';

const props = defineProps<{ garment: Garment }>();
const selection = useSelection();
const simulation = useSimulation();

const MARGIN = 0.03;
const cut = computed(() => simulation.worn(props.garment.id)?.cut);
const pattern = computed(() => props.garment.pattern);
const path = (points: Point[]): string =>
  `M${points.map(([x, y]) => `${x.toFixed(4)} ${-y.toFixed(4)}`).join('L')}`;

const sheet = computed(() => {
  if (!cut.value) return undefined;
  const draft = wornDraft({ pattern: pattern.value, cut: cut.value });
  if (!draft.panels.length) return undefined;
  const area = draft.panels.reduce((sum, panel) => sum + panelArea(panel), 0);
  const lays = layPanels(draft, 3.3 * Math.sqrt(area));
  const pieces = draft.panels.map(({ id, name, loops, lines }, index) => {
    const { toCloth } = lays[index];
    const polygons = loops.map((loop) => loopPolygon(loop).map(toCloth));
    const { low, high } = bounds(polygons[0]);
    const [x, y, half] = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (high[1] - low[1]) / 5];
    const grain =
      half > 0.02
        ? [
            path([
              [x, y - half],
              [x, y + half],
              [x + 0.012, y + half - 0.03],
            ]),
          ]
        : [];
    return {
      id,
      name,
      high,
      outline: polygons.map((polygon) => `${path(polygon)}Z`).join(''),
      marks: (lines.length ? lines.flat().map(({ curve }) => path(curve.points.map(toCloth))) : grain).join(
        '',
      ),
      notches: loops.flat().flatMap(({ curve, notches }) => notches.map((at) => toCloth(pointAt(curve, at)))),
    };
  });
  const [width, height] = bounds(pieces.map(({ high }) => high)).high;
  const viewBox = [-MARGIN, -height - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN].join(' ');
  return {
    pieces,
    viewBox,
    summary: `${pieces.length} pieces, ${draft.seams.length} seams, ${area.toFixed(2)} m²`,
  };
});

function choose(id: string): void {
  selection.select({ kind: 'panel', id, garment: props.garment.id });
}
</script>

<template>
  <figure>
    <svg :viewBox="sheet?.viewBox" role="group" aria-label="Pattern pieces">
      <g
        v-for="{ id, name, outline, marks, notches } in sheet?.pieces"
        :key="id"
        role="button"
        tabindex="0"
        :aria-label="name"
        :aria-pressed="selection.current?.kind === 'panel' && selection.current.id === id"
        @click="choose(id)"
        @keydown.enter="choose(id)"
      >
        <title>{{ name }}</title>
        <path class="outline" :d="outline" :fill="garment.colour" />
        <path class="marks" :d="marks" />
        <circle v-for="([x, y], index) in notches" :key="index" :cx="x" :cy="-y" r="0.008" />
      </g>
    </svg>
    <figcaption class="note">{{ sheet?.summary ?? 'Not cut yet' }}</figcaption>
  </figure>
</template>

<style scoped>
figure {
  margin: 0 0 4px;
  padding: 6px 6px 2px;
  border-radius: var(--radius);
  background: var(--field);
  text-align: center;
}

svg {
  display: block;
  width: 100%;
  height: 104px;
}

g {
  outline: none;
  cursor: pointer;
}

path {
  stroke: var(--text-soft);
  stroke-linejoin: round;
  stroke-width: 1;
  vector-effect: non-scaling-stroke;
}

.outline {
  fill-opacity: 0.35;
  fill-rule: evenodd;
}

.marks {
  fill: none;
  stroke-opacity: 0.55;
}

circle {
  fill: var(--text);
}

g:is(:hover, :focus-visible, [aria-pressed='true']) .outline {
  fill-opacity: 0.6;
  stroke: var(--accent);
}
</style>
