<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { useVirtualList } from '@vueuse/core';
import { computed, nextTick, reactive, ref, watch } from 'vue';
import { COLUMN, fields, valueAt, type FieldName } from '../../../../src-core/hair/database';
import { setField } from '../../../../src-core/hair/edits';
import { bearingOf, directionIn, POLYGONS } from '../../../../src-core/hair/grid';
import { entryOf } from '../../../../src-core/hair/groom';
import NumberField from '../../../controls/NumberField.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useSettings } from '../../../stores/settings';
import { useHair } from '../state';

const ROW_HEIGHT = 26;
const [hair, settings] = [useHair(), useSettings()];
const filter = reactive({ field: 'density' as FieldName, least: 1, most: 500, selected: false });
const order = reactive<{ by?: FieldName; sign: number }>({ sign: 1 });
const editing = ref<{ polygon: number; name: FieldName }>();
const filterField = computed(() => fields[COLUMN[filter.field]]);
const database = computed(() => hair.groom?.database);
let anchor = 0;
let ownSelection: unknown;

const rows = computed(() => {
  const [records, { by, sign }] = [database.value, order];
  if (!records) return [];
  const kept = Array.from({ length: POLYGONS }, (_, polygon) => polygon).filter((polygon) => {
    const value = valueAt(records, polygon, filter.field);
    const hairy = filter.field === 'density' || valueAt(records, polygon, 'density') > 0;
    return filter.selected
      ? hair.section.has(polygon)
      : hairy && value >= filter.least - 1e-6 && value <= filter.most + 1e-6;
  });
  return kept.sort((a, b) => sign * ((by && valueAt(records, a, by) - valueAt(records, b, by)) || a - b));
});
const { list, containerProps, wrapperProps, scrollTo } = useVirtualList(rows, { itemHeight: ROW_HEIGHT });

// A selection made on the head is scrolled to.
watch([() => hair.section, () => filter.selected], async ([section]) => {
  await nextTick();
  if (section !== ownSelection)
    scrollTo(
      Math.max(
        0,
        rows.value.findIndex((polygon) => section.has(polygon)),
      ),
    );
});

function select(polygons: Iterable<number>): void {
  ownSelection = hair.section = new Set(polygons);
}

function pick(index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  const polygon = rows.value[index];
  if (shiftKey) return select(rows.value.slice(Math.min(anchor, index), Math.max(anchor, index) + 1));
  anchor = index;
  if (ctrlKey || metaKey)
    select(
      hair.section.has(polygon)
        ? [...hair.section].filter((each) => each !== polygon)
        : [...hair.section, polygon],
    );
  else select([polygon]);
}

/** In a selected row, a cell opens for typing, and what is typed goes to all the selected rows. */
async function press(index: number, name: FieldName, event: MouseEvent): Promise<void> {
  const [polygon, cell] = [rows.value[index], (event.currentTarget as Element).parentElement!];
  const opens = hair.section.has(polygon) && !event.shiftKey && !event.ctrlKey && !event.metaKey;
  editing.value = opens ? { polygon, name } : undefined;
  if (!opens) return pick(index, event);
  await nextTick();
  cell.querySelector('input')?.focus();
}

function textOf(polygon: number, name: FieldName): string {
  const value = valueAt(database.value!, polygon, name);
  if (name === 'curve' || name === 'material')
    return `${value} ${entryOf<{ name: string }>(hair.groom![`${name}s`], value).name}`;
  return settings.format(value, fields[COLUMN[name]].quantity);
}

function placeOf(polygon: number): string {
  const [azimuth, elevation] = bearingOf(directionIn(polygon));
  if (elevation > 55) return 'top';
  if (Math.abs(azimuth) > 135) return elevation < -25 ? 'nape' : 'back';
  return Math.abs(azimuth) < 45 ? 'front' : azimuth > 0 ? 'left' : 'right';
}

function sortBy(by?: FieldName): void {
  Object.assign(order, { by, sign: order.by === by ? -order.sign : 1 });
}

function filterBy(field: FieldName): void {
  Object.assign(filter, {
    field,
    least: fields[COLUMN[field]].minimum,
    most: fields[COLUMN[field]].maximum,
    selected: false,
  });
}
</script>

<template>
  <section class="database" aria-label="Hair database">
    <header>
      <SelectField
        label="Show"
        :model-value="filter.field"
        :options="fields.map(({ name, label }) => ({ value: name, label }))"
        @update:model-value="filterBy"
      />
      <span class="note">from</span>
      <NumberField v-model="filter.least" label="Least value shown" :quantity="filterField.quantity" />
      <span class="note">to</span>
      <NumberField v-model="filter.most" label="Greatest value shown" :quantity="filterField.quantity" />
      <PushButton
        label="Selected only"
        :pressed="filter.selected"
        @click="filter.selected = !filter.selected"
      />
      <PushButton label="Select these" :disabled="!rows.length" @click="select(rows)" />
    </header>
    <div
      v-bind="containerProps"
      class="scroller"
      role="grid"
      aria-label="Records"
      :aria-rowcount="rows.length"
      aria-multiselectable="true"
    >
      <div class="line heading" role="row">
        <div v-for="column in [undefined, ...fields]" :key="column?.name" role="columnheader">
          <button type="button" :title="column?.help" @click="sortBy(column?.name)">
            {{ column?.label ?? 'Polygon' }}
            <component
              :is="order.sign > 0 ? ArrowUp : ArrowDown"
              v-if="order.by === column?.name"
              :size="11"
            />
          </button>
        </div>
      </div>
      <div v-bind="wrapperProps">
        <div
          v-for="{ data: polygon, index } in list"
          :key="polygon"
          class="line"
          role="row"
          :aria-selected="hair.section.has(polygon)"
        >
          <div role="rowheader">
            <button type="button" @click="pick(index, $event)">
              {{ polygon }} <span class="note">{{ placeOf(polygon) }}</span>
            </button>
          </div>
          <div v-for="{ name, label, quantity, minimum, maximum } in fields" :key="name" role="gridcell">
            <NumberField
              v-if="editing?.polygon === polygon && editing.name === name"
              :label="`${label} of the selected rows`"
              :model-value="valueAt(database!, polygon, name)"
              :quantity
              :minimum
              :maximum
              :command="(value) => setField(hair.groom!.id, [polygon, ...hair.section], name, value)"
            />
            <button v-else type="button" class="clipped" @click="press(index, name, $event)">
              {{ textOf(polygon, name) }}
            </button>
          </div>
        </div>
      </div>
    </div>
    <footer class="note">
      <template v-if="hair.groom">
        {{ rows.length.toLocaleString('en') }} records, {{ hair.section.size.toLocaleString('en') }} selected.
        Click a cell of a selected row to change it in all of them.
      </template>
      <template v-else>There is no hair yet. Choose a style in Groom mode.</template>
    </footer>
  </section>
</template>

<style scoped>
.database {
  --label-width: auto;
  display: flex;
  flex-direction: column;
  min-width: 0;
  overflow: hidden;
  border-radius: 9px;
  background: var(--panel);
}

header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;
  padding: 8px 10px;
}

header > :first-child {
  flex: 0 0 160px;
}

header > :is(:nth-child(3), :nth-child(5)) {
  flex: 0 0 58px;
}

footer {
  padding: 6px 10px;
  border-top: 1px solid var(--line);
}

.scroller {
  flex: 1;
  overflow-x: auto;
  font-variant-numeric: tabular-nums;
}

.line {
  display: grid;
  grid-template-columns: 86px 108px 108px repeat(15, 90px);
  width: max-content;
  height: 26px;
  background: var(--panel);
}

.line > * {
  display: flex;
  min-width: 0;
  border-bottom: 1px solid var(--line);
  background: inherit;
}

.line > :first-child {
  position: sticky;
  left: 0;
}

.line button {
  flex: 1;
  padding: 0 8px;
  text-align: right;
  white-space: nowrap;
}

.line > :nth-child(-n + 3) button {
  text-align: left;
}

.line:hover {
  background: var(--raised);
}

.line[aria-selected='true'] {
  background: color-mix(in srgb, var(--accent) 20%, var(--panel));
}

.heading {
  position: sticky;
  top: 0;
  z-index: 1;
  background: var(--raised);
  color: var(--text-soft);
  font-size: 11px;
}
</style>
