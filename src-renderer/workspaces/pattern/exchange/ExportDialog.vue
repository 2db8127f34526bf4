<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { tileOf, type Paper } from '../../../../src-core/formats/patterns/pdf/tiles';
import type { PatternFormat, WriteOptions } from '../../../../src-core/formats/patterns/write';
import type { Point } from '../../../../src-core/pattern/curve';
import { materialOf, TO_MEASURE } from '../../../../src-core/pattern/production/cutting-piece';
import { boltOf, type Bolt } from '../../../../src-core/pattern/production/marker';

import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import { useGrading } from '../grading/state';
import { useInBackground } from './background';
import { exportKinds, papersOffered, remembered, type ExportKind } from './choices';
import MeasurementTable from './MeasurementTable.vue';
import PreviewDialog from './PreviewDialog.vue';
import SheetPreview from './SheetPreview.vue';

const props = defineProps<{ kind: ExportKind }>();
const emit = defineEmits<{ close: [options?: WriteOptions] }>();

const YARD = 0.9144;

const [editor, settings] = [usePatternEditor(), useSettings()];
const range = useGrading().range!;
const own = range.sizes.find(({ name }) => name === editor.garment!.grade) ?? range.sizes[range.sample];
const everySize = range.sizes.filter(({ name }) => name !== TO_MEASURE);

const kind = ref(props.kind);
const materials = [...new Set(editor.pattern!.panels.map(materialOf))];
const material = ref(materials[0]);
const markerFormat = ref<PatternFormat>('pdf');
const format = computed(() => (kind.value === 'marker' ? markerFormat.value : kind.value));

/** Each kind of file has its own, since a table wants every size and a print one. */
const ticked = reactive<Partial<Record<ExportKind, string[]>>>({});
const names = computed(() => {
  const all = kind.value === 'csv' || (kind.value === 'dxf' && editor.pattern!.grading);
  return ticked[kind.value] ?? (all ? everySize : [own]).map(({ name }) => name);
});

function tick(name: string): void {
  const others = kind.value === 'json' ? [] : names.value.filter((each) => each !== name);
  ticked[kind.value] = names.value.includes(name) && others.length ? others : [...others, name];
}

const options = computed((): WriteOptions => {
  const sizes = range.sizes.filter(({ name }) => names.value.includes(name));
  const onSheet = remembered.paper === 'sheet' || kind.value === 'marker';
  return {
    ...remembered,
    format: format.value,
    sizes,
    sample: sizes.includes(own) ? sizes.indexOf(own) : (sizes.length - 1) >> 1,
    paper: onSheet ? undefined : (remembered.paper as Paper),
    marker: kind.value === 'marker' && material.value,
    ruleTable: remembered.ruleTable && sizes.length > 1,
    unit: kind.value === 'dxf' ? remembered.unit : settings.lengthUnit,
  };
});

const preview = useInBackground(
  () => ({ pattern: editor.pattern!, options: options.value }),
  (formats, { pattern, options }) => formats.previewPattern(pattern, options),
);
const sheet = computed(() => preview.result?.sheets[0]);
const pages = computed(() => {
  const [width, height] = tileOf(options.value.paper ?? 'a4');
  return sheet.value?.tiles.map(({ low: [x, y] }): Point[] => [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]);
});

const summary = computed(() => {
  if (!sheet.value) return '';
  const { length, efficiency, tiles, size, pieces } = sheet.value;
  if (length) {
    const needed =
      settings.lengthUnit === 'in' ? `${(length / YARD).toFixed(2)} yd` : `${length.toFixed(2)} m`;
    return `Needs ${needed} of cloth for ${pieces.length} pieces, which cover ${Math.round(efficiency! * 100)}% of it`;
  }
  if (tiles.length) return `${tiles.length} pages, and a cover with their map and the test square`;
  const count = `${pieces.length} ${pieces.length === 1 ? 'piece' : 'pieces'}`;
  return ['dxf', 'json'].includes(kind.value)
    ? count
    : `${count} on ${size.map((side) => settings.format(side, 'length')).join(' × ')}`;
});

const bolt = computed(() => boltOf(editor.pattern!, material.value));
const setBolt = (change: Partial<Bolt>): Command =>
  editor.command(
    'Change marker cloth',
    (pattern) => (pattern.bolts = { ...pattern.bolts, [material.value]: { ...bolt.value, ...change } }),
  );

const listed = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));
</script>

<template>
  <PreviewDialog
    :title="`Print or export “${editor.garment!.name}”`"
    verb="Export"
    :ready="!!preview.result"
    :busy="preview.busy"
    :summary
    :fault="preview.fault"
    :warnings="preview.result?.warnings ?? []"
    @close="emit('close')"
    @confirm="emit('close', options)"
  >
    <SelectField v-model="kind" label="What" :options="listed(exportKinds)" />
    <SelectField
      v-if="kind === 'pdf'"
      v-model="remembered.paper"
      label="Paper"
      :options="listed(papersOffered)"
    />
    <template v-if="kind === 'marker'">
      <SelectField
        v-if="materials.length > 1"
        v-model="material"
        label="Material"
        :options="materials.map((value) => ({ value, label: value }))"
      />
      <FieldRow label="Cloth width" help="Between the selvedges. The marker is for a single ply.">
        <NumberField
          label="Cloth width"
          quantity="length"
          :minimum="0.1"
          :maximum="5"
          :model-value="bolt.width"
          :command="(width) => setBolt({ width })"
        />
      </FieldRow>
      <SwitchField
        label="Nap"
        help="Lays every piece the same way, for pile or a one-way print."
        :model-value="bolt.nap"
        :command="(nap) => setBolt({ nap })"
      />
      <SelectField
        v-model="markerFormat"
        label="File"
        :options="listed({ pdf: 'PDF', svg: 'SVG', hpgl: 'HPGL' } as Record<PatternFormat, string>)"
      />
    </template>
    <template v-if="kind === 'dxf'">
      <SelectField
        v-model="remembered.dialect"
        label="Standard"
        :options="listed({ aama: 'DXF-AAMA', astm: 'ASTM D6673' })"
      />
      <SelectField
        v-model="remembered.unit"
        label="Units"
        :options="listed({ mm: 'Metric (mm)', in: 'English (inches)' })"
      />
      <SwitchField
        v-if="names.length > 1"
        v-model="remembered.ruleTable"
        label="Rule table"
        help="One size, and the others as a .rul file, in place of a block for each size."
      />
    </template>
    <SwitchField
      v-if="['pdf', 'svg', 'hpgl', 'dxf'].includes(kind) && editor.pattern!.panels.some(({ fold }) => fold)"
      v-model="remembered.unfold"
      label="Open folds"
      help="Draws whole the pieces that are cut on the fold."
    />
    <FieldRow
      v-if="range.sizes.length > 1"
      label="Sizes"
      :help="kind === 'marker' ? 'One garment of each.' : undefined"
      class="sizes-row"
    >
      <div class="sizes" role="group" aria-label="Sizes">
        <PushButton
          v-for="{ name } in range.sizes"
          :key="name"
          :label="name"
          :pressed="names.includes(name)"
          @click="tick(name)"
        />
      </div>
    </FieldRow>
    <template #preview>
      <MeasurementTable
        v-if="preview.result?.rows"
        :rows="preview.result.rows"
        :sizes="options.sizes.map(({ name }) => name)"
      />
      <SheetPreview v-else-if="sheet" :sheet :pages />
    </template>
  </PreviewDialog>
</template>

<style scoped>
.sizes-row {
  align-items: baseline;
  height: auto;
}

.sizes {
  --control-height: 24px;
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 4px;
}
</style>
