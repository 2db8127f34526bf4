import { parameter } from '../document/parameter';
import { POLYGONS } from './grid';

/** A polygon's record, in the order in which it is stored. The first nine are STYLER's. */
export const fields = [
  parameter('curve', 'Curve', 'count', [0, 0, 63], 'Which of the style’s curves grows here.'),
  parameter('material', 'Material', 'count', [0, 0, 63], 'Which of the style’s materials.'),
  parameter('jitter', 'Root jitter', 'fraction', [0, 1, 1], 'How far the roots stray from even rows.'),
  parameter(
    'orientation',
    'Orientation',
    'angle',
    [-Math.PI, 0, Math.PI],
    'The curve’s turn about the normal. At 0 it points away from the crown.',
  ),
  parameter('randomAngle', 'Random angle', 'angle', [0, 0.05, 1], 'How far each hair strays from that.'),
  parameter('scale', 'Scale', 'fraction', [0.001, 1, 10], 'Of the curve’s length.'),
  parameter('randomScale', 'Random scale', 'fraction', [0, 0.15, 0.9], 'How much shorter a hair may be.'),
  parameter('density', 'Density', 'count', [0, 0, 500], 'Hairs on a square centimetre.'),
  parameter('seed', 'Seed', 'count', [0, 0, 99_999], 'Another seed gives other hairs of the same kind.'),
  parameter(
    'curl',
    'Curl',
    'fraction',
    [-1, 0, 1],
    'Added to the hair type’s own curl. At -100% the hair is straight.',
  ),
  parameter('clump', 'Clump', 'fraction', [0, 0.25, 1], 'How closely a lock gathers towards its tip.'),
  parameter('frizz', 'Frizz', 'fraction', [0, 0.1, 1], 'How far single hairs wander from their lock.'),
  parameter('wet', 'Wetness', 'fraction', [0, 0, 1], 'Wet hair is limp, dark and clumped.'),
  parameter('highlight', 'Highlight', 'fraction', [0, 0, 1], 'The share of hairs that are bleached.'),
  parameter(
    'thinning',
    'Thinning',
    'fraction',
    [0, 0, 0.9],
    'The share of hairs that are cut short within the lock.',
  ),
  parameter('hold', 'Hold', 'fraction', [0, 0, 1], 'How much of its weight the hair’s set carries.'),
  parameter('tie', 'Tie', 'count', [0, 0, 63], 'Which tie or clip holds it, counting from 1.'),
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
