import { Vector2, Vector3, type Matrix4 } from 'three';
import { faceCentre, faceCount, vertexCount, vertexPoint, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { triangulate } from '../geometry/triangulate-polygons';
import { indicesWhere } from './diagnosis';
import { shownFlags, type ElementKind } from './selection';

export interface ScreenView {
  /** From the mesh's frame to the camera's. */
  modelView: Matrix4;
  projection: Matrix4;
  width: number;
  height: number;
}

/** A point is still seen when it lies this many pixels' worth behind the surface that is drawn there. */
const DEPTH_SLACK = 2;

/** A mesh as one view shows it, to pick from. Places are in pixels from the top left. */
export class ScreenMesh {
  /** For each vertex: x, y and how far it is before the camera. */
  private readonly places: Float32Array;
  private readonly isPerspective: boolean;
  private picture?: { depths: Float32Array; faces: Int32Array };

  constructor(
    readonly mesh: PolygonMesh,
    private readonly view: ScreenView,
  ) {
    this.isPerspective = view.projection.elements[11] !== 0;
    this.places = new Float32Array(mesh.positions.length);
    const point = new Vector3();
    for (let at = 0; at < this.places.length; at += 3) {
      this.project(point.fromArray(mesh.positions, at)).toArray(this.places, at);
    }
  }

  /** Turns a point of the mesh's frame into its place and depth. One behind the camera has no place. */
  project(point: Vector3): Vector3 {
    const { modelView, projection, width, height } = this.view;
    const depth = -point.applyMatrix4(modelView).z;
    const { x, y } = point.applyMatrix4(projection);
    return depth > 0 ? point.set(((x + 1) * width) / 2, ((1 - y) * height) / 2, depth) : point.setScalar(NaN);
  }

  place(vertex: number, target = new Vector2()): Vector2 {
    return target.fromArray(this.places, vertex * 3);
  }

  /** The face that is seen at a place, or -1. */
  faceAt({ x, y }: Vector2): number {
    const { width, height } = this.view;
    return x < 0 || y < 0 || x >= width || y >= height
      ? -1
      : this.draw().faces[Math.floor(y) * width + Math.floor(x)];
  }

  /** The nearest vertex within `reach` pixels, or -1. Of those in one spot, the one in front. */
  nearestVertex(at: Vector2, reach: number, through: boolean): number {
    const place = new Vector2();
    const gap = (vertex: number): number => this.place(vertex, place).distanceTo(at);
    return this.nearest('vertex', reach, gap, (vertex) => through || this.seesVertex(vertex));
  }

  nearestEdge(at: Vector2, reach: number, through: boolean): number {
    const { ends } = topologyOf(this.mesh);
    const [from, to] = [new Vector2(), new Vector2()];
    const gap = (edge: number): number =>
      this.place(ends[edge * 2], from)
        .lerp(this.place(ends[edge * 2 + 1], to), this.shareOnScreen(edge, at))
        .distanceTo(at);
    // At its very end, a hidden edge shows where it meets one that is seen.
    const within = (edge: number): number => Math.min(0.9, Math.max(0.1, this.fractionAlong(edge, at)));
    return this.nearest('edge', reach, gap, (edge) => through || this.seesEdge(edge, within(edge)));
  }

  /** How far from an edge's lower end its point nearest to a place is, as a share of its true length. */
  fractionAlong(edge: number, at: Vector2): number {
    const share = this.shareOnScreen(edge, at);
    const [near, far] = topologyOf(this.mesh)
      .edgeEnds(edge)
      .map((end) => this.places[end * 3 + 2]);
    return this.isPerspective ? (share * near) / (share * near + (1 - share) * far) : share;
  }

  /** The elements in an outline. A face counts if its middle is, or if any of it is seen there. */
  within(kind: ElementKind, outline: Vector2[], through: boolean): number[] {
    const { mesh } = this;
    const { width } = this.view;
    const covered = this.cover(outline);
    const holds = (x: number, y: number): boolean =>
      x >= 0 && x < width && covered[Math.floor(y) * width + Math.floor(x)] > 0;
    const holdsVertex = (vertex: number): boolean =>
      holds(this.places[vertex * 3], this.places[vertex * 3 + 1]);
    const shown = shownFlags(mesh, kind);
    const where = (test: (element: number) => boolean): number[] =>
      indicesWhere(shown.length, (element) => shown[element] > 0 && test(element));
    if (kind === 'vertex')
      return where((vertex) => holdsVertex(vertex) && (through || this.seesVertex(vertex)));
    if (kind === 'edge') {
      const topology = topologyOf(mesh);
      return where(
        (edge) => topology.edgeEnds(edge).every(holdsVertex) && (through || this.seesEdge(edge, 0.5)),
      );
    }
    const touched = new Uint8Array(faceCount(mesh));
    if (!through) this.draw().faces.forEach((face, pixel) => face >= 0 && (touched[face] |= covered[pixel]));
    const centre = new Vector3();
    return where((face) => {
      this.project(faceCentre(mesh, face, centre));
      return touched[face] > 0 || (holds(centre.x, centre.y) && (through || this.sees(centre, [face])));
    });
  }

  /**
   * For a line across the screen: the edges that it crosses, and for each vertex a number that is zero on the line and
   * varies linearly in space. A vertex within `snap` pixels counts as on it.
   */
  crossing(
    from: Vector2,
    to: Vector2,
    snap: number,
    through: boolean,
  ): { sides: Float32Array; edges: number[] } {
    const topology = topologyOf(this.mesh);
    const along = to.clone().sub(from).normalize();
    const place = new Vector2();
    const offsets = new Float32Array(vertexCount(this.mesh)).map((_, vertex) =>
      along.cross(this.place(vertex, place).sub(from)),
    );
    const sides = offsets.map((offset, vertex) =>
      Math.abs(offset) < snap ? 0 : offset * (this.isPerspective ? this.places[vertex * 3 + 2] : 1),
    );
    const shown = shownFlags(this.mesh, 'edge');
    const edges = indicesWhere(topology.edgeCount, (edge) => {
      const [a, b] = topology.edgeEnds(edge);
      if (!shown[edge] || !(sides[a] * sides[b] <= 0)) return false;
      const share = !sides[a] ? 0 : !sides[b] ? 1 : offsets[a] / (offsets[a] - offsets[b]);
      const reached = this.place(a, place).lerp(this.place(b), share).sub(from).dot(along);
      if (Math.abs(reached - from.distanceTo(to) / 2) > from.distanceTo(to) / 2 + 2 * snap) return false;
      return through || this.seesEdge(edge, sides[a] / (sides[a] - sides[b]) || 0);
    });
    return { sides, edges };
  }

  private shareOnScreen(edge: number, at: Vector2): number {
    const { places } = this;
    const { ends } = topologyOf(this.mesh);
    const [a, b] = [ends[edge * 2] * 3, ends[edge * 2 + 1] * 3];
    const [dx, dy] = [places[b] - places[a], places[b + 1] - places[a + 1]];
    return Math.min(
      1,
      Math.max(0, ((at.x - places[a]) * dx + (at.y - places[a + 1]) * dy) / (dx * dx + dy * dy) || 0),
    );
  }

  private nearest(
    kind: 'vertex' | 'edge',
    reach: number,
    gap: (each: number) => number,
    isSeen: (each: number) => boolean,
  ): number {
    const shown = shownFlags(this.mesh, kind);
    const depthOf = (each: number): number =>
      this.places[3 * (kind === 'edge' ? topologyOf(this.mesh).ends[each * 2] : each) + 2];
    const near = indicesWhere(shown.length, (each) => shown[each] > 0 && gap(each) <= reach);
    const ranked = near.map((each) => [each, Math.round(gap(each) * 2), depthOf(each)]);
    return ranked.sort((a, b) => a[1] - b[1] || a[2] - b[2]).find(([each]) => isSeen(each))?.[0] ?? -1;
  }

  private seesVertex(vertex: number): boolean {
    return this.sees(
      new Vector3().fromArray(this.places, vertex * 3),
      topologyOf(this.mesh).vertexFaces(vertex),
    );
  }

  private seesEdge(edge: number, fraction: number): boolean {
    const topology = topologyOf(this.mesh);
    const [from, to] = topology.edgeEnds(edge).map((end) => vertexPoint(this.mesh, end));
    return this.sees(this.project(from.lerp(to, fraction)), topology.edgeFaces(edge));
  }

  /** A point is seen if one of its own faces is drawn beside it, or nothing there is much nearer. */
  private sees({ x, y, z }: Vector3, ownFaces: number[]): boolean {
    const { width, height, projection } = this.view;
    const { depths, faces } = this.draw();
    let farthest = 0;
    for (let row = Math.max(0, Math.floor(y) - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, Math.floor(x) - 1); column <= Math.min(width - 1, x + 1); column++) {
        const face = faces[row * width + column];
        if (ownFaces.includes(face)) return true;
        if (face >= 0) farthest = Math.max(farthest, depths[row * width + column]);
      }
    }
    const pixel = (2 * (this.isPerspective ? z : 1)) / (projection.elements[5] * height);
    return z <= (farthest || Infinity) + DEPTH_SLACK * pixel;
  }

  /** 1 for each pixel inside an outline. */
  private cover(outline: Vector2[]): Uint8Array {
    const { width, height } = this.view;
    const covered = new Uint8Array(width * height);
    for (let row = 0; row < height; row++) {
      const y = row + 0.5;
      const crossings = outline.flatMap((to, at) => {
        const from = outline.at(at - 1)!;
        return from.y < y === to.y < y ? [] : [from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y)];
      });
      const columns = crossings
        .sort((a, b) => a - b)
        .map((x) => row * width + Math.round(Math.min(width, Math.max(0, x))));
      for (let at = 0; at < columns.length; at += 2) covered.fill(1, columns[at], columns[at + 1]);
    }
    return covered;
  }

  /** The nearest face at each pixel, and its depth. */
  private draw(): { depths: Float32Array; faces: Int32Array } {
    if (this.picture) return this.picture;
    const { places, isPerspective } = this;
    const { width, height } = this.view;
    const depths = new Float32Array(width * height).fill(Infinity);
    const faces = new Int32Array(width * height).fill(-1);
    const cut = triangulate(this.mesh);
    // In perspective it is the inverse of depth that is linear on the screen.
    const linear = (depth: number): number => (isPerspective ? 1 / depth : depth);
    for (let t = 0; t < cut.faces.length; t++) {
      const a = cut.triangles[t * 3] * 3;
      const b = cut.triangles[t * 3 + 1] * 3;
      const c = cut.triangles[t * 3 + 2] * 3;
      const bx = places[b] - places[a];
      const by = places[b + 1] - places[a + 1];
      const cx = places[c] - places[a];
      const cy = places[c + 1] - places[a + 1];
      const area = bx * cy - by * cx;
      if (!area || this.mesh.hiddenFaces?.[cut.faces[t]]) continue;
      const right = Math.min(width - 1, places[a] + Math.max(0, bx, cx) - 0.5);
      const bottom = Math.min(height - 1, places[a + 1] + Math.max(0, by, cy) - 0.5);
      for (
        let row = Math.max(0, Math.ceil(places[a + 1] + Math.min(0, by, cy) - 0.5));
        row <= bottom;
        row++
      ) {
        for (
          let column = Math.max(0, Math.ceil(places[a] + Math.min(0, bx, cx) - 0.5));
          column <= right;
          column++
        ) {
          const x = column + 0.5 - places[a];
          const y = row + 0.5 - places[a + 1];
          const ofB = (x * cy - y * cx) / area;
          const ofC = (bx * y - by * x) / area;
          if (ofB < -1e-6 || ofC < -1e-6 || ofB + ofC > 1 + 1e-6) continue;
          const depth = linear(
            (1 - ofB - ofC) * linear(places[a + 2]) +
              ofB * linear(places[b + 2]) +
              ofC * linear(places[c + 2]),
          );
          if (depth >= depths[row * width + column]) continue;
          depths[row * width + column] = depth;
          faces[row * width + column] = cut.faces[t];
        }
      }
    }
    return (this.picture = { depths, faces });
  }
}
