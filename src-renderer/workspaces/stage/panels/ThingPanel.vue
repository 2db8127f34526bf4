<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { changeThing } from '../../../../src-core/life/commands';
import {
  soundParameters,
  STAGE_REACH,
  thingRoles,
  toneKinds,
  type Thing,
} from '../../../../src-core/life/schema';
import { halfSizeOf } from '../../../../src-core/life/solid';
import { readWav } from '../../../../src-core/speech/sound';
import { inWords } from '../../../../src-core/wording';
import ColourField from '../../../controls/ColourField.vue';
import FieldRow from '../../../controls/FieldRow.vue';
import NameField from '../../../controls/NameField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PlacementFields from '../../../controls/PlacementFields.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { pickAndImport } from '../../../project/browser-files';
import { runAction } from '../../../shell/actions';
import type { Importer } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { MEDIA_TYPES, readMedia, usualSound } from '../adding';
import { useChoice } from '../choice';

const document = useDocument();
const thing = computed(() => useChoice().thing);
const size = computed(() => halfSizeOf(thing.value!.shape).map((half) => 2 * half) as Vector);
const optionsOf = <Value extends string>(values: readonly Value[]) =>
  values.map((value) => ({ value, label: inWords(value) }));
const change = (label: string, values: Partial<Thing>): Command =>
  changeThing(label, thing.value!.id, values);
const changeSound = (values: Partial<Thing['sound']>): Command =>
  change('Change sound', { sound: { ...thing.value!.sound!, ...values } });

/** A round shape follows the side that was changed, and its base stays where it is. */
function reshape(kind: Thing['shape']['kind'], wanted: Vector): Command {
  const changed = Math.max(
    0,
    wanted.findIndex((side, axis) => side !== size.value[axis]),
  );
  const radius = wanted[kind === 'cylinder' && changed === 1 ? 0 : changed] / 2;
  const shape: Thing['shape'] =
    kind === 'sphere'
      ? { kind, radius }
      : kind === 'cylinder'
        ? { kind, radius, topRadius: radius, height: wanted[1] }
        : { kind: 'box', size: wanted };
  const [x, y, z] = thing.value!.position;
  return change('Reshape', { shape, position: [x, y + halfSizeOf(shape)[1] - size.value[1] / 2, z] });
}

const choose = (label: string, extensions: string[], read: Importer['read']): Promise<void> =>
  runAction({ label, run: () => pickAndImport({ label, extensions, read }) });
const chooseRecording = (): Promise<void> =>
  choose('Sound', ['wav'], ({ name, bytes }) => {
    readWav(bytes, name);
    document.execute(changeSound({ recording: bytes }));
  });
const chooseMedia = (): Promise<void> =>
  choose('Picture', Object.keys(MEDIA_TYPES), async (file) =>
    document.execute(change('Change picture', { media: (await readMedia(file)).media })),
  );
</script>

<template>
  <template v-if="thing">
    <PanelSection title="Thing" style="--label-width: 64px">
      <FieldRow label="Name">
        <NameField
          label="Name"
          :name="thing.name"
          @rename="(name) => document.execute(change('Rename', { name }))"
        />
      </FieldRow>
      <SelectField
        label="Role"
        help="An obstacle and a surface stand in the way, and a mark is only seen. An item, a ball and a racket can be picked up."
        :model-value="thing.role"
        :options="optionsOf(thingRoles)"
        :command="(role) => change('Change role', { role })"
      />
      <SelectField
        label="Shape"
        :model-value="thing.shape.kind"
        :options="optionsOf(['box', 'cylinder', 'sphere'] as const)"
        :command="(kind) => reshape(kind, size)"
      />
      <VectorField
        label="Size"
        quantity="length"
        :model-value="size"
        :minimum="0.002"
        :maximum="2 * STAGE_REACH"
        :command="(wanted) => reshape(thing!.shape.kind, wanted)"
      />
      <PlacementFields
        :position="thing.position"
        :rotation="thing.rotation"
        :furthest="STAGE_REACH"
        :move="(position) => change('Move', { position })"
        :turn="(rotation) => change('Turn', { rotation })"
      />
      <ColourField
        label="Colour"
        :model-value="thing.colour"
        :command="(colour) => change('Change colour', { colour })"
      />
      <PushButton v-if="thing.role === 'surface'" label="Choose a picture or a video…" @click="chooseMedia" />
    </PanelSection>
    <PanelSection title="Sound">
      <SwitchField
        label="Makes a sound"
        :model-value="!!thing.sound"
        :command="(on) => change('Change sound', { sound: on ? usualSound() : undefined })"
      />
      <template v-if="thing.sound">
        <SelectField
          label="Kind"
          help="What actors take it for, and how it sounds unless it has a recording."
          :model-value="thing.sound.kind"
          :options="optionsOf(toneKinds)"
          :command="(kind) => changeSound({ kind })"
        />
        <ParameterSlider
          v-for="(parameter, name) in soundParameters"
          :key="name"
          :parameter
          :model-value="thing.sound[name]"
          :command="(value) => changeSound({ [name]: value })"
        />
        <div class="row">
          <PushButton label="Use a WAV file…" @click="chooseRecording" />
          <PushButton
            v-if="thing.sound.recording"
            label="Use the built-in tone"
            @click="document.execute(changeSound({ recording: undefined }))"
          />
        </div>
      </template>
    </PanelSection>
  </template>
</template>
