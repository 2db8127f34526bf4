import { BufferAttribute, BufferGeometry, Color, Mesh, MeshBasicNodeMaterial } from 'three/webgpu';
import { watch, watchEffect } from 'vue';
import { vertexNormals } from '../../../../src-core/geometry/normals';
import { useWorkspaces } from '../../../stores/workspaces';
import { showPassing } from '../../../viewport/passing-faces';
import { useViewport } from '../../../viewport/use-viewport';
import { useFaceSubject } from '../subject';
import { useRegionEditor } from './state';

const [STIFF, FREE, ANCHORED] = ['#2b5ad0', '#20e090', '#e0103a'].map((colour) => new Color(colour));
/** Metres over the skin, which is drawn smoother than its polygons. */
const LIFT = 0.0007;

/** While the editor is open, shows its action on the face, and tints its region by how freely each vertex moves. */
export function drawRegion(): void {
  const [editor, viewport, subject, workspaces] = [
    useRegionEditor(),
    useViewport(),
    useFaceSubject(),
    useWorkspaces(),
  ];
  const material = new MeshBasicNodeMaterial({ vertexColors: true, transparent: true, depthWrite: false });
  const mesh = Object.assign(new Mesh(new BufferGeometry(), material), {
    frustumCulled: false,
    renderOrder: 10,
    visible: false,
  });
  viewport.overlay.add(mesh);

  watch(
    () => editor.open && { id: subject.id, shown: editor.shown },
    (now, before) => {
      if (before) showPassing(before.id);
      if (now) showPassing(now.id, now.shown);
    },
  );

  watchEffect(() => {
    const { surface, lattice } = editor;
    const tool = workspaces.tool?.id;
    const wasVisible = mesh.visible;
    mesh.visible = false;
    if (wasVisible) viewport.invalidate();
    if (!surface || !lattice || tool === 'landmarks') return;
    const { vertices, anchors } = lattice.region;
    const places = new Int32Array(surface.positions.length / 3).fill(-1);
    vertices.forEach((vertex, i) => (places[vertex] = i));
    const all = surface.triangles;
    const inside = (t: number): boolean =>
      places[all[t]] >= 0 && places[all[t + 1]] >= 0 && places[all[t + 2]] >= 0;
    const triangles = all.filter((_, i) => inside(i - (i % 3))).map((vertex) => places[vertex]);
    if (!triangles.length) return;
    const positions = new Float32Array(vertices.length * 3).map(
      (_, i) => surface.positions[vertices[Math.floor(i / 3)] * 3 + (i % 3)],
    );
    vertexNormals({ positions, triangles }).forEach((normal, i) => (positions[i] += LIFT * normal));
    const [colours, colour, anchored] = [
      new Float32Array(vertices.length * 4),
      new Color(),
      new Set(anchors),
    ];
    vertices.forEach((vertex, i) => {
      if (anchored.has(vertex)) colour.copy(ANCHORED);
      else colour.lerpColors(STIFF, FREE, lattice.mobility[i]);
      colours.set([colour.r, colour.g, colour.b, tool === 'lattice' ? 0.16 : 0.5], i * 4);
    });
    mesh.geometry.dispose();
    mesh.geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(triangles, 1))
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('color', new BufferAttribute(colours, 4));
    mesh.visible = true;
    viewport.invalidate();
  });
}
