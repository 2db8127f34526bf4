import { defineStore } from 'pinia';
import { Color } from 'three';
import { computed, reactive, ref } from 'vue';
import type { Parameter } from '../../../src-core/document/parameter';
import { brushNames, strokeSettings } from '../../../src-core/sculpt/settings';
import type { BrushName, StrokeSettings } from '../../../src-core/sculpt/settings';
import { useWorkspaces } from '../../stores/workspaces';

export const radiusParameter: Parameter = {
  name: 'radius',
  label: 'Radius',
  quantity: 'pixels',
  minimum: 4,
  maximum: 400,
  default: 50,
  help: 'On the screen, so zooming in or the magnifier makes the brush finer.',
};

export const zoomParameter: Parameter = {
  name: 'zoom',
  label: 'Magnification',
  quantity: 'fraction',
  minimum: 2,
  maximum: 12,
  default: 4,
  help: 'How much the magnifier enlarges.',
};

type OwnOptions = Pick<StrokeSettings, 'strength' | 'falloff' | 'spacing' | 'invert' | 'frontFacesOnly'>;

/** What the brush panel sets. None of it is part of the document. */
export const useBrushOptions = defineStore('brush-options', () => {
  const workspaces = useWorkspaces();
  const own = reactive(
    Object.fromEntries(
      brushNames.map((name) => {
        const { strength, falloff, spacing, invert, frontFacesOnly } = strokeSettings(name, 1);
        return [name, { strength, falloff, spacing, invert, frontFacesOnly }];
      }),
    ) as Record<BrushName, OwnOptions>,
  );
  const { symmetry, pressure, detail, collapse } = strokeSettings('draw', 1);
  const shared = reactive({ symmetry, pressure, detail, collapse });
  const [radius, steadiness, zoom] = [ref(radiusParameter.default), ref(0), ref(zoomParameter.default)];
  const colour = ref('#c8553d');

  /** The brush that is the tool, if one is. */
  const brush = computed(() => brushNames.find((name) => workspaces.tool?.id === name));
  /** The last brush that was the tool. */
  const lastBrush = ref<BrushName>('draw');

  /** `radius` is in metres. */
  function settings(radius: number, name = lastBrush.value): StrokeSettings {
    const { r, g, b } = new Color(colour.value);
    return strokeSettings(name, radius, { ...own[name], ...shared, colour: [r, g, b] });
  }

  return { own, shared, radius, steadiness, zoom, colour, brush, lastBrush, settings };
});
