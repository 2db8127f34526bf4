import { parameter } from '../../../../src-core/document/parameter';

export const radius = parameter('radius', 'Radius', 'pixels', [2, 22, 120], 'Of the brush, on the screen.');
export const stiffness = parameter(
  'stiffness',
  'Stiffness',
  'fraction',
  [0, 1, 1],
  'What the brush paints. At 100% a vertex ignores the lattice.',
);
export const fade = parameter(
  'fade',
  'Fade',
  'fraction',
  [0, 0.12, 0.6],
  "How far from the border and the anchors the pull fades in, against the region's size.",
);
export const intensity = parameter(
  'intensity',
  'Shown at',
  'number',
  [-1, 1, 1],
  "Below 0 you see and change the action's opposite.",
);
export const weight = parameter(
  'weight',
  'Weight',
  'number',
  [0.05, 1, 10],
  'A heavier point draws more of the region after it.',
);
