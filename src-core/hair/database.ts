import type { Parameter, Quantity } from '../document/parameter';
import { POLYGONS } from './grid';

const field = <Name extends string>(
  name: Name,
  label: string,
  quantity: Quantity,
  minimum: number,
  maximum: number,
  usual: number,
  help: string,
) => ({ name, label, quantity, minimum, maximum, default: usual, help }) satisfies Parameter;

/** A polygon's record, in the order in which it is stored. The first nine are STYLER's. */
export const fields = [
  field('curve', 'Curve', 'count', 0, 63, 0, 'Which of the style’s curves grows here.'),
  field('material', 'Material', 'count', 0, 63, 0, 'Which of the style’s materials.'),
  field('jitter', 'Root jitter', 'fraction', 0, 1, 1, 'How far the roots stray from even rows.'),
  field(
    'orientation',
    'Orientation',
    'angle',
    -Math.PI,
    Math.PI,
    0,
    'The curve’s turn about the normal. At 0 it points away from the crown.',
  ),
  field('randomAngle', 'Random angle', 'angle', 0, 1, 0.05, 'How far each hair strays from that.'),
  field('scale', 'Scale', 'fraction', 0.001, 10, 1, 'Of the curve’s length.'),
  field('randomScale', 'Random scale', 'fraction', 0, 0.9, 0.15, 'How much shorter a hair may be.'),
  field('density', 'Density', 'count', 0, 500, 0, 'Hairs on a square centimetre.'),
  field('seed', 'Seed', 'count', 0, 99_999, 0, 'Another seed gives other hairs of the same kind.'),
  field(
    'curl',
    'Curl',
    'fraction',
    -1,
    1,
    0,
    'Added to the hair type’s own curl. At -100% the hair is straight.',
  ),
  field('clump', 'Clump', 'fraction', 0, 1, 0.25, 'How closely a lock gathers towards its tip.'),
  field('frizz', 'Frizz', 'fraction', 0, 1, 0.1, 'How far single hairs wander from their lock.'),
  field('wet', 'Wetness', 'fraction', 0, 1, 0, 'Wet hair is limp, dark and clumped.'),
  field('highlight', 'Highlight', 'fraction', 0, 1, 0, 'The share of hairs that are bleached.'),
  field(
    'thinning',
    'Thinning',
    'fraction',
    0,
    0.9,
    0,
    'The share of hairs that are cut short within the lock.',
  ),
  field('hold', 'Hold', 'fraction', 0, 1, 0, 'How much of its weight the hair’s set carries.'),
  field('tie', 'Tie', 'count', 0, 63, 0, 'Which tie or clip holds it, counting from 1.'),
] as const;

export type FieldName = (typeof fields)[number]['name'];
export type PolygonRecord = Record<FieldName, number>;

export const COLUMN = Object.fromEntries(fields.map(({ name }, column) => [name, column])) as PolygonRecord;
export const DATABASE_SIZE = POLYGONS * fields.length;

export const valueAt = (database: Float32Array, polygon: number, name: FieldName): number =>
  database[polygon * fields.length + COLUMN[name]];

export function recordAt(database: Float32Array, polygon: number): PolygonRecord {
  const record = { ...COLUMN };
  fields.forEach(({ name }, column) => (record[name] = database[polygon * fields.length + column]));
  return record;
}

/** Kept within the field's range. Write only into a database that no scene holds yet. */
export function setValue(database: Float32Array, polygon: number, name: FieldName, value: number): void {
  const { minimum, maximum, quantity } = fields[COLUMN[name]];
  const turned = name === 'orientation' ? Math.atan2(Math.sin(value), Math.cos(value)) : value;
  const whole = quantity === 'count' && name !== 'density' ? Math.round(turned) : turned;
  database[polygon * fields.length + COLUMN[name]] = Math.min(maximum, Math.max(minimum, whole));
}

export function createDatabase(recordOf: (polygon: number) => Partial<PolygonRecord>): Float32Array {
  const database = new Float32Array(DATABASE_SIZE);
  for (let polygon = 0; polygon < POLYGONS; polygon++) {
    const record = { seed: polygon, ...recordOf(polygon) };
    for (const { name, default: usual } of fields) setValue(database, polygon, name, record[name] ?? usual);
  }
  return database;
}

export function withValue(
  database: Float32Array,
  polygons: Iterable<number>,
  name: FieldName,
  value: number,
): Float32Array {
  const next = database.slice();
  for (const polygon of polygons) setValue(next, polygon, name, value);
  return next;
}

/** Those on which hair grows. */
export function hairyPolygons(database: Float32Array): number[] {
  return Array.from({ length: POLYGONS }, (_, polygon) => polygon).filter(
    (polygon) => valueAt(database, polygon, 'density') > 0,
  );
}

export function isSound(database: Float32Array): boolean {
  return (
    database.length === DATABASE_SIZE &&
    database.every(
      (value, index) =>
        value >= Math.fround(fields[index % fields.length].minimum) &&
        value <= Math.fround(fields[index % fields.length].maximum),
    )
  );
}
