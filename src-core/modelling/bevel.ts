import type { Vector3 } from 'three';
import { vertexPoint, type PolygonMesh } from '../geometry/polygon-mesh';
import { InputError } from '../input-error';
import { keepSound, MeshDraft, simpleLoops, type Corner } from './draft';
import type { Growth } from './extrude';
import { required, type Selection } from './selection';

/** The faces that close the gaps among one old vertex's new corners, given the sides that run between them. */
function capsOver(sides: [Corner, Corner][]): Corner[][] {
  const open = sides.filter(
    ([from, to]) => !sides.some(([a, b]) => a.vertex === to.vertex && b.vertex === from.vertex),
  );
  const before = new Map(open.map(([from, to]) => [to.vertex, from]));
  const caps: Corner[][] = [];
  for (const start of before.keys()) {
    const chain: Corner[] = [];
    for (let at = start; before.has(at); at = chain.at(-1)!.vertex) {
      chain.push(before.get(at)!);
      before.delete(at);
    }
    if (chain.at(-1)!.vertex === start) caps.push(...simpleLoops(chain));
  }
  return caps;
}

/** Turns each selected edge into a flat strip, whose sides draw back by the same distance in the faces beside it. */
export function bevel(mesh: PolygonMesh, selection: Selection): Growth {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const { corners, cornerEdge, cornerFace } = topology;
  const edges = new Set(
    required(mesh, selection, 'edge', 'Bevel').filter((edge) => topology.edgeCorners.size(edge) === 2),
  );
  if (!edges.size) throw new InputError('Bevel', 'select an edge that has a face on each side');
  const steps = new Map<number, Vector3>();
  /** What each old corner becomes, in the order of its face. */
  const replaced = new Map<number, Corner[]>();
  const joints = new Map<number, [Corner, Corner][]>();

  for (const vertex of new Set([...edges].flatMap((edge) => topology.edgeEnds(edge)))) {
    const fan = [...topology.vertexCorners.of(vertex)];
    const armsOf = (corner: number): number[] => [cornerEdge[topology.previous(corner)], cornerEdge[corner]];
    const along = (edge: number): Vector3 =>
      vertexPoint(mesh, topology.otherEnd(edge, vertex)).sub(vertexPoint(mesh, vertex)).normalize();
    const copyGoing = (step: Vector3): number => {
      const copy = draft.addVertex([vertex]);
      steps.set(copy, step);
      return copy;
    };
    // Between two bevelled edges a corner goes into its face. Beside one, it slides along the other edge.
    const [slides, insets] = [new Map<number, number>(), new Map<number, number>()];
    for (const corner of fan) {
      const arms = armsOf(corner);
      const plain = arms.filter((edge) => !edges.has(edge));
      const sine = Math.max(0.2, along(arms[0]).cross(along(arms[1])).length());
      if (!plain.length) insets.set(corner, copyGoing(along(arms[0]).add(along(arms[1])).divideScalar(sine)));
      else if (plain.length === 1 && !slides.has(plain[0]))
        slides.set(plain[0], copyGoing(along(plain[0]).divideScalar(sine)));
    }
    const sides: [Corner, Corner][] = [];
    for (const corner of fan) {
      const plain = armsOf(corner).filter((edge) => !edges.has(edge));
      const vertices = plain.length
        ? new Set(plain.map((edge) => slides.get(edge) ?? vertex))
        : [insets.get(corner)!];
      const made = [...vertices].map((each) => ({ ...draft.corner(corner), vertex: each }));
      replaced.set(corner, made);
      if (made.length > 1) sides.push([made[0], made[1]]);
    }
    joints.set(vertex, sides);
  }

  for (const face of new Set([...replaced.keys()].map((corner) => cornerFace[corner]))) {
    draft.replaceFace(
      face,
      draft.face(face).flatMap((corner, at) => replaced.get(mesh.faceStarts[face] + at) ?? corner),
    );
  }
  const strips = new Map<number, number>();
  const faces = [...edges].map((edge) => {
    const old = [...topology.edgeCorners.of(edge)].flatMap((corner) => [topology.next(corner), corner]);
    const strip = old.map((corner) => replaced.get(corner)![0]);
    joints.get(corners[old[1]])!.push([strip[1], strip[2]]);
    joints.get(corners[old[3]])!.push([strip[3], strip[0]]);
    const face = draft.addFace(strip);
    for (const end of topology.edgeEnds(edge)) strips.set(end, face);
    return face;
  });
  for (const [vertex, sides] of joints) {
    for (const cap of capsOver(sides)) {
      const [first, second] = cap.flatMap((corner) => steps.get(corner.vertex) ?? []);
      const tip = cap.findIndex((corner) => corner.vertex === vertex);
      if (tip < 0 || cap.length > 3 || first.angleTo(second) < 0.95 * Math.PI) {
        faces.push(draft.addFace(cap));
        continue;
      }
      // Where a strip ends on a flat surface, its cap would have no area, so the strip takes in the old vertex.
      const strip = strips.get(vertex)!;
      const after = draft.face(strip).findIndex((corner) => corner.vertex === cap[(tip + 1) % 3].vertex);
      draft.replaceFace(strip, draft.face(strip).toSpliced(after, 0, cap[tip]));
    }
  }

  // Every copy is in a face, and new vertices come last in the order in which they were made.
  const edit = keepSound('Bevel', mesh, draft.finish({ faces }));
  const first = edit.mesh.positions.length / 3 - steps.size;
  return { ...edit, steps: new Map([...steps.values()].map((step, at) => [first + at, step])), slides: true };
}
