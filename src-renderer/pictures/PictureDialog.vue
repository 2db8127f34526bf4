<script setup lang="ts">
import { FRAME_RATE, PICTURE_SIDES, TURNTABLE_FRAMES } from '../../src-core/document/views';
import FieldRow from '../controls/FieldRow.vue';
import ModalDialog from '../controls/ModalDialog.vue';
import NumberField from '../controls/NumberField.vue';
import PushButton from '../controls/PushButton.vue';
import SelectField from '../controls/SelectField.vue';
import { pictureOptions, type PictureKind } from './options';

const props = defineProps<{ kind: PictureKind }>();
const emit = defineEmits<{ close: [render?: true] }>();
const options = pictureOptions[props.kind];

const sides = [
  ['width', 'Width, px'],
  ['height', 'Height, px'],
] as const;
const subjects = [
  { value: 'view', label: 'As in the viewport' },
  { value: 'all', label: 'Everything' },
  { value: 'face', label: 'Face' },
  { value: 'hair', label: 'Head and hair' },
] as const;
const backdrops = [
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
  { value: 'none', label: 'Transparent' },
] as const;
</script>

<template>
  <ModalDialog
    :title="kind === 'still' ? 'Render a still' : 'Render a turntable'"
    :message="`${kind === 'still' ? 'A PNG picture' : 'A WebM movie of one turn'} at full quality, from where the camera stands.`"
    :width="360"
    @close="emit('close')"
  >
    <FieldRow v-for="[side, label] in sides" :key="side" :label>
      <NumberField v-model="options[side]" :label quantity="count" v-bind="PICTURE_SIDES" />
    </FieldRow>
    <SelectField v-model="options.subject" label="Subject" :options="subjects" />
    <SelectField
      v-model="options.backdrop"
      label="Backdrop"
      :options="backdrops.filter(({ value }) => kind === 'still' || value !== 'none')"
    />
    <template v-if="kind === 'turntable'">
      <FieldRow label="Frames">
        <NumberField
          v-model="options.frames"
          label="Frames"
          quantity="count"
          :minimum="TURNTABLE_FRAMES.minimum"
          :maximum="TURNTABLE_FRAMES.maximum"
        />
      </FieldRow>
      <p>{{ (options.frames / FRAME_RATE).toFixed(1) }} s at {{ FRAME_RATE }} frames a second</p>
    </template>
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton label="Render" primary @click="emit('close', true)" />
    </template>
  </ModalDialog>
</template>
