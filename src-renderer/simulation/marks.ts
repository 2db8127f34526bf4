import {
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  Group,
  LineBasicNodeMaterial,
  LineSegments,
  Mesh,
  MeshStandardNodeMaterial,
  SphereGeometry,
  Vector3,
} from 'three/webgpu';
import { shallowRef, watchEffect } from 'vue';
import { vertexAt } from '../../src-core/body/vectors';
import type { Anchor } from '../../src-core/cloth/solver';
import { clothMapOf } from '../../src-core/dressing/looks/appearance';
import type { Worn } from '../../src-core/dressing/session/worn';
import type { Vector } from '../../src-core/geometry/mesh';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { useViewport } from '../viewport/use-viewport';
import { useSimulation } from './session';

/** The cord of a gesture in progress: a hand on the cloth, or an elastic being tied. */
export const heldCord = shallowRef<{ from: Anchor; to: Anchor }>();

export function anchorPosition(anchor: Anchor): Vector | undefined {
  if ('position' in anchor) return anchor.position;
  const simulation = useSimulation();
  const positions =
    'cloth' in anchor
      ? simulation.worn(anchor.cloth)?.positions
      : simulation.colliderPositions(anchor.collider);
  return positions && anchor.vertex * 3 < positions.length ? vertexAt(positions, anchor.vertex) : undefined;
}

const paint = (color: string): MeshStandardNodeMaterial =>
  new MeshStandardNodeMaterial({ color, emissive: color, emissiveIntensity: 0.35, roughness: 0.35 });

/** Hands out meshes of one shape for a frame, and hides those left over from the last. */
function pool(parent: Group, geometry: BufferGeometry) {
  const meshes: Mesh[] = [];
  let used = 0;
  return {
    take(material: MeshStandardNodeMaterial): Mesh {
      if (used === meshes.length) parent.add((meshes[used] = new Mesh(geometry, material)));
      return Object.assign(meshes[used++], { material, visible: true });
    },
    finish(): void {
      for (const mesh of meshes.slice(used)) mesh.visible = false;
      used = 0;
    },
  };
}

export function lineSet(parent: Group, material: LineBasicNodeMaterial): (ends: number[]) => void {
  const lines = new LineSegments(new BufferGeometry(), material);
  lines.frustumCulled = false;
  parent.add(lines);
  return (ends) => {
    lines.visible = ends.length > 0;
    if (!lines.visible) return;
    if ((lines.geometry.getAttribute('position')?.array.length ?? 0) < ends.length) {
      lines.geometry.dispose();
      lines.geometry = new BufferGeometry().setAttribute(
        'position',
        new BufferAttribute(new Float32Array(ends.length), 3),
      );
    }
    const attribute = lines.geometry.getAttribute('position') as BufferAttribute;
    attribute.set(ends).needsUpdate = true;
    lines.geometry.setDrawRange(0, ends.length / 3);
  };
}

function panelOutline(worn: Worn, id: string): number[] {
  const { positions } = worn;
  const map = clothMapOf(worn);
  const index = map.draft.panels.findIndex((panel) => panel.id === id);
  const sides = new Set<string>();
  const own = index < 0 ? new Uint32Array() : map.trianglesOf(index);
  own.forEach((from, corner) => {
    const to = own[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (worn.mesh.rim[from * 2] >= 0 && worn.mesh.rim[to * 2] >= 0 && !sides.delete(`${to} ${from}`))
      sides.add(`${from} ${to}`);
  });
  return [...sides].flatMap((side) =>
    side.split(' ').flatMap((vertex) => vertexAt(positions, Number(vertex))),
  );
}

/** Draws what holds the cloth: open stitches, pins and elastics, and the outline of the selected panel. */
export function drawMarks(): void {
  const [document, selection, simulation, viewport] = [
    useDocument(),
    useSelection(),
    useSimulation(),
    useViewport(),
  ];
  const group = new Group();
  viewport.overlay.add(group);
  const [pinPaint, cordPaint, chosenPaint] = [paint('#e5484d'), paint('#35c0d6'), paint('#ffd75e')];
  const heads = pool(group, new SphereGeometry(0.008, 20, 12));
  const cords = pool(
    group,
    new CylinderGeometry(0.0018, 0.0018, 1, 8).rotateX(Math.PI / 2).translate(0, 0, 0.5),
  );
  const stitches = lineSet(
    group,
    new LineBasicNodeMaterial({ color: '#35c0d6', transparent: true, opacity: 0.8 }),
  );
  const outline = lineSet(
    group,
    new LineBasicNodeMaterial({ color: '#ffd75e', depthTest: false, transparent: true }),
  );

  function cord({ from, to }: { from: Anchor; to: Anchor }, material: MeshStandardNodeMaterial): void {
    const ends = [anchorPosition(from), anchorPosition(to)];
    if (!ends.every((end) => end !== undefined)) return;
    const [start, end] = ends.map((each) => heads.take(material).position.fromArray(each));
    const mesh = cords.take(material);
    mesh.position.copy(start);
    mesh.scale.z = Math.max(start.distanceTo(end), 1e-4);
    mesh.lookAt(new Vector3().copy(end));
  }

  let shown = false;
  watchEffect(() => {
    void simulation.frames;
    const { pins, elastics } = document.scene;
    const chosen = selection.current;
    for (const { id, position } of pins.filter(({ cloth }) => simulation.worn(cloth))) {
      heads.take(id === chosen?.id ? chosenPaint : pinPaint).position.fromArray(position);
    }
    for (const elastic of elastics) cord(elastic, elastic.id === chosen?.id ? chosenPaint : cordPaint);
    if (heldCord.value) cord(heldCord.value, chosenPaint);
    heads.finish();
    cords.finish();

    const open = simulation.garments.filter(({ stage }) => stage !== 'sewn');
    stitches(
      open.flatMap(({ mesh, positions }) =>
        [...mesh.stitches].flatMap((vertex) => vertexAt(positions, vertex)),
      ),
    );
    const owner = chosen?.kind === 'panel' ? simulation.worn(chosen.garment) : undefined;
    outline(owner ? panelOutline(owner, chosen!.id) : []);

    const wasShown = shown;
    shown = group.children.some(({ visible }) => visible);
    if (shown || wasShown) viewport.invalidate();
  });
}
