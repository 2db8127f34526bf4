import { Color } from 'three/webgpu';
import { bandsOf } from '../../src-core/hair/bands';
import { meanColour } from '../../src-core/hair/colour';
import { valueAt } from '../../src-core/hair/database';
import { polygonAt } from '../../src-core/hair/grid';
import { entryOf, type Style } from '../../src-core/hair/groom';
import type { Lying } from '../../src-core/hair/grow';
import type { Ribbons } from '../../src-core/hair/ribbons';
import type { HairLook } from './hair-view';

let stamps = 0;

/** Scalp hair takes the place of the crop that is drawn on the skin, which then only darkens the scalp beneath it. */
export function coverOf({ database, materials }: Style, character: string): HairLook['covers'] {
  const back = polygonAt([0, 0.2, -1]);
  if (!valueAt(database, back, 'density') && !valueAt(database, polygonAt([0, 1, 0]), 'density'))
    return undefined;
  const material = entryOf(materials, valueAt(database, back, 'material'));
  return { character, colour: new Color(...meanColour(material)).multiplyScalar(0.7) };
}

export function stillLook(lying: Lying, ribbons: Ribbons, character: string): HairLook {
  return {
    ribbons,
    character,
    head: lying.head,

    sitter: { stamp: ++stamps, lying },
    bands: bandsOf(lying),
    covers: coverOf(lying.style, character),
  };
}
