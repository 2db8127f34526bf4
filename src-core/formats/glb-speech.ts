import type { Document, Node } from '@gltf-transform/core';
import { Euler, Quaternion } from 'three';
import { headTurns, intensityOf, type Intensities } from '../face/actions';
import { arkitWeights, shapeNames } from '../face/arkit';
import type { Face } from '../face/face';
import type { Platform } from '../platform';
import { acting } from '../speech/acting';
import { perform } from '../speech/performance';
import { Synthesiser } from '../speech/synthesiser';

const KEYS_A_SECOND = 60;

/** A script as an animation of the ARKit shapes, the user's own and the head's joint. The visemes' own shapes stay at 0. */
export async function addScript(
  document: Document,
  { name, face }: { name: string; face?: Face },
  nodes: { meshes: Node[]; head?: Node } | undefined,
  platform: Platform,
): Promise<void> {
  if (!face?.script || !nodes?.meshes.length) return;
  const performance = await perform(face, `The script of ${name}`, new Synthesiser(platform));
  if (!performance.duration) return;
  const count = Math.ceil(performance.duration * KEYS_A_SECOND) + 1;
  const times = Array.from({ length: count }, (_, key) => key / KEYS_A_SECOND);
  const keys = times.map(acting(performance, face));

  const animation = document.createAnimation(`${name} script`);
  const accessor = (type: 'SCALAR' | 'VEC4', values: number[]) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(Float32Array.from(values))
      .setBuffer(document.getRoot().listBuffers()[0]);
  const input = accessor('SCALAR', times);
  function animate(targets: Node[], path: 'weights' | 'rotation', at: (key: Intensities) => number[]): void {
    const sampler = document
      .createAnimationSampler()
      .setInput(input)
      .setOutput(accessor(path === 'weights' ? 'SCALAR' : 'VEC4', keys.flatMap(at)));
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
  animate(nodes.meshes, 'weights', (key) =>
    Object.assign(
      shapes.map((shape) => (shapeNames.includes(shape) ? 0 : intensityOf(key, shape))),
      arkitWeights(key),
    ),
  );
  const { head } = nodes;
  if (head) {
    animate([head], 'rotation', (key) => {
      const [x, y, z] = [0, 1, 2].map((axis) =>
        Object.entries(headTurns).reduce(
          (sum, [action, turn]) => sum + turn[axis] * intensityOf(key, action),
          0,
        ),
      );
      return new Quaternion()
        .fromArray(head.getRotation())
        .multiply(new Quaternion().setFromEuler(new Euler(x, y, z)))
        .toArray();
    });
  }
}
