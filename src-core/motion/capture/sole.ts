import { Vector3, type Quaternion } from 'three';
import type { PosedJoint } from '../../body/pose';
import { legOf, type Limb } from '../limb';
import { sides, type Rig, type Side } from '../rig';

/** The skin that a foot stands on. Points are from the ankle at rest, and those of the toes from their own joint. */
export interface Sole {
  leg: Limb;
  toes?: number;
  heel: Vector3;
  /** Under the toes' joint. */
  ball: Vector3;
  /** What it turns about with its heel up: the toes' joint, which leaves the skin of the toes where it is. */
  pivot: Vector3;
  /** The outermost of the skin of the foot and of the toes, in many downward directions. */
  rim: Vector3[];
  toeRim: Vector3[];
  /** Its print on the floor. */
  outline: Vector3[];
}

const around = (count: number, down: number): Vector3[] =>
  Array.from({ length: count }, (_, step) => {
    const angle = (2 * Math.PI * step) / count;
    return new Vector3(Math.sin(angle), -down, Math.cos(angle));
  });

function outermost(points: Vector3[], directions: Vector3[]): Vector3[] {
  if (!points.length) return [];
  return [...new Set(directions.map((way) => points.reduce((a, b) => (b.dot(way) > a.dot(way) ? b : a))))];
}

function skinOf({ rest, skeleton, joints }: Rig, joint: number | undefined): Vector3[] {
  const points: Vector3[] = [];
  for (let vertex = 0; vertex < rest.positions.length / 3; vertex++)
    if (skeleton.skinJoints[4 * vertex] === joint)
      points.push(
        new Vector3().fromArray(rest.positions, 3 * vertex).sub(new Vector3(...joints[joint].position)),
      );
  return points;
}

function soleOf(rig: Rig, side: Side): Sole {
  const leg = legOf(rig, side);
  const toes = rig.has(`${side}Toes`) ? rig.index(`${side}Toes`) : undefined;
  const ankle = rig.restPosition(`${side}Foot`);
  const level = rig.floor - ankle.y;
  const ahead =
    toes === undefined ? new Vector3(0, 0, 0.08 * rig.stature) : rig.restPosition(`${side}Toes`).sub(ankle);
  const [skin, toeSkin] = [skinOf(rig, leg[2]), skinOf(rig, toes)];
  const touching = [...skin, ...toeSkin.map((point) => point.clone().add(ahead))].filter(
    ({ y }) => y < level + 0.006 * rig.stature,
  );
  const back = Math.min(0, ...touching.map(({ z }) => z));
  const [heel, ball] = [new Vector3(0, level, 0.8 * back), ahead.clone().setY(level)];
  const downwards = [...around(6, 0.7), ...around(6, 3), ...around(4, 20)];
  return {
    leg,
    toes,
    heel,
    ball,
    pivot: toes === undefined ? ball : ahead,
    rim: outermost(skin.length ? skin : [heel, ball], downwards),
    toeRim: outermost(toeSkin, downwards),
    outline: outermost([...touching, heel, ball], around(8, 0)),
  };
}

const known = new WeakMap<Rig, Sole[]>();

/** Left, then right. */
export function solesOf(rig: Rig): Sole[] {
  if (!known.has(rig))
    known.set(
      rig,
      sides.map((side) => soleOf(rig, side)),
    );
  return known.get(rig)!;
}

export const pointOn = ({ position, rotation }: PosedJoint, point: Vector3): Vector3 =>
  point.clone().applyQuaternion(rotation).add(position);

/** Above 0 with the heel up. */
export const pitchOf = ({ heel, ball }: Sole, rotation: Quaternion): number =>
  Math.asin(heel.clone().sub(ball).normalize().applyQuaternion(rotation).y);

/** The height of the lowest of some points that a joint carries. */
export function lowestOf({ position, rotation }: PosedJoint, points: readonly Vector3[]): number {
  const up = new Vector3(0, 1, 0).applyQuaternion(rotation.clone().invert());
  return points.reduce((least, point) => Math.min(least, point.dot(up)), Infinity) + position.y;
}

export function soleHeight({ leg, toes, rim, toeRim }: Sole, placed: readonly PosedJoint[]): number {
  return Math.min(
    lowestOf(placed[leg[2]], rim),
    toes === undefined ? Infinity : lowestOf(placed[toes], toeRim),
  );
}
