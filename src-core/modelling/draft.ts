import { Vector3 } from 'three';
import { faceCount, vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf, type Topology } from '../geometry/topology';
import { InputError } from '../input-error';
import { findFaults } from './diagnosis';
import type { Edit } from './selection';

export type Uv = [number, number];

export interface Corner {
  vertex: number;
  uv: Uv;
}

/** What is to be selected afterwards, by the draft's numbers. */
export type Chosen = { vertices: number[] } | { edges: [number, number][] } | { faces: number[] };

/** What a mesh holds for each vertex, and how many numbers of each. */
export const vertexChannels = [
  ['positions', 3],
  ['colours', 3],
  ['mask', 1],
] as const;

export function meanUv(uvs: Uv[]): Uv {
  return [0, 1].map((axis) => uvs.reduce((sum, uv) => sum + uv[axis], 0) / uvs.length) as Uv;
}

/** The same face seen from behind, still from its first corner, so that a quad keeps its diagonal. */
export const reversed = <Item>(corners: Item[]): Item[] => [corners[0], ...corners.slice(1).reverse()];

/** Parts a chain that comes back to a vertex into loops that do not. Those too short to be faces are dropped. */
export function simpleLoops(chain: Corner[]): Corner[][] {
  const loops: Corner[][] = [];
  const open: Corner[] = [];
  const places = new Map<number, number>();
  for (const corner of chain) {
    const at = places.get(corner.vertex);
    if (at !== undefined) {
      loops.push(open.splice(at));
      for (const { vertex } of loops.at(-1)!) places.delete(vertex);
    }
    places.set(corner.vertex, open.push(corner) - 1);
  }
  return [open, ...loops].filter((loop) => loop.length > 2);
}

/**
 * Changes to a mesh, kept beside it until `finish` makes the next one. Old vertices and faces keep their numbers
 * meanwhile, so the old topology stays true of whatever has not been changed.
 */
export class MeshDraft {
  private readonly faces = new Map<number, Corner[]>();
  /** Each new or moved vertex's channels, end to end. */
  private readonly vertices = new Map<number, number[]>();
  /** Whether a vertex stays although it has no face, where that was said. */
  private readonly loose = new Map<number, boolean>();
  private readonly hidden = new Set<number>();
  private readonly channels;
  private faceTotal: number;
  private vertexTotal: number;

  constructor(readonly mesh: PolygonMesh) {
    this.faceTotal = faceCount(mesh);
    this.vertexTotal = vertexCount(mesh);
    this.channels = vertexChannels.filter(([name]) => mesh[name]);
  }

  get topology(): Topology {
    return topologyOf(this.mesh);
  }

  corner(corner: number): Corner {
    const { corners, uvs } = this.mesh;
    return { vertex: corners[corner], uv: [uvs?.[corner * 2] ?? 0, uvs?.[corner * 2 + 1] ?? 0] };
  }

  face(face: number): Corner[] {
    const changed = this.faces.get(face);
    if (changed) return changed;
    const corners: Corner[] = [];
    const { faceStarts } = this.mesh;
    for (let at = faceStarts[face]; at < faceStarts[face + 1]; at++) corners.push(this.corner(at));
    return corners;
  }

  /** Puts any number of faces in the place of one, and gives their numbers. */
  replaceFace(face: number, ...[first = [], ...rest]: Corner[][]): number[] {
    this.faces.set(face, first);
    return [face, ...rest.map((corners) => this.addFace(corners, face))];
  }

  /** It is hidden if the face that it comes from is. */
  addFace(corners: Corner[], from = -1): number {
    if (this.isHidden(from)) this.hidden.add(this.faceTotal);
    this.faces.set(this.faceTotal, corners);
    return this.faceTotal++;
  }

  point(vertex: number): Vector3 {
    return new Vector3().fromArray(this.values(vertex));
  }

  /** A new vertex with the mean place, colour and mask of others, or their blend by `weights`. */
  addVertex(sources: number[], weights = sources.map(() => 1 / sources.length)): number {
    const blend = this.channels.flatMap(([name, width]) => Array(width).fill(name === 'colours' ? 1 : 0));
    if (sources.length) blend.fill(0);
    sources.forEach((source, index) =>
      this.values(source).forEach((value, at) => (blend[at] += value * weights[index])),
    );
    this.vertices.set(this.vertexTotal, blend);
    return this.vertexTotal++;
  }

  move(vertex: number, point: Vector3): number {
    this.vertices.set(vertex, point.toArray(this.values(vertex)));
    return vertex;
  }

  /** Unless this says otherwise, a vertex goes with its last face, and one that was loose stays. */
  keepLoose(vertex: number, keep: boolean): void {
    this.loose.set(vertex, keep);
  }

  finish(chosen: Chosen): Edit {
    const { mesh: source } = this;
    const faceNumbers = new Int32Array(this.faceTotal).fill(-1);
    let [faces, cornerTotal] = [0, 0];
    const sizeOf = (face: number): number =>
      this.faces.get(face)?.length ?? source.faceStarts[face + 1] - source.faceStarts[face];
    for (let face = 0; face < this.faceTotal; face++) {
      const size = sizeOf(face);
      if (size) faceNumbers[face] = faces++;
      cornerTotal += size;
    }

    const faceStarts = new Uint32Array(faces + 1);
    const corners = new Uint32Array(cornerTotal);
    const uvs = source.uvs && new Float32Array(cornerTotal * 2);
    const hiddenFaces = source.hiddenFaces && new Uint8Array(faces);
    for (let face = 0, filled = 0; face < this.faceTotal; face++) {
      if (faceNumbers[face] < 0) continue;
      const changed = this.faces.get(face);
      for (const { vertex, uv } of changed ?? []) {
        uvs?.set(uv, filled * 2);
        corners[filled++] = vertex;
      }
      for (let at = source.faceStarts[face]; !changed && at < source.faceStarts[face + 1]; at++) {
        for (let axis = 0; uvs && axis < 2; axis++) uvs[filled * 2 + axis] = source.uvs![at * 2 + axis];
        corners[filled++] = source.corners[at];
      }
      faceStarts[faceNumbers[face] + 1] = filled;
      if (hiddenFaces && this.isHidden(face)) hiddenFaces[faceNumbers[face]] = 1;
    }

    const { numbers, channels } = this.keepVertices(corners);
    const mesh: PolygonMesh = {
      ...channels,
      faceStarts,
      corners: corners.map((vertex) => numbers[vertex]),
      ...(uvs && { uvs }),
      ...(hiddenFaces?.includes(1) && { hiddenFaces }),
    };
    const edit = (kind: Edit['selection']['kind'], members: number[]): Edit => ({
      mesh,
      selection: { kind, members: [...new Set(members)].filter((member) => member >= 0) },
    });
    if ('faces' in chosen)
      return edit(
        'face',
        chosen.faces.map((face) => faceNumbers[face]),
      );
    if ('vertices' in chosen)
      return edit(
        'vertex',
        chosen.vertices.map((vertex) => numbers[vertex]),
      );
    const edges = chosen.edges.filter((ends) => ends.every((end) => numbers[end] >= 0));
    return edit(
      'edge',
      edges.map(([from, to]) => topologyOf(mesh).edgeBetween(numbers[from], numbers[to])),
    );
  }

  private keepVertices(corners: Uint32Array): { numbers: Int32Array; channels: { positions: Float32Array } } {
    const kept = new Uint8Array(this.vertexTotal).fill(1, 0, vertexCount(this.mesh));
    for (const vertex of this.mesh.corners) kept[vertex] = 0;
    for (const [vertex, keep] of this.loose) kept[vertex] = Number(keep);
    for (const vertex of corners) kept[vertex] = 1;
    let count = 0;
    const numbers = new Int32Array(this.vertexTotal).map((_, vertex) => (kept[vertex] ? count++ : -1));
    let offset = 0;
    const channels = this.channels.map(([name, width]) => {
      const [from, to] = [this.mesh[name]!, new Float32Array(count * width)];
      for (let vertex = 0; vertex < from.length / width; vertex++) {
        for (let k = 0; kept[vertex] && k < width; k++)
          to[numbers[vertex] * width + k] = from[vertex * width + k];
      }
      for (const [vertex, values] of this.vertices) {
        if (kept[vertex]) to.set(values.slice(offset, offset + width), numbers[vertex] * width);
      }
      offset += width;
      return [name, to];
    });
    return { numbers, channels: Object.fromEntries(channels) };
  }

  private isHidden(face: number): boolean {
    return this.hidden.has(face) || this.mesh.hiddenFaces?.[face] === 1;
  }

  private values(vertex: number): number[] {
    const known = this.vertices.get(vertex);
    if (known) return known;
    const values: number[] = [];
    for (const [name, width] of this.channels) {
      for (let k = 0; k < width; k++) values.push(this.mesh[name]![vertex * width + k]);
    }
    return values;
  }
}

const harms = {
  nonManifoldEdges: 'more than two faces would meet at an edge',
  duplicateFaces: 'two faces would lie back to back',
  twistedEdges: 'neighbouring faces would disagree on which side is out',
  nonManifoldVertices: 'the surface would be pinched to a point',
  borderEdges: 'it would tear a hole in a closed surface',
} as const;

/** Gives the edit back, unless it leaves the mesh less manifold than it was, or opens one that was closed. */
export function keepSound(
  operation: string,
  before: PolygonMesh,
  edit: Edit,
  borne: (keyof typeof harms)[] = [],
): Edit {
  const [had, has] = [findFaults(before), findFaults(edit.mesh)];
  if (faceCount(before) && !faceCount(edit.mesh)) throw new InputError(operation, 'no face would be left');
  for (const fault of Object.keys(harms) as (keyof typeof harms)[]) {
    if (borne.includes(fault) || (fault === 'borderEdges' && had.borderEdges.length)) continue;
    if (has[fault].length > had[fault].length)
      throw new InputError(operation, `${harms[fault]}, so it was not done`);
  }
  return edit;
}
