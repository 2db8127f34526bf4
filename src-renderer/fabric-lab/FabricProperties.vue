<script setup lang="ts">
import { computed } from 'vue';
import { weaves, type Fabric } from '../../src-core/cloth/fabrics';
import { properties } from '../../src-core/fabric-lab/csv/vocabulary';
import { isPreset } from '../../src-core/fabric-lab/library';
import { roughnessOf, tangibleMaterial } from '../../src-core/haptics/ridges';
import { capitalised } from '../../src-core/wording';
import FieldRow from '../controls/FieldRow.vue';
import NameField from '../controls/NameField.vue';
import NumberField from '../controls/NumberField.vue';
import PanelSection from '../controls/PanelSection.vue';
import SelectField from '../controls/SelectField.vue';
import { useDocument } from '../stores/document';
import { useLab } from './lab';

const lab = useLab();
const BENDING =
  'Rigidity as FAST reads it; KES-F reads a half to a quarter of that. Stiffer cloth falls in fewer, larger folds.';

/** Each is shown in `unit` SI units. */
const figures = [
  {
    key: 'density',
    name: 'Weight',
    symbol: 'g/m²',
    unit: 1e-3,
    property: properties.weight,
    help: 'Mass for each square metre.',
  },
  {
    key: 'thickness',
    name: 'Thickness',
    symbol: 'mm',
    unit: 1e-3,
    property: properties.thickness,
    help: 'Under light pressure.',
  },
  {
    key: 'bendingWarp',
    name: 'Warp bending',
    symbol: 'µN·m',
    unit: 1e-6,
    property: properties.B,
    help: BENDING,
  },
  {
    key: 'bendingWeft',
    name: 'Weft bending',
    symbol: 'µN·m',
    unit: 1e-6,
    property: properties.B,
    help: BENDING,
  },
  {
    key: 'friction',
    name: 'Friction',
    symbol: '',
    unit: 1,
    property: properties.friction,
    help: 'Against skin and fingers.',
  },
] as const;

const weaveOptions = weaves.map((value) => ({ value, label: capitalised(value) }));
const roughness = computed(() => roughnessOf(tangibleMaterial(lab.fabric).surface!));
</script>

<template>
  <div class="properties">
    <PanelSection title="Cloth">
      <FieldRow label="Name"
        ><NameField
          label="Fabric’s name"
          :name="lab.fabric.label"
          @rename="useDocument().execute(lab.change('Rename fabric', { label: $event }))"
      /></FieldRow>
      <FieldRow v-for="{ key, name, symbol, unit, property, help } in figures" :key :label="name" :help>
        <NumberField
          :label="name"
          :quantity="key === 'density' ? 'count' : 'number'"
          :minimum="property.range[0] / unit"
          :maximum="property.range[1] / unit"
          :model-value="lab.fabric.material[key] / unit"
          :command="(value) => lab.changeMaterial(`Change ${name.toLowerCase()}`, { [key]: value * unit })"
        />
        <span class="symbol">{{ symbol }}</span>
      </FieldRow>
    </PanelSection>
    <PanelSection title="Face">
      <SelectField
        label="Weave"
        :model-value="lab.fabric.weave"
        :options="weaveOptions"
        :command="(weave: Fabric['weave']) => lab.change('Change weave', { weave })"
      />
      <FieldRow
        label="Roughness"
        help="The mean deviation of its surface (KES-F’s SMD), which a finger feels as vibration."
      >
        <NumberField
          label="Roughness"
          quantity="number"
          :minimum="0"
          :maximum="100"
          :model-value="roughness * 1e6"
          :command="(value) => lab.change('Change roughness', { roughness: value / 1e6 })"
        />
        <span class="symbol">µm</span>
      </FieldRow>
      <FieldRow label="Sheen">
        <NumberField
          label="Sheen"
          quantity="fraction"
          :minimum="0"
          :maximum="1"
          :model-value="lab.fabric.sheen"
          :command="(sheen) => lab.change('Change sheen', { sheen })"
        />
        <span class="symbol" />
      </FieldRow>
    </PanelSection>
    <PanelSection title="Source">
      <p class="note source">{{ lab.fabric.source }}</p>
      <p v-if="isPreset(lab.fabric)" class="note">
        It stays as it was measured: a change makes your own copy.
      </p>
    </PanelSection>
  </div>
</template>

<style scoped>
.properties {
  --label-width: 96px;
  overflow-y: auto;
}

.properties :deep(.field-row > .field) {
  flex: 1;
}

.symbol {
  flex: 0 0 34px;
  color: var(--text-faint);
}

.source {
  user-select: text;
}
</style>
