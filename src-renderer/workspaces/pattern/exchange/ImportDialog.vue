<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { extensionOf } from '../../../../src-core/formats/file-name';
import { fileUnitLabels, type FileUnit } from '../../../../src-core/formats/patterns/imported';
import type { Pattern } from '../../../../src-core/pattern/pattern';
import { extentOf } from '../../../../src-core/pattern/production/marker';
import { capitalised } from '../../../../src-core/wording';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { pickFile } from '../../../project/browser-files';
import type { PickedFile } from '../../../shell/workspace';
import { useSelection } from '../../../stores/selection';
import { useSettings } from '../../../stores/settings';
import { useInBackground } from './background';
import PreviewDialog from './PreviewDialog.vue';
import SheetPreview from './SheetPreview.vue';

export interface ImportChoice {
  pattern: Pattern;
  /** The id of the garment whose pattern the file revises. */
  revises?: string;
  hideOthers: boolean;
}

const props = defineProps<{ file: PickedFile; revising?: string }>();
const emit = defineEmits<{ close: [choice?: ImportChoice] }>();

const NEW = 'new';

const { format } = useSettings();
const worn = useSelection().character?.garments ?? [];
const unit = ref<FileUnit>();
const rules = shallowRef<PickedFile>();
const allowance = ref(0);
const hideOthers = ref(true);

const read = useInBackground(
  () => ({ unit: unit.value, rules: rules.value, allowance: allowance.value }),
  async (formats, options) => {
    const imported = await formats.readPattern(props.file.bytes, props.file.name, options);
    const sizes = [{ name: imported.pattern.grading?.sample ?? '', inputs: {} }];
    // A wrong unit can leave no piece that could be cut, and must still be put right here.
    const preview = await formats
      .previewPattern(imported.pattern, { format: 'svg', sizes, sample: 0, unfold: true })
      .catch(() => undefined);
    const faults = (preview?.warnings ?? []).map((text) => text.replace(' is left out.', ' needs mending.'));
    return { ...imported, sheet: preview?.sheets[0], warnings: [...imported.warnings, ...faults] };
  },
);

const chosenTarget = ref(props.revising);
/** A file with the panels of a garment that is worn is most likely its revision. */
const target = computed({
  get() {
    const names = read.result?.pattern.panels.map(({ name }) => name) ?? [];
    const shared = (pattern: Pattern): number =>
      pattern.panels.filter(({ name }) => names.includes(name)).length;
    const same = worn.find(
      ({ pattern }) => pattern.name === read.result?.pattern.name && shared(pattern) > names.length / 2,
    );
    return chosenTarget.value ?? same?.id ?? NEW;
  },
  set: (id) => (chosenTarget.value = id),
});
const targets = [
  { value: NEW, label: 'A new garment' },
  ...worn.map(({ id, name }) => ({ value: id, label: `A revision of ${name}` })),
];

const summary = computed(() => {
  const { pattern, sheet } = read.result ?? {};
  if (!pattern || !sheet) return '';
  const [largest] = sheet.pieces.toSorted((a, b) => Math.max(...extentOf(b)) - Math.max(...extentOf(a)));
  const count = `${pattern.panels.length} ${pattern.panels.length === 1 ? 'piece' : 'pieces'}`;
  return `${count}. The largest, “${largest.name}”, is ${extentOf(largest)
    .map((side) => format(side, 'length'))
    .join(' × ')}`;
});

const units = Object.entries(fileUnitLabels).map(([value, label]) => ({
  value: value as FileUnit,
  label: capitalised(label),
}));

function confirm(): void {
  emit('close', {
    pattern: read.result!.pattern,
    revises: target.value === NEW ? undefined : target.value,
    hideOthers: hideOthers.value,
  });
}
</script>

<template>
  <PreviewDialog
    :title="`Import “${file.name}”`"
    verb="Import"
    :ready="!!read.result && !read.busy"
    :busy="read.busy"
    :summary
    :fault="read.fault"
    :warnings="read.result?.warnings ?? []"
    @close="emit('close')"
    @confirm="confirm"
  >
    <SelectField
      v-if="extensionOf(file.name) !== 'json'"
      label="Unit"
      help="What the numbers in the file stand for. Check the size under the picture."
      placeholder="The file’s own scale"
      :model-value="unit ?? read.result?.unit ?? ('' as FileUnit)"
      :options="units"
      @update:model-value="unit = $event"
    />
    <FieldRow
      v-if="extensionOf(file.name) !== 'json'"
      label="Allowance in it"
      help="If the outlines are cut lines and the file has no sewing lines, this draws them that far inside."
    >
      <NumberField
        v-model="allowance"
        label="Allowance in it"
        quantity="length"
        :minimum="0"
        :maximum="0.05"
      />
    </FieldRow>
    <SelectField
      v-model="target"
      label="Import as"
      help="A revision redraws the panels, and keeps the seams and the arrangement."
      :options="targets"
    />
    <SwitchField
      v-if="target === NEW && worn.length"
      v-model="hideOthers"
      label="Hide the rest"
      help="Hides the clothes that the figure has on."
    />
    <FieldRow v-if="read.result?.pattern.grading" label="Sizes">
      <output>{{ read.result.pattern.grading.sizes.join(', ') }}</output>
    </FieldRow>
    <template #remedy>
      <PushButton
        v-if="read.result?.likelyUnit"
        :label="`Read in ${fileUnitLabels[read.result.likelyUnit]}`"
        @click="unit = read.result.likelyUnit"
      />
      <template v-if="read.result?.needsRules || rules">
        <p class="note">
          {{
            rules
              ? `Grade rules from ${rules.name}.`
              : 'The file names grade rules. Its other sizes are in their table.'
          }}
        </p>
        <PushButton
          label="Choose the rule table…"
          @click="async () => (rules = (await pickFile(['rul'])) ?? rules)"
        />
      </template>
    </template>
    <template #preview>
      <SheetPreview v-if="read.result?.sheet" :sheet="read.result.sheet" />
    </template>
  </PreviewDialog>
</template>
