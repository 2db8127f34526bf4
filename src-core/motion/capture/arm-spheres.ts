import { Box3, Line3, Vector3 } from 'three';
import { armOf } from '../limb';
import type { Rig, Side } from '../rig';
import { quantile } from './curves';

/** Fixed to a joint; its centre is from that joint, at rest. */
export interface Sphere {
  joint: number;
  centre: Vector3;
  radius: number;
}

/** The upper arm's start is left out: at the armpit, skin always meets skin. */
const STATIONS = [
  [0.585, 0.78, 1],
  [0.2, 0.4, 0.6, 0.8, 1],
];

/** Spheres that fill an arm's skin, from the middle of the upper arm to the fingertips. */
export function armSpheres(rig: Rig, side: Side): Sphere[] {
  const arm = armOf(rig, side);
  const at = (joint: number): Vector3 => new Vector3(...rig.joints[joint].position);
  const skin = new Map(rig.branch(`${side}UpperArm`).map((joint) => [joint, [] as Vector3[]]));
  for (let vertex = 0; vertex < rig.rest.positions.length / 3; vertex++)
    skin
      .get(rig.skeleton.skinJoints[4 * vertex])
      ?.push(new Vector3().fromArray(rig.rest.positions, 3 * vertex));

  const around = (joint: number, points: Vector3[], share: number): Sphere[] => {
    if (!points.length) return [];
    const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
    const radius = quantile(
      points.map((point) => point.distanceTo(centre)),
      share,
    );
    return [{ joint, centre: centre.sub(at(joint)), radius }];
  };
  const along = STATIONS.flatMap((stations, link) => {
    const bone = new Line3(at(arm[link]), at(arm[link + 1]));
    const points = [...skin.get(arm[link])!, ...skin.get(arm[link + 1])!];
    return stations.flatMap((station) => {
      const ring = points.filter(
        (point) => Math.abs(bone.closestPointToPointParameter(point, false) - station) < 0.07,
      );
      return around(arm[link], ring, 0.85);
    });
  });
  const hand = rig.branch(`${side}Hand`).filter((joint) => !rig.joints[joint].name.endsWith('Intermediate'));
  return [
    ...along,
    ...hand.flatMap((joint) => around(joint, skin.get(joint)!, joint === arm[2] ? 0.45 : 0.95)),
  ];
}
