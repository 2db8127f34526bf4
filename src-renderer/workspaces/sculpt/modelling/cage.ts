import { attribute, color, mix, positionGeometry, uniform, varying } from 'three/tsl';
import {
  BufferGeometry,
  Group,
  LineBasicNodeMaterial,
  LineSegments,
  Mesh,
  MeshBasicNodeMaterial,
} from 'three/webgpu';
import { Vector3 } from 'three';
import { computed, shallowRef, watchEffect, type ComputedRef } from 'vue';
import { vertexCount, type PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../../../src-core/geometry/topology';
import { triangulate } from '../../../../src-core/geometry/triangulate-polygons';
import { findFaults, indicesWhere } from '../../../../src-core/modelling/diagnosis';
import { selectAll, selected, touchedFaces } from '../../../../src-core/modelling/selection';
import { matrixOf } from '../../../../src-core/sculpt/free-mesh';
import { liftedToClip } from '../../../viewport/sculpt-material';
import { useViewport } from '../../../viewport/use-viewport';
import { useEditor } from './editor';
import {
  asOverlay,
  HOVERED,
  Marks,
  pixelsApart,
  reshape,
  seeThrough,
  SELECTED,
  UNSELECTED,
  viewportHeight,
} from './marks';

/** What a click would do: points in the mesh's frame, and which of them are dots or the ends of lines. */
export const preview = shallowRef<{
  positions: ArrayLike<number>;
  dots?: number[];
  lines?: number[];
  onTop?: boolean;
}>();

/** Past these, dots and wide lines would take too long to lay out at each step of a move. */
const MOST_DOTS = 30_000;
const MOST_MARKS = 60_000;

function trianglesOf(mesh: PolygonMesh, faces: number[]): Uint32Array {
  if (!faces.length) return new Uint32Array();
  const { triangles } = triangulate(mesh);
  const kept: number[] = [];
  for (const face of faces) {
    const end = 3 * (mesh.faceStarts[face + 1] - 2 * (face + 1));
    for (let at = 3 * (mesh.faceStarts[face] - 2 * face); at < end; at++) kept.push(triangles[at]);
  }
  return Uint32Array.from(kept);
}

function endsOf(mesh: PolygonMesh, edges: number[]): Uint32Array {
  const { ends } = topologyOf(mesh);
  return new Uint32Array(edges.length * 2).map((_, at) => ends[edges[at >> 1] * 2 + (at & 1)]);
}

/** The mean length of each vertex's edges. */
function spacingsOf(mesh: PolygonMesh): Float32Array {
  const { ends } = topologyOf(mesh);
  const [sums, counts] = [new Float32Array(vertexCount(mesh)), new Uint32Array(vertexCount(mesh))];
  const [from, to] = [new Vector3(), new Vector3()];
  ends.forEach((vertex, at) => {
    sums[vertex] += from
      .fromArray(mesh.positions, vertex * 3)
      .distanceTo(to.fromArray(mesh.positions, ends[at ^ 1] * 3));
    counts[vertex]++;
  });
  return sums.map((sum, vertex) => sum / (counts[vertex] || 1));
}

const NONE = new Uint32Array();

/** Draws the edges, the selection and its falloff over the mesh that is being modelled. */
export function drawCage(): void {
  const [editor, viewport] = [useEditor(), useViewport()];
  const weight = attribute<'float'>('weight', 'float');
  const [blending, strength] = [uniform(0), uniform(1)];

  const lines = asOverlay(new LineSegments(new BufferGeometry(), new LineBasicNodeMaterial()), 3);
  const clip = (lines.material.vertexNode = liftedToClip(positionGeometry, 0.003));
  lines.material.colorNode = mix(color(UNSELECTED), color(SELECTED), weight.pow2().mul(blending));
  // A dense mesh's edges would otherwise paint it black.
  lines.material.opacityNode = varying(pixelsApart(clip).div(24).clamp(0.06, 0.8)).mul(strength);

  const [fill, falloff] = [2, 1].map((order) =>
    asOverlay(new Mesh(new BufferGeometry(), new MeshBasicNodeMaterial()), order),
  );
  fill.material.color = SELECTED;
  falloff.material.colorNode = mix(color('#3d8bff'), color(SELECTED), weight.smoothstep(0, 0.7));
  falloff.material.opacityNode = weight.smoothstep(0, 0.08).mul(0.34);
  for (const { material } of [fill, falloff]) material.vertexNode = liftedToClip(positionGeometry, 0.002);

  const [edges, dots, chosenDots] = [
    new Marks(SELECTED, 1.8, 4),
    new Marks(UNSELECTED, 4, 5),
    new Marks(SELECTED, 6, 6),
  ];
  const [hoveredLines, hoveredDots] = [new Marks(HOVERED, 2.2, 7), new Marks(HOVERED, 8, 8)];
  const layers = [lines, fill, edges.object, dots.object, chosenDots.object];
  const group = Object.assign(new Group(), { matrixAutoUpdate: false });
  viewport.overlay.add(group.add(...layers, falloff, hoveredLines.object, hoveredDots.object));

  /** The mesh as it was when its faces last changed, so that a move does not work the indices out again. */
  const layout = computed<PolygonMesh | undefined>((last) => {
    const { mesh } = editor;
    const same = mesh && last?.corners === mesh.corners && last.hiddenFaces === mesh.hiddenFaces;
    return same && vertexCount(last) === vertexCount(mesh) ? last : mesh;
  });
  const indices = (make: (mesh: PolygonMesh) => ArrayLike<number>): ComputedRef<Uint32Array> =>
    computed(() => (layout.value ? Uint32Array.from(make(layout.value)) : NONE));
  const spacings = computed<Float32Array>((last) =>
    last && last.length === editor.heldWeights?.length
      ? last
      : editor.mesh
        ? spacingsOf(editor.mesh)
        : new Float32Array(),
  );
  const shownEdges = indices((mesh) => endsOf(mesh, selectAll(mesh, 'edge').members));
  const shownDots = indices((mesh) => {
    const all = editor.mode === 'vertex' ? selectAll(mesh, 'vertex').members : [];
    return all.length && all.length <= MOST_DOTS ? all : findFaults(mesh).looseVertices;
  });
  const chosenFaces = indices((mesh) => trianglesOf(mesh, selected(mesh, editor.selection, 'face')));
  const chosenEdges = indices((mesh) => endsOf(mesh, selected(mesh, editor.selection, 'edge')));
  const chosenVertices = indices(() => (editor.mode === 'vertex' ? editor.selection.members : []));
  const softFaces = indices((mesh) => {
    if (!editor.softness || !editor.weights) return [];
    const { weights } = editor;
    const members = indicesWhere(weights.length, (vertex) => weights[vertex] > 0);
    return trianglesOf(
      mesh,
      touchedFaces(mesh, { kind: 'vertex', members }).filter((face) => !mesh.hiddenFaces?.[face]),
    );
  });

  watchEffect(() => {
    const { mesh, object, options, weights } = editor;
    if (!mesh && !group.visible) return;
    group.visible = mesh !== undefined;
    const position: [Float32Array, number] = [mesh?.positions ?? new Float32Array(), 3];
    const weighted = { position, weight: [weights ?? new Float32Array(), 1] as [Float32Array, number] };
    const crowded = chosenEdges.value.length > 2 * MOST_MARKS;
    reshape(lines, shownEdges.value, { ...weighted, spacing: [spacings.value, 1] });
    reshape(falloff, softFaces.value, weighted);
    reshape(fill, chosenFaces.value, { position });
    edges.show(position[0], crowded ? NONE : chosenEdges.value, 2, spacings.value);
    dots.show(position[0], shownDots.value, 1, spacings.value);
    chosenDots.show(
      position[0],
      chosenVertices.value.length > MOST_MARKS ? NONE : chosenVertices.value,
      1,
      spacings.value,
    );
    blending.value = Number(!options.soft && (editor.mode === 'vertex' || crowded));
    for (const layer of layers) seeThrough(layer, options.through);
    // Seen through, the layers of a mesh add up.
    strength.value = options.through ? 0.45 : 1;
    fill.material.opacity = 0.36 * strength.value;
    if (object) group.matrix.copy(matrixOf(object));
    group.matrixWorldNeedsUpdate = true;
    viewport.invalidate();
  });
  watchEffect(() => {
    const { positions = [], dots = [], lines = [], onTop } = preview.value ?? {};
    hoveredLines.show(positions, lines, 2);
    hoveredDots.show(positions, dots, 1);
    for (const { object } of [hoveredLines, hoveredDots]) seeThrough(object, onTop || editor.options.through);
    viewport.invalidate();
  });
  new ResizeObserver(() => (viewportHeight.value = viewport.element.clientHeight || 1)).observe(
    viewport.element,
  );
}
