<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { propBounds } from '../../../../src-core/document/prop-places';
import { stripCommand } from '../../../../src-core/motion/commands';
import { setRelease } from '../../../../src-core/motion/grasp/commands';
import { releaseTime, type Grasp } from '../../../../src-core/motion/grasp/schema';
import type { Strip } from '../../../../src-core/motion/timeline';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useTimelinePlayer } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useMotionTab } from '../state';

const HANDS = [
  { value: 'automatic', label: 'Automatic' },
  { value: 'right', label: 'Right' },
  { value: 'left', label: 'Left' },
  { value: 'both', label: 'Both' },
] as const;
const GRASPS = [
  { value: 'automatic', label: 'Automatic', detail: 'By shape and size' },
  { value: 'lateral', label: 'Lateral', detail: 'Like a key' },
  { value: 'pinch', label: 'Pinch', detail: 'Thumb and fingertips' },
  { value: 'tripod', label: 'Tripod', detail: 'Three fingertips' },
  { value: 'wrap', label: 'Wrap', detail: 'The whole hand' },
  { value: 'disk', label: 'Disk', detail: 'Like a lid' },
] as const;

const props = defineProps<{ strip: Strip<Grasp> }>();
const document = useDocument();
const source = computed(() => props.strip.source);
const things = computed(() => document.scene.props.map(({ id, name }) => ({ value: id, label: name })));
const notes = computed(() => useMotionTab().animation?.strips[props.strip.id]?.notes);

const choose = (part: 'prop' | 'hand' | 'grasp', value: string): Command =>
  stripCommand<Grasp>(`Change ${part}`, props.strip.id, (strip) =>
    Object.assign(strip.source, { [part]: value === 'automatic' ? undefined : value }),
  );
const release = (change: Partial<Grasp['release']>): Command =>
  setRelease(props.strip.id, { ...source.value.release!, ...change });

/** At the playhead, back where it stood. */
function putBack(): Command {
  const prop = document.scene.props.find(({ id }) => id === source.value.prop);
  const [x, , z] = prop?.position ?? [0, 0, 0];
  const { start, from, speed } = props.strip;
  return release({
    time: Math.max(0, from + (useTimelinePlayer().time - start) * speed),
    place: [x, prop ? propBounds({ ...prop, carried: undefined }).min.y : 0, z],
  });
}
</script>

<template>
  <PanelSection title="Grasp">
    <SelectField
      label="Prop"
      placeholder="Deleted"
      :model-value="source.prop"
      :options="things"
      :command="(id) => choose('prop', id)"
    />
    <SelectField
      label="Hand"
      :model-value="source.hand ?? 'automatic'"
      :options="HANDS"
      :command="(hand) => choose('hand', hand)"
    />
    <SelectField
      v-if="source.hand !== 'both'"
      label="Grasp"
      :model-value="source.grasp ?? 'automatic'"
      :options="GRASPS"
      :command="(grasp) => choose('grasp', grasp)"
    />
    <p v-for="note in notes" :key="note" class="note">{{ note }}</p>
    <SwitchField
      label="Set down"
      help="With the Grasp tool, click a table or the floor to choose the place."
      :model-value="source.release !== undefined"
      :command="(on) => (on ? putBack() : setRelease(strip.id, undefined))"
    />
    <template v-if="source.release">
      <FieldRow :label="releaseTime.label" :help="releaseTime.help">
        <NumberField
          :label="releaseTime.label"
          quantity="time"
          :minimum="releaseTime.minimum"
          :maximum="releaseTime.maximum"
          :model-value="source.release.time"
          :command="(time) => release({ time })"
        />
      </FieldRow>
      <VectorField
        label="Place"
        quantity="length"
        :model-value="source.release.place"
        :command="(place) => release({ place })"
      />
    </template>
  </PanelSection>
</template>
