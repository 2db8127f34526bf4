import { Quaternion, Vector3 } from 'three';
import { anglesOf } from '../../src-core/body/pose';
import { createProp, propMesh } from '../../src-core/document/prop';
import { cupShape, tableShape } from '../../src-core/document/prop-designs';
import { placeBefore, placeWithinReach, propBounds } from '../../src-core/document/prop-places';
import { Surface } from '../../src-core/geometry/surface';
import { animate } from '../../src-core/motion/animation';
import { frameOf } from '../../src-core/motion/clip';
import { createStrip, createTrack } from '../../src-core/motion/commands';
import { poseOf } from '../../src-core/motion/posture';

export const ORIGIN = { x: 0, z: 0, heading: 0 };
export const table = placeBefore(createProp('Table', tableShape()), ORIGIN);
export const onTable = (shape, name = 'Thing') => placeWithinReach(createProp(name, shape), ORIGIN, [table]);

const box = (...size) => ({ kind: 'box', size });
const sphere = (radius) => ({ kind: 'sphere', radius });
const cylinder = (radius, height, topRadius = radius) => ({ kind: 'cylinder', radius, topRadius, height });
const [THREE, FIVE] = [
  ['Thumb', 'Index', 'Middle'],
  ['Thumb', 'Index', 'Middle', 'Ring', 'Little'],
];

/** A name, a shape, the grasp that it should get, and the digits whose tips should touch. */
export const graspRows = [
  ['a thin cube', box(0.006, 0.09, 0.06), 'lateral', ['Thumb', 'Index']],
  ['a thick cube', box(0.05, 0.05, 0.05), 'pinch', THREE],
  ['a small sphere', sphere(0.018), 'tripod', THREE],
  ['a large sphere', sphere(0.042), 'wrap', FIVE],
  ['a thin cylinder', cylinder(0.007, 0.1), 'pinch', ['Thumb', 'Index']],
  ['a thick cylinder', cylinder(0.028, 0.18), 'wrap', FIVE],
  ['a low cylinder', cylinder(0.042, 0.025), 'disk', FIVE],
  ['a frustum', cylinder(0.026, 0.13, 0.038), 'wrap', FIVE],
  ['a cup', cupShape(), 'wrap', FIVE],
  ['a football', sphere(0.11), 'both hands', FIVE],
  ['a carton', box(0.26, 0.2, 0.2), 'both hands', FIVE],
];

export const graspStrip = (prop, wishes = {}, settings = {}) =>
  createStrip(
    'Grasp',
    { kind: 'grasp', prop: prop.id, ...wishes },
    { fadeIn: 0, fadeOut: 0, hold: !wishes.release, ...settings },
  );

export function grasped(rig, props, wishes = {}) {
  const strip = graspStrip(props[0], wishes);
  const animation = animate(rig, [createTrack('figure', 'Grasp', [strip])], props);
  return { ...animation, report: animation.strips[strip.id] };
}

export function propAt({ props }, prop, frame) {
  if (!props[prop.id]) return prop;
  const position = [...props[prop.id].subarray(7 * frame, 7 * frame + 3)];
  return { ...prop, position, rotation: anglesOf(new Quaternion().fromArray(props[prop.id], 7 * frame + 3)) };
}

export const skinAt = (rig, { clip }, frame) => rig.body.surface(poseOf(clip.joints, frameOf(clip, frame)));

/** By joint, the least distance from its skin to a prop's mesh, negative inside. Those further than 8 mm are left out. */
export function skinGaps(rig, skin, prop) {
  const mesh = propMesh(prop);
  const around = propBounds(prop).expandByScalar(0.008);
  const [surface, point, gaps] = [new Surface(mesh), new Vector3(), {}];
  for (let vertex = 0; vertex < skin.positions.length / 3; vertex++) {
    const near =
      around.containsPoint(point.fromArray(skin.positions, 3 * vertex)) && surface.nearest(point, 0.008);
    if (!near) continue;
    const { name } = rig.joints[rig.skeleton.skinJoints[4 * vertex]];
    gaps[name] = Math.min(gaps[name] ?? Infinity, surface.contains(point) ? -near.distance : near.distance);
  }
  return gaps;
}
