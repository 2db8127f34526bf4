import { Vector3 } from 'three';
import type { LimbPath, Station } from './limb-path';
import { growNet, setInfluences, type Net } from './net';

/** Quads along each side of the box that the tube is made from; four times as many go round it. */
const SIDE = 12;
export const SECTIONS_PER_BONE = 12;
/** Keeps a creature's pores apart from the template's head, by which the skin's shading goes. */
const PLACE_SHIFT = new Vector3(0, -25, 0);

/** Sets a vertex of a tube. `way` is a unit vector in the station's frame; on an end it leans along the bone. */
export function setTubeVertex(
  net: Net,
  vertex: number,
  { position, frame, radius, influences }: Station,
  way: Vector3,
  tip?: number,
): void {
  const lean = tip === undefined ? 0 : Math.abs(way.z);
  position.toArray(net.origins, vertex * 3);
  way
    .clone()
    .applyQuaternion(frame)
    .multiplyScalar(radius)
    .add(position)
    .toArray(net.guide, vertex * 3);
  new Vector3(0, 0, 1).applyQuaternion(frame).toArray(net.tangents, vertex * 3);
  net.sampled[vertex] = 1;
  net.detail.fill(0, vertex * 3, vertex * 3 + 3);
  setInfluences(net, vertex, [
    ...influences.map(([joint, weight]): [number, number] => [joint, weight * (1 - lean)]),
    [tip ?? 0, lean],
  ]);
}

/** A closed tube with round ends along a skeleton's first limb, or a ball round a lone joint: a box, bent to shape. */
export function rootTube(path: LimbPath, group: number, groups: number): Net {
  const middle = path.bones * SECTIONS_PER_BONE;
  const length = middle + SIDE;
  const count = 4 * SIDE * length + 2 * SIDE * SIDE;
  const net = growNet(undefined, count + 2, count, groups);
  const numbers = new Map<number, number>();
  // Equal steps of angle, which spread the rays of a round end most evenly.
  const slope = (steps: number): number => Math.tan(((steps / SIDE) * Math.PI) / 2);

  const vertexAt = (i: number, j: number, k: number): number => {
    const key = (k * (SIDE + 1) + j) * (SIDE + 1) + i;
    if (numbers.has(key)) return numbers.get(key)!;
    const vertex = numbers.size;
    numbers.set(key, vertex);
    const section = Math.min(middle, Math.max(0, k - SIDE / 2));
    const beyond = k - SIDE / 2 - section;
    const way = new Vector3(slope(i - SIDE / 2), slope(j - SIDE / 2), slope(beyond)).normalize();
    setTubeVertex(
      net,
      vertex,
      path.at(section / SECTIONS_PER_BONE),
      way,
      path.joints.at(beyond > 0 ? -1 : 0),
    );
    new Vector3()
      .fromArray(net.guide, vertex * 3)
      .add(PLACE_SHIFT)
      .toArray(net.places, vertex * 3);
    net.shares[vertex * groups + group] = 1;
    return vertex;
  };

  let corner = 0;
  const addQuad = (
    place: (a: number, b: number) => [i: number, j: number, k: number, u: number, v: number],
  ) => {
    for (const [a, b] of [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]) {
      const [i, j, k, u, v] = place(a, b);
      net.uvs.set([u, v], corner * 2);
      net.quads[corner++] = vertexAt(i, j, k);
    }
  };
  const roundBox = (step: number): [number, number] => {
    const along = step % SIDE;
    const sides: [number, number][] = [
      [along, 0],
      [SIDE, along],
      [SIDE - along, SIDE],
      [0, SIDE - along],
    ];
    return sides[Math.floor(step / SIDE) % 4];
  };
  // The sides are unrolled over the lower part of the chart, and the two ends lie above them.
  for (let k = 0; k < length; k++)
    for (let step = 0; step < 4 * SIDE; step++)
      addQuad((a, b) => [
        ...roundBox(step + a),
        k + b,
        (step + a) / (4 * SIDE),
        1 - (0.73 * (k + b)) / length,
      ]);
  for (let i = 0; i < SIDE; i++) {
    for (let j = 0; j < SIDE; j++) {
      addQuad((a, b) => [i + a, j + b, length, (0.25 * (i + a)) / SIDE, 0.25 * (1 - (j + b) / SIDE)]);
      addQuad((a, b) => [i + b, j + a, 0, 0.3 + (0.25 * (j + a)) / SIDE, 0.25 * (1 - (i + b) / SIDE)]);
    }
  }
  return net;
}
