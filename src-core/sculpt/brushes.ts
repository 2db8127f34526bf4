import { Vector3 } from 'three';
import { channelWidths, type Channel } from './marks';
import type { Dab, Patch } from './patch';
import type { BrushName, StrokeSettings } from './settings';
import type { WorkingMesh } from './working-mesh';

/** Writes into `change` what a vertex would get at the dab's centre. The pipeline scales that by `weight`. */
export type Rule = (vertex: number, change: Vector3, weight: number) => void;

export interface Brushwork {
  mesh: WorkingMesh;
  dab: Dab;
  patch: Patch;
  settings: StrokeSettings;
  keepsLayout: boolean;
}

/** A brush says only how points change. Spacing, picking, falloff, mask, symmetry and topology are the stroke's. */
export interface Brush {
  channel: Channel;
  /**
   * `trail` dabs along the surface. `hold` keeps the vertices that it first touched and drags them, `turn` keeps and
   * turns them, and `pull` drags whatever is under it on its way through the air.
   */
  handling: 'trail' | 'hold' | 'turn' | 'pull';
  /** Whether dynamic topology works under it. */
  remeshes?: boolean;
  /** The share of the radius that gets the dab in full. */
  plateau?: number;
  /** How many times a dab is applied, given how many vertices are under it. */
  passes?(vertices: number): number;
  rule(work: Brushwork): Rule;
}

/** In radii, for a dab of full flow. */
const HEIGHT = 0.085;
const CLAY_THICKNESS = 0.12;
/** Vertices times passes. */
const SMOOTHING_BUDGET = 20_000;

const rate = (flow: number, pace: number): number => Math.max(-0.5, Math.min(1, flow * pace));
const shaping = { channel: 'positions', handling: 'trail', remeshes: true } as const;

/** The way from a vertex to the line of the stroke, within the plane. */
function towardsLine({ mesh, dab }: Brushwork, normal: Vector3): (vertex: number, way: Vector3) => Vector3 {
  const along = dab.motion.clone().projectOnPlane(normal).normalize();
  return (vertex, way) => {
    way
      .fromArray(mesh.positions, vertex * 3)
      .negate()
      .add(dab.centre);
    return way.addScaledVector(normal, -way.dot(normal)).addScaledVector(along, -way.dot(along));
  };
}

/** Moves each value towards the mean of its neighbours'. A border is smoothed along itself, and so does not shrink back. */
export function smoother(channel: Channel): Brush {
  const width = channelWidths[channel];
  const rule = ({ mesh, dab, keepsLayout }: Brushwork): Rule => {
    const { rings } = mesh;
    const { entries, starts, ends } = rings;
    const [values, normal, pace] = [mesh[channel], new Vector3(), Math.min(0.8, Math.abs(dab.flow))];
    return (vertex, change) => {
      const onBorder = channel === 'positions' && rings.isOnBorder(vertex);
      change.set(0, 0, 0);
      // The corner of a sheet stays.
      if (onBorder && rings.valence(vertex) === 1) return;
      let count = 0;
      for (let at = starts[vertex]; at < ends[vertex]; at += 3) {
        for (let side = 0; side < (onBorder ? 2 : 1); side++) {
          const other = entries[at + side];
          if (onBorder && (side ? rings.edgeUses(vertex, other) : rings.edgeUses(other, vertex))) continue;
          count++;
          change.x += values[other * width] - values[vertex * width];
          if (width === 1) continue;
          change.y += values[other * 3 + 1] - values[vertex * 3 + 1];
          change.z += values[other * 3 + 2] - values[vertex * 3 + 2];
        }
      }
      if (count) change.multiplyScalar(pace / count);
      if (keepsLayout && channel === 'positions')
        change.projectOnVector(normal.fromArray(mesh.normals, vertex * 3));
    };
  };
  // A pass reaches one edge far, so a dense patch needs more of them, as far as a dab has time.
  const passes = (vertices: number): number =>
    Math.max(3, Math.min(vertices / 60, 16, SMOOTHING_BUDGET / vertices));
  return { channel, handling: 'trail', passes, rule };
}

const drag =
  ({ dab }: Brushwork): Rule =>
  (_, change) =>
    change.copy(dab.motion).multiplyScalar(dab.flow);

export const brushes: Record<BrushName, Brush> = {
  draw: {
    ...shaping,
    rule({ mesh, dab, patch }) {
      const rise = patch.plane(mesh, dab).normal.multiplyScalar(HEIGHT * dab.radius * dab.flow);
      return (_, change) => change.copy(rise);
    },
  },
  clay: {
    ...shaping,
    plateau: 0.35,
    rule({ mesh, dab, patch }) {
      const { origin, normal } = patch.plane(mesh, dab);
      if (dab.flow < 0) normal.negate();
      const level = origin.dot(normal) + CLAY_THICKNESS * dab.radius;
      const pace = rate(Math.abs(dab.flow), 0.4);
      return (vertex, change) => {
        const depth = level - change.fromArray(mesh.positions, vertex * 3).dot(normal);
        // What lies far below, such as the back of an ear, is not drawn up through the front.
        const reached = Math.max(0, Math.min(depth, 0.6 * dab.radius - depth));
        change.copy(normal).multiplyScalar(reached * pace);
      };
    },
  },
  inflate: {
    ...shaping,
    rule:
      ({ mesh, dab }) =>
      (vertex, change) =>
        change.fromArray(mesh.normals, vertex * 3).multiplyScalar(0.6 * HEIGHT * dab.radius * dab.flow),
  },
  smooth: smoother('positions'),
  flatten: {
    ...shaping,
    plateau: 0.25,
    rule({ mesh, dab, patch }) {
      const { origin, normal } = patch.plane(mesh, dab);
      const [level, pace] = [origin.dot(normal), rate(dab.flow, dab.flow < 0 ? 0.15 : 0.8)];
      return (vertex, change) => {
        const depth = level - change.fromArray(mesh.positions, vertex * 3).dot(normal);
        change.copy(normal).multiplyScalar(depth * pace);
      };
    },
  },
  pinch: {
    ...shaping,
    rule(work) {
      const towards = towardsLine(work, work.patch.plane(work.mesh, work.dab).normal);
      return (vertex, change) => towards(vertex, change).multiplyScalar(rate(work.dab.flow, 0.25));
    },
  },
  crease: {
    ...shaping,
    rule(work) {
      const { mesh, dab, patch } = work;
      const { normal } = patch.plane(mesh, dab);
      const towards = towardsLine(work, normal);
      return (vertex, change, weight) =>
        towards(vertex, change)
          .multiplyScalar(rate(Math.abs(dab.flow), 0.25))
          .addScaledVector(normal, -HEIGHT * dab.radius * dab.flow * weight ** 4);
    },
  },
  grab: { channel: 'positions', handling: 'hold', rule: drag },
  snakeHook: { ...shaping, handling: 'pull', plateau: 0.3, rule: drag },
  twist: {
    channel: 'positions',
    handling: 'turn',
    rule({ mesh, dab }) {
      const arm = new Vector3();
      return (vertex, change, weight) => {
        arm.fromArray(mesh.positions, vertex * 3).sub(dab.centre);
        // The weight belongs in the angle: a share of the chord would draw the vertex inwards.
        change
          .copy(arm)
          .applyAxisAngle(dab.facing, dab.angle * dab.flow * weight)
          .sub(arm)
          .divideScalar(weight);
      };
    },
  },
  mask: {
    channel: 'mask',
    handling: 'trail',
    rule:
      ({ dab }) =>
      (_, change) =>
        change.setX(0.35 * dab.flow),
  },
  paint: {
    channel: 'colours',
    handling: 'trail',
    plateau: 0.2,
    rule({ mesh, dab, settings }) {
      const colour = dab.flow < 0 ? new Vector3(1, 1, 1) : new Vector3(...settings.colour);
      const pace = rate(Math.abs(dab.flow), 0.9);
      return (vertex, change) =>
        change
          .fromArray(mesh.colours, vertex * 3)
          .negate()
          .add(colour)
          .multiplyScalar(pace);
    },
  },
};
