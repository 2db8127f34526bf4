<script setup lang="ts">
import { computed, ref } from 'vue';
import { curveLength } from '../../../../src-core/pattern/curve';
import { Bench } from '../../../../src-core/pattern/editing/bench';
import {
  dartsOf,
  measureDart,
  removeDart,
  setDartLength,
  setDartWidth,
} from '../../../../src-core/pattern/editing/darts';
import { curveKind, renameEdge, setCurveKind } from '../../../../src-core/pattern/editing/edges';
import {
  lengthFormula,
  setEdgeAngle,
  setEdgeLength,
  type MovingEnd,
} from '../../../../src-core/pattern/editing/moving';
import { isClosed, setFold, toggleHole } from '../../../../src-core/pattern/editing/panels';
import { draftEdge } from '../../../../src-core/pattern/editing/pieces';
import { findEdge, isStraight } from '../../../../src-core/pattern/paths';
import type { Edge, Panel } from '../../../../src-core/pattern/pattern';
import { heading, through } from '../../../../src-core/pattern/plane';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { runAction } from '../../../shell/actions';
import { useSettings } from '../../../stores/settings';
import { joinAction } from '../actions';
import { usePatternEditor } from '../editor';
import { fieldText } from '../formulas';
import { curveKinds, notchKinds } from '../tools/options';
import DimensionField from './DimensionField.vue';
import MoveFields from './MoveFields.vue';
import TextField from './TextField.vue';

const corners: { value: NonNullable<Edge['corner']>; label: string; detail: string }[] = [
  { value: 'mitre', label: 'Mitred', detail: 'the cut lines meet' },
  { value: 'mirror', label: 'Mirrored', detail: 'for a hem that turns up' },
  { value: 'square', label: 'Squared', detail: 'for a panel seam' },
  { value: 'bevel', label: 'Bevelled', detail: '' },
  { value: 'round', label: 'Round', detail: '' },
];

const [editor, settings] = [usePatternEditor(), useSettings()];
const moving = ref<MovingEnd>('end');

const edges = computed(() =>
  editor.selected('edge').flatMap((part) => {
    const piece = editor.piece(part.panel);
    const curve = piece && draftEdge(piece, part.edge)?.curve;
    return curve ? [{ ...findEdge(piece.panel, part.edge)!, piece, panel: piece.panel, curve }] : [];
  }),
);
const first = computed(() => edges.value[0]);
const only = computed(() => (edges.value.length === 1 ? first.value : undefined));
const lengths = computed(() => edges.value.map(({ curve }) => curveLength(curve)));
const cut = computed(() => edges.value.every(({ edges: path, panel }) => path === panel.outline));
/** For reading only, and only where every formula can be worked out. */
const bench = computed(() =>
  first.value.piece.faults.length ? undefined : new Bench(editor.pattern!, editor.inputs),
);

const length = computed(
  () =>
    (bench.value && lengthFormula(bench.value, first.value.panel, first.value.edge.id)) ?? lengths.value[0],
);
const dart = computed(() => {
  const legs = dartsOf(editor.pattern!, first.value.panel).find((ids) =>
    edges.value.every(({ edge }) => ids.includes(edge.id)),
  );
  return legs && bench.value && { legs, ...measureDart(bench.value, first.value.panel, legs) };
});
const closed = computed(() => {
  const { line, edges: path, panel } = first.value;
  return (
    path !== panel.outline &&
    edges.value.every((each) => each.edges === path) &&
    (!line || (bench.value && isClosed(bench.value, line)))
  );
});

/** The ends are named as they lie on the page. */
const ends = computed(() => {
  const { piece, curve } = first.value;
  const [[x, y], [endX, endY]] = [0, -1].map((end) => through(piece.frame, curve.points.at(end)!));
  const names = Math.abs(endX - x) > Math.abs(endY - y) ? ['Left', 'Right'] : ['Upper', 'Lower'];
  const forwards = names[0] === 'Left' ? endX > x : endY < y;
  return names.map((name, index) => ({
    value: (index > 0 === forwards ? 'end' : 'start') as MovingEnd,
    label: `${name} end`,
  }));
});

function shared<Value>(read: (edge: Edge) => Value): Value | undefined {
  const value = read(first.value.edge);
  return edges.value.every(({ edge }) => read(edge) === value) ? value : undefined;
}

function each(
  label: string,
  edit: (bench: Bench, panel: Panel, edge: string) => unknown,
  list = edges.value,
): void {
  editor.edit(label, (work) => list.forEach(({ panel, edge }) => edit(work, work.panel(panel.id), edge.id)));
}

const once: typeof each = (label, edit) => each(label, edit, [first.value]);

function set(label: string, values: Partial<Edge>): void {
  each(label, (work, panel, edge) => Object.assign(work.site(panel, edge).edge, values));
}

function rename(name: string): void {
  const panel = first.value.panel.id;
  once('Rename edge', (work, owner, edge) => renameEdge(work, owner, edge, name));
  editor.select([{ kind: 'edge', panel, edge: name }]);
}
</script>

<template>
  <PanelSection v-if="first && dart" title="Dart">
    <DimensionField
      label="Width"
      quantity="length"
      :model-value="dart.width"
      @update:model-value="
        (value) => once('Change dart', (work, panel) => setDartWidth(work, panel, dart!.legs, value))
      "
    />
    <DimensionField
      label="Depth"
      quantity="length"
      :model-value="dart.length"
      @update:model-value="
        (value) => once('Change dart', (work, panel) => setDartLength(work, panel, dart!.legs, value))
      "
    />
    <PushButton
      label="Remove the dart"
      help="Fills it with cloth. To close it and keep the shape, pivot it."
      @click="once('Remove dart', (work, panel) => removeDart(work, panel, dart!.legs))"
    />
  </PanelSection>
  <PanelSection v-if="first" :title="only ? 'Edge' : `${edges.length} edges`">
    <template v-if="only">
      <TextField
        label="Edge name"
        :help="`Formulas know it as ${only.panel.id}.${only.edge.id}.length`"
        :model-value="only.edge.id"
        @update:model-value="rename"
      />
      <DimensionField
        label="Length"
        quantity="length"
        :model-value="length"
        @update:model-value="
          (value) =>
            once('Change length', (work, panel, edge) => setEdgeLength(work, panel, edge, value, moving))
        "
      />
      <DimensionField
        label="Angle"
        quantity="angle"
        :model-value="heading(only.curve.points[0], only.curve.points.at(-1)!)"
        @update:model-value="
          (value) =>
            once('Change angle', (work, panel, edge) => setEdgeAngle(work, panel, edge, value, moving))
        "
      />
      <SelectField
        v-model="moving"
        label="These move"
        help="The end that a new length or angle moves."
        :options="ends"
      />
    </template>
    <template v-else>
      <FieldRow label="Together">{{
        settings.format(
          lengths.reduce((sum, each) => sum + each),
          'length',
        )
      }}</FieldRow>
      <FieldRow v-if="edges.length === 2" label="Difference">{{
        settings.format(Math.abs(lengths[0] - lengths[1]), 'length')
      }}</FieldRow>
    </template>
    <MoveFields />
    <SelectField
      label="Shape"
      :model-value="shared(curveKind) ?? ('' as 'line')"
      placeholder="Several"
      :options="curveKinds"
      @update:model-value="
        (kind) => each('Change curve', (work, panel, edge) => setCurveKind(work, panel, edge, kind))
      "
    />
    <DimensionField
      v-if="only?.edge.bulge"
      label="Bulge"
      help="The tangent of a quarter of the arc’s sweep: 1 is a half circle."
      quantity="number"
      :model-value="only.edge.bulge"
      @update:model-value="set('Change arc', { bulge: $event })"
    />
    <template v-if="cut && only?.edge.id !== (first.panel.fold ?? '')">
      <DimensionField
        label="Edge allowance"
        help="Left empty, it is the panel’s."
        quantity="length"
        :model-value="shared((edge) => edge.allowance)"
        :placeholder="fieldText(first.panel.allowance ?? 0, 'length')"
        @update:model-value="set('Change allowance', { allowance: $event })"
        @clear="set('Change allowance', { allowance: undefined })"
      />
      <SelectField
        label="Corners"
        help="How the allowance ends."
        :model-value="shared((edge) => edge.corner ?? 'mitre') ?? ('' as 'mitre')"
        placeholder="Several"
        :options="corners"
        @update:model-value="set('Change corners', { corner: $event })"
      />
    </template>
    <SelectField
      v-if="edges.some(({ edge }) => edge.notches?.length)"
      label="Notches"
      :model-value="shared((edge) => edge.notchKind ?? 'slit') ?? ('' as 'slit')"
      placeholder="Several"
      :options="notchKinds"
      @update:model-value="set('Change notches', { notchKind: $event })"
    />
    <SwitchField
      v-if="only && cut && isStraight(only.edge)"
      label="On the fold"
      help="The panel is drawn as one half, and cut on the fold along this edge."
      :model-value="only.panel.fold === only.edge.id"
      @update:model-value="
        (on) => once('Change fold', (work, panel, edge) => setFold(work, panel, on ? edge : undefined))
      "
    />
    <SwitchField
      v-if="first.edge.gathered"
      label="Gathering mark"
      :model-value="true"
      @update:model-value="set('Remove gathering mark', { gathered: undefined })"
    />
    <SwitchField
      v-if="closed"
      label="Cut out"
      help="Makes the shape a hole."
      :model-value="!first.line"
      @update:model-value="once('Change hole', toggleHole)"
    />
    <PushButton
      v-if="edges.length === 2 && !dart"
      :label="edges[0].panel === edges[1].panel ? 'Join the edges' : 'Join the panels here'"
      :icon="joinAction.icon"
      :shortcut="joinAction.shortcut"
      @click="runAction(joinAction)"
    />
  </PanelSection>
</template>
