import { PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { History } from '../../src-core/document/history';
import { createScene } from '../../src-core/document/scene';
import type { PolygonMesh } from '../../src-core/geometry/polygon-mesh';
import { startDynamicTopology } from '../../src-core/sculpt/commands';
import { createFreeMesh, polygonMeshOf, type FreeMesh } from '../../src-core/sculpt/free-mesh';
import { FreeTarget } from '../../src-core/sculpt/free-target';
import { PointerStroke } from '../../src-core/sculpt/pointer-stroke';
import type { StrokeSettings } from '../../src-core/sculpt/settings';
import { Stroke } from '../../src-core/sculpt/stroke';
import { pickSpot, type SculptTarget } from '../../src-core/sculpt/target';

/** A camera one metre from `centre`. Pixel (0, 0) looks at that, and a pixel there is a millimetre. */
export function lookoutAt(centre = new Vector3(), azimuth = 0, elevation = 0) {
  const camera = new PerspectiveCamera((360 / Math.PI) * Math.atan(0.5));
  const lookout = {
    turnTo(around: number, above = 0) {
      camera.position.setFromSphericalCoords(1, Math.PI / 2 - above, around).add(centre);
      camera.lookAt(centre);
      camera.updateMatrixWorld();
      return lookout;
    },
    rayAt({ x, y }: Vector2) {
      const caster = new Raycaster();
      caster.setFromCamera(new Vector2(x / 500, -y / 500), camera);
      return caster.ray;
    },
    forward: () => camera.getWorldDirection(new Vector3()),
    project(position: Vector3) {
      const { x, y } = position.clone().project(camera);
      return new Vector2(500 * x, -500 * y);
    },
  };
  return lookout.turnTo(azimuth, elevation);
}

/** Presses at the first pixel and moves through the rest. Gives nothing if the press misses. */
export function drag(
  target: SculptTarget,
  settings: StrokeSettings,
  path: number[][],
  { lookout = lookoutAt(), pressure = 1, leash = 0 } = {},
) {
  const [pixel, ...rest] = path.map(([x, y]) => new Vector2(x, y));
  const spot = pickSpot(target, lookout.rayAt(pixel));
  const stroke =
    spot && new PointerStroke(new Stroke(target, settings), lookout, { pixel, spot, pressure }, leash);
  for (const next of rest) stroke?.moveTo(next, pressure);
  return stroke;
}

/** One free mesh in a history, wired as the window wires it. */
export function workbench(
  mesh: PolygonMesh,
  { dynamic = false, ...placement }: { dynamic?: boolean } & Partial<FreeMesh> = {},
) {
  const created = { ...createFreeMesh('Clay', mesh), ...placement };
  const scene = { ...createScene(), meshes: [created] };
  const history = new History(dynamic ? startDynamicTopology(created.id).apply(scene) : scene);
  const object = () => history.scene.meshes[0];
  const target = new FreeTarget(object());
  history.onChange(() => target.follow(object()));
  const store = () => {
    const command = target.store('Stroke');
    if (command) history.execute(command);
  };
  return {
    history,
    target,
    object,
    store,
    read: () => polygonMeshOf(object()),
    stroke(
      ...[settings, path, options]: Parameters<typeof drag> extends [unknown, ...infer Rest] ? Rest : never
    ) {
      drag(target, settings, path, options);
      store();
      return polygonMeshOf(object());
    },
  };
}

export const pointsOf = ({ positions }: { positions: Float32Array }) =>
  Array.from({ length: positions.length / 3 }, (_, vertex) => new Vector3().fromArray(positions, vertex * 3));

/** For each vertex of a symmetric mesh, its mirror image. */
export function twinsOf(mesh: { positions: Float32Array }) {
  const key = (x: number, { y, z }: Vector3) => [x, y, z].map((value) => Math.round(value * 1e6) + 0).join();
  const points = pointsOf(mesh);
  const byPlace = new Map(points.map((point, vertex) => [key(point.x, point), vertex]));
  return points.map((point) => byPlace.get(key(-point.x, point))!);
}
