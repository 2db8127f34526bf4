import { byId, characterCommand, command, type Command } from '../../document/command';
import { unusedName } from '../../document/items';
import { poseOf, type Posture } from '../posture';
import type { Rig } from '../rig';
import { pinsOf } from './handles';
import type { SavedPose } from './schema';

export function setPosture(label: string, id: string, { joints }: Rig, posture: Posture): Command {
  const names = joints.map(({ name }) => name);
  return characterCommand(label, id, (character) => (character.pose = poseOf(names, posture)));
}

export function pinJoint(id: string, rig: Rig, joint: string, pinned: boolean): Command {
  return characterCommand(pinned ? 'Pin joint' : 'Unpin joint', id, (character) => {
    const others = pinsOf(rig, character).filter((name) => name !== joint);
    character.pinned = pinned ? [...others, joint] : others;
  });
}

export function savePose(pose: SavedPose): Command {
  return command('Save pose', (scene) => {
    scene.poses ??= [];
    scene.poses.push({ ...pose, name: unusedName(pose.name, scene.poses) });
  });
}

export const renamePose = (id: string, name: string): Command =>
  command('Rename pose', ({ poses = [] }) => (byId(poses, id).name = name));

export const deletePose = (id: string): Command =>
  command('Delete pose', ({ poses = [] }) => poses.splice(poses.indexOf(byId(poses, id)), 1));
