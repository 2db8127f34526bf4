import { MathUtils, Vector2, Vector3 } from 'three';
import type { LimbPath } from './limb-path';
import { growNet, influencesOf, nextCorner, setInfluences, type Net } from './net';
import { SECTIONS_PER_BONE, setTubeVertex } from './root-tube';
import type { Socket } from './socket';

/** The cross-sections over which a branch turns from its host's skin into its own. */
const JUNCTION = 4;
/** Where the round end lies in the tube's chart, and its radius there. */
const END_CHART = 0.12;

/** The rim is a staircase of quads' edges; this rounds it. */
function roundRim(values: Float32Array, rim: number[]): void {
  for (let pass = 0; pass < 2; pass++) {
    const before = rim.map((vertex) => new Vector3().fromArray(values, vertex * 3));
    rim.forEach((vertex, i) => {
      const middle = before
        .at(i - 1)!
        .clone()
        .lerp(before[(i + 1) % rim.length], 0.5);
      middle.lerp(before[i], 0.5).toArray(values, vertex * 3);
    });
  }
}

/** The socket's quads spread over the unit disc, by Tutte's method, with the rim at these angles. */
function spreadOverDisc(quads: Uint32Array, socket: Socket, angles: number[]): Map<number, Vector2> {
  const disc = new Map(
    socket.rim.map((corner, i) => [quads[corner], new Vector2(Math.cos(angles[i]), Math.sin(angles[i]))]),
  );
  const inner = new Map<number, number[]>();
  for (const corner of socket.quads.flatMap((quad) => [0, 1, 2, 3].map((k) => quad * 4 + k))) {
    const vertex = quads[corner];
    if (!disc.has(vertex)) inner.set(vertex, [...(inner.get(vertex) ?? []), quads[nextCorner(corner)]]);
  }
  for (const vertex of inner.keys()) disc.set(vertex, new Vector2());
  for (let pass = 0; pass < 80; pass++) {
    for (const [vertex, around] of inner) {
      const place = disc.get(vertex)!.set(0, 0);
      for (const neighbour of around) place.addScaledVector(disc.get(neighbour)!, 1 / around.length);
    }
  }
  return disc;
}

/**
 * Draws a socket out along a branch, as a modeler extrudes faces: rings of new quads follow the bones, and the socket's
 * own quads close the end. So the net stays closed and all quads, and no old vertex changes its number.
 */
export function graft(host: Net, path: LimbPath, socket: Socket, tube: number, group: number): Net {
  const first = host.sampled.length;
  const groups = host.shares.length / first;
  const around = socket.rim.length;
  const sections = SECTIONS_PER_BONE * (path.bones - Math.floor(socket.station));
  const net = growNet(host, around * sections, around * sections, groups);
  const rim = socket.rim.map((corner) => host.quads[corner]);
  const read = (values: Float32Array, vertex: number): Vector3 => new Vector3().fromArray(values, vertex * 3);
  for (const values of [net.guide, net.origins]) roundRim(values, rim);

  const base = path.at(socket.station);
  const undo = base.frame.clone().invert();
  const offsets = rim.map((vertex) => read(net.guide, vertex).sub(base.position).applyQuaternion(undo));
  const steps = rim.map((_, i) => (2 * Math.PI * i) / around);
  const phase = offsets
    .reduce(
      (sum, { x, y }, i) => sum.add(new Vector2(x, y).rotateAround(new Vector2(), -steps[i])),
      new Vector2(),
    )
    .angle();
  const angles = steps.map((step) => step + phase);
  const placeShift = read(net.places, rim[0]).sub(read(net.guide, rim[0]));

  // Evenly by length, since the first bone is mostly hidden in the host.
  const lengths = [0];
  const fine = (step: number): number => MathUtils.lerp(socket.station, path.bones, step / (4 * sections));
  for (let step = 1; step <= 4 * sections; step++)
    lengths.push(
      lengths[step - 1] + path.at(fine(step)).position.distanceTo(path.at(fine(step - 1)).position),
    );
  const stationOf = (section: number): number => {
    const wanted = (lengths.at(-1)! * section) / sections;
    const step = Math.max(
      1,
      lengths.findIndex((length) => length >= wanted - 1e-9),
    );
    return fine(step - 1 + MathUtils.inverseLerp(lengths[step - 1], lengths[step], wanted));
  };

  const finish = (vertex: number): void => {
    net.tubes[vertex] = tube;
    read(net.guide, vertex)
      .add(placeShift)
      .toArray(net.places, vertex * 3);
  };
  const vertexAt = (section: number, i: number): number =>
    section ? first + (section - 1) * around + (i % around) : rim[i % around];
  for (let section = 1; section <= sections; section++) {
    const station = path.at(stationOf(section));
    const ofHost = Math.max(0, 1 - section / JUNCTION);
    rim.forEach((source, i) => {
      const vertex = vertexAt(section, i);
      setTubeVertex(net, vertex, station, new Vector3(Math.cos(angles[i]), Math.sin(angles[i]), 0));
      if (ofHost) {
        const flared = offsets[i].clone().applyQuaternion(station.frame).add(station.position);
        read(net.guide, vertex)
          .lerp(flared, ofHost ** 2)
          .toArray(net.guide, vertex * 3);
        // Drawn back towards the host, so that the rays fan round the hollow of the junction.
        read(net.origins, vertex)
          .addScaledVector(read(net.tangents, vertex), -ofHost * station.radius)
          .toArray(net.origins, vertex * 3);
        setInfluences(net, vertex, [
          ...influencesOf(net, source, ofHost),
          ...influencesOf(net, vertex, 1 - ofHost),
        ]);
      }
      for (let k = 0; k < groups; k++)
        net.shares[vertex * groups + k] =
          ofHost ** 2 * net.shares[source * groups + k] + (k === group ? 1 - ofHost ** 2 : 0);
      finish(vertex);

      const quad = host.charts.length + vertex - first;
      net.charts[quad] = tube;
      [0, 1, 1, 0].forEach((a, k) => {
        const row = section - 1 + (k >> 1);
        net.quads[quad * 4 + k] = vertexAt(row, i + a);
        net.uvs.set([(i + a) / around, 1 - (0.73 * row) / sections], (quad * 4 + k) * 2);
      });
    });
  }
  for (const vertex of rim) net.shares[vertex * groups + group] += 0.15;

  const disc = spreadOverDisc(host.quads, socket, angles);
  const end = path.at(path.bones);
  for (const [vertex, place] of disc) {
    if (rim.includes(vertex)) continue;
    const fromAxis = (place.length() * Math.PI) / 2;
    const { x, y } = place.clone().setLength(Math.sin(fromAxis));
    setTubeVertex(net, vertex, end, new Vector3(x, y, Math.cos(fromAxis)), path.joints.at(-1));
    net.shares.fill(0, vertex * groups, (vertex + 1) * groups)[vertex * groups + group] = 1;
    finish(vertex);
  }
  for (const quad of socket.quads) {
    net.charts[quad] = tube;
    for (let corner = quad * 4; corner < quad * 4 + 4; corner++) {
      const [vertex, { x, y }] = [host.quads[corner], disc.get(host.quads[corner])!];
      if (rim.includes(vertex)) net.quads[corner] = vertexAt(sections, rim.indexOf(vertex));
      net.uvs.set([END_CHART * (1 + x), END_CHART * (1 - y)], corner * 2);
    }
  }
  return net;
}
