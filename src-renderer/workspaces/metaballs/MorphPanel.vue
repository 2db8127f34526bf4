<script lang="ts">
/** Where each morphed design lies between its ends, so that the slider goes back and forth, and follows an undo. */
const origins = new WeakMap<Design, { from: KeyDesign; target: string; amount: number }>();
const chosen = ref<string>();
</script>

<script setup lang="ts">
import { BookmarkPlus, Trash2 } from '@lucide/vue';
import { computed, ref, shallowRef } from 'vue';
import type { MetaballRecipe } from '../../../src-core/body/recipe';
import { loadShapePack, type ShapePack } from '../../../src-core/body/template/pack';
import type { Command } from '../../../src-core/document/command';
import type { Parameter } from '../../../src-core/document/parameter';
import { adoptDesign, keepDesign, metaballCommand, withFaceOf } from '../../../src-core/metaballs/commands';
import type { Design } from '../../../src-core/metaballs/design';
import { morph, type KeyDesign } from '../../../src-core/metaballs/morph';
import { presetDesign, presetNames } from '../../../src-core/metaballs/presets';
import { inWords } from '../../../src-core/wording';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { platform } from '../../platform';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useMetaballTab } from './state';

const props = defineProps<{ recipe: MetaballRecipe }>();
const [tab, document] = [useMetaballTab(), useDocument()];
const template = shallowRef<ShapePack>();
loadShapePack(platform).then((pack) => (template.value = pack), useNotices().report);

const amountParameter: Parameter = {
  name: 'amount',
  label: 'Morph',
  quantity: 'fraction',
  minimum: 0,
  maximum: 1,
  default: 0,
  help: 'From the design as you last edited it, to the other.',
};

const targets = computed(() => [
  ...presetNames.map((name) => ({
    value: name as string,
    label: inWords(name),
    detail: 'preset',
    key: (): KeyDesign => withFaceOf(presetDesign(template.value!, name), props.recipe),
  })),
  ...(props.recipe.keyDesigns ?? []).map((key) => ({
    value: `kept ${key.name}`,
    label: key.name,
    detail: 'kept',
    key: () => key,
  })),
  ...document.scene.characters.flatMap(({ id, name, body }) =>
    body.kind === 'metaballs' && id !== tab.id
      ? [{ value: id, label: name, detail: 'character', key: () => body }]
      : [],
  ),
]);
const target = computed(() => targets.value.find(({ value }) => value === chosen.value));
const origin = computed(() => {
  const known = origins.get(props.recipe.design);
  return known?.target === chosen.value ? known : undefined;
});

function morphTo(amount: number): Command {
  const from = origin.value?.from ?? props.recipe;
  const key = morph(from, target.value!.key(), amount);
  // A copy, since either end may lie on another morph as well.
  const design = { ...key.design };
  origins.set(design, { from, target: chosen.value!, amount });
  return adoptDesign('Morph', tab.id, { ...key, design });
}

function forget(): void {
  const others = props.recipe.keyDesigns?.filter(({ name }) => `kept ${name}` !== chosen.value);
  document.execute(metaballCommand('Delete key design', tab.id, () => ({ keyDesigns: others })));
}
</script>

<template>
  <PanelSection title="Morph">
    <template #actions>
      <PushButton
        label="Keep this design"
        help="Keeps it in the project, to morph to later."
        :icon="BookmarkPlus"
        icon-only
        @click="document.execute(keepDesign(tab.id))"
      />
    </template>
    <SelectField
      label="Towards"
      placeholder="Choose a design"
      :model-value="target?.value ?? ''"
      :options="targets"
      @update:model-value="chosen = $event"
    >
      <PushButton
        v-if="target?.detail === 'kept'"
        label="Delete key design"
        :icon="Trash2"
        icon-only
        @click="forget"
      />
    </SelectField>
    <ParameterSlider
      :parameter="amountParameter"
      :model-value="origin?.amount ?? 0"
      :disabled="!target || !template"
      :command="morphTo"
    />
  </PanelSection>
</template>
