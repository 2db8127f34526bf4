import { Box3, MathUtils, Quaternion, Vector3 } from 'three';
import { shapeMesh, type PropShape } from '../../document/prop';
import { Surface } from '../../geometry/surface';
import { recent } from '../../recent';
import { invert, pointFrom, type Frame } from './frame';
import { boundingVolumes, type Primitive, type Volume } from './volumes';

/** The distance of a point from a thing's surface, negative inside. Beyond `NEAR` it may be too small. */
export type Solid = (point: Vector3) => number;

/** In metres: further than any sensor feels. */
const NEAR = 0.045;

function frustumDistance(
  { radius, topRadius, height }: Primitive & { kind: 'cylinder' },
  point: Vector3,
): number {
  const [out, up] = [Math.hypot(point.x, point.z), point.y + height / 2];
  const flare = topRadius - radius;
  const along = MathUtils.clamp(((out - radius) * flare + up * height) / (flare ** 2 + height ** 2), 0, 1);
  const nearest = Math.min(
    Math.hypot(out - radius - along * flare, up - along * height),
    Math.hypot(Math.max(0, out - radius), up),
    Math.hypot(Math.max(0, out - topRadius), up - height),
  );
  return up > 0 && up < height && out < radius + (flare * up) / height ? -nearest : nearest;
}

export function primitiveSolid(shape: Primitive): Solid {
  if (shape.kind === 'sphere') return (point) => point.length() - shape.radius;
  if (shape.kind === 'cylinder') return (point) => frustumDistance(shape, point);
  const [width, height, depth] = shape.size;
  return (point) => {
    const [x, y, z] = [
      Math.abs(point.x) - width / 2,
      Math.abs(point.y) - height / 2,
      Math.abs(point.z) - depth / 2,
    ];
    return Math.hypot(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0)) + Math.min(0, Math.max(x, y, z));
  };
}

export function placedSolid(solid: Solid, frame: Frame): Solid {
  const back = invert(frame);
  return (point) => solid(pointFrom(back, point));
}

export const union =
  (solids: readonly Solid[]): Solid =>
  (point) =>
    solids.reduce((least, solid) => Math.min(least, solid(point)), Infinity);

/** A solid's distance as it changes near a point, to first order: quick to ask again and again. */
export function tangentTo(solid: Solid, point: Vector3): Solid {
  const [origin, distance, step] = [point.clone(), solid(point), 1e-4];
  if (distance >= NEAR) return () => distance;
  const slopes = [0, 1, 2].map(
    (axis) => (solid(new Vector3().setComponent(axis, step).add(origin)) - distance) / step,
  );
  const normal = new Vector3(...slopes).clampLength(0, 1);
  const level = distance - normal.dot(origin);
  return (near) => level + normal.dot(near);
}

/** What grasping knows of a prop's shape, in the prop's frame. */
export interface Form {
  /** The same for equal shapes. */
  key: string;
  solid: Solid;
  bounds: Box3;
  volumes(): { whole: Volume; parts: Volume[] };
}

const forms = recent<Form>(32);

function keyOf(shape: PropShape): string {
  if (shape.kind !== 'mesh') return JSON.stringify(shape);
  const { positions, triangles } = shape.mesh;
  return [
    shape.scale,
    triangles.length,
    positions.reduce((sum, value, at) => sum + value * ((at % 97) + 1), 0),
  ].join();
}

export function formOf(shape: PropShape): Form {
  const key = keyOf(shape);
  return forms(key, () => {
    const mesh = shapeMesh(shape);
    const bounds = new Box3().setFromArray(mesh.positions);
    if (shape.kind !== 'mesh') {
      const whole = { shape, position: new Vector3(), rotation: new Quaternion() };
      return { key, bounds, solid: primitiveSolid(shape), volumes: () => ({ whole, parts: [whole] }) };
    }
    let [surface, volumes]: [Surface?, ReturnType<Form['volumes']>?] = [];
    const solid: Solid = (point) => {
      const beyond = bounds.distanceToPoint(point);
      if (beyond > NEAR) return beyond;
      surface ??= new Surface(mesh);
      const distance = surface.nearest(point, NEAR)?.distance ?? NEAR;
      return beyond === 0 && surface.contains(point) ? -distance : distance;
    };
    return { key, bounds, solid, volumes: () => (volumes ??= boundingVolumes(mesh)) };
  });
}
