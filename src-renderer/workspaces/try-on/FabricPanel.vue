<script setup lang="ts">
import { FlaskConical } from '@lucide/vue';
import { computed } from 'vue';
import { findFabric, KES_LOAD } from '../../../src-core/cloth/fabrics';
import { strainAt, threadSpline } from '../../../src-core/cloth/strain-curve';
import type { Command } from '../../../src-core/document/command';
import { garmentCommand } from '../../../src-core/dressing/commands';
import type { Garment } from '../../../src-core/dressing/garment';
import type { Thread } from '../../../src-core/fabric-lab/curves';
import type { Print } from '../../../src-core/pattern/finishes';
import ColourField from '../../controls/ColourField.vue';
import HoverTip from '../../controls/HoverTip.vue';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { openFabricLab } from '../../fabric-lab';
import { chosenFabric, fabricOptions, weight } from '../../fabric-lab/choices';
import { currentGarment } from '../../stores/current-garment';
import PrintFields from './PrintFields.vue';
import { garmentColours } from './wearing';

/** Without one, the garment that is being tried on. */
const props = defineProps<{ of?: Garment }>();

const garment = computed(() => props.of ?? currentGarment.value);
const fabric = computed(() => findFabric(garment.value!.fabric)!);

const figures = computed(() => {
  const { material } = fabric.value;
  const { density, thickness, shear, bendingWarp, bendingWeft } = material;
  const extension = (thread: Thread): string =>
    (100 * strainAt(threadSpline(material, thread), KES_LOAD)).toFixed(1);
  return [
    { name: 'Weight', value: weight(density), help: 'Mass for each square metre.' },
    { name: 'Thickness', value: `${(thickness * 1000).toFixed(2)} mm`, help: 'Under light pressure.' },
    {
      name: 'Stretch',
      value: `${extension('warp')} / ${extension('weft')} %`,
      help: `Along warp and weft, under ${Math.round(KES_LOAD)} N/m.`,
    },
    {
      name: 'Shear',
      value: `${Math.round(shear[0][1] / shear[0][0])} N/m`,
      help: 'Resistance to pulling on the bias.',
    },
    {
      name: 'Bending',
      value: `${(bendingWarp * 1e6).toFixed(1)} / ${(bendingWeft * 1e6).toFixed(1)} µN·m`,
      help: 'Rigidity along warp and weft. Stiffer cloth falls in fewer, larger folds.',
    },
  ];
});

const setFabric = (name: string): Command =>
  garmentCommand('Change fabric', garment.value!.id, (draft) => (draft.fabric = chosenFabric(name)));
const setColour = (colour: string): Command =>
  garmentCommand('Change colour', garment.value!.id, (draft) => (draft.colour = colour));
const setPrint = (print: Print | undefined): Command =>
  garmentCommand('Change print', garment.value!.id, (draft) => (draft.print = print));
</script>

<template>
  <PanelSection v-if="garment" title="Fabric">
    <SelectField label="Fabric" :model-value="fabric.name" :options="fabricOptions" :command="setFabric" />
    <PushButton
      label="Fabric lab…"
      :icon="FlaskConical"
      help="Import, edit, test and touch fabrics."
      @click="openFabricLab(garment)"
    />
    <ColourField
      label="Colour"
      :model-value="garment.colour"
      :swatches="garmentColours"
      :command="setColour"
    />
    <PrintFields :garment :print="garment.print" :command="setPrint" />
    <dl>
      <HoverTip v-for="{ name, value, help } in figures" :key="name" :label="name" :help side="left">
        <div>
          <dt>{{ name }}</dt>
          <dd>{{ value }}</dd>
        </div>
      </HoverTip>
    </dl>
    <p class="note source">{{ fabric.source }}</p>
  </PanelSection>
</template>

<style scoped>
dl,
dd {
  margin: 0;
}

dl > div {
  display: flex;
  gap: 6px;
  font-variant-numeric: tabular-nums;
  line-height: 20px;
}

dt {
  flex: 0 0 var(--label-width);
  color: var(--text-faint);
}

dd {
  color: var(--text-soft);
}

.source {
  font-size: 11px;
  user-select: text;
}
</style>
