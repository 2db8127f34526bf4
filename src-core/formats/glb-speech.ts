import type { Animation, Node } from '@gltf-transform/core';
import { Euler, Quaternion } from 'three';
import { headTurns, intensityOf, type Intensities } from '../face/actions';
import { arkitWeights, shapeNames } from '../face/arkit';
import type { Face } from '../face/face';
import { clipDuration, sampleClip, type Clip } from '../motion/clip';
import type { Platform } from '../platform';
import { acting } from '../speech/acting';
import { perform } from '../speech/performance';
import { Synthesiser } from '../speech/synthesiser';
import type { GlbBuilder } from './glb-builder';

const KEYS_A_SECOND = 60;

/**
 * A script as an animation of the ARKit shapes, the user's own and the head's joint. The visemes' own shapes stay at 0.
 * @param motion The body's, which the script joins: its turns of the head then go on top of the clip's.
 */
export async function addScript(
  glb: GlbBuilder,
  { id, name, face }: { id: string; name: string; face?: Face },
  platform: Platform,
  motion?: { animation: Animation; clip: Clip },
): Promise<void> {
  const [{ document }, nodes] = [glb, glb.faces.get(id)];
  if (!face?.script || !nodes?.meshes.length) return;
  const performance = await perform(face, `The script of ${name}`, new Synthesiser(platform));
  if (!performance.duration) return;
  const timesTo = (end: number): number[] =>
    Array.from({ length: Math.ceil(end * KEYS_A_SECOND) + 1 }, (_, key) => key / KEYS_A_SECOND);
  const keys = timesTo(performance.duration).map(acting(performance, face));

  const animation = motion?.animation ?? document.createAnimation(`${name} script`);
  const accessor = (type: 'SCALAR' | 'VEC4', values: number[]) =>
    glb.accessor(type, Float32Array.from(values));
  function animate(
    targets: Node[],
    path: 'weights' | 'rotation',
    end: number,
    at: (key: Intensities, time: number) => number[],
  ): void {
    const times = timesTo(end);
    const values = times.flatMap((time, key) => at(keys[key] ?? keys.at(-1), time));
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor('SCALAR', times))
      .setOutput(accessor(path === 'weights' ? 'SCALAR' : 'VEC4', values));
    animation.addSampler(sampler);
    for (const node of targets)
      animation.addChannel(
        document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path),
      );
  }

  const shapes = nodes.meshes[0]
    .getMesh()!
    .listPrimitives()[0]
    .listTargets()
    .map((target) => target.getName());
  animate(nodes.meshes, 'weights', performance.duration, (key) =>
    Object.assign(
      shapes.map((shape) => (shapeNames.includes(shape) ? 0 : intensityOf(key, shape))),
      arkitWeights(key),
    ),
  );
  const { head } = nodes;
  if (head) {
    for (const channel of animation.listChannels().filter((each) => each.getTargetNode() === head)) {
      const sampler = channel.getSampler()!;
      for (const part of [sampler.getOutput()!, sampler, channel]) part.dispose();
    }
    const end = Math.max(performance.duration, motion ? clipDuration(motion.clip) : 0);
    const posed = (time: number): Quaternion =>
      motion
        ? sampleClip(motion.clip, time).rotations[motion.clip.joints.indexOf('head')].normalize()
        : new Quaternion().fromArray(head.getRotation());
    animate([head], 'rotation', end, (key, time) => {
      const [x, y, z] = [0, 1, 2].map((axis) =>
        Object.entries(headTurns).reduce(
          (sum, [action, turn]) => sum + turn[axis] * intensityOf(key, action),
          0,
        ),
      );
      return posed(time)
        .multiply(new Quaternion().setFromEuler(new Euler(x, y, z)))
        .toArray();
    });
  }
}
