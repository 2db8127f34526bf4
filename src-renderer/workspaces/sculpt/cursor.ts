import { Ray, Raycaster, Vector2, Vector3 } from 'three';
import { shallowRef } from 'vue';
import type { Lookout } from '../../../src-core/sculpt/pointer-stroke';
import { mirrorSpot, pickSpot, type SculptTarget, type Spot } from '../../../src-core/sculpt/target';
import { useViewport } from '../../viewport/use-viewport';

/** One outline of the brush, in the client pixels of the plain view. */
export interface Ring {
  centre: Vector2;
  points: Vector2[];
}

export interface Cursor {
  ring: Ring;
  mirror?: Ring;
  /** Off the surface, the ring is a plain circle. */
  onSurface: boolean;
  /** The pointer, where the brush trails it. */
  leash?: Vector2;
}

/** It is drawn over the picture and not in it, so moving it costs no frame. */
export const cursor = shallowRef<Cursor>();

/** The viewport as it is now. It is measured once, since a stroke asks for many rays. */
export function currentLookout(): Lookout {
  const viewport = useViewport();
  const { left, top, width, height } = viewport.element.getBoundingClientRect();
  return {
    rayAt({ x, y }) {
      const caster = new Raycaster();
      caster.setFromCamera(
        new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height),
        viewport.camera,
      );
      return caster.ray;
    },
    forward: () => viewport.camera.getWorldDirection(new Vector3()),
    project(position) {
      const { x, y } = position.clone().project(viewport.camera);
      return new Vector2(left + ((x + 1) * width) / 2, top + ((1 - y) * height) / 2);
    },
  };
}

const SEGMENTS = 40;

const circle = Array.from({ length: SEGMENTS }, (_, step) =>
  new Vector2(1, 0).rotateAround(new Vector2(), (2 * Math.PI * step) / SEGMENTS),
);

export function flatRing(centre: Vector2, pixels: number): Ring {
  return { centre, points: circle.map((way) => centre.clone().addScaledVector(way, pixels)) };
}

/** Roughly where the brush's sphere cuts the surface: a circle, let down onto it along the normal. */
export function surfaceRing(
  target: SculptTarget,
  lookout: Lookout,
  { position, normal }: Spot,
  radius: number,
): Ring {
  const across = new Vector3(...(Math.abs(normal.y) < 0.9 ? [0, 1, 0] : [1, 0, 0])).cross(normal).normalize();
  const up = normal.clone().cross(across);
  const rim = circle.map(({ x, y }) =>
    across.clone().multiplyScalar(x).addScaledVector(up, y).setLength(radius),
  );
  const heights = rim.map((way) => {
    const found = pickSpot(
      target,
      new Ray(way.clone().add(position).addScaledVector(normal, radius), normal.clone().negate()),
      2 * radius,
    );
    return Math.max(-radius, found?.position.sub(position).dot(normal) ?? -radius);
  });
  // A brush that overhangs a limb has little to lie on, and stays a circle.
  const support = (heights.filter((height) => height > -radius).length / SEGMENTS) ** 4;
  const points = rim.map((way, step) => {
    // Eased, or the ring would jitter over fine detail.
    const height =
      [-2, -1, 0, 1, 2].reduce((sum, k) => sum + heights.at((step + k) % SEGMENTS)! * (3 - Math.abs(k)), 0) /
      9;
    return lookout.project(
      way
        .addScaledVector(normal, support * height)
        .setLength(radius)
        .add(position),
    );
  });
  return { centre: lookout.project(position), points };
}

/** The ring of a symmetric stroke's other dab, unless that is out of sight. */
export function mirrorRing(
  target: SculptTarget,
  lookout: Lookout,
  spot: Spot,
  radius: number,
): Ring | undefined {
  const twin = mirrorSpot(target, spot, radius);
  const seen = twin && pickSpot(target, lookout.rayAt(lookout.project(twin.position)));
  return seen && seen.position.distanceTo(twin.position) < radius / 2
    ? surfaceRing(target, lookout, twin, radius)
    : undefined;
}
