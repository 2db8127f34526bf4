import { Anchor, Blend, Grid3x3, Lasso, MapPin, Move, Paintbrush } from '@lucide/vue';
import { landmarkNames } from '../../../../src-core/face/head';
import type { Tool } from '../../../shell/workspace';
import { hitSurface } from '../../../viewport/drawable';
import type { ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import type { Contribution } from '../contribution';
import { useHead } from '../head';
import ActionPanel from './ActionPanel.vue';
import LandmarksPanel from './LandmarksPanel.vue';
import { latticeTool } from './lattice-tool';
import { brushTool, lassoTool } from './painting';
import RegionOverlay from './RegionOverlay.vue';
import RegionPanel from './RegionPanel.vue';
import { useRegionEditor } from './state';
import { drawRegion } from './tint';

const landmarkTool = (): ViewportTool => ({
  cursor: 'crosshair',
  click({ ray }) {
    const editor = useRegionEditor();
    const hit = !useHead().placed?.builtIn && editor.surface && hitSurface(editor.surface, ray);
    if (hit) editor.landmarks = [...editor.landmarks, hit.vertex].slice(0, landmarkNames.length);
    return !!hit || editor.landmarks.length > 0;
  },
});

const using =
  (make: () => ViewportTool): Tool['activate'] =>
  () => {
    useViewport().setTool(make());
    return () => {
      useViewport().setTool(null);
      useRegionEditor().outline = [];
    };
  };

const painting = (adds: string, removes: string): Tool['hints'] => [
  { input: 'Drag', does: adds },
  { input: 'Ctrl+drag', does: removes },
  { input: 'Alt+drag', does: 'Orbit' },
];

export const regionContribution: Contribution = {
  mode: {
    id: 'regions',
    label: 'Regions',
    icon: Grid3x3,
    help: 'The regions and lattices that actions are made of.',
  },
  tools: [
    {
      id: 'lattice',
      label: 'Lattice',
      icon: Move,
      shortcut: 'G',
      help: "Moves the region's control points, for the open action.",
      hints: [
        { input: 'Drag a point', does: 'Move it' },
        { input: 'Shift+click', does: 'Select more' },
        { input: 'Shift+drag', does: 'Select by a box' },
      ],
      activate: using(latticeTool),
    },
    {
      id: 'polygons',
      label: 'Paint polygons',
      icon: Paintbrush,
      shortcut: 'B',
      hints: painting('Add to the region', 'Take away'),
      activate: using(() => brushTool('polygons')),
    },
    {
      id: 'lasso',
      label: 'Lasso polygons',
      icon: Lasso,
      shortcut: 'L',
      hints: painting('Add to the region', 'Take away'),
      activate: using(lassoTool),
    },
    {
      id: 'anchors',
      label: 'Anchor',
      icon: Anchor,
      shortcut: 'A',
      help: 'The region never moves an anchored vertex.',
      hints: painting('Anchor vertices', 'Free them'),
      activate: using(() => brushTool('anchors')),
    },
    {
      id: 'stiffness',
      label: 'Stiffness',
      icon: Blend,
      shortcut: 'S',
      help: 'Stiff skin, in blue, follows the lattice less.',
      hints: painting('Paint stiffness', 'Soften'),
      activate: using(() => brushTool('stiffness')),
    },
    {
      id: 'landmarks',
      label: 'Landmarks',
      icon: MapPin,
      shortcut: 'K',
      help: "Gives an imported head the template's regions and actions.",
      hints: [{ input: 'Click', does: 'Set the next landmark' }],
      activate: using(landmarkTool),
    },
  ],
  panels: [LandmarksPanel, RegionPanel, ActionPanel],
  overlays: [RegionOverlay],
  start: drawRegion,
};
