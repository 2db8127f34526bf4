<script setup lang="ts">
import { BookmarkPlus } from '@lucide/vue';
import { onMounted } from 'vue';
import { styleNames } from '../../../src-core/hair/styles';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import { runAction } from '../../shell/actions';
import { keepStyleAction, libraryActions } from './actions';
import { useKeptStyles } from './kept-styles';
import { useHair } from './state';
import StylePortrait from './StylePortrait.vue';
import StyleTile from './StyleTile.vue';

const [hair, kept] = [useHair(), useKeptStyles()];
const thumbnails = import.meta.glob<string>('../../../assets/hair/thumbnails/*.jpg', {
  eager: true,
  import: 'default',
  query: '?no-inline',
});
const thumbnailOf = (name: string): string => thumbnails[`../../../assets/hair/thumbnails/${name}.jpg`];

onMounted(kept.refresh);
</script>

<template>
  <PanelSection title="Styles">
    <template #actions>
      <PushButton
        v-if="hair.groom"
        :label="keepStyleAction.label"
        help="Saves this style for other heads and projects."
        :icon="BookmarkPlus"
        icon-only
        @click="runAction(keepStyleAction)"
      />
    </template>
    <p v-if="!hair.groom" class="note">
      Choose a style to begin with. Scalp hair, a beard and brows can be worn together.
    </p>
    <div class="tiles">
      <StyleTile
        v-for="(action, index) in libraryActions"
        :key="action.label"
        :name="action.label"
        @choose="runAction(action)"
      >
        <img :src="thumbnailOf(styleNames[index])" alt="" draggable="false" />
      </StyleTile>
      <StyleTile
        v-for="style in kept.styles"
        :key="style.id"
        :name="style.name"
        removable
        @choose="hair.wear(style.name, style)"
        @remove="kept.discard(style)"
      >
        <StylePortrait :hairstyle="style" :size="128" />
      </StyleTile>
    </div>
  </PanelSection>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(60px, 1fr));
  gap: 6px;
}
</style>
