import type { Animation, Document, Node } from '@gltf-transform/core';
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { InputError } from '../../input-error';
import { quantile } from '../../motion/capture/curves';
import type { Bone, Captured } from '../../motion/capture/schema';
import { FRAME_TIME } from '../../motion/clip';
import { LONGEST_TIMELINE } from '../../motion/timeline';
import { lineageOf, linkedJoints } from '../gltf-document';
import { budgetOf, checkLimit } from '../limits';
import { keyedValue, keysOf, type Keyed } from './gltf-sampler';

type Property = 'translation' | 'rotation' | 'scale';
type Channels = Map<Node, Partial<Record<Property, Keyed>>>;

function channelsOf(animation: Animation, place: string): Channels {
  const channels: Channels = new Map();
  for (const channel of animation.listChannels()) {
    const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    if (!node || !sampler || !path || path === 'weights') continue;
    const keyed = keysOf(sampler);
    const each = keyed.interpolation === 'CUBICSPLINE' ? 3 : 1;
    const where = `${place}, ${path} of "${node.getName()}"`;
    if (!keyed.times.length || keyed.values.length !== each * keyed.times.length)
      throw new InputError(where, `it has ${keyed.times.length} times, but ${keyed.values.length} values`);
    const bad = keyed.values.findIndex(
      (value, at) => ![...value, keyed.times[Math.floor(at / each)]].every(Number.isFinite),
    );
    if (bad >= 0)
      throw new InputError(where, `key ${Math.floor(bad / each)} is NaN or infinite, not a number`);
    channels.set(node, { ...channels.get(node), [path]: keyed });
  }
  return channels;
}

/** The joints of the skin that moves most, or without skins all that hangs from what moves. Parents come first. */
function skeletonOf(document: Document, channels: Channels, place: string): Node[] {
  const moved = (joints: Node[]): number => joints.filter((joint) => channels.has(joint)).length;
  const skins = document
    .getRoot()
    .listSkins()
    .map((skin) => skin.listJoints());
  const [largest] = skins.filter(moved).sort((a, b) => moved(b) - moved(a));
  const nodes = document.getRoot().listNodes();
  const joints = largest
    ? // A figure's skins may each name only the joints that they need.
      skins.filter((skin) => skin.some((joint) => largest.includes(joint))).flat()
    : nodes.filter((node) => !node.getMesh() && lineageOf(node).some((each) => channels.has(each)));
  const used = new Set(joints);
  checkLimit('joints', used.size, place);
  return linkedJoints(used);
}

/** In the scene, so that an armature's scale and turn are taken in. */
function placeNodes(joints: Node[], channels: Channels, time: number): PosedJoint[] {
  const matrices = new Map<Node | null, Matrix4>([[null, new Matrix4()]]);
  const matrixOf = (node: Node | null): Matrix4 => {
    if (node && !matrices.has(node)) {
      const { translation, rotation, scale } = channels.get(node) ?? {};
      const own = new Matrix4().compose(
        new Vector3().fromArray(translation ? keyedValue(translation, time) : node.getTranslation()),
        new Quaternion().fromArray(rotation ? keyedValue(rotation, time) : node.getRotation()),
        new Vector3().fromArray(scale ? keyedValue(scale, time) : node.getScale()),
      );
      matrices.set(node, own.premultiply(matrixOf(node.getParentNode())));
    }
    return matrices.get(node)!;
  };
  return joints.map((joint) => {
    const [position, rotation] = [new Vector3(), new Quaternion()];
    matrixOf(joint).decompose(position, rotation, new Vector3());
    return { position, rotation: rotation.normalize() };
  });
}

/** At its keys' own rate if they are baked, and otherwise at ours. */
function timesOf(channels: Channels, place: string): { start: number; frameTime: number; frames: number } {
  const all = [...channels.values()].flatMap((own) => Object.values(own)).map(({ times }) => times);
  const start = Math.min(...all.map((times) => times[0]));
  const duration = Math.max(...all.map((times) => times.at(-1)!)) - start;
  if (duration > LONGEST_TIMELINE) throw new InputError(place, 'it lasts more than an hour');
  const densest = all.reduce((a, b) => (b.length > a.length ? b : a));
  const step = quantile(
    densest.slice(1).map((time, key) => time - densest[key]),
    0.5,
  );
  const steps = Math.round(duration / (step > 1 / 250 && step < 1 / 20 ? step : FRAME_TIME));
  return { start, frameTime: steps > 0 ? duration / steps : FRAME_TIME, frames: Math.max(steps, 0) + 1 };
}

/** As BVH would hold it: the rest pose becomes the zero pose, and each rotation is from there. */
function toMotion(
  joints: Node[],
  channels: Channels,
  place: string,
  spend: (poses: number) => void,
): Captured {
  const rest = placeNodes(joints, new Map(), 0);
  const bones = joints.map((joint, index): Bone => {
    const parent = joints.indexOf(joint.getParentNode()!);
    const offset = rest[index].position.clone().sub(rest[parent]?.position ?? new Vector3());
    const { translation, scale } = channels.get(joint) ?? {};
    const slides = parent < 0 || !!translation || !!scale;
    return {
      name: joint.getName() || `Joint ${index}`,
      parent,
      offset: offset.toArray(),
      ...(slides && { slides }),
    };
  });
  // glTF does not say where a last bone ends, so it is taken to carry straight on.
  for (const [parent, { name, offset }] of [...bones.entries()])
    if (!bones.some((bone) => bone.parent === parent))
      bones.push({
        name: `${name} end`,
        parent,
        offset: new Vector3(...offset).divideScalar(2).toArray(),
        tip: true,
      });

  const { start, frameTime, frames } = timesOf(channels, place);
  spend(frames * bones.length);
  const rotations = new Float32Array(4 * frames * bones.length).map((_, at) => Number(at % 4 === 3));
  const positions = new Float32Array(3 * frames * bones.filter(({ slides }) => slides).length);
  for (let frame = 0, slot = 0; frame < frames; frame++) {
    const placed = placeNodes(joints, channels, start + frame * frameTime);
    placed.forEach(({ position, rotation }, bone) => {
      rotation.multiply(rest[bone].rotation.clone().invert());
      const above = placed[bones[bone].parent] ?? { position: new Vector3(), rotation: new Quaternion() };
      const back = above.rotation.clone().invert();
      if (bones[bone].slides)
        position
          .clone()
          .sub(above.position)
          .applyQuaternion(back)
          .toArray(positions, 3 * slot++);
      back.multiply(rotation).toArray(rotations, 4 * (frame * bones.length + bone));
    });
  }
  if (!rotations.every(Number.isFinite) || !positions.every(Number.isFinite))
    throw new InputError(place, 'a joint is scaled to nothing, or its place is not a number');
  return { bones, frameTime, rotations, positions };
}

/** Those of a file's animations that move a skeleton. */
export function gltfClips(document: Document, fileName: string): { name: string; motion: Captured }[] {
  const spend = budgetOf('poses', fileName);
  return document
    .getRoot()
    .listAnimations()
    .flatMap((animation, index) => {
      const name = animation.getName();
      const place = `${fileName}: animation ${name ? `"${name}"` : index + 1}`;
      const channels = channelsOf(animation, place);
      const joints = skeletonOf(document, channels, place);
      return joints.length > 2 ? { name, motion: toMotion(joints, channels, place, spend) } : [];
    });
}
