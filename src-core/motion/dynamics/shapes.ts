import { Box3, Quaternion, Sphere, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { placeJoints, poseOf, type Posture } from '../posture';
import type { Rig } from '../rig';
import type { Link } from './links';

/** A link's flesh, from its joint and in its frame at rest. */
export interface Shape {
  /** The skin's outermost points, which are what meets a floor. */
  corners: Vector3[];
  /** These fill it, and meet props and other links. */
  balls: Sphere[];
  bound: Sphere;
}

/** Metres of bone to each slice of balls. */
const SLICE = 0.06;
const SMALLEST_BALL = 0.012;

const STEPS = [-1, 0, 1];
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => new Vector3(x, y, z)))).filter(
  (way) => way.lengthSq(),
);

/** A row of balls across a slice, as thick as its thinner side. */
function ballsIn(slice: Box3): Sphere[] {
  const [size, centre] = [slice.getSize(new Vector3()), slice.getCenter(new Vector3())];
  const radius = Math.max(SMALLEST_BALL, Math.min(size.x, size.z) / 2);
  const across =
    size.x > size.z ? new Vector3(size.x - 2 * radius, 0, 0) : new Vector3(0, 0, size.z - 2 * radius);
  const gaps = Math.min(3, Math.round((2 * across.length()) / radius));
  if (!gaps) return [new Sphere(centre, radius)];
  return Array.from(
    { length: gaps + 1 },
    (_, ball) => new Sphere(centre.clone().addScaledVector(across, ball / gaps - 0.5), radius),
  );
}

function shapeOf(points: Vector3[], bone: Vector3): Shape {
  if (!points.length) return { corners: [], balls: [], bound: new Sphere() };
  const fromUpright = new Quaternion().setFromUnitVectors(
    new Vector3(0, bone.y < 0 ? -1 : 1, 0),
    bone.clone().normalize(),
  );
  const toUpright = fromUpright.clone().invert();
  const upright = points.map((point) => point.clone().applyQuaternion(toUpright));
  const { min, max } = new Box3().setFromPoints(upright);
  const slices = Array.from({ length: Math.ceil((max.y - min.y) / SLICE) || 1 }, () => new Box3());
  for (const point of upright)
    slices[Math.floor((slices.length * (point.y - min.y)) / (max.y - min.y + 1e-6))].expandByPoint(point);
  const balls = slices.flatMap((slice) => (slice.isEmpty() ? [] : ballsIn(slice)));
  for (const { center } of balls) center.applyQuaternion(fromUpright);
  const outermost = DIRECTIONS.map((way) =>
    points.reduce((best, point) => (point.dot(way) > best.dot(way) ? point : best)),
  );
  const bound = balls.reduce((whole, ball) => whole.union(ball), new Sphere().setFromPoints(outermost));
  return { corners: [...new Set(outermost)], balls, bound };
}

/** From the skin in a posture, so that a fist is a fist. Joints that are no link go with the one that they hang from. */
export function shapesOf(rig: Rig, links: readonly Link[], posture: Posture): Shape[] {
  const { positions } = rig.body.surface(
    poseOf(
      rig.joints.map(({ name }) => name),
      posture,
    ),
  );
  const placed = placeJoints(rig, posture);
  const backwards = placed.map(({ rotation }) => rotation.clone().invert());
  const owners: number[] = [];
  rig.joints.forEach(({ parent }, joint) => {
    const own = links.findIndex((link) => link.joint === joint);
    owners.push(own < 0 ? owners[parent] : own);
  });
  const points = links.map((): Vector3[] => []);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const owner = owners[rig.skeleton.skinJoints[4 * vertex]];
    const joint = links[owner]?.joint;
    points[owner]?.push(
      new Vector3()
        .fromArray(positions, 3 * vertex)
        .sub(placed[joint].position)
        .applyQuaternion(backwards[joint]),
    );
  }
  return links.map(({ centre }, index) =>
    shapeOf(points[index], centre.length() > 1e-3 ? centre : new Vector3(0, 1, 0)),
  );
}

export const placedBall = ({ center, radius }: Sphere, { position, rotation }: PosedJoint): Sphere =>
  new Sphere(center.clone().applyQuaternion(rotation).add(position), radius);
