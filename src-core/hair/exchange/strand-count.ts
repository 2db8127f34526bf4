import { InputError } from '../../input-error';
import { COLUMN, fields, hairyPolygons, setValue, valueAt } from '../database';
import type { Groom } from '../groom';
import { countAt, countStrands } from '../grow';
import type { Scalp } from '../scalp';

export const strandsOn = (style: Groom, scalp: Scalp): number =>
  countStrands({ style, scalp, polygons: hairyPolygons(style.database) });

/** With every polygon's density changed in proportion, so that exactly so many strands grow on this head. */
export function withStrandCount(groom: Groom, scalp: Scalp, wanted: number, place: string): Groom {
  const polygons = hairyPolygons(groom.database);
  const scaled = (factor: number): Groom => {
    const database = groom.database.slice();
    for (const polygon of polygons)
      setValue(database, polygon, 'density', factor * valueAt(database, polygon, 'density'));
    return { ...groom, database };
  };
  let [low, high] = [0, fields[COLUMN.density].maximum];
  const most = strandsOn(scaled(high), scalp);
  if (most < wanted) throw new InputError(place, `${groom.name} has room for ${most} strands on this head`);
  for (let round = 0; round < 44; round++) {
    const middle = (low + high) / 2;
    if (strandsOn(scaled(middle), scalp) < wanted) low = middle;
    else high = middle;
  }
  // Several polygons may gain a hair at the very same factor, so the last few are taken one by one.
  const [fewer, more] = [scaled(low), scaled(high)];
  let missing = wanted - strandsOn(fewer, scalp);
  for (const polygon of polygons) {
    if (!missing) break;
    missing -= countAt(more, scalp, polygon, 1) - countAt(fewer, scalp, polygon, 1);
    setValue(fewer.database, polygon, 'density', valueAt(more.database, polygon, 'density'));
  }
  return fewer;
}
