<script setup lang="ts">
import { computed } from 'vue';
import { byId, command, type Command } from '../../../src-core/document/command';
import { removeItem } from '../../../src-core/document/items';
import { elasticLength, elasticStiffness } from '../../../src-core/dressing/commands';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';

const [document, selection] = [useDocument(), useSelection()];
const elastic = computed(() => document.scene.elastics.find(({ id }) => id === selection.current?.id));

const set =
  (name: 'length' | 'stiffness') =>
  (value: number): Command =>
    command(`Change elastic ${name}`, ({ elastics }) => (byId(elastics, elastic.value!.id)[name] = value));
</script>

<template>
  <PanelSection v-if="elastic" title="Elastic">
    <ParameterSlider :parameter="elasticLength" :model-value="elastic.length" :command="set('length')" />
    <ParameterSlider
      :parameter="elasticStiffness"
      :model-value="elastic.stiffness"
      :command="set('stiffness')"
    />
    <PushButton label="Untie" @click="document.execute(removeItem({ kind: 'elastic', id: elastic.id }))" />
  </PanelSection>
</template>
