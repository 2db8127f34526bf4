import type { Settings } from '../../../src-core/host/settings';
import type { BrushName } from '../../../src-core/sculpt/settings';
import { useSettings } from '../../stores/settings';

export interface KeyPreset {
  label: string;
  brushes: Record<BrushName, string>;
  radius: string;
  strength: string;
  /** The keys that, held at the start of a stroke, invert it or make it a mask. Shift always smooths. */
  invert: 'ctrlKey' | 'altKey';
  mask?: 'ctrlKey';
  /** Where the preset takes a view's usual key, the view's new one. */
  views: Partial<Record<'front' | 'left' | 'frame', string>>;
}

export const keyPresets: Record<Settings['sculptKeys'], KeyPreset> = {
  blender: {
    label: 'Blender',
    brushes: {
      draw: 'X',
      clay: 'C',
      inflate: 'I',
      smooth: 'S',
      flatten: 'Shift+T',
      pinch: 'P',
      crease: 'Shift+C',
      grab: 'G',
      snakeHook: 'K',
      twist: 'Shift+R',
      mask: 'M',
      paint: 'N',
    },
    radius: 'F',
    strength: 'Shift+F',
    invert: 'ctrlKey',
    views: { frame: '.' },
  },
  sculptgl: {
    label: 'SculptGL',
    brushes: {
      draw: 'Shift+1',
      clay: '1',
      inflate: '2',
      smooth: '4',
      flatten: '5',
      pinch: '6',
      crease: '7',
      grab: '0',
      snakeHook: '8',
      twist: '3',
      mask: 'M',
      paint: '9',
    },
    radius: 'X',
    strength: 'C',
    invert: 'altKey',
    mask: 'ctrlKey',
    views: { front: 'F', left: 'L', frame: 'Space' },
  },
};

export const keyPreset = (): KeyPreset => keyPresets[useSettings().sculptKeys];
