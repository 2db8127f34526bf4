<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { styleOf, type Style } from '../../../src-core/hair/groom';
import { useSelection } from '../../stores/selection';
import { useBodies } from '../../viewport/bodies';
import { hairPainter } from '../../viewport/painted-hair';
import { useHair } from './state';

const { hairstyle, size, azimuth = 35 } = defineProps<{ hairstyle: Style; size: number; azimuth?: number }>();
const [hair, selection, { bodies }] = [useHair(), useSelection(), useBodies()];
const canvas = useTemplateRef('canvas');

watch(
  [canvas, () => hairstyle, () => azimuth, () => hair.head?.scalp],
  async ([element, style, , scalp], _, onStale) => {
    const skin = bodies.value.get(selection.character?.id ?? '')?.rest;
    if (!element || !scalp || !skin) return;
    let stale = false;
    onStale(() => (stale = true));
    element.ariaBusy = 'true';
    const pixels = await hairPainter().portrait(styleOf(style), scalp, skin, azimuth, size);
    if (stale) return;
    element.getContext('2d')!.putImageData(new ImageData(pixels, size), 0, 0);
    element.ariaBusy = 'false';
  },
  { immediate: true },
);
</script>

<template>
  <canvas ref="canvas" :width="size" :height="size" />
</template>
