<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import type { Vector } from '../../../src-core/geometry/mesh';
import {
  FURTHEST,
  LARGEST_RADIUS,
  THINNEST_JOINT,
  type Design,
  type DesignJoint,
} from '../../../src-core/metaballs/design';
import { isHumanoidJoint } from '../../../src-core/metaballs/humanoid';
import { changeJoint, moveJoint, reparentJoint } from '../../../src-core/metaballs/joint-edits';
import { descendantsOf } from '../../../src-core/metaballs/skeleton';
import { inWords } from '../../../src-core/wording';
import FieldRow from '../../controls/FieldRow.vue';
import NameField from '../../controls/NameField.vue';
import NumberField from '../../controls/NumberField.vue';
import PanelSection from '../../controls/PanelSection.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import VectorField from '../../controls/VectorField.vue';
import { useDocument } from '../../stores/document';
import { deleteAction, mirrorAction } from './actions';
import PartActions from './PartActions.vue';
import { useMetaballTab } from './state';

const props = defineProps<{ joint: DesignJoint; design: Design }>();
const [tab, { execute }] = [useMetaballTab(), useDocument()];
const parents = computed(() => {
  const below = descendantsOf(props.design.joints, props.joint.id);
  return props.design.joints
    .filter(({ id }) => !below.has(id))
    .map(({ id, name }) => ({ value: id, label: name }));
});

const ways = {
  forward: 'The least and the most that the bone swings forwards, from rest.',
  outward: 'The least and the most that it swings away from the midline.',
  twist: 'The least and the most that it turns about itself.',
};
type Way = keyof typeof ways;
const USUAL_RANGE: [number, number] = [-Math.PI / 4, Math.PI / 4];

const change = (label: string, values: Parameters<typeof changeJoint>[2]): Command =>
  tab.edit(label, (design) => changeJoint(design, props.joint.id, values, tab.mirror));
const move = (position: Vector): Command =>
  tab.edit('Move joint', (design) => moveJoint(design, props.joint.id, position, tab));
const reparent = (parent: string): Command =>
  tab.edit('Change parent', (design) => reparentJoint(design, props.joint.id, parent, tab.mirror));
const limit = (on: boolean): Command =>
  change('Change limits', {
    limits: on ? { forward: USUAL_RANGE, outward: USUAL_RANGE, twist: USUAL_RANGE } : undefined,
  });
const setLimit = (way: Way, end: number, angle: number): Command =>
  change('Change limits', {
    limits: { ...props.joint.limits!, [way]: props.joint.limits![way].with(end, angle) },
  });
</script>

<template>
  <PanelSection title="Joint" style="--label-width: 64px">
    <template v-if="joint.parent" #actions>
      <PartActions :actions="[mirrorAction, deleteAction]" />
    </template>
    <FieldRow label="Name">
      <NameField
        label="Joint name"
        :name="joint.name"
        @rename="(name) => execute(change('Rename joint', { name }))"
      />
    </FieldRow>
    <SelectField
      v-if="joint.parent"
      label="Parent"
      :model-value="joint.parent"
      :options="parents"
      :command="reparent"
    />
    <VectorField
      label="Position"
      quantity="length"
      :model-value="joint.position"
      :minimum="-FURTHEST"
      :maximum="FURTHEST"
      :command="move"
    />
    <SwitchField
      v-model="tab.carry"
      label="Carry"
      help="Moving it takes the joints that hang from it along."
    />
    <FieldRow
      v-if="!(tab.human && isHumanoidJoint(joint.id))"
      label="Radius"
      help="About how thick the limb is here. It sizes the opening from which a branch grows, and new flesh."
    >
      <NumberField
        label="Joint radius"
        quantity="length"
        :model-value="joint.radius"
        :minimum="THINNEST_JOINT"
        :maximum="LARGEST_RADIUS"
        :command="(radius) => change('Change radius', { radius })"
      />
    </FieldRow>
    <FieldRow
      label="Group"
      help="The blending group of its skin. A joint in its parent’s group goes on with that limb."
    >
      <NameField
        label="Blending group"
        :name="joint.group"
        @rename="(group) => execute(change('Change blending group', { group }))"
      />
    </FieldRow>
    <SwitchField
      label="Limits"
      help="Every pose is kept within them."
      :model-value="joint.limits !== undefined"
      :command="limit"
    />
    <template v-if="joint.limits">
      <FieldRow v-for="(help, way) in ways" :key="way" :label="inWords(way)" :help>
        <NumberField
          v-for="(end, index) in ['Least', 'Most']"
          :key="end"
          :label="`${end} ${way}`"
          quantity="angle"
          :model-value="joint.limits[way][index]"
          :minimum="index ? 0 : -Math.PI"
          :maximum="index ? Math.PI : 0"
          :command="(angle) => setLimit(way, index, angle)"
        />
      </FieldRow>
    </template>
  </PanelSection>
</template>
