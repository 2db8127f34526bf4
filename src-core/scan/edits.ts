import { current } from 'immer';
import { Matrix4, Vector3 } from 'three';
import { oppositeJoint } from '../body/pose';
import { isScan } from '../body/recipe';
import { characterCommand, type Command } from '../document/command';
import { parameter } from '../document/parameter';
import type { Vector } from '../geometry/mesh';
import { transformed } from '../geometry/placement';
import { placeOf } from './bones';
import { findJoints } from './find-joints';
import type { ScanJoint, ScanRecipe } from './schema';

export const bandParameter = parameter(
  'band',
  'Band',
  'length',
  [0.005, 0.1, 0.35],
  'How long a stretch of skin bends with the joint. A short one creases, and a long one curves.',
);

/** Does nothing to a character that is no scan. */
export function scanCommand(label: string, id: string, change: (draft: ScanRecipe) => void): Command {
  return characterCommand(label, id, ({ body }) => isScan(body) && change(body));
}

/** Mirrored, a joint's twin moves as it does, so that a lopsided scan stays so, and one on the midline stays there. */
export function withJointAt(
  joints: readonly ScanJoint[],
  name: string,
  position: Vector,
  mirrored: boolean,
): ScanJoint[] {
  const move = new Vector3(...position).sub(placeOf(joints, name));
  const twin = mirrored ? oppositeJoint(name) : undefined;
  return joints.map((joint) => {
    if (joint.name !== name && joint.name !== twin) return joint;
    const sideways = Number(joint.name === name) - Number(joint.name === twin);
    const [x, y, z] = joint.position;
    return { ...joint, position: [x + sideways * move.x, y + move.y, z + move.z] };
  });
}

export function setJoints(id: string, joints: ScanJoint[]): Command {
  return scanCommand('Move joint', id, ({ rig }) => (rig.joints = joints));
}

export function setBand(id: string, name: string, band: number, mirrored: boolean): Command {
  return scanCommand('Change band', id, ({ rig }) => {
    for (const joint of rig.joints)
      if (joint.name === name || (mirrored && joint.name === oppositeJoint(name))) joint.band = band;
  });
}

function moved(recipe: ScanRecipe, matrix: Matrix4): ScanRecipe {
  const { positions, detail } = recipe;
  return {
    ...recipe,
    positions: transformed(positions, matrix),
    ...(detail && { detail: { ...detail, positions: transformed(detail.positions, matrix) } }),
  };
}

/** The scan as it is if one of its file's units is so many metres. Its joints, bands and paint go along. */
function inUnit(recipe: ScanRecipe, unit: number): ScanRecipe {
  const scale = unit / recipe.rig.unit;
  const joints = recipe.rig.joints.map((joint) => ({
    ...joint,
    position: new Vector3(...joint.position).multiplyScalar(scale).toArray(),
    ...(joint.band && { band: joint.band * scale }),
  }));
  return {
    ...moved(recipe, new Matrix4().makeScale(scale, scale, scale)),
    rig: { ...recipe.rig, joints, unit },
  };
}

export function setUnit(id: string, unit: number): Command {
  return characterCommand('Scale scan', id, (character) => {
    if (isScan(character.body)) character.body = inUnit(current(character.body), unit);
  });
}

/** The scan with its joints found afresh, and no paint. */
export function rigAgain(recipe: ScanRecipe, name: string, turnRound: boolean): ScanRecipe {
  const turned = turnRound ? moved(recipe, new Matrix4().makeScale(-1, 1, -1)) : recipe;
  return { ...turned, rig: { joints: findJoints(turned.detail ?? turned, name), unit: recipe.rig.unit } };
}
