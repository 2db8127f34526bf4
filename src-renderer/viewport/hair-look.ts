import { Color } from 'three/webgpu';
import { hairColour } from '../../src-core/hair/colour';
import { valueAt } from '../../src-core/hair/database';
import { polygonAt } from '../../src-core/hair/grid';
import { entryOf, type Style } from '../../src-core/hair/groom';
import type { HairLook } from './hair-view';

/** Scalp hair takes the place of the crop that is drawn on the skin, which then only darkens the scalp beneath it. */
export function coverOf({ database, materials }: Style, character: string): HairLook['covers'] {
  const back = polygonAt([0, 0.2, -1]);
  if (!valueAt(database, back, 'density') && !valueAt(database, polygonAt([0, 1, 0]), 'density'))
    return undefined;
  const material = entryOf(materials, valueAt(database, back, 'material'));
  const colour = new Color(...hairColour(material)).lerp(
    new Color(...hairColour(material, 0)),
    material.grey / 2,
  );
  return { character, colour: colour.multiplyScalar(0.7) };
}
