import {
  ChevronsRightLeft,
  Expand,
  Hand,
  Layers2,
  Minus,
  Paintbrush,
  Pencil,
  RotateCw,
  Spline,
  VenetianMask,
  Waves,
  Slice,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { BrushName } from '../../../src-core/sculpt/settings';

/** How the window presents each brush. `inverse` says what inverting does, for those that can be inverted. */
export const brushLooks: Record<
  BrushName,
  { label: string; icon: Component; help: string; inverse?: string }
> = {
  draw: { label: 'Draw', icon: Pencil, help: 'Raise the surface in a round ridge.', inverse: 'Carve' },
  clay: {
    label: 'Clay',
    icon: Layers2,
    help: 'Build up in flat layers, filling hollows first.',
    inverse: 'Scrape',
  },
  inflate: {
    label: 'Inflate',
    icon: Expand,
    help: 'Swell the surface in every direction.',
    inverse: 'Deflate',
  },
  smooth: { label: 'Smooth', icon: Waves, help: 'Even out bumps and noise.' },
  flatten: { label: 'Flatten', icon: Minus, help: 'Press the surface towards a plane.', inverse: 'Heighten' },
  pinch: {
    label: 'Pinch',
    icon: ChevronsRightLeft,
    help: 'Draw the surface together, to sharpen an edge.',
    inverse: 'Spread',
  },
  crease: { label: 'Crease', icon: Slice, help: 'Cut a sharp furrow.', inverse: 'Ridge' },
  grab: { label: 'Grab', icon: Hand, help: 'Take hold of an area and move it.' },
  snakeHook: {
    label: 'Snake hook',
    icon: Spline,
    help: 'Pull out horns and tendrils. It is best with dynamic topology.',
  },
  twist: { label: 'Twist', icon: RotateCw, help: 'Press, and circle round that point to turn it.' },
  mask: {
    label: 'Mask',
    icon: VenetianMask,
    help: 'Darken what other brushes are to leave alone.',
    inverse: 'Unmask',
  },
  paint: { label: 'Paint', icon: Paintbrush, help: 'Colour the surface.', inverse: 'Erase' },
};
