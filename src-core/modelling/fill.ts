import { Plane, Triangle, Vector3 } from 'three';
import { vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { clipEars } from '../geometry/triangulate-polygons';
import { InputError } from '../input-error';
import { findFaults } from './diagnosis';
import { keepSound, MeshDraft, simpleLoops, type Corner } from './draft';
import { flagsOf, selected, type Edit, type Selection } from './selection';

/** The rims, or the loops that some other sides make, each in the direction that a face over its hole must take. */
export function rimsOf(draft: MeshDraft, sides?: number[]): Corner[][] {
  const { topology, mesh } = draft;
  const leaving = new Map<number, number[]>();
  for (const corner of sides ??
    findFaults(mesh).borderEdges.map((edge) => topology.edgeCorners.of(edge)[0])) {
    const from = mesh.corners[topology.next(corner)];
    leaving.set(from, [...(leaving.get(from) ?? []), corner]);
  }
  const rims: Corner[][] = [];
  for (const [start, waiting] of leaving) {
    while (waiting.length) {
      const chain: Corner[] = [];
      for (
        let corner = waiting.pop();
        corner !== undefined;
        corner = leaving.get(mesh.corners[corner])?.pop()
      ) {
        chain.push(draft.corner(corner));
      }
      if (chain.at(-1)!.vertex === start) rims.push(...simpleLoops(chain));
    }
  }
  return rims;
}

function areaVector(points: Vector3[]): Vector3 {
  return points.reduce(
    (sum, point, at) =>
      sum.add(
        points
          .at(at - 1)!
          .clone()
          .cross(point),
      ),
    new Vector3(),
  );
}

function isFlat(points: Vector3[], perimeter: number): boolean {
  const plane = new Plane().setFromNormalAndCoplanarPoint(areaVector(points).normalize(), points[0]);
  return points.every((point) => Math.abs(plane.distanceToPoint(point)) < 1e-4 * perimeter);
}

/** A flat hole with no more sides than this gets one face, as a cylinder's cap has. */
const LARGEST_CAP = 64;
const MOST_PATCH_VERTICES = 20_000;
const MOST_PASSES = 12;

/**
 * Triangles over a hole, about as large as the rim's edges: the rim is triangulated, large triangles are split and
 * edges flipped as by Liepa (2003), and the new vertices relax into a membrane.
 */
export function patchOver(points: Vector3[], isJoined: (from: number, to: number) => boolean): number[][] {
  const rim = points.length;
  const spacing = points.reduce((sum, point, at) => sum + point.distanceTo(points.at(at - 1)!), 0) / rim;
  /** For each directed edge, the third vertex of its triangle. */
  const apexes = new Map<number, number>();
  const span = rim + 4 * MOST_PATCH_VERTICES;
  const add = (a: number, b: number, c: number): unknown =>
    apexes
      .set(a * span + b, c)
      .set(b * span + c, a)
      .set(c * span + a, b);
  const sides = (): number[][] =>
    [...apexes].map(([key, apex]) => [Math.floor(key / span), key % span, apex]);
  const triangles = (): number[][] => sides().filter(([a, b, c]) => a < b && a < c);
  const angleAt = (apex: number, a: number, b: number): number =>
    points[a].clone().sub(points[apex]).angleTo(points[b].clone().sub(points[apex]));
  const flipEdges = (): boolean => {
    let flipped = false;
    for (const [a, b] of sides()) {
      const [c, d] = [apexes.get(a * span + b), apexes.get(b * span + a)];
      if (a > b || c === undefined || d === undefined || apexes.has(c * span + d) || apexes.has(d * span + c))
        continue;
      if (angleAt(c, a, b) + angleAt(d, a, b) < Math.PI + 1e-6 || (c < rim && d < rim && isJoined(c, d)))
        continue;
      apexes.delete(a * span + b);
      apexes.delete(b * span + a);
      add(a, d, c);
      add(b, c, d);
      flipped = true;
    }
    return flipped;
  };
  const relax = (rounds: number): void => {
    const neighbours = points.map((): Vector3[] => []);
    for (const [a, b] of sides()) neighbours[a].push(points[b]);
    for (let round = 0; round < rounds; round++) {
      for (let vertex = rim; vertex < points.length; vertex++) {
        points[vertex].set(0, 0, 0);
        for (const other of neighbours[vertex])
          points[vertex].addScaledVector(other, 1 / neighbours[vertex].length);
      }
    }
  };

  const ears = clipEars(points, isJoined);
  for (let at = 0; at < ears.length; at += 3) add(ears[at], ears[at + 1], ears[at + 2]);
  // A triangle on a long edge of the rim may never get small enough, so the passes are counted.
  for (let pass = 0, count = 0; pass < MOST_PASSES && count < points.length; pass++) {
    count = points.length;
    for (let round = 0; round < 20 && flipEdges();) round++;
    relax(10);
    if (points.length > MOST_PATCH_VERTICES) break;
    for (const [a, b, c] of triangles()) {
      const triangle = new Triangle(points[a], points[b], points[c]);
      if (triangle.getArea() <= 0.9 * spacing ** 2) continue;
      const centre = points.push(triangle.getMidpoint(new Vector3())) - 1;
      add(a, b, centre);
      add(b, c, centre);
      add(c, a, centre);
    }
  }
  relax(60);
  return triangles();
}

function fillRim(draft: MeshDraft, rim: Corner[]): number[] {
  const points = rim.map(({ vertex }) => draft.point(vertex));
  const perimeter = points.reduce((sum, point, at) => sum + point.distanceTo(points.at(at - 1)!), 0);
  if (rim.length <= 4 || (rim.length <= LARGEST_CAP && isFlat(points, perimeter)))
    return [draft.addFace(rim)];
  const isJoined = (from: number, to: number): boolean =>
    draft.topology.edgeBetween(rim[from].vertex, rim[to].vertex) >= 0;
  const triangles = patchOver(points, isJoined);
  const edge = points.slice(0, rim.length);
  const corners = points.map((point, at): Corner => {
    if (at < rim.length) return rim[at];
    const distances = edge.map((other) => other.distanceToSquared(point));
    const { vertex, uv } = rim[distances.indexOf(Math.min(...distances))];
    return { vertex: draft.move(draft.addVertex([vertex]), point), uv };
  });
  return triangles.map((triangle) => draft.addFace(triangle.map((at) => corners[at])));
}

/** Closes the holes whose rims the selection touches, or all of them if it touches none. */
export function fillHoles(mesh: PolygonMesh, selection?: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  if (!findFaults(mesh).borderEdges.length) throw new InputError('Fill holes', 'this mesh has none');
  // The rim of a face that stands alone is no hole.
  const rims = rimsOf(draft).filter((rim) =>
    rim.some(({ vertex }) => topology.vertexCorners.size(vertex) > 1),
  );
  if (!rims.length) {
    throw new InputError('Fill holes', 'no rim goes round a hole. Use Repair first, or extrude a lone face');
  }
  const chosen = flagsOf(selection ? selected(mesh, selection, 'vertex') : [], vertexCount(mesh));
  const touched = rims.filter((rim) => rim.some(({ vertex }) => chosen[vertex]));
  const faces = (touched.length ? touched : rims).flatMap((rim) => fillRim(draft, rim));
  return keepSound('Fill holes', mesh, draft.finish({ faces }));
}

/** A vertex on its own, to build faces from. */
export function addVertex(mesh: PolygonMesh, point: Vector3): Edit {
  const draft = new MeshDraft(mesh);
  const vertex = draft.move(draft.addVertex([]), point);
  draft.keepLoose(vertex, true);
  return draft.finish({ vertices: [vertex] });
}

/** A face through vertices in this order. It looks the way its neighbours do, or else `towards`. */
export function addFace(mesh: PolygonMesh, vertices: number[], towards?: Vector3): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  if (new Set(vertices).size < Math.max(3, vertices.length)) {
    throw new InputError('Make face', 'a face needs three different vertices or more');
  }
  let agreement = 0;
  vertices.forEach((vertex, at) => {
    const edge = topology.edgeBetween(vertices.at(at - 1)!, vertex);
    if (edge >= 0) agreement += mesh.corners[topology.edgeCorners.of(edge)[0]] === vertex ? 1 : -1;
  });
  agreement ||= towards?.dot(areaVector(vertices.map((vertex) => draft.point(vertex)))) ?? 1;
  const corners = vertices.map((vertex): Corner => {
    const corner = topology.vertexCorners.of(vertex).at(0);
    return corner === undefined ? { vertex, uv: [0, 0] } : draft.corner(corner);
  });
  const face = draft.addFace(agreement < 0 ? corners.reverse() : corners);
  return keepSound('Make face', mesh, draft.finish({ faces: [face] }), [
    'nonManifoldVertices',
    'borderEdges',
  ]);
}

/** A face through the selected vertices: along their rim if they are a whole one, or else round their middle. */
export function makeFace(mesh: PolygonMesh, selection: Selection, towards?: Vector3): Edit {
  const draft = new MeshDraft(mesh);
  const vertices = selected(mesh, selection, 'vertex');
  const chosen = new Set(vertices);
  const rim = rimsOf(draft).find(
    (each) => each.length === chosen.size && each.every(({ vertex }) => chosen.has(vertex)),
  );
  if (rim || vertices.length < 4) return addFace(mesh, rim?.map(({ vertex }) => vertex) ?? vertices, towards);

  const points = vertices.map((vertex) => draft.point(vertex));
  const centre = points.reduce((sum, point) => sum.addScaledVector(point, 1 / points.length), new Vector3());
  const longest = (vectors: Vector3[]): Vector3 =>
    vectors.reduce((a, b) => (b.length() > a.length() ? b : a)).clone();
  const across = longest(points.map((point) => point.sub(centre))).normalize();
  const up = longest(points.map((point) => across.clone().cross(point)))
    .cross(across)
    .normalize();
  const angles = points.map((point) => Math.atan2(point.dot(up), point.dot(across)));
  const order = [...angles.keys()].sort((a, b) => angles[a] - angles[b]);
  return addFace(
    mesh,
    order.map((at) => vertices[at]),
    towards,
  );
}
