import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../body/body';
import { hasSkeleton } from '../body/recipe';
import { buildBody } from '../body/build-body';
import { anglesOf, ROOT_SHIFT, rotationOf } from '../body/pose';
import type { Prop } from '../document/prop';
import type { Scene } from '../document/scene';
import type { Platform } from '../platform';
import { sameItems } from '../same-items';
import { animate, type Animation } from './animation';
import { frameCount, sampleClip } from './clip';
import { tracksOf } from './commands';
import { poseOf } from './posture';
import { Rig } from './rig';

/** By the id of the character. */
export type Animations = ReadonlyMap<string, Animation>;

/** A prop in its own place. */
export function uncarried(prop: Prop): Prop {
  const { carried, ...own } = prop;
  return carried ? own : prop;
}

/** For each character that has tracks and a skeleton to move. */
export async function animationsOf(scene: Scene, platform: Platform): Promise<Animations> {
  const animations = new Map<string, Animation>();
  for (const { id, name, body } of scene.characters) {
    const tracks = tracksOf(scene, id);
    if (!tracks.length || !hasSkeleton(body)) continue;
    const rig = new Rig(await buildBody(body, platform), name);
    animations.set(id, animate(rig, tracks, scene.props.map(uncarried)));
  }
  return animations;
}

export const poseAt = ({ clip }: Animation, time: number): Pose =>
  poseOf(clip.joints, sampleClip(clip, time));

function placeAt({ clip, props }: Animation, id: string, time: number): Prop['carried'] {
  const place = MathUtils.clamp(time / clip.frameTime, 0, frameCount(clip) - 1);
  const [before, after] = [Math.floor(place), Math.ceil(place)].map((frame) => ({
    position: new Vector3().fromArray(props[id], 7 * frame),
    rotation: new Quaternion().fromArray(props[id], 7 * frame + 3),
  }));
  return {
    position: before.position.lerp(after.position, place % 1).toArray(),
    rotation: anglesOf(before.rotation.slerp(after.rotation, place % 1)),
  };
}

/** The scene with its playhead at a time, and its figures and carried props as they are then. Cloth and hair follow later. */
export function sceneAt(scene: Scene, animations: Animations, time: number): Scene {
  const props = scene.props.map((prop) => {
    const carrier = [...animations.values()].findLast((animation) => prop.id in animation.props);
    if (!carrier) return uncarried(prop);
    const carried = placeAt(carrier, prop.id, time);
    return JSON.stringify(carried) === JSON.stringify(prop.carried) ? prop : { ...prop, carried };
  });
  return {
    ...scene,
    timeline: { ...scene.timeline, time },
    characters: scene.characters.map((character) => {
      const animation = animations.get(character.id);
      return animation ? { ...character, pose: poseAt(animation, time) } : character;
    }),
    props: sameItems(props, scene.props) ? scene.props : props,
  };
}

/** In radians, and in metres: what rounding may leave between two poses that are the same. */
const SAME = 2e-3;

/** The pose `after`, but for the joints in which `edited` differs from `before`: the user has moved those. */
export function keepingEdits(edited: Pose, before: Pose, after: Pose): Pose {
  const differs = (name: string): boolean =>
    name === ROOT_SHIFT
      ? !edited[name] || new Vector3(...edited[name]).distanceTo(new Vector3(...before[name])) > SAME
      : rotationOf(edited, name).angleTo(rotationOf(before, name)) > SAME;
  const pose = { ...after };
  for (const name of Object.keys({ ...before, ...edited }).filter(differs)) {
    if (name in edited) pose[name] = edited[name];
    else delete pose[name];
  }
  return pose;
}
