import { normalLocal, normalViewGeometry, positionLocal, positionViewDirection } from 'three/tsl';
import { BufferGeometry, Color, Group, LineBasicNodeMaterial, LineSegments, Matrix3 } from 'three/webgpu';
import { MeshBasicNodeMaterial, MeshStandardNodeMaterial, SphereGeometry, type Mesh } from 'three/webgpu';
import { partsOf } from '../../../src-core/body/template/look-pack';
import type { TriangleMesh } from '../../../src-core/geometry/mesh';
import { gather, vertexNormals } from '../../../src-core/geometry/normals';
import { hasNoSize } from '../../../src-core/metaballs/design';
import type { Ellipsoid } from '../../../src-core/metaballs/ellipsoids';
import { missedRays, type Rays } from '../../../src-core/metaballs/skin/sampling';
import { sameItems } from '../../../src-core/same-items';
import type { Figure } from '../../viewport/body-builder';
import { deformingMesh, setTriangles, setValues } from '../../viewport/drawable';
import { CARVING_COLOUR, FAULT_COLOUR, groupColour, SELECTED_COLOUR, tissueColours } from './looks';
import type { MetaballView } from './state';

/** Metres: the mark on skin whose rays found nothing lies clear of it. */
const MARK_HEIGHT = 0.002;
/** Metres: skin lies on the ellipsoids, and its ghost would be mottled by them if it were not lifted. */
const GHOST_HEIGHT = 0.004;
/** Among the six corners of a quad's two triangles. */
const QUAD_CORNERS = [0, 1, 2, 5];

const sphere = new SphereGeometry(1, 20, 14);
const [UNIT, UNIT_TRIANGLES] = [sphere.getAttribute('position').array, sphere.index!.array];

/** Starts the mesh afresh only if its triangles have changed. */
function showSurface(mesh: Mesh, surface: TriangleMesh, normals = vertexNormals(surface)): void {
  const { index, attributes } = mesh.geometry;
  const alike =
    attributes.position?.array.length === surface.positions.length &&
    sameItems(surface.triangles, index?.array);
  if (!alike) setTriangles(mesh, surface.triangles);
  setValues(mesh.geometry, 'position', surface.positions, 3);
  setValues(mesh.geometry, 'normal', normals, 3);
  mesh.visible = surface.triangles.length > 0;
}

function showEllipsoids(
  mesh: Mesh,
  ellipsoids: Ellipsoid[],
  colourOf: (ellipsoid: Ellipsoid) => Color,
): void {
  const [positions, normals, colours] = [0, 1, 2].map(
    () => new Float32Array(ellipsoids.length * UNIT.length),
  );
  const triangles = new Uint32Array(ellipsoids.length * UNIT_TRIANGLES.length);
  ellipsoids.forEach((ellipsoid, index) => {
    const [m, n] = [
      ellipsoid.axes.elements,
      new Matrix3().copy(ellipsoid.axes).invert().transpose().elements,
    ];
    const [centre, colour, start] = [
      ellipsoid.centre.toArray(),
      colourOf(ellipsoid).toArray(),
      index * UNIT.length,
    ];
    for (let at = 0; at < UNIT.length; at += 3) {
      for (let k = 0; k < 3; k++) {
        positions[start + at + k] =
          centre[k] + m[k] * UNIT[at] + m[k + 3] * UNIT[at + 1] + m[k + 6] * UNIT[at + 2];
        normals[start + at + k] = n[k] * UNIT[at] + n[k + 3] * UNIT[at + 1] + n[k + 6] * UNIT[at + 2];
        colours[start + at + k] = colour[k];
      }
    }
    for (let i = 0; i < UNIT_TRIANGLES.length; i++)
      triangles[index * UNIT_TRIANGLES.length + i] = UNIT_TRIANGLES[i] + start / 3;
  });
  showSurface(mesh, { positions, triangles }, normals);
  setValues(mesh.geometry, 'color', colours, 3);
}

function lines(material: LineBasicNodeMaterial): LineSegments {
  return Object.assign(new LineSegments(new BufferGeometry(), material), {
    frustumCulled: false,
    renderOrder: 3,
    visible: false,
  });
}

function showLines(segments: LineSegments, positions: Float32Array, colours?: Float32Array): void {
  if (segments.geometry.attributes.position?.array.length !== positions.length) {
    segments.geometry.dispose();
    segments.geometry = new BufferGeometry();
  }
  setValues(segments.geometry, 'position', positions, 3);
  if (colours) setValues(segments.geometry, 'color', colours, 3);
  segments.visible = positions.length > 0;
}

/** For each vertex of the net, the blend of its groups' colours. */
function groupTints({ vertices, groups, shares }: Rays, count: number): Float32Array {
  const [tints, palette] = [
    new Float32Array(count * 3).fill(0.6),
    groups.map((_, i) => new Color(groupColour(i)).toArray()),
  ];
  vertices.forEach((vertex, ray) => {
    for (let k = 0; k < 3; k++)
      tints[vertex * 3 + k] = palette.reduce(
        (sum, colour, group) => sum + colour[k] * shares[ray * groups.length + group],
        0,
      );
  });
  return tints;
}

/** A design's inside: its ellipsoids, its cross-sections, and its skin as a ghost over them. */
export class AnatomyView {
  readonly object = new Group();
  private readonly solids = deformingMesh(
    new MeshStandardNodeMaterial({ vertexColors: true, roughness: 0.5 }),
  );
  private readonly carvers = deformingMesh(
    new MeshStandardNodeMaterial({ vertexColors: true, transparent: true, opacity: 0.55, depthWrite: false }),
  );
  private readonly extremities = deformingMesh(
    new MeshStandardNodeMaterial({ color: '#b9a89b', roughness: 0.65 }),
  );
  private readonly eyes = deformingMesh(this.extremities.material);
  private readonly ghost = deformingMesh(new MeshBasicNodeMaterial({ color: '#a9cdf0', transparent: true }));
  private readonly backing = deformingMesh(
    new MeshStandardNodeMaterial({
      color: '#30343c',
      roughness: 0.9,
      polygonOffset: true,
      polygonOffsetFactor: 2,
      polygonOffsetUnits: 2,
    }),
  );
  private readonly sections = lines(new LineBasicNodeMaterial({ vertexColors: true, toneMapped: false }));
  private readonly misses = deformingMesh(
    new MeshBasicNodeMaterial({ color: FAULT_COLOUR, transparent: true, opacity: 0.7 }),
  );

  constructor() {
    const edgeOn = normalViewGeometry.dot(positionViewDirection).abs().oneMinus();
    this.ghost.material.opacityNode = edgeOn.pow(2.5).mul(0.7).add(0.06);
    this.ghost.material.positionNode = positionLocal.add(normalLocal.mul(GHOST_HEIGHT));
    this.ghost.renderOrder = 2;
    for (const mesh of [this.ghost, this.carvers, this.eyes, this.misses]) mesh.castShadow = false;
    for (const mesh of [this.solids, this.carvers, this.ghost, this.backing]) mesh.receiveShadow = false;
    this.object.add(
      this.solids,
      this.carvers,
      this.extremities,
      this.eyes,
      this.ghost,
      this.backing,
      this.sections,
      this.misses,
    );
    for (const child of this.object.children) child.visible = false;
  }

  showMetaballs(ellipsoids: Ellipsoid[], view: MetaballView, selected?: string): void {
    const drawn =
      view === 'x-ray' || view === 'ellipsoids'
        ? ellipsoids.filter(({ metaball }) => !hasNoSize(metaball))
        : [];
    const colourOf = ({ metaball: { id, weight, tissue } }: Ellipsoid): Color =>
      new Color(id === selected ? SELECTED_COLOUR : weight < 0 ? CARVING_COLOUR : tissueColours[tissue]);
    showEllipsoids(
      this.solids,
      drawn.filter(({ metaball }) => metaball.weight > 0),
      colourOf,
    );
    showEllipsoids(
      this.carvers,
      drawn.filter(({ metaball }) => metaball.weight <= 0),
      colourOf,
    );
  }

  showSkin({ mesh, shape, surfaces, look }: Figure, view: MetaballView): void {
    const { pack, sections } = shape.own!;
    const { rays } = pack.flesh!;
    const { positions, triangles } = mesh;
    const normals = vertexNormals(mesh);
    for (const part of [this.extremities, this.eyes, this.ghost, this.backing, this.sections])
      part.visible = false;

    const isMissed = new Uint8Array(pack.skinVertices);
    for (const ray of missedRays(pack.flesh!)) isMissed[rays.vertices[ray]] = 1;
    const quadsWhere = (test: (first: number) => unknown): Uint32Array =>
      triangles.filter((_, i) => test(i - (i % 6)));
    const flawed = isMissed.includes(1)
      ? quadsWhere((first) => QUAD_CORNERS.some((k) => isMissed[triangles[first + k]]))
      : new Uint32Array();
    this.misses.visible = false;
    if (flawed.length)
      showSurface(
        this.misses,
        { positions: positions.map((value, i) => value + MARK_HEIGHT * normals[i]), triangles: flawed },
        normals,
      );
    if (view === 'skin') return;

    const shares = new Float32Array(pack.skinVertices);
    rays.vertices.forEach((vertex, ray) => (shares[vertex] = rays.sampled[ray]));
    // By all four corners, so that the border follows an edge loop.
    const isSampled = (first: number): boolean =>
      QUAD_CORNERS.every((k) => shares[triangles[first + k]] > 0.3);
    const part = (sampled: boolean): TriangleMesh => ({
      positions,
      triangles: quadsWhere((first) => isSampled(first) === sampled),
    });
    showSurface(this.extremities, part(false), normals);
    const { eyes } = surfaces;
    showSurface(
      this.eyes,
      { positions: eyes.positions, triangles: partsOf(look, 1).eyes.triangles },
      eyes.normals,
    );
    if (view === 'ellipsoids') return;
    showSurface(view === 'x-ray' ? this.ghost : this.backing, part(true), normals);
    if (view === 'sections')
      showLines(
        this.sections,
        gather(positions, sections, 3),
        gather(groupTints(rays, pack.skinVertices), sections, 3),
      );
  }
}
