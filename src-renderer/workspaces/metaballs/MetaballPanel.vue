<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import {
  bulgeParameter,
  FURTHEST,
  groupsOf,
  LARGEST_RADIUS,
  reachParameter,
} from '../../../src-core/metaballs/design';
import {
  usualReach,
  weightParameter,
  type Design,
  type Metaball,
  type Tissue,
} from '../../../src-core/metaballs/design';
import { isFaceJoint } from '../../../src-core/metaballs/humanoid';
import { attachMetaball, changeMetaball } from '../../../src-core/metaballs/metaball-edits';
import FieldRow from '../../controls/FieldRow.vue';
import NameField from '../../controls/NameField.vue';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PlacementFields from '../../controls/PlacementFields.vue';
import SelectField from '../../controls/SelectField.vue';
import VectorField from '../../controls/VectorField.vue';
import { useDocument } from '../../stores/document';
import { deleteAction, duplicateAction, mirrorAction } from './actions';
import { groupColour } from './looks';
import PartActions from './PartActions.vue';
import { placingLabels } from './placing';
import { useMetaballTab } from './state';
import TissuePicker from './TissuePicker.vue';

const props = defineProps<{ metaball: Metaball; design: Design }>();
const [tab, { execute }] = [useMetaballTab(), useDocument()];
const joints = computed(() =>
  props.design.joints
    .filter(({ id }) => !isFaceJoint(id))
    .map(({ id, name }) => ({ value: id, label: name })),
);
/** Not an id that a joint can have. */
const NO_JOINT = '-';

const change = (label: string, values: Partial<Metaball>): Command =>
  tab.edit(label, (design) => changeMetaball(design, props.metaball.id, values, tab.mirror));
const attach = (joint: string): Command =>
  tab.edit('Attach metaball', (design) => attachMetaball(design, props.metaball.id, joint, tab.mirror));
const bulgeWith = (joint: string): Command =>
  change('Change bulge', {
    bulge:
      joint === NO_JOINT
        ? undefined
        : { joint, amount: props.metaball.bulge?.amount ?? bulgeParameter.default },
  });

/** A reach that the user has not set follows the tissue. */
function setTissue(tissue: Tissue): void {
  const { reach, tissue: before } = props.metaball;
  if (tissue !== before)
    execute(
      change('Change tissue', { tissue, reach: reach === usualReach[before] ? usualReach[tissue] : reach }),
    );
}

function toggleGroup(group: string): void {
  const { groups } = props.metaball;
  const next = groups.includes(group) ? groups.filter((each) => each !== group) : [...groups, group];
  execute(change('Change blending groups', { groups: next }));
}
</script>

<template>
  <PanelSection title="Metaball" style="--label-width: 64px">
    <template #actions>
      <PartActions :actions="[duplicateAction, mirrorAction, deleteAction]" />
    </template>
    <FieldRow label="Name">
      <NameField
        label="Metaball name"
        :name="metaball.name"
        @rename="(name) => execute(change('Rename metaball', { name }))"
      />
    </FieldRow>
    <FieldRow label="Tissue" help="Bone keeps its edges, muscle bulges, and fat melts into its neighbours.">
      <TissuePicker label="Tissue" :pressed="[metaball.tissue]" @pick="setTissue" />
    </FieldRow>
    <SelectField
      label="Joint"
      help="It lies in this joint’s frame, and moves with it."
      :model-value="metaball.joint"
      :options="joints"
      :command="attach"
    />
    <PlacementFields
      :position="metaball.position"
      :rotation="metaball.rotation"
      :furthest="FURTHEST"
      :move="(position) => change(placingLabels.translate, { position })"
      :turn="(rotation) => change(placingLabels.rotate, { rotation })"
    />
    <VectorField
      label="Radii"
      help="A muscle’s fibres run along the second."
      quantity="length"
      :model-value="metaball.radii"
      :minimum="0"
      :maximum="LARGEST_RADIUS"
      :command="(radii) => change(placingLabels.scale, { radii })"
    />
    <ParameterSlider
      :parameter="weightParameter"
      :model-value="metaball.weight"
      :command="(weight) => change('Change weight', { weight })"
    />
    <ParameterSlider
      :parameter="reachParameter"
      :model-value="metaball.reach"
      :command="(reach) => change('Change reach', { reach })"
    />
    <template v-if="metaball.tissue === 'muscle'">
      <SelectField
        label="Bends"
        help="The muscle bulges as this joint bends."
        :model-value="metaball.bulge?.joint ?? NO_JOINT"
        :options="[{ value: NO_JOINT, label: 'No joint' }, ...joints]"
        :command="bulgeWith"
      />
      <ParameterSlider
        v-if="metaball.bulge"
        :parameter="bulgeParameter"
        :model-value="metaball.bulge.amount"
        :command="(amount) => change('Change bulge', { bulge: { joint: metaball.bulge!.joint, amount } })"
      />
    </template>
    <FieldRow
      label="Groups"
      help="It shapes the skin of these blending groups alone, so an arm does not melt into the chest."
    >
      <div class="groups" role="group" aria-label="Blending groups">
        <button
          v-for="(group, index) in groupsOf(design)"
          :key="group"
          type="button"
          class="clipped"
          :style="{ '--group': groupColour(index) }"
          :aria-pressed="metaball.groups.includes(group)"
          @click="toggleGroup(group)"
        >
          {{ group }}
        </button>
      </div>
    </FieldRow>
  </PanelSection>
</template>

<style scoped>
.groups {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 3px;
  min-width: 0;
}

.groups button {
  padding: 2px 7px;
  border: 1px solid var(--line-strong);
  border-radius: 11px;
  color: var(--text-faint);
  font-size: 11.5px;
}

.groups [aria-pressed='true'] {
  border-color: var(--group);
  background: color-mix(in srgb, var(--group) 22%, transparent);
  color: var(--text);
}
</style>
