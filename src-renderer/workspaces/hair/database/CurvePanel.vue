<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { HairCurve } from '../../../../src-core/hair/groom';
import { shapeOf } from '../../../../src-core/hair/guides';
import { curveLibrary } from '../../../../src-core/hair/styles';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useSettings } from '../../../stores/settings';
import { useChosenEntry } from '../chosen-entry';
import EntryPicker from '../EntryPicker.vue';
import { useHair } from '../state';
import CurveEditor from './CurveEditor.vue';

const [hair, settings] = [useHair(), useSettings()];
const chosen = useChosenEntry(() => hair.groom?.curves.length ?? 1);
const curve = computed(() => hair.groom?.curves[chosen.value]);
const point = useChosenEntry(() => curve.value?.points.length ?? 1);
const axis = ref<1 | 2>(1);
const editor = useTemplateRef('editor');
const library = curveLibrary.map(({ name }, value) => ({ value, label: name }));

const replace = (next: HairCurve): Command =>
  hair.edit('Change curve', ({ curves }) => ({
    curves: curves.map((each, index) => (index === chosen.value ? next : each)),
  }));
</script>

<template>
  <PanelSection v-if="curve" title="Curves">
    <EntryPicker v-model="chosen" kind="curve" />
    <SelectField
      label="Library"
      :model-value="-1"
      :options="library"
      placeholder="Replace with…"
      :command="(index) => replace(curveLibrary[index])"
    />
    <div class="row">
      <PushButton label="From the side" :pressed="axis === 1" @click="axis = 1" />
      <PushButton label="From above" :pressed="axis === 2" @click="axis = 2" />
      <PushButton
        label="Delete the point"
        :icon="Trash2"
        icon-only
        :disabled="curve.points.length < 2"
        @click="editor!.remove(point)"
      />
    </div>
    <CurveEditor ref="editor" v-model:chosen="point" :model-value="curve" :axis :command="replace" />
    <VectorField
      :label="`Point ${point + 1}`"
      help="From the root: along the orientation, out from the scalp, and sideways."
      :model-value="curve.points[point]"
      quantity="length"
      :minimum="-1.5"
      :maximum="1.5"
      :command="(place) => replace(editor!.spliced(point, 1, place))"
    />
    <p class="note">
      {{ settings.format(shapeOf(curve).length, 'length') }} long, before gravity. Double-click to add a
      point. Hair on a changed curve grows anew.
    </p>
  </PanelSection>
</template>

<style scoped>
.row > :deep(:last-child) {
  flex: none;
}
</style>
