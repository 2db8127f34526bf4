import { CatmullRomCurve3, MathUtils, Vector3 } from 'three';
import { newId } from '../../document/schema';
import { InputError } from '../../input-error';
import { hairColour } from '../colour';
import { createDatabase, hairyPolygons } from '../database';
import { POLYGONS } from '../grid';
import { defaultsOf, materialParameters, overallParameters, SEGMENTS, typeParameters } from '../groom';
import type { Groom, HairMaterial } from '../groom';
import { frameAt, lengthAt, packGuides, setGuide, shapeOf, signatureAt } from '../guides';
import { chainThrough, spacingFor } from '../joints';
import { polygonUnder, type Scalp } from '../scalp';
import { besideOf, patchOf } from '../short/on-scalp';
import { strandCount, type Strands } from '../strands';
import { curveLibrary } from '../styles';
import { matrixFor, type Placement } from './placement';

/** Hairs on a square centimetre of a full head. */
const NATURAL_DENSITY = 210;
const SHORTEST = 0.001;
/** Of a polygon's strands, this many are compared. */
const CANDIDATES = 24;

interface Line {
  /** From its root. */
  points: Vector3[];
  length: number;
}

/** The melanin that comes nearest to the strands' mean colour. */
function materialFor({ colours }: Strands): HairMaterial {
  const usual = { name: 'Imported', ...defaultsOf(materialParameters) };
  if (!colours) return usual;
  const mean = [0, 0, 0];
  colours.forEach((part, at) => (mean[at % 3] += (3 * Math.max(0, part)) / colours.length));
  const misfit = (material: HairMaterial): number =>
    hairColour(material).reduce(
      (sum, part, channel) => sum + (Math.sqrt(part) - Math.sqrt(mean[channel])) ** 2,
      0,
    );
  return Array.from({ length: 50 * 11 }, (_, trial) => ({
    ...usual,
    melanin: (trial % 50) / 50,
    redness: Math.floor(trial / 50) / 10,
  })).reduce((best, material) => (misfit(material) < misfit(best) ? material : best));
}

/** Of the longer half, the one that lies nearest to the others. A mean would cut across a parting. */
function mostTypical(lines: Line[]): Line {
  const longer = lines.toSorted((a, b) => b.length - a.length).slice(0, Math.ceil(lines.length / 2));
  const apart = ({ points }: Line): number =>
    longer.reduce(
      (sum, other) =>
        sum +
        other.points[SEGMENTS / 2].distanceTo(points[SEGMENTS / 2]) +
        other.points[SEGMENTS].distanceTo(points[SEGMENTS]),
      0,
    );
  return longer.reduce((best, line) => (apart(line) < apart(best) ? line : best));
}

/**
 * A groom that grows like a file's strands. Each polygon's density comes from its roots, and its guide from its strands.
 * @param filled Whether to raise the density to a natural head's, as a file of guides alone needs.
 */
export function groomFromStrands(
  name: string,
  strands: Strands,
  scalp: Scalp,
  placement: Placement,
  filled: boolean,
): Groom {
  const matrix = matrixFor(placement, scalp);
  const placed = (point: number): Vector3 =>
    new Vector3().fromArray(strands.positions, 3 * point).applyMatrix4(matrix);
  const rooted = Array.from({ length: POLYGONS }, (): number[] => []);
  for (let strand = 0; strand < strandCount(strands); strand++)
    rooted[polygonUnder(scalp, placed(strands.starts[strand]).toArray())].push(strand);

  const lineOf = (strand: number): Line => {
    const [first, end] = strands.starts.subarray(strand, strand + 2);
    const points = Array.from({ length: Math.max(2, end - first) }, (_, index) =>
      placed(Math.min(end - 1, first + index)).sub(placed(first)),
    );
    const spline = Object.assign(new CatmullRomCurve3(points), { arcLengthDivisions: 2 * SEGMENTS });
    const length = spline.getLength();
    return { length, points: length < SHORTEST ? [] : spline.getSpacedPoints(SEGMENTS) };
  };
  const own = rooted.map((among) =>
    among
      .filter((_, index) => index % Math.ceil(among.length / CANDIDATES) === 0)
      .map(lineOf)
      .filter(({ points }) => points.length),
  );
  // Roots are sparse in most files, so a polygon with none between others that have some is no bald patch.
  const isGap = (polygon: number): boolean =>
    patchOf(polygon).filter((other) => own[other].length).length >= 5;
  const lines = own.map((among, polygon) =>
    among.length || !isGap(polygon) ? among : besideOf(polygon).flatMap((other) => own[other]),
  );
  const typical = lines.map((among) => (among.length ? mostTypical(among) : undefined));

  const sumOver = (polygons: number[], valueAt: (polygon: number) => number): number =>
    polygons.reduce((sum, polygon) => sum + valueAt(polygon), 0);
  const densityOver = (polygons: number[]): number =>
    sumOver(polygons, (polygon) => rooted[polygon].length) /
    sumOver(polygons, (polygon) => 1e4 * scalp.areas[polygon]);
  const hairy = [...typical.keys()].filter((polygon) => typical[polygon]);
  if (!hairy.length) throw new InputError(name, 'none of its strands is a millimetre long on this head');
  const mean = densityOver(hairy);
  const densityAt = (polygon: number): number => {
    const around = densityOver(patchOf(polygon).filter((other) => typical[other]));
    const found = rooted[polygon].length >= CANDIDATES ? densityOver([polygon]) : around;
    // Where a file's guides are few, that says less about its hair than about its artist's patience.
    return filled && mean < NATURAL_DENSITY
      ? NATURAL_DENSITY * MathUtils.clamp(Math.sqrt(found / mean), 0.5, 1.4)
      : found;
  };

  const [curve] = curveLibrary;
  const database = createDatabase((polygon) => {
    const line = typical[polygon];
    if (!line) return {};
    const [flow, normal] = [scalp.flows, scalp.normals].map((values) =>
      new Vector3().fromArray(values, 3 * polygon),
    );
    const way = line.points[SEGMENTS / 4];
    const shortfall =
      1 -
      sumOver([...lines[polygon].keys()], (index) => lines[polygon][index].length) /
        lines[polygon].length /
        line.length;
    return {
      density: densityAt(polygon),
      scale: line.length / shapeOf(curve).length,
      randomScale: MathUtils.clamp(2.5 * shortfall, 0.08, 0.6),
      orientation: Math.atan2(flow.clone().cross(way).dot(normal), flow.dot(way)),
      hold: 1,
    };
  });
  const groom: Groom = {
    id: newId('groom'),
    name,
    database,
    curves: [curve],
    materials: [materialFor(strands)],
    ...defaultsOf(overallParameters),
    volume: 0,
    type: defaultsOf(typeParameters),
    ties: [],
  };
  const guides = hairyPolygons(database).map((polygon) => {
    const guide = {
      ...chainThrough(typical[polygon]!.points, frameAt(groom, scalp, polygon)),
      spacing: spacingFor(lengthAt(groom, polygon), SEGMENTS),
      polygon,
      signature: signatureAt(groom, polygon),
    };
    setGuide(groom, guide);
    return guide;
  });
  return { ...groom, guides: packGuides(guides) };
}
