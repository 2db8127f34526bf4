import { BufferAttribute, BufferGeometry, Color, Mesh, MeshBasicNodeMaterial } from 'three/webgpu';
import { watchEffect } from 'vue';
import { hairyPolygons, valueAt } from '../../../src-core/hair/database';
import { POLYGONS } from '../../../src-core/hair/grid';
import { useWorkspaces } from '../../stores/workspaces';
import { useViewport } from '../../viewport/use-viewport';
import { useHair } from './state';

export const FIELD_COLOURS = ['#2b4a9e', '#2fa3a0', '#f2df5b'];
const SELECTED = new Color('#ff9a62');
/** A gap between the tiles shows the polygons. */
const TILE = 0.88;

/** The least and the greatest value that a field has where hair grows. */
export function rangeOf(database: Float32Array, field: Parameters<typeof valueAt>[2]): number[] {
  const values = hairyPolygons(database).map((polygon) => valueAt(database, polygon, field));
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
}

/** Shows the section through the hair and, while a field is painted, that field's values. */
export function drawScalpMap(): void {
  const [hair, viewport, workspaces] = [useHair(), useViewport(), useWorkspaces()];
  const material = new MeshBasicNodeMaterial({ vertexColors: true, transparent: true, depthTest: false });
  const [positions, colours] = [3, 4].map(
    (width) => new BufferAttribute(new Float32Array(6 * width * POLYGONS), width),
  );
  const geometry = new BufferGeometry().setAttribute('position', positions).setAttribute('color', colours);
  const mesh = Object.assign(new Mesh(geometry, material), {
    frustumCulled: false,
    renderOrder: 10,
    visible: false,
  });
  const ramp = FIELD_COLOURS.map((colour) => new Color(colour));
  viewport.overlay.add(mesh);

  watchEffect(() => {
    const tiles = new Map<number, [Color, number]>();
    const { field } = hair.options;
    const database =
      hair.open && workspaces.tool?.id === 'paint'
        ? (hair.lying()?.style ?? hair.groom)?.database
        : undefined;
    if (database) {
      const [least, most] = rangeOf(database, field);
      for (const polygon of hairyPolygons(database)) {
        const level = most > least ? (2 * (valueAt(database, polygon, field) - least)) / (most - least) : 1;
        tiles.set(polygon, [
          ramp[+(level > 1)].clone().lerp(ramp[1 + +(level > 1)], level - +(level > 1)),
          0.7,
        ]);
      }
    }
    const choosing = /section|select/.test(workspaces.tool?.id ?? '');
    for (const polygon of hair.open ? hair.section : [])
      tiles.set(polygon, [SELECTED, choosing ? 0.45 : 0.1]);
    const { head } = hair;
    if (!mesh.visible && !(head && tiles.size)) return;
    mesh.visible = head !== undefined && tiles.size > 0;
    let vertex = 0;
    for (const [polygon, [colour, opacity]] of head ? tiles : []) {
      const { corners, centres } = head!.scalp;
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const [x, y, z] = [0, 1, 2].map(
          (axis) =>
            TILE * corners[12 * polygon + 3 * corner + axis] + (1 - TILE) * centres[3 * polygon + axis],
        );
        positions.setXYZ(vertex, x, y, z);
        colours.setXYZW(vertex++, colour.r, colour.g, colour.b, opacity);
      }
    }
    positions.needsUpdate = colours.needsUpdate = true;
    geometry.setDrawRange(0, vertex);
    if (head) {
      mesh.position.fromArray(head.pose.position);
      mesh.quaternion.fromArray(head.pose.rotation);
    }
    viewport.invalidate();
  });
}
