import { MathUtils, Vector3 } from 'three';
import library from '../../assets/hair/styles.json';
import regions from '../../assets/hair/regions.json';
import { newId } from '../document/schema';
import type { Vector } from '../geometry/mesh';
import { createDatabase, type PolygonRecord } from './database';
import { bearingOf, directionAt, directionIn } from './grid';
import {
  defaultsOf,
  materialParameters,
  overallParameters,
  typeParameters,
  type Groom,
  type HairCurve,
  type HairMaterial,
  type HairType,
} from './groom';
import { shapeOf } from './guides';
import { CROWN, SKULL_RADIUS } from './scalp';
import { TIE_HEIGHT } from './ties';

export type Region = keyof typeof regions;

/** A style of our own, as rules from which its database is filled in. */
interface Recipe {
  label: string;
  region: string;
  curve: string;
  type: string;
  material: string;
  volume?: number;
  record: Partial<PolygonRecord>;
  /** Combed away from a parting this many degrees to the figure's left. */
  parting?: number;
  /** Combed this way instead, on the figure's left; the right mirrors it. */
  combed?: number[];
  /** Gathered at this azimuth and elevation. */
  tie?: number[];
  /** Cut level this far below the brows, less a share of it for the top layers. */
  hem?: { depth: number; layering: number };
  /** Otherwise lengths by elevation. */
  lengths?: number[][];
  /** Hair from the front within this many degrees falls forward to the brows. */
  fringe?: number;
}

const recipes: Record<string, Recipe> = library.styles;

export const styleNames = Object.keys(recipes);
export const styleLabel = (name: string): string => recipes[name].label;

export const curveLibrary = Object.entries(library.curves).map(([name, points]): HairCurve => ({
  name,
  points: points as Vector[],
}));
export const materialLibrary = Object.entries(library.materials).map(([name, values]): HairMaterial => ({
  name,
  ...defaultsOf(materialParameters),
  ...values,
}));
export const typeLibrary = Object.entries(library.types).map(([name, values]) => ({
  name,
  type: { ...defaultsOf(typeParameters), ...values } as HairType,
}));

/** Linear between the rows of a table, and level beyond its ends. */
function lookUp(table: number[][], key: number, column = 1): number {
  const next = table.findIndex(([at]) => at >= key);
  if (next <= 0) return table.at(next)![column];
  return MathUtils.mapLinear(
    key,
    table[next - 1][0],
    table[next][0],
    table[next - 1][column],
    table[next][column],
  );
}

/** The share of a polygon that lies in a region. A region's bands give a lowest and a highest elevation by azimuth. */
export function coverOf(region: Region, polygon: number, recession = 0): number {
  const probes = Array.from({ length: 9 }, (_, probe) =>
    bearingOf(directionIn(polygon, ((probe % 3) + 0.5) / 3, (Math.floor(probe / 3) + 0.5) / 3)),
  );
  const inside = probes.filter(([round, elevation]) =>
    regions[region].some((band) => {
      const azimuth = Math.abs(round);
      const lowest = lookUp(band, azimuth) + recession * (1 - MathUtils.smoothstep(azimuth, 45, 70));
      return (
        azimuth >= band[0][0] &&
        azimuth <= band.at(-1)![0] &&
        elevation >= lowest &&
        elevation <= lookUp(band, azimuth, 2)
      );
    }),
  );
  return inside.length / probes.length;
}

/** The orientation at which a polygon's hair points most nearly this way. */
export function orientationTowards(polygon: number, way: Vector3): number {
  const normal = new Vector3(...directionIn(polygon));
  const flow = normal.clone().cross(normal.clone().cross(new Vector3(...CROWN)));
  return Math.atan2(flow.clone().cross(way).dot(normal), flow.dot(way));
}

function recordFor(recipe: Recipe, curves: HairCurve[], polygon: number): Partial<PolygonRecord> {
  const { parting, combed, tie, hem, lengths, fringe = 0, record } = recipe;
  const direction = new Vector3(...directionIn(polygon));
  const [azimuth, elevation] = bearingOf(direction.toArray());
  const inFringe = Math.abs(azimuth) < fringe && elevation < 60;
  const way = new Vector3(0, 0, 0);
  if (tie) way.fromArray(directionAt(tie[0], tie[1]));
  else if (combed) way.fromArray(combed).multiply(new Vector3(Math.sign(direction.x), 1, 1));
  else if (parting !== undefined && !inFringe) {
    // Sideways from the parting, back from the face, and round the crown as it grows.
    const front = MathUtils.smoothstep(direction.z, -0.75, -0.2);
    const side = Math.sign(direction.x - Math.sin(MathUtils.degToRad(parting)) * front);
    way.set(
      side * front * MathUtils.smoothstep(direction.y, -0.1, 0.5),
      -0.45 + 0.55 * MathUtils.smoothstep(direction.z, 0.45, 0.8) * (hem ? 1 : 0),
      -0.62 * MathUtils.smoothstep(direction.z, -0.1, 0.75),
    );
  }
  const above = MathUtils.degToRad(Math.max(0, elevation));
  // Hair from the forehead has further to go, round the face.
  const detour = 0.045 * MathUtils.smoothstep(direction.z, 0.3, 0.85) * (1 - Math.abs(direction.x));
  const level =
    hem &&
    SKULL_RADIUS * (1.06 * above + Math.min(0, direction.y)) +
      detour +
      hem.depth * (1 - (hem.layering * above) / 1.57);
  const length = inFringe ? SKULL_RADIUS * (1.1 * above - 0.09) : (level ?? lookUp(lengths!, elevation));
  return {
    ...record,
    density: record.density! * coverOf(recipe.region as Region, polygon),
    curve: +inFringe,
    scale: Math.max(hem ? 0.02 : 0, length) / shapeOf(curves[+inFringe]).length,
    orientation: way.lengthSq() ? orientationTowards(polygon, way) : 0,
    tie: tie ? 1 : 0,
  };
}

export function libraryGroom(name: string): Groom {
  const recipe = recipes[name];
  const named = <Entry extends { name: string }>(entries: Entry[], wanted: string): Entry =>
    entries.find((entry) => entry.name === wanted)!;
  const curves = [recipe.curve, ...(recipe.fringe ? ['Fringe'] : [])].map((wanted) =>
    named(curveLibrary, wanted),
  );
  return {
    id: newId('groom'),
    name: recipe.label,
    database: createDatabase((polygon) => recordFor(recipe, curves, polygon)),
    curves,
    materials: [named(materialLibrary, recipe.material)],
    ...defaultsOf(overallParameters),
    ...(recipe.volume !== undefined && { volume: recipe.volume }),
    type: named(typeLibrary, recipe.type).type,
    ties: recipe.tie
      ? [{ position: directionAt(recipe.tie[0], recipe.tie[1]).map((part) => TIE_HEIGHT * part) as Vector }]
      : [],
  };
}
