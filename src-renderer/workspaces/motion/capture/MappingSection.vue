<script setup lang="ts">
import { WandSparkles } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { guessMapping, jointGroups, missingJoints } from '../../../../src-core/motion/capture/mapping';
import type { Capture } from '../../../../src-core/motion/capture/schema';
import { stripCommand } from '../../../../src-core/motion/commands';
import type { Strip } from '../../../../src-core/motion/timeline';
import { inWords } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';
import SkeletonSketch from './SkeletonSketch.vue';

const NONE = -1;

const props = defineProps<{ strip: Strip<Capture> }>();
const capture = computed(() => props.strip.source);
const missing = computed(() => missingJoints(capture.value.mapping));
const lacks = (group: string): boolean => jointGroups[group].some((joint) => missing.value.includes(joint));
const group = ref(Object.keys(jointGroups).find(lacks) ?? 'Trunk');
const groups = computed(() =>
  Object.keys(jointGroups).map((value) => ({
    value,
    label: value,
    detail: lacks(value) ? 'Incomplete' : undefined,
  })),
);
const bones = computed(() => [
  { value: NONE, label: 'None' },
  ...capture.value.motion.bones.map(({ name }, value) => ({ value, label: name })),
]);
/** The joint whose row the pointer is on. */
const pointed = ref<string>();

const shortLabel = (joint: string): string => inWords(joint.replace(/^(left|right)/, ''));

const map = (joint: string, bone: number): Command =>
  stripCommand<Capture>('Change bone mapping', props.strip.id, ({ source: { mapping } }) => {
    if (bone === NONE) Reflect.deleteProperty(mapping, joint);
    else mapping[joint] = bone;
  });

function mapAgain(): void {
  const mapping = guessMapping(capture.value.motion);
  useDocument().execute(
    stripCommand<Capture>('Map bones', props.strip.id, ({ source }) => (source.mapping = mapping)),
  );
}
</script>

<template>
  <PanelSection title="Bone mapping">
    <template #actions>
      <PushButton icon-only label="Map automatically" :icon="WandSparkles" @click="mapAgain" />
    </template>
    <SkeletonSketch :capture :marked="pointed ? [pointed] : jointGroups[group]" />
    <SelectField v-model="group" label="Show" :options="groups" />
    <div
      v-for="joint in jointGroups[group]"
      :key="joint"
      :class="{ missing: missing.includes(joint) }"
      @pointerenter="pointed = joint"
      @pointerleave="pointed = undefined"
    >
      <SelectField
        :label="shortLabel(joint)"
        :model-value="capture.mapping[joint] ?? NONE"
        :options="bones"
        :command="(bone) => map(joint, bone)"
      />
    </div>
  </PanelSection>
</template>

<style scoped>
.missing :deep(.field-label) {
  color: var(--warning);
}
</style>
