<script setup lang="ts">
import type { TapeName } from '../../../src-core/body/body';
import { sizeParameters } from '../../../src-core/body/tape-definitions';
import PanelSection from '../../controls/PanelSection.vue';
import { useSettings } from '../../stores/settings';
import { useBodyTab } from './state';

const tab = useBodyTab();
const { format } = useSettings();
const asked = (name: TapeName): number | undefined =>
  tab.recipe?.kind === 'template' ? tab.recipe.size[name] : undefined;
</script>

<template>
  <PanelSection v-if="tab.built" title="Measurements">
    <dl>
      <div
        v-for="{ name, label, help } in sizeParameters"
        :key="name"
        :title="help"
        @pointerenter="tab.pointedTape = name"
        @pointerleave="tab.pointedTape = undefined"
      >
        <dt>{{ label }}</dt>
        <dd v-if="asked(name)" class="asked">asked {{ format(asked(name)!, 'length') }}</dd>
        <dd :aria-label="`Measured ${label.toLowerCase()}`">
          {{
            tab.built.body.tapes?.[name] ? format(tab.built.body.tapes[name].value, 'length') : 'not found'
          }}
        </dd>
      </div>
    </dl>
  </PanelSection>
</template>

<style scoped>
dl,
dd {
  margin: 0;
  font-variant-numeric: tabular-nums;
}

dl > div {
  display: flex;
  justify-content: space-between;
  margin: 0 -6px;
  padding: 3px 6px;
  border-radius: var(--radius);
}

dl > div:hover {
  background: var(--hover);
}

.asked {
  margin: 0 12px 0 auto;
  color: var(--text-faint);
}

dt {
  color: var(--text-soft);
}
</style>
