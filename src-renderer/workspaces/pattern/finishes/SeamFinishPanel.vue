<script setup lang="ts">
import { computed } from 'vue';
import { parameter } from '../../../../src-core/document/parameter';
import { USUAL_TRIM_COLOURS } from '../../../../src-core/dressing/looks/trims';
import { USUAL_BUTTONS } from '../../../../src-core/pattern/divide';
import type { Fastening } from '../../../../src-core/pattern/finishes';
import ColourField from '../../../controls/ColourField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import FoldField from './FoldField.vue';
import { changeSeams, put, selectedSeams } from './selected';
import { threadColours } from './values';

const seam = computed(() => selectedSeams().at(-1));

const kinds = [
  { value: 'sewn', label: 'Stitches' },
  { value: 'zip', label: 'A zip' },
  { value: 'buttons', label: 'Buttons' },
] as const;
const count = parameter(
  'count',
  'Buttons',
  'count',
  [1, USUAL_BUTTONS, 16],
  'Spread evenly from end to end. The seam’s first side has the holes, and lies on top.',
);

const setKind = (kind: Fastening['kind'] | 'sewn') =>
  changeSeams('Change fastening', (each) =>
    put(each, 'fastening', kind === 'sewn' ? undefined : { ...each.fastening, kind }),
  );
const set = <Key extends keyof Fastening>(label: string, key: Key, value: Fastening[Key] | undefined) =>
  changeSeams(label, ({ fastening }) => fastening && put(fastening, key, value));
</script>

<template>
  <PanelSection v-if="seam" title="Seam finish">
    <SelectField
      label="Closed by"
      :model-value="seam.fastening?.kind ?? 'sewn'"
      :options="kinds"
      :command="setKind"
    />
    <template v-if="seam.fastening">
      <SwitchField
        label="Open"
        :model-value="seam.fastening.open ?? false"
        :command="(open) => set(open ? 'Open fastening' : 'Close fastening', 'open', open || undefined)"
      />
      <ParameterSlider
        v-if="seam.fastening.kind === 'buttons'"
        :parameter="count"
        :model-value="seam.fastening.count ?? USUAL_BUTTONS"
        :command="(value: number) => set('Change buttons', 'count', Math.round(value))"
      />
      <ColourField
        label="Colour"
        :model-value="seam.fastening.colour ?? USUAL_TRIM_COLOURS[seam.fastening.kind]"
        :swatches="threadColours"
        :command="(colour) => set('Change colour', 'colour', colour)"
      />
    </template>
    <FoldField
      v-else
      :angle="seam.foldAngle"
      :command="(angle) => changeSeams('Change fold', (each) => put(each, 'foldAngle', angle))"
    />
  </PanelSection>
</template>
