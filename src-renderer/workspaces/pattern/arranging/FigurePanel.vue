<script setup lang="ts">
import {
  EyeOff,
  FlipHorizontal2,
  Move3d,
  PersonStanding,
  RotateCcw,
  RotateCw,
  Snowflake,
  Spool,
} from '@lucide/vue';
import { computed } from 'vue';
import { resew } from '../../../../src-core/dressing/commands';
import { arrangementPoints, pointNames, type PointName } from '../../../../src-core/pattern/points';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';
import { useWorkspaces } from '../../../stores/workspaces';
import { sew } from '../../try-on/wearing';
import { usePatternEditor } from '../editor';
import { changePanels, selectedPanels, setOnPanels } from '../finishes/selected';
import { usePlacing } from './placing';

const [document, editor, placing] = [useDocument(), usePatternEditor(), usePlacing()];
const panel = computed(() => selectedPanels().at(-1));

type Place = PointName | 'none' | 'own';
const place = computed((): Place =>
  panel.value?.placement ? (panel.value.placement.point ?? 'own') : 'none',
);
const places = [
  { value: 'none' as Place, label: 'None' },
  ...pointNames.map((value) => ({ value, label: arrangementPoints[value].label })),
];
const setPlace = (value: Place) =>
  placing.placeCommand(
    panel.value!.id,
    pointNames.find((name) => name === value),
  );

const layers = [-2, -1, 0, 1, 2, 3].map((layer) => ({
  value: String(layer),
  label: layer === 0 ? 'Main' : `${layer > 0 ? 'Over' : 'Under'} ${Math.abs(layer)}`,
}));
const setLayer = (layer: string) => setOnPanels('Change layer', 'layer', Number(layer) || undefined);

function turn(quarters: number): void {
  document.execute(
    changePanels('Turn panel on the figure', ({ placement }) => {
      if (placement?.point)
        placement.rotation[2] = (Number(placement.rotation[2]) + (quarters * Math.PI) / 2) % (2 * Math.PI);
    }),
  );
}

function toggle(key: 'flipped' | 'frozen' | 'hidden', on: string, off: string): void {
  const now = panel.value![key];
  document.execute(setOnPanels(`${now ? off : on} panel`, key, !now || undefined));
}

function takeApart(): void {
  document.execute(resew('Arrange panels', editor.garment!.id, { unsewn: true }));
  useWorkspaces().useTool('arrange');
}
</script>

<template>
  <PanelSection v-if="editor.garment && (panel || !editor.selection.length)" title="On the figure">
    <template v-if="panel">
      <SelectField
        label="Place"
        help="A panel with none is not draped, unless it is sewn onto another’s lines, as a pocket is."
        placeholder="As drafted"
        :model-value="place"
        :options="places"
        :command="setPlace"
      />
      <SelectField
        label="Layer"
        help="Where panels overlap, the higher lies further out."
        :model-value="String(panel.layer ?? 0)"
        :options="layers"
        :placeholder="String(panel.layer)"
        :command="setLayer"
      />
      <FieldRow label="">
        <PushButton
          label="Turn left"
          :icon="RotateCcw"
          icon-only
          :disabled="!panel.placement?.point"
          @click="turn(1)"
        />
        <PushButton
          label="Turn right"
          :icon="RotateCw"
          icon-only
          :disabled="!panel.placement?.point"
          @click="turn(-1)"
        />
        <PushButton
          label="Flip"
          help="Turns the other face of the drawing outward."
          :icon="FlipHorizontal2"
          icon-only
          :pressed="panel.flipped ?? false"
          @click="toggle('flipped', 'Flip', 'Flip')"
        />
        <PushButton
          label="Freeze"
          help="Holds it still while the rest moves."
          :icon="Snowflake"
          icon-only
          :pressed="panel.frozen ?? false"
          @click="toggle('frozen', 'Freeze', 'Thaw')"
        />
        <PushButton
          label="Hide from the drape"
          help="Leaves it out, with its seams. It is still cut and printed."
          :icon="EyeOff"
          icon-only
          :pressed="panel.hidden ?? false"
          @click="toggle('hidden', 'Hide', 'Show')"
        />
      </FieldRow>
    </template>
    <p v-if="placing.waiting.length" class="note">
      Not placed yet:
      {{
        placing.waiting
          .slice(0, 6)
          .map(({ name }) => name)
          .join(', ')
      }}{{ placing.waiting.length > 6 ? '…' : '' }}
    </p>
    <div class="row">
      <PushButton
        v-if="editor.garment.unsewn || placing.waiting.length"
        label="Arrange"
        :icon="PersonStanding"
        shortcut="W"
        @click="useWorkspaces().useTool('arrange')"
      />
      <PushButton
        v-else
        label="Take apart"
        help="Opens the seams, so that you can move the panels."
        :icon="Move3d"
        @click="takeApart"
      />
      <PushButton
        :label="editor.garment.unsewn ? 'Drape' : 'Drape again'"
        :icon="Spool"
        :primary="editor.garment.unsewn"
        @click="sew(editor.garment)"
      />
    </div>
  </PanelSection>
</template>
