<script setup lang="ts">
import { FolderOpen, Trash2 } from '@lucide/vue';
import { onMounted } from 'vue';
import { findFabric } from '../../../src-core/cloth/fabrics';
import { needsTapes } from '../../../src-core/dressing/cutting';
import { designLabel, designNames, type DesignName } from '../../../src-core/dressing/designs';
import type { Garment } from '../../../src-core/dressing/garment';
import HoverTip from '../../controls/HoverTip.vue';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import SwitchField from '../../controls/SwitchField.vue';
import { useSelection } from '../../stores/selection';
import { useSettings } from '../../stores/settings';
import { thumbnailOf } from './thumbnails';
import { useWardrobe } from './wardrobe';
import { addAsLayer, choosePatternFile, wearDesign } from './wearing';

const wardrobe = useWardrobe();
const settings = useSettings();
onMounted(wardrobe.refresh);

const isWorn = (name: DesignName): boolean =>
  useSelection().character?.garments.some(({ pattern }) => pattern.name === designLabel(name)) ?? false;

function describe({ fabric, size, pattern }: Garment): string {
  const label = findFabric(fabric)!.label;
  if (!size?.chest || !needsTapes(pattern)) return label;
  return `${label}, cut for a chest of ${settings.format(size.chest, 'length')}`;
}
</script>

<template>
  <PanelSection title="Wardrobe">
    <div class="designs">
      <button
        v-for="name in designNames"
        :key="name"
        type="button"
        class="design"
        :aria-label="`Put on ${designLabel(name)}`"
        :class="{ worn: isWorn(name) }"
        @click="wearDesign(name)"
      >
        <img :src="thumbnailOf(name)" alt="" draggable="false" />
        <span class="clipped">{{ designLabel(name) }}</span>
      </button>
      <HoverTip label="Open a pattern" help="A GarmentCode file. You can also drop one on the window.">
        <button type="button" class="design" aria-label="Open a pattern" @click="choosePatternFile">
          <span class="folder"><FolderOpen :size="20" /></span>
          Pattern…
        </button>
      </HoverTip>
    </div>
    <div v-for="garment in wardrobe.garments" :key="garment.id" class="kept">
      <HoverTip :label="garment.name" :help="describe(garment)" side="left">
        <button
          type="button"
          class="field"
          :aria-label="`Put on ${garment.name} from the wardrobe`"
          @click="wardrobe.putOn(garment)"
        >
          <span class="swatch" :style="{ background: garment.colour }" />
          <span class="clipped">{{ garment.name }}</span>
        </button>
      </HoverTip>
      <PushButton
        :label="`Remove ${garment.name}`"
        :icon="Trash2"
        icon-only
        @click="wardrobe.discard(garment)"
      />
    </div>
    <SwitchField
      v-model="addAsLayer"
      label="Add as a layer"
      help="A new garment goes over what is worn. Otherwise it replaces whatever is worn in its place."
    />
  </PanelSection>
</template>

<style scoped>
.designs {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(66px, 1fr));
  gap: 6px;
  margin-bottom: 2px;
}

.design {
  display: grid;
  gap: 2px;
  min-width: 0;
  color: var(--text-soft);
  font-size: 11px;
}

.design > :first-child {
  width: 100%;
  aspect-ratio: 1 / 1.05;
  border-radius: var(--radius);
  background: var(--field);
  object-fit: cover;
}

.design:is(:hover, .worn) {
  color: var(--accent);
}

.design:is(:hover, :focus-visible, .worn) > :first-child {
  outline: 2px solid var(--accent);
}

.folder {
  display: grid;
  place-items: center;
}

.kept,
.kept > .field {
  display: flex;
  align-items: center;
  gap: 6px;
}

.kept > .field {
  flex: 1;
}

.swatch {
  flex: none;
  width: 12px;
  height: 12px;
  border-radius: 50%;
  box-shadow: 0 0 0 1px var(--line-strong);
}
</style>
