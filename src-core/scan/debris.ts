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
const [SAMPLES, TRIALS] = [2000, 1500];

/** Triangles drawn evenly by area. */
function sampleOf({ areas, totalArea }: Facets): number[] {
  const drawn: number[] = [];
  let passed = 0;
  areas.forEach((area, triangle) => {
    for (passed += area; (drawn.length + 0.5) * totalArea < passed * SAMPLES;) drawn.push(triangle);
  });
  return drawn;
}

/** The largest flat stretch that has nearly all else on one side, by random sample consensus. It faces that side. */
function findFloor(facets: Facets, tolerance: number): { plane: Plane; triangles: number[] } | undefined {
  const drawn = sampleOf(facets);
  const samples = drawn.map((triangle) => new Vector3().fromArray(facets.centres, 3 * triangle));
  const [plane, heights] = [new Plane(), new Float32Array(samples.length)];
  let [floor, most]: [ReturnType<typeof findFloor>, number] = [undefined, LEAST_FLOOR * SAMPLES];
  for (let trial = 0; trial < TRIALS && samples.length; trial++) {
    // Triangles that are near each other in a file are often so in space, which helps to find a small floor.
    const [start, span] = [random(0, trial), trial % 2 ? 1 : LEAST_FLOOR];
    const [a, b, c] = [1, 2, 3].map(
      (corner) => samples[Math.floor(((start + span * random(corner, trial)) % 1) * samples.length)],
    );
    plane.setFromCoplanarPoints(a, b, c);
    let lying = 0;
    for (let at = 0; at < samples.length; at++) {
      heights[at] = plane.distanceToPoint(samples[at]);
      if (Math.abs(heights[at]) < tolerance / 2) lying++;
    }
    if (lying <= most) continue;
    const [behind, ahead] = [-Math.min(...heights), Math.max(...heights)];
    const far = Math.max(behind, ahead);
    if (Math.min(behind, ahead) > 0.25 * far || far < 100 * tolerance) continue;
    most = lying;
    floor = {
      plane: ahead === far ? plane.clone() : plane.clone().negate(),
      triangles: drawn.filter((_, at) => Math.abs(heights[at]) < tolerance / 2),
    };
  }
  return floor;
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
      floor.plane.distanceToPoint(point.fromArray(positions, 3 * vertex)) < 0.8 * tolerance;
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
