import type { Body, Pose } from '../../src-core/body/body';
import { allowedPose } from '../../src-core/body/commands';
import { rotationOf } from '../../src-core/body/pose';
import type { Drive, SensorTarget } from '../../src-core/devices/sensor-schema';
import { sameTarget, type Placed } from '../../src-core/devices/targets';
import { revise } from '../../src-core/document/command';
import type { Scene } from '../../src-core/document/scene';
import { Performance } from '../../src-core/motion/capture/performance';
import { placeJoints, poseOf, postureOf } from '../../src-core/motion/posture';
import { Rig } from '../../src-core/motion/rig';
import { useBodies } from '../viewport/bodies';

const rigs = new WeakMap<Body, Rig>();

/** Only a humanoid can follow a tracker's position. */
export function humanoidOf(character: string): Rig | undefined {
  const body = useBodies().bodies.value.get(character)?.body;
  if (!body?.skeleton) return undefined;
  if (!rigs.has(body)) rigs.set(body, new Rig(body));
  return rigs.get(body)!.isHumanoid ? rigs.get(body) : undefined;
}

/** Where a tracked joint now is. */
export function trackedDrive({ characters }: Scene, target: SensorTarget): Drive | undefined {
  if (target.kind !== 'tracked') return undefined;
  const [rig, pose] = [
    humanoidOf(target.character),
    characters.find(({ id }) => id === target.character)?.pose,
  ];
  if (!rig || !pose) return undefined;
  const { rotation, position } = placeJoints(rig, postureOf(rig, pose))[rig.index(target.joint)];
  return [...rotation.toArray(), ...position.toArray()];
}

/** Which way a figure faces, since the timeline may have turned it. */
export function headingOf({ characters }: Scene, character: string): number {
  const { y, w } = rotationOf(characters.find(({ id }) => id === character)?.pose ?? {}, 'hips');
  return 2 * Math.atan2(y, w);
}

/** The figures that trackers move as wholes, for one spell of following or replaying. */
export class Performers {
  private readonly performances = new Map<string, Performance>();
  private latest: Placed[] = [];

  /** @param poses By character, at its start. */
  constructor(readonly poses: Record<string, Pose>) {}

  /** Gives the change to the scene. */
  next(placed: Placed[], time: number): (scene: Scene) => Scene {
    this.latest = [
      ...this.latest.filter((old) => !placed.some(({ target }) => sameTarget(target, old.target))),
      ...placed,
    ];
    const poses = new Map<string, Pose>();
    for (const { target } of this.latest) {
      const rig = target.kind === 'tracked' && !poses.has(target.character) && humanoidOf(target.character);
      if (!rig) continue;
      const id = target.character;
      if (!this.performances.has(id)) this.performances.set(id, new Performance(rig, this.poses[id] ?? {}));
      const own = this.latest.filter((each) => 'character' in each.target && each.target.character === id);
      poses.set(
        id,
        poseOf(
          rig.joints.map(({ name }) => name),
          this.performances.get(id)!.next(own, time),
        ),
      );
    }
    return (scene) =>
      revise(scene, ({ characters }) => {
        for (const character of characters.filter(({ id }) => poses.has(id)))
          character.pose = allowedPose(character.body, poses.get(character.id)!);
      });
  }
}
