import { Cuboid, Grid3x3, ScanEye } from '@lucide/vue';
import { computed, reactive, watchEffect } from 'vue';
import type { Action } from '../../../shell/workspace';
import { useSettings } from '../../../stores/settings';
import { facets, showMatcap, wireMaterial } from '../../../viewport/sculpt-material';
import { useViewport } from '../../../viewport/use-viewport';
import { useSubject } from '../subject';
import { useEditor } from './editor';

/** For each way of shading, the most triangles that a mesh may have and still show its facets. */
const facetLimits = { automatic: 2500, smooth: 0, flat: Infinity };

export const display = reactive({ wireframe: false, shading: 'automatic' as keyof typeof facetLimits });

export function followDisplay(): void {
  const [editor, settings, viewport] = [useEditor(), useSettings(), useViewport()];
  watchEffect(() => {
    showMatcap(settings.matcap);
    viewport.invalidate();
  });
  // Model mode draws the edges by itself.
  const wired = computed(() => display.wireframe && !editor.mesh);
  watchEffect(() => {
    wireMaterial.visible = wired.value;
    facets.mostTriangles = facetLimits[display.shading];
    viewport.invalidate();
  });
}

export const orthographicAction: Action = {
  label: 'Orthographic',
  menu: 'View',
  group: 'views',
  icon: Cuboid,
  shortcut: 'Shift+5',
  checked: () => useViewport().orthographic.value,
  run: () => useViewport().setOrthographic(!useViewport().orthographic.value),
};

export const bottomViewAction: Action = {
  label: 'Bottom view',
  menu: 'View',
  group: 'views',
  shortcut: 'Shift+7',
  run: () => useViewport().setView([0, -1, 1e-3]),
};

export const displayActions: Action[] = [
  {
    label: 'Wireframe',
    icon: Grid3x3,
    shortcut: 'W',
    checked: () => display.wireframe,
    run: () => (display.wireframe = !display.wireframe),
  },
  {
    label: 'Subject alone',
    icon: ScanEye,
    shortcut: '/',
    checked: () => useSubject().alone,
    run: () => (useSubject().alone = !useSubject().alone),
  },
].map((action) => ({ ...action, menu: 'View', group: 'display' }));
