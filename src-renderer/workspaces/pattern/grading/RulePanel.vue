<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Point } from '../../../../src-core/pattern/curve';
import {
  countUses,
  evenOffsets,
  offsetsAt,
  ruleAt,
  setOffsets,
  setRule,
} from '../../../../src-core/pattern/grade-edits';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import SelectField from '../../../controls/SelectField.vue';
import { usePatternEditor } from '../editor';
import { useGrading } from './state';

const AXES = ['across', 'up'];
/** Rules have names, so this is none of them. */
const NO_RULE = -1;
const MOST_LISTED = 60;

const [editor, grading] = [usePatternEditor(), useGrading()];
const table = computed(() => editor.pattern?.grading);
const rule = computed(() => ruleAt(editor.pattern!, grading.points[0]));
const offsets = computed(() => offsetsAt(editor.pattern!, grading.points[0]));
const step = computed(
  () =>
    [0, 1].map(
      (axis) => (offsets.value.at(-1)![axis] - offsets.value[0][axis]) / (offsets.value.length - 1 || 1),
    ) as Point,
);

const options = computed(() => [
  { value: NO_RULE, label: 'Follows its neighbours' },
  ...Object.keys(table.value!.rules)
    .filter((name, index) => index < MOST_LISTED || name === rule.value)
    .map((name) => ({
      value: name as string | number,
      label: `Rule ${name}`,
      detail: `${countUses(editor.pattern!, name)} ×`,
    })),
]);

const choose = (name: string | number): Command =>
  editor.command('Change grade rule', (pattern) =>
    setRule(pattern, grading.points, name === NO_RULE ? undefined : String(name)),
  );

/** With no size, the step from each size to the next. */
const set =
  (axis: number, size?: number) =>
  (value: number): Command => {
    const next = offsets.value.map((offset, each) => {
      const even = evenOffsets(table.value!, [value, value])[each][axis];
      return offset.with(axis, size === undefined ? even : each === size ? value : offset[axis]) as Point;
    });
    return editor.command('Grade point', (pattern) => setOffsets(pattern, grading.points, next));
  };
</script>

<template>
  <PanelSection v-if="table && table.sizes.length > 1 && grading.points.length" title="Grade rule">
    <SelectField
      label="Rule"
      :model-value="rule !== undefined && Object.hasOwn(table.rules, rule) ? rule : NO_RULE"
      :options
      :command="choose"
    />
    <div class="table">
      <span />
      <span v-for="name in AXES" :key="name" class="heading">{{ name }}</span>
      <span>Each size</span>
      <NumberField
        v-for="(name, axis) in AXES"
        :key="name"
        :label="`Step ${name}`"
        quantity="length"
        :model-value="step[axis]"
        :command="set(axis)"
      />
      <template v-for="(size, index) in table.sizes" :key="size">
        <span class="clipped" :style="size === table.sample ? {} : { color: grading.colourOf(index) }">{{
          size
        }}</span>
        <NumberField
          v-for="(name, axis) in AXES"
          :key="name"
          :label="`${size} ${name}`"
          quantity="length"
          :disabled="size === table.sample"
          :model-value="offsets[index][axis]"
          :command="set(axis, index)"
        />
      </template>
    </div>
  </PanelSection>
</template>

<style scoped>
.table {
  display: grid;
  grid-template-columns: var(--label-width) minmax(0, 1fr) minmax(0, 1fr);
  align-items: center;
  gap: 4px;
}

.heading {
  color: var(--text-faint);
  text-align: center;
}
</style>
