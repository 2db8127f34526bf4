<script setup lang="ts">
import { computed } from 'vue';
import { setGrade } from '../../../../src-core/dressing/commands';
import { setSizes } from '../../../../src-core/pattern/grade-edits';
import { gradedSize } from '../../../../src-core/pattern/grading';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { usePatternEditor } from '../editor';
import { useGrading } from './state';

const [editor, grading] = [usePatternEditor(), useGrading()];
const rules = computed(() => editor.pattern?.grading);
const sizes = computed(() => grading.range!.sizes.map(({ name }) => name));

function typeSizes({ target }: Event): void {
  const field = target as HTMLInputElement;
  const typed = field.value.split(/[,;]/.test(field.value) ? /[,;]/ : /\s/).map((size) => size.trim());
  field.value = rules.value!.sizes.join(', ');
  editor.change('Change sizes', (pattern) => setSizes(pattern, typed.filter(Boolean)));
}
</script>

<template>
  <PanelSection v-if="editor.pieces.length" title="Sizes" collapsed>
    <template v-if="rules">
      <FieldRow
        label="Size range"
        help="From the smallest, with commas between. A new size continues the grade."
      >
        <input
          class="field sizes"
          aria-label="Size range"
          :value="rules.sizes.join(', ')"
          spellcheck="false"
          @change="typeSizes"
          @keydown.enter="($event.target as HTMLElement).blur()"
        />
      </FieldRow>
      <SelectField
        label="On the figure"
        :model-value="gradedSize(rules, editor.garment!.grade)"
        :options="
          rules.sizes.map((value) => ({
            value,
            label: value,
            detail: value === rules!.sample ? 'as drawn' : undefined,
          }))
        "
        :command="(size) => setGrade(editor.garment!.id, size)"
      />
    </template>
    <template v-if="sizes.length > 1">
      <SwitchField v-model="grading.nested" label="Nested view" help="Draws every size around each piece." />
      <div v-if="grading.nested" class="legend">
        <span
          v-for="(name, size) in sizes"
          :key="name"
          :style="size === grading.range!.sample ? {} : { color: grading.colourOf(size) }"
          >{{ name }}</span
        >
      </div>
    </template>
    <template v-if="rules">
      <p class="note">Select a point to give it a grade rule.</p>
      <PushButton
        label="Remove grade rules"
        @click="editor.change('Remove grade rules', (pattern) => delete pattern.grading)"
      />
    </template>
    <template v-else>
      <p class="note">
        {{
          sizes.length > 1
            ? 'Made to measure: each size is drafted from its own measurements.'
            : 'One size. Draft from body measurements to make it to measure, or grade it by rules.'
        }}
      </p>
      <PushButton
        label="Grade by rules"
        @click="editor.change('Add sizes', (pattern) => setSizes(pattern, ['XS', 'S', 'M', 'L', 'XL']))"
      />
    </template>
  </PanelSection>
</template>

<style scoped>
.sizes {
  flex: 1;
  min-width: 0;
}

.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 12px;
  font-weight: 600;
}
</style>
