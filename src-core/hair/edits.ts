import { MathUtils } from 'three';
import { byId, characterCommand, command, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { Scene } from '../document/scene';
import { newId } from '../document/schema';
import { InputError } from '../input-error';
import { COLUMN, fields, hairyPolygons, setValue, valueAt, withValue, type FieldName } from './database';
import { directionIn, mirroredPolygon, POLYGONS } from './grid';
import { MOST_TIES, styleOf, type Groom, type Style } from './groom';
import { mirroredChain } from './grooming/shaping';
import { packGuides, signatureAt, unpackGuides } from './guides';
import { coverOf, type Region } from './styles';

export const groomsOf = ({ characters }: Scene): Groom[] => characters.flatMap(({ grooms = [] }) => grooms);

export function groomCommand(label: string, id: string, change: (groom: Groom) => Partial<Groom>): Command {
  return {
    label,
    apply(scene) {
      const changes = change(byId(groomsOf(scene), id));
      return command(label, (draft) => Object.assign(byId(groomsOf(draft), id), changes)).apply(scene);
    },
  };
}

/** Where most of a style grows. */
export function regionOf({ database }: Pick<Style, 'database'>): Region {
  const polygons = hairyPolygons(database);
  const regions: Region[] = ['scalp', 'beard', 'brows'];
  const covers = regions.map(
    (region) =>
      polygons.filter((_, index) => index % 3 === 0).filter((polygon) => coverOf(region, polygon)).length,
  );
  return regions[covers.indexOf(Math.max(...covers))];
}

/** The groom that grows where a style does. One that shows goes before one that is hidden. */
export function rivalOf(grooms: Groom[], style: Style): Groom | undefined {
  const rivals = grooms.filter((groom) => regionOf(groom) === regionOf(style));
  return rivals.find(({ hidden }) => !hidden) ?? rivals.at(0);
}

/** It takes the place of the character's hair in the same region, whose id and versions it keeps. */
export function wearStyle(character: string, name: string, style: Style, id = newId('groom')): Command {
  return characterCommand(`Grow ${name}`, character, (wearer) => {
    const grooms = (wearer.grooms ??= []);
    const old = rivalOf(grooms, style);
    if (old) Object.assign(old, styleOf(style), { name, hidden: false });
    else grooms.push({ ...styleOf(style), id, name });
  });
}

export function setField(id: string, polygons: Iterable<number>, name: FieldName, value: number): Command {
  return groomCommand(`Change ${fields[COLUMN[name]].label.toLowerCase()}`, id, ({ database }) => ({
    database: withValue(database, polygons, name, value),
  }));
}

/** Numbers in a field that name entries of a list are brought up to date when one is taken out. */
function withoutEntry(database: Float32Array, name: FieldName, removed: number): Float32Array {
  const next = database.slice();
  for (let polygon = 0; polygon < POLYGONS; polygon++) {
    const entry = valueAt(next, polygon, name);
    if (entry >= removed) setValue(next, polygon, name, entry === removed ? 0 : entry - 1);
  }
  return next;
}

const without = <Entry>(entries: Entry[], removed: number): Entry[] =>
  entries.filter((_, index) => index !== removed);

export function removeEntry(id: string, kind: 'curve' | 'material', index: number): Command {
  return groomCommand(`Delete ${kind}`, id, (groom) => ({
    [`${kind}s`]: without<unknown>(groom[`${kind}s`], index),
    database: withoutEntry(groom.database, kind, index),
  }));
}

export function withoutTie(
  { ties, database }: Pick<Style, 'ties' | 'database'>,
  index: number,
): Pick<Style, 'ties' | 'database'> {
  return { ties: without(ties, index), database: withoutEntry(database, 'tie', index + 1) };
}

/** A tie that has lost all its hair to another goes. */
export function withoutEmptyTies(style: Pick<Style, 'ties' | 'database'>): Pick<Style, 'ties' | 'database'> {
  const used = new Set(
    hairyPolygons(style.database).map((polygon) => valueAt(style.database, polygon, 'tie') - 1),
  );
  return style.ties.reduceRight((left, _, index) => (used.has(index) ? left : withoutTie(left, index)), {
    ties: style.ties,
    database: style.database,
  });
}

/** @param from 1 to copy the figure's left side onto its right, and -1 for the other way. */
export function mirroredStyle(style: Style, from: 1 | -1): Pick<Style, 'database' | 'guides' | 'ties'> {
  const isSource = (polygon: number): boolean => directionIn(polygon)[0] * from > 0;
  const database = style.database.slice();
  const ties = [...style.ties];
  const twins = style.ties.map(({ position: [x, y, z], wound }, index) =>
    Math.abs(x) < 0.05 ? index + 1 : ties.push({ position: [-x, y, z], wound }),
  );
  for (let polygon = 0; polygon < POLYGONS; polygon++) {
    if (!isSource(polygon)) continue;
    const twin = mirroredPolygon(polygon);
    database.copyWithin(twin * fields.length, polygon * fields.length, (polygon + 1) * fields.length);
    setValue(database, twin, 'orientation', -valueAt(database, polygon, 'orientation'));
    setValue(database, twin, 'seed', valueAt(style.database, twin, 'seed'));
    setValue(database, twin, 'tie', twins[valueAt(database, polygon, 'tie') - 1] ?? 0);
  }
  const guides = unpackGuides(style.guides)
    .filter(
      ({ polygon, signature }) =>
        isSource(polygon) && Math.abs(signature - signatureAt(style, polygon)) < 1e-4,
    )
    .flatMap((guide) => {
      const polygon = mirroredPolygon(guide.polygon);
      return [
        guide,
        { ...mirroredChain(guide), polygon, signature: signatureAt({ ...style, database }, polygon) },
      ];
    });
  const tied = withoutEmptyTies({ database, ties });
  if (tied.ties.length > MOST_TIES)
    throw new InputError(
      'Mirror hair',
      `it would make ${tied.ties.length} bands and clips, and a style has at most ${MOST_TIES}; take some out first`,
    );
  return { ...tied, guides: packGuides(guides) };
}

/** The hairline's range, in degrees up from the usual one. */
const [LOWEST, HIGHEST] = [-15, 35];

let forehead: { band: number[]; behind: number[] } | undefined;

/** The polygons that a moving hairline passes over, and those behind it. */
function foreheadOf(): { band: number[]; behind: number[] } {
  const all = Array.from({ length: POLYGONS }, (_, polygon) => polygon);
  return (forehead ??= {
    band: all.filter((polygon) => coverOf('scalp', polygon, LOWEST) !== coverOf('scalp', polygon, HIGHEST)),
    behind: all.filter((polygon) => coverOf('scalp', polygon, HIGHEST) === 1),
  });
}

/** The recession, in radians, that would leave as much of the forehead covered as is. */
export function hairlineOf(database: Float32Array): number {
  const { band } = foreheadOf();
  const covered = band.filter((polygon) => valueAt(database, polygon, 'density') > 0).length;
  let [low, high] = [LOWEST, HIGHEST];
  while (high - low > 0.2) {
    const middle = (low + high) / 2;
    if (band.filter((polygon) => coverOf('scalp', polygon, middle)).length > covered) low = middle;
    else high = middle;
  }
  return MathUtils.degToRad(high);
}

/** Hair that is sown is as dense as what grows behind it. */
export function withHairline(database: Float32Array, recession: number): Float32Array {
  const [next, { band, behind }] = [database.slice(), foreheadOf()];
  const densities = Float32Array.from(behind, (polygon) => valueAt(database, polygon, 'density')).sort();
  for (const polygon of band)
    setValue(
      next,
      polygon,
      'density',
      coverOf('scalp', polygon, MathUtils.radToDeg(recession)) * densities[densities.length >> 1],
    );
  return next;
}

export function keepVersion(id: string): Command {
  return groomCommand('Keep version', id, (groom) => {
    const { versions = [] } = groom;
    return { versions: [...versions, { name: unusedName(groom.name, versions), style: styleOf(groom) }] };
  });
}

export const returnToVersion = (id: string, index: number): Command =>
  groomCommand('Go back to version', id, ({ versions }) => styleOf(versions![index].style));

/** Without a name, the version is deleted. */
export function changeVersion(id: string, index: number, name?: string): Command {
  return groomCommand(name === undefined ? 'Delete version' : 'Rename version', id, ({ versions = [] }) => ({
    versions:
      name === undefined
        ? without(versions, index)
        : versions.map((each, at) => (at === index ? { ...each, name } : each)),
  }));
}
