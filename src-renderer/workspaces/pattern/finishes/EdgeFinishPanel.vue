<script setup lang="ts">
import { CopyPlus } from '@lucide/vue';
import { computed } from 'vue';
import { parameter } from '../../../../src-core/document/parameter';
import { unusedId } from '../../../../src-core/pattern/editing/bench';
import { facingOutline } from '../../../../src-core/pattern/facing';
import type { Edge, Line } from '../../../../src-core/pattern/pattern';
import ColourField from '../../../controls/ColourField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { usePatternEditor } from '../editor';
import FoldField from './FoldField.vue';
import { changeEdges, put, selectedEdges } from './selected';
import { interfacingOf, interfacingOptions, threadColours, valueOrZero } from './values';

const editor = usePatternEditor();
const site = computed(() => selectedEdges().at(-1));

const elastic = parameter(
  'elastic',
  'Drawn in to',
  'fraction',
  [0.3, 0.75, 1],
  'The length of the slack elastic, as a share of the edge’s.',
);
const facing = parameter(
  'facing',
  'Facing width',
  'length',
  [0.015, 0.04, 0.1],
  'The cloth is double this far from the edge.',
);
const offset = parameter(
  'offset',
  'From the edge',
  'length',
  [0, 0.006, 0.05],
  'The distance of the first row from the sewing line.',
);
const rowOptions = ['None', 'Single', 'Double', 'Triple'].map((label, rows) => ({
  value: String(rows),
  label,
}));

const set = <Key extends keyof Edge>(key: Key, value: Edge[Key] | undefined) =>
  changeEdges(`Change ${key}`, ({ edge }) => put(edge, key, value));
const setOnLine = <Key extends keyof Line>(label: string, key: Key, value: Line[Key] | undefined) =>
  changeEdges(label, ({ line }) => line && put(line, key, value));
const stitch = (change: Partial<Edge['topstitch']>) =>
  set('topstitch', {
    offset: site.value!.line ? 0 : offset.default,
    ...site.value!.edge.topstitch,
    ...change,
  });

function cutFacing(): void {
  const { panel, edge } = site.value!;
  const ids = selectedEdges().flatMap((each) => (each.panel.id === panel.id ? [each.edge.id] : []));
  const { draft } = editor.piece(panel.id)!;
  const outline = facingOutline(draft, ids, valueOrZero(edge.facing!));
  const id = unusedId(
    `${panel.id}Facing`,
    editor.pattern!.panels.map((each) => each.id),
  );
  const { pair, flipped, material, allowance, grain } = panel;
  const fold = outline.find((each) => each.id === panel.fold)?.id;
  // The panel's own `facing` already gives the drape this cloth.
  editor.change('Cut a facing', ({ panels }) =>
    panels.push({
      id,
      name: `${panel.name} facing`,
      outline,
      pair: pair || (panel.fold !== undefined && !fold),
      fold,
      flipped,
      material,
      allowance,
      grain,
      hidden: true,
    }),
  );
  editor.select([{ kind: 'panel', panel: id }]);
}
</script>

<template>
  <PanelSection v-if="site" title="Finish">
    <template v-if="site.line">
      <FoldField
        :angle="site.line.foldAngle"
        :command="(angle) => setOnLine('Change fold', 'foldAngle', angle)"
      />
      <SelectField
        label="Interfacing"
        help="Stiffens the cloth that this line encloses, its two ends being joined."
        :model-value="site.line.interfacing ?? 'none'"
        :options="interfacingOptions"
        :command="(weight) => setOnLine('Change interfacing', 'interfacing', interfacingOf(weight))"
      />
    </template>
    <SwitchField
      label="Elastic"
      :model-value="site.edge.elastic !== undefined"
      :command="(on) => set('elastic', on ? elastic.default : undefined)"
    />
    <ParameterSlider
      v-if="site.edge.elastic !== undefined"
      :parameter="elastic"
      :model-value="valueOrZero(site.edge.elastic)"
      :command="(share: number) => set('elastic', share)"
    />
    <SwitchField
      v-if="!site.line"
      label="Facing"
      :model-value="site.edge.facing !== undefined"
      :command="(on) => set('facing', on ? facing.default : undefined)"
    />
    <template v-if="site.edge.facing !== undefined">
      <ParameterSlider
        :parameter="facing"
        :model-value="valueOrZero(site.edge.facing)"
        :command="(width: number) => set('facing', width)"
      />
      <PushButton label="Cut the facing as a piece" :icon="CopyPlus" @click="cutFacing" />
    </template>
    <SelectField
      label="Topstitching"
      :model-value="String(site.edge.topstitch ? (site.edge.topstitch.rows ?? 1) : 0)"
      :options="rowOptions"
      :command="(rows) => (Number(rows) ? stitch({ rows: Number(rows) }) : set('topstitch', undefined))"
    />
    <template v-if="site.edge.topstitch">
      <ParameterSlider
        :parameter="offset"
        :model-value="valueOrZero(site.edge.topstitch.offset)"
        :command="(value: number) => stitch({ offset: value })"
      />
      <ColourField
        label="Thread"
        :model-value="site.edge.topstitch.colour ?? site.panel.colour ?? editor.garment!.colour"
        :swatches="threadColours"
        :command="(colour) => stitch({ colour })"
      />
    </template>
  </PanelSection>
</template>
