import type { LookPack } from '../../body/template/look-pack';
import { skinLevel } from '../../body/template/skin-levels';
import { joinPages, paginate } from '../../document/paged';
import { verticesAt, type SculptLayer } from '../../sculpt/layers';
import type { NetLayout } from './net-look';

/**
 * A layer that was sculpted on the template's net, on that net with branches. Every quad that no branch has taken keeps
 * its number at every level, so the offsets go across corner by corner.
 */
export function inheritLayer(
  layer: SculptLayer,
  template: LookPack,
  look: LookPack,
  { charts }: NetLayout,
): SculptLayer {
  const { level } = layer;
  const [from, to] = [template, look].map((each) => skinLevel(each, level).quads);
  const [old, offsets] = [
    joinPages(layer.offsets),
    new Float32Array(3 * verticesAt(level, look.subdivision.vertices)),
  ];
  for (let corner = 0; corner < from.length; corner++) {
    if (charts[corner >> (2 + 2 * level)] >= 0) continue;
    for (let axis = 0; axis < 3; axis++) offsets[to[corner] * 3 + axis] = old[from[corner] * 3 + axis];
  }
  return { ...layer, offsets: paginate(offsets) };
}
