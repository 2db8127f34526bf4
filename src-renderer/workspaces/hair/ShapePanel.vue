<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import type { Parameter } from '../../../src-core/document/parameter';
import { hairyPolygons } from '../../../src-core/hair/database';
import { hairlineOf, regionOf, withHairline, withoutTie } from '../../../src-core/hair/edits';
import { overallParameters } from '../../../src-core/hair/groom';
import { countStrands } from '../../../src-core/hair/grow';
import FieldRow from '../../controls/FieldRow.vue';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { mirrorActions } from './actions';
import { useHair } from './state';

const hairline: Parameter = {
  name: 'hairline',
  label: 'Hairline',
  quantity: 'angle',
  minimum: -0.25,
  maximum: 0.6,
  default: 0,
  ends: ['Low', 'Receding'],
  help: 'Moves the hairline over the forehead. For any other shape, paint the density in Database mode.',
};

const [hair, document, selection] = [useHair(), useDocument(), useSelection()];
const database = computed(() => hair.groom!.database);
const polygons = computed(() => hairyPolygons(database.value));
const onScalp = computed(() => regionOf({ database: database.value }) === 'scalp');
const recession = computed(() => hairlineOf(database.value));
const strands = computed(
  () => hair.head && countStrands({ style: hair.groom!, scalp: hair.head.scalp, polygons: polygons.value }),
);
const worn = computed(() =>
  (selection.character?.grooms ?? []).map(({ id, name }) => ({ value: id, label: name })),
);
</script>

<template>
  <PanelSection v-if="hair.groom" title="Whole style">
    <SelectField
      v-if="worn.length > 1"
      label="Working on"
      :model-value="hair.groom.id"
      :options="worn"
      @update:model-value="(id) => selection.select({ kind: 'groom', id })"
    />
    <ParameterSlider
      v-for="parameter in overallParameters"
      :key="parameter.name"
      :parameter
      :model-value="hair.groom[parameter.name]"
      :command="(value) => hair.edit(`Change hair ${parameter.name}`, () => ({ [parameter.name]: value }))"
    />
    <ParameterSlider
      v-if="onScalp"
      :parameter="hairline"
      :model-value="recession"
      :command="
        (value) => hair.edit('Move hairline', (groom) => ({ database: withHairline(groom.database, value) }))
      "
    />
    <FieldRow
      v-for="({ wound }, index) in hair.groom.ties"
      :key="index"
      :label="`${wound ? 'Clip' : 'Band'} ${index + 1}`"
    >
      <PushButton
        label="Take out"
        :icon="X"
        @click="document.execute(hair.edit('Let hair down', (groom) => withoutTie(groom, index)))"
      />
    </FieldRow>
    <div class="row">
      <ActionButton
        v-for="action in mirrorActions"
        :key="action.label"
        :action
        help="Left and right are the figure’s own."
      />
    </div>
    <p v-if="strands !== undefined" class="note" role="status" aria-label="Strand count">
      {{ strands.toLocaleString('en') }} strands on {{ polygons.length.toLocaleString('en') }} guides
    </p>
  </PanelSection>
</template>
