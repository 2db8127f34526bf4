<script setup lang="ts">
import { CircleCheck, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import type { Parameter } from '../../../../src-core/document/parameter';
import { findings, type FaultKind } from '../../../../src-core/modelling/diagnosis';
import { selectFault } from '../../../../src-core/modelling/selection';
import type { FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { counted } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useSettings } from '../../../stores/settings';
import { useWorkspaces } from '../../../stores/workspaces';
import ActionButton from '../../../shell/ActionButton.vue';
import { meshActions, voxelSizeOf } from './actions';
import { meshOf, useEditor } from './editor';
import { useSurvey } from './surveying';

const props = defineProps<{ object: FreeMesh }>();
const [editor, settings] = [useEditor(), useSettings()];
const survey = useSurvey(() => props.object);
const found = computed(() => (survey.value ? findings(survey.value.diagnosis) : []));

const resolution: Parameter = {
  name: 'resolution',
  label: 'Voxels across',
  quantity: 'count',
  minimum: 8,
  maximum: 500,
  default: 120,
  help: 'Along the mesh’s longest side. Detail that is finer than a voxel is lost.',
};
const share: Parameter = {
  name: 'keptShare',
  label: 'Triangles kept',
  quantity: 'fraction',
  minimum: 0.01,
  maximum: 0.99,
  default: 0.5,
  help: 'Flat parts lose most, so the shape stays.',
};
const weldDistances = [0.01, 0.1, 1, 5].map((millimetres) => ({
  value: millimetres / 1000,
  label: `${millimetres} mm`,
}));

const roughly = (count: number): number => Math.round(Number(count.toPrecision(2)));
const remeshing = computed(() => {
  const voxel = survey.value && voxelSizeOf(survey.value.size);
  if (!voxel) return '';
  const quads = counted(roughly(survey.value!.remeshedArea / voxel ** 2), 'quad');
  return `About ${quads} of ${Number((1000 * voxel * props.object.scale).toPrecision(2))} mm`;
});

function show(fault: FaultKind): void {
  const selection = selectFault(meshOf(props.object), fault);
  useWorkspaces().useMode('model');
  editor.setMode(selection.kind);
  editor.select(selection);
  editor.options.through = true;
}
</script>

<template>
  <PanelSection title="Mesh">
    <template v-if="survey">
      <dl class="counts">
        <div v-for="name in ['vertices', 'edges', 'faces', 'triangles'] as const" :key="name">
          <dt>{{ name }}</dt>
          <dd :aria-label="name">{{ survey[name].toLocaleString('en') }}</dd>
        </div>
      </dl>
      <p class="note">
        {{ survey.size.map((side) => settings.format(side * object.scale, 'length')).join(' × ') }},
        {{ object.mesh.uvs ? 'with UVs' : 'no UVs' }}
      </p>
      <p v-if="!found.length && survey.faces" class="finding sound">
        <CircleCheck :size="14" />Closed, manifold and in one piece
      </p>
      <div v-for="{ kind, text } in found" :key="kind" class="finding">
        <TriangleAlert :size="14" /><span class="clipped">{{ text }}</span>
        <PushButton label="Show" :aria-label="`Show ${text}`" @click="show(kind)" />
      </div>
      <template v-if="found.length">
        <div class="row">
          <ActionButton
            :action="meshActions.fillHoles"
            help="Those that the selection touches, or else all."
          />
          <ActionButton
            :action="meshActions.repair"
            help="Parts non-manifold sheets, turns faces outwards, and drops duplicate faces and loose vertices."
          />
        </div>
        <SelectField v-model="editor.options.weldDistance" label="Weld within" :options="weldDistances">
          <ActionButton :action="{ ...meshActions.weld, label: 'Weld all near' }" />
        </SelectField>
      </template>
    </template>
    <p v-else class="note">Counting…</p>
  </PanelSection>
  <PanelSection title="Resample">
    <div class="row">
      <ActionButton
        :action="meshActions.subdivide"
        help="Four times the faces, and smoother (Catmull-Clark)."
      />
      <ActionButton :action="meshActions.subdivideFlat" help="Four times the faces, in the same shape." />
    </div>
    <ParameterSlider v-model="editor.options.resolution" :parameter="resolution" />
    <div class="outcome">
      <span class="note clipped">{{ remeshing }}</span>
      <ActionButton
        :action="meshActions.remesh"
        help="Even quads round all that the mesh encloses. Parts that overlap become one."
      />
    </div>
    <ParameterSlider v-model="editor.options.keptShare" :parameter="share" />
    <div class="outcome">
      <span class="note clipped"
        >About {{ counted(roughly((survey?.triangles ?? 0) * editor.options.keptShare), 'triangle') }}</span
      >
      <ActionButton :action="meshActions.decimate" help="Fewer faces, all triangles. Colours and UVs stay." />
    </div>
    <div class="outcome">
      <span class="note clipped">{{
        object.mesh.uvs ? 'Replaces its UVs' : 'Gives it UVs, for textures'
      }}</span>
      <ActionButton
        :action="meshActions.unwrap"
        help="Cuts seams, lays the pieces flat and packs them into one picture."
      />
    </div>
  </PanelSection>
</template>

<style scoped>
.counts {
  display: flex;
  justify-content: space-between;
  margin: 0;
  font-variant-numeric: tabular-nums;
}

dt {
  color: var(--text-faint);
  font-size: 11.5px;
  text-transform: capitalize;
}

dd {
  margin: 0;
}

.finding,
.outcome {
  display: flex;
  align-items: center;
  gap: 6px;
  margin: 0;
}

.finding {
  --control-height: 22px;
}

.finding > svg {
  color: var(--warning);
}

.sound > svg {
  color: var(--good);
}

.finding > span,
.outcome > span {
  flex: 1;
}

.outcome > :deep(button) {
  width: 84px;
}
</style>
