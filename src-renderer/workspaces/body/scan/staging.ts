import { Color, DoubleSide, MeshStandardNodeMaterial } from 'three/webgpu';
import { computed, effectScope, watch, watchEffect } from 'vue';
import type { TriangleMesh } from '../../../../src-core/geometry/mesh';
import { vertexNormals } from '../../../../src-core/geometry/normals';
import type { WeightTable } from '../../../../src-core/scan/weights';
import { deformingMesh, setTriangles, setValues } from '../../../viewport/drawable';
import { useViewport } from '../../../viewport/use-viewport';
import { useBodyTab } from '../state';
import { useScanTab } from './state';

/** From no weight to all of it. */
export const HEAT = ['#1c2fb8', '#14b5d6', '#3cc24a', '#f5d327', '#e5281e'];
const GOLDEN_TURN = 0.382;

/** Each part has a hue far from its neighbours', and bands show as blends. The chosen joint's is white. */
export function partColours(table: WeightTable, jointCount: number, chosen: number): Float32Array {
  const hues = Array.from({ length: jointCount }, (_, joint) =>
    joint === chosen ? [1, 1, 1] : new Color().setHSL((0.58 + joint * GOLDEN_TURN) % 1, 0.75, 0.33).toArray(),
  );
  const colours = new Float32Array((3 * table.length) / jointCount);
  table.forEach((weight, at) => {
    for (let channel = 0; weight && channel < 3; channel++)
      colours[3 * Math.floor(at / jointCount) + channel] += weight * hues[at % jointCount][channel];
  });
  return colours;
}

export function heatColours(table: WeightTable, jointCount: number, joint: number): Float32Array {
  const [stops, colour] = [HEAT.map((stop) => new Color(stop)), new Color()];
  const colours = new Float32Array((3 * table.length) / jointCount);
  for (let vertex = 0; 3 * vertex < colours.length; vertex++) {
    const place = Math.min(1, table[vertex * jointCount + joint]) * (stops.length - 1);
    const below = Math.floor(place);
    colour.lerpColors(stops[below], stops[Math.ceil(place)], place - below).toArray(colours, 3 * vertex);
  }
  return colours;
}

/** Shows a scan's light copy, bare and in these colours, in place of the figure, until the function it gives is called. */
export function stageRig(surface: () => TriangleMesh | undefined, colours: () => Float32Array): () => void {
  const [tab, scan, viewport] = [useBodyTab(), useScanTab(), useViewport()];
  const object = deformingMesh(
    new MeshStandardNodeMaterial({ roughness: 0.7, vertexColors: true, side: DoubleSide }),
  );
  const scope = effectScope(true);
  scope.run(() => {
    const shown = computed(() => {
      const mesh = scan.recipe && !tab.hidden ? surface() : undefined;
      // The built body lags the document, and may still be another mesh.
      return mesh?.triangles === scan.mesh?.triangles ? mesh : undefined;
    });
    watch(
      () => shown.value && tab.id,
      (skin) => viewport.stage.setVeil(skin ? { clothes: true, skin } : undefined),
      { immediate: true },
    );
    let drawn: TriangleMesh | undefined;
    watchEffect(() => {
      const mesh = shown.value;
      viewport.invalidate();
      if (!mesh) return void object.removeFromParent();
      if (mesh.triangles !== drawn?.triangles) setTriangles(object, mesh.triangles);
      if (mesh !== drawn) {
        setValues(object.geometry, 'position', mesh.positions, 3);
        setValues(object.geometry, 'normal', vertexNormals(mesh), 3);
      }
      setValues(object.geometry, 'color', colours(), 3);
      viewport.overlay.add(object);
      drawn = mesh;
    });
  });
  return () => {
    scope.stop();
    object.removeFromParent();
    object.geometry.dispose();
    object.material.dispose();
    viewport.stage.setVeil(undefined);
  };
}
