import type { Animation as GlbAnimation, Node } from '@gltf-transform/core';
import { Quaternion } from 'three';
import type { Joint } from '../body/body';
import type { Animation } from '../motion/animation';
import { frameCount } from '../motion/clip';
import type { GlbBuilder } from './glb-builder';

/** Every `stride`th run of `width` numbers, from `first` on. */
function column(values: Float32Array, first: number, stride: number, width: number): Float32Array {
  const picked = new Float32Array((values.length / stride) * width);
  return picked.map((_, at) => values[first + Math.floor(at / width) * stride + (at % width)]);
}

/** Of unit length, and each on the same side as the last, for readers that interpolate them as four numbers. */
function tidied(rotations: Float32Array): Float32Array {
  const [last, rotation] = [new Quaternion(), new Quaternion()];
  for (let at = 0; at < rotations.length; at += 4) {
    const { x, y, z, w } = rotation.fromArray(rotations, at).normalize();
    if (rotation.dot(last) < 0) rotation.set(-x, -y, -z, -w);
    last.copy(rotation).toArray(rotations, at);
  }
  return rotations;
}

/** Writes a character's timeline as an animation of its joints and of the props that it carries. */
export function addMotion(
  glb: GlbBuilder,
  name: string,
  { clip, props }: Animation,
  skeleton: { joints: readonly Joint[]; nodes: Node[] },
  propNodes: ReadonlyMap<string, Node>,
): GlbAnimation {
  const animation = glb.document.createAnimation(`${name} motion`);
  const times = new Float32Array(frameCount(clip)).map((_, frame) => frame * clip.frameTime);
  const frames = glb.accessor('SCALAR', times);
  const ends = times.length > 2 ? glb.accessor('SCALAR', Float32Array.of(0, times.at(-1)!)) : frames;

  function addChannel(node: Node, path: 'translation' | 'rotation', values: Float32Array): void {
    const width = values.length / times.length;
    const still = values.every((value, at) => Math.abs(value - values[at % width]) < 1e-7);
    const sampler = glb.document
      .createAnimationSampler()
      .setInput(still ? ends : frames)
      .setOutput(glb.accessor(width === 3 ? 'VEC3' : 'VEC4', still ? values.subarray(0, 2 * width) : values));
    const channel = glb.document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(node)
      .setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel);
  }

  const { joints, nodes } = skeleton;
  addChannel(
    nodes[0],
    'translation',
    clip.shifts.map((shift, at) => shift + joints[0].position[at % 3]),
  );
  nodes.forEach((node, joint) =>
    addChannel(node, 'rotation', tidied(column(clip.rotations, 4 * joint, 4 * joints.length, 4))),
  );
  for (const [id, places] of Object.entries(props)) {
    const node = propNodes.get(id);
    if (!node) continue;
    addChannel(node, 'translation', column(places, 0, 7, 3));
    addChannel(node, 'rotation', tidied(column(places, 3, 7, 4)));
  }
  return animation;
}
