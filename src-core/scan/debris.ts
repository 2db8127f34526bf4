import { Plane, Vector3 } from 'three';
import { Surface } from '../geometry/surface';
import { Groups } from '../geometry/topology';
import { random } from '../random';
import { facetsOf, piecesOf, trianglesWhere, withTriangles, type Facets } from './mesh-graph';
import type { ScanMesh } from './schema';

// Lengths here are shares of the root of the whole area, which is about 1.3 m for an adult, since the unit is not yet known.
const FLATNESS = 0.003;
const TOUCHING = 0.008;
/** Shares of the whole area. The flattest stretch of a person's back has about a fiftieth. */
const [LEAST_FLOOR, LEAST_LIMB, LEAST_EYE] = [0.06, 0.005, 0.0005];
const [SAMPLES, TRIALS] = [4000, 80];

/** Triangles drawn evenly by area. */
function sampleOf({ areas, totalArea }: Facets): number[] {
  const drawn: number[] = [];
  let passed = 0;
  areas.forEach((area, triangle) => {
    for (passed += area; (drawn.length + 0.5) * totalArea < passed * SAMPLES;) drawn.push(triangle);
  });
  return drawn;
}

/** The largest flat stretch, by random sample consensus, facing the side that has most of the mesh. */
function findFloor(facets: Facets, tolerance: number): { plane: Plane; triangles: number[] } | undefined {
  const samples = sampleOf(facets).map((triangle) => ({
    triangle,
    centre: new Vector3().fromArray(facets.centres, 3 * triangle),
    normal: new Vector3().fromArray(facets.normals, 3 * triangle),
  }));
  const lyingIn = (plane: Plane, within: number): typeof samples =>
    samples.filter(
      ({ centre, normal }) =>
        Math.abs(plane.distanceToPoint(centre)) < within && Math.abs(normal.dot(plane.normal)) > 0.9,
    );
  let best = { plane: new Plane(), members: samples.slice(0, 0) };
  for (let trial = 0; trial < TRIALS && samples.length; trial++) {
    const seed = samples[Math.floor(random(0, trial) * samples.length)];
    const plane = new Plane().setFromNormalAndCoplanarPoint(seed.normal, seed.centre);
    // One triangle of a rough floor leans, so the plane is fitted again to those near it.
    for (const within of [8 * tolerance, 2 * tolerance]) {
      const [near, centre, normal] = [lyingIn(plane, within), new Vector3(), new Vector3()];
      for (const each of near) {
        centre.addScaledVector(each.centre, 1 / near.length);
        normal.addScaledVector(each.normal, Math.sign(each.normal.dot(plane.normal)));
      }
      if (near.length) plane.setFromNormalAndCoplanarPoint(normal.normalize(), centre);
    }
    const members = lyingIn(plane, tolerance);
    if (members.length > best.members.length) best = { plane, members };
  }
  if (best.members.length < LEAST_FLOOR * SAMPLES) return undefined;
  const heights = samples.map(({ centre }) => best.plane.distanceToPoint(centre));
  const [behind, ahead] = [-Math.min(...heights), Math.max(...heights)].sort((a, b) => a - b);
  if (behind > 0.25 * ahead || ahead < 100 * tolerance) return undefined;
  return {
    plane: Math.max(...heights) === ahead ? best.plane : best.plane.negate(),
    triangles: best.members.map(({ triangle }) => triangle),
  };
}

/** Takes off a floor or a turntable, even one that has grown together with the feet. */
export function withoutFloor(mesh: ScanMesh): ScanMesh {
  const point = new Vector3();
  // A turntable has a bottom and a top, and may stand on a floor.
  for (let layer = 0; layer < 3; layer++) {
    const facets = facetsOf(mesh);
    const tolerance = FLATNESS * Math.sqrt(facets.totalArea);
    const floor = findFloor(facets, tolerance);
    if (!floor) break;
    const { positions, triangles } = mesh;
    const pieces = piecesOf(mesh);
    const votes = new Uint32Array(pieces.length);
    for (const triangle of floor.triangles) votes[pieces[triangles[3 * triangle]]]++;
    const isLow = (vertex: number): boolean =>
      floor.plane.distanceToPoint(point.fromArray(positions, 3 * vertex)) < 0.6 * tolerance;
    const kept = trianglesWhere(
      triangles,
      (a, b, c) => votes[pieces[a]] < 0.25 * floor.triangles.length || !(isLow(a) && isLow(b) && isLow(c)),
    );
    if (!kept.length) break;
    mesh = withTriangles(mesh, kept).mesh;
  }
  return mesh;
}

/** Keeps the largest piece, any sizeable one that touches what is kept, and small ones that lie in it, as eyes do. */
export function withoutSpecks(mesh: ScanMesh): { mesh: ScanMesh; specks: number } {
  const { positions, triangles } = mesh;
  const pieces = piecesOf(mesh);
  const areas = new Float64Array(pieces.length);
  facetsOf(mesh).areas.forEach((area, triangle) => (areas[pieces[triangles[3 * triangle]]] += area));
  const [largest, ...others] = [...new Set(pieces)].sort((a, b) => areas[b] - areas[a]);
  const members = new Groups(pieces, pieces.length);
  const kept = new Set([largest]);
  const keptTriangles = (): Uint32Array => trianglesWhere(triangles, (vertex) => kept.has(pieces[vertex]));
  const [reach, point] = [TOUCHING * Math.sqrt(areas[largest]), new Vector3()];

  let doubtful = others.filter((piece) => areas[piece] > LEAST_EYE * areas[largest]);
  for (let grown = true; grown && doubtful.length;) {
    const surface = new Surface({ positions, triangles: keptTriangles() });
    const belonging = doubtful.filter((piece) => {
      const stride = Math.ceil(members.size(piece) / 200);
      const probes = members.of(piece).filter((_, at) => at % stride === 0);
      if (areas[piece] > LEAST_LIMB * areas[largest])
        return probes.some((vertex) => surface.isWithin(point.fromArray(positions, 3 * vertex), reach));
      const inside = probes.filter((vertex) => surface.contains(point.fromArray(positions, 3 * vertex)));
      return inside.length > probes.length / 2;
    });
    for (const piece of belonging) kept.add(piece);
    doubtful = doubtful.filter((piece) => !kept.has(piece));
    grown = belonging.length > 0;
  }
  const specks = others.length + 1 - kept.size;
  return { mesh: specks ? withTriangles(mesh, keptTriangles()).mesh : mesh, specks };
}
