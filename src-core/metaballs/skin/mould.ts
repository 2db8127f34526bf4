import { Vector3 } from 'three';
import type { Joint } from '../../body/body';
import { jointsOf } from '../../body/template/measure';
import type { ShapePack } from '../../body/template/pack';
import { boundsOf } from '../../body/vectors';
import { byId } from '../../document/command';
import type { Vector } from '../../geometry/mesh';
import { gather } from '../../geometry/normals';
import { triangulateQuads } from '../../geometry/subdivision';
import { groupsOf, type Design, type DesignJoint } from '../design';
import { isFaceJoint, isHuman } from '../humanoid';
import { scaleJoints } from '../scalings';
import { bodyJoints, offsetBetween } from '../skeleton';
import { graft } from './graft';
import { findHinges } from './hinges';
import { humanNet, humanRays, type Carriers, type HumanRays } from './human-net';
import { LimbPath, limbsOf } from './limb-path';
import { carryPoints, neighboursOf, nextCorner, relax, type Neighbours, type Net } from './net';
import type { NetLayout } from './net-look';
import { rootTube } from './root-tube';
import { BUNDLE, sampleRest, type Flesh, type Rays } from './sampling';
import { findSocket } from './socket';

/** All of a design's skin that its metaballs do not change. */
export interface Mould {
  /** Its `points` are the net's places. It has no targets, and a creature's has no landmarks. */
  pack: ShapePack;
  /** In the pack's order, with the guide for skin. */
  points: Float32Array;
  rays: Rays;
  /** For each ray, what is added to its hit. */
  detail: Float32Array;
  /** Pairs of vertices: the edges that lie in cross-sections. */
  sections: Uint32Array;
  /** The vertices round each branch's opening, which are eased to make a fillet. */
  junctions: number[];
  /** Absent where the net is the template's own. */
  layout?: NetLayout;
}

const figureRays = new WeakMap<Float32Array, HumanRays>();

function layOutNet(
  template: ShapePack,
  figure: Float32Array,
  joints: readonly DesignJoint[],
): { net: Net; carriers?: Carriers } {
  const [groups, limbs] = [groupsOf({ joints }), limbsOf(joints)];
  let made: { net: Net; carriers?: Carriers } | undefined;
  if (isHuman(joints)) {
    if (!figureRays.has(figure)) figureRays.set(figure, humanRays(template, figure));
    made = humanNet(template, figure, figureRays.get(figure)!, joints);
  }
  limbs.forEach((limb, tube) => {
    const [path, group] = [new LimbPath(joints, limb), groups.indexOf(joints[limb[0]].group)];
    if (!made) return void (made = { net: rootTube(path, group, groups.length) });
    const socket = findSocket(made.net, path);
    if (socket) made.net = graft(made.net, path, socket, tube, group);
  });
  return made!;
}

function join<List extends Float32Array | Uint16Array>(first: List, ...others: ArrayLike<number>[]): List {
  const all = [first, ...others];
  const joined = new (first.constructor as new (length: number) => List)(
    all.reduce((sum, { length }) => sum + length, 0),
  );
  all.reduce((at, list) => (joined.set(list, at), at + list.length), 0);
  return joined;
}

/** Orders vertices so that each bundle's lie close together, by halving them across their longest side. */
function bundled(vertices: number[], guide: Float32Array): number[] {
  if (vertices.length <= BUNDLE) return vertices;
  const { low, high } = boundsOf(gather(guide, vertices, 3));
  const sides = high.map((value, axis) => value - low[axis]);
  const axis = sides.indexOf(Math.max(...sides));
  vertices.sort((a, b) => guide[a * 3 + axis] - guide[b * 3 + axis]);
  const half = BUNDLE * Math.ceil(vertices.length / (2 * BUNDLE));
  return bundled(vertices.slice(0, half), guide).concat(bundled(vertices.slice(half), guide));
}

function raysOf(
  net: Net,
  guide: Float32Array,
  origins: Float32Array,
  groups: string[],
): Omit<Rays, 'hinges'> {
  const vertices = Uint32Array.from(
    bundled(
      [...net.sampled.keys()].filter((vertex) => net.sampled[vertex] > 0),
      guide,
    ),
  );
  const [lines, lengths] = [new Float32Array(vertices.length * 6), new Float32Array(vertices.length)];
  vertices.forEach((vertex, ray) => {
    const [x, y, z] = [0, 1, 2].map((axis) => guide[vertex * 3 + axis] - origins[vertex * 3 + axis]);
    const length = (lengths[ray] = Math.sqrt(x * x + y * y + z * z));
    lines.set(origins.subarray(vertex * 3, vertex * 3 + 3), ray * 6);
    lines.set(length ? [x / length, y / length, z / length] : [0, 1, 0], ray * 6 + 3);
  });
  return {
    vertices,
    lines,
    lengths,
    sampled: gather(net.sampled, vertices, 1),
    groups,
    shares: gather(net.shares, vertices, groups.length),
    skinJoints: gather(net.skinJoints, vertices, 4),
    skinWeights: gather(net.skinWeights, vertices, 4),
    loose: Uint8Array.from(vertices, (vertex) => Number(net.tubes[vertex] >= 0)),
    neighbours: neighboursOf(net.quads),
  };
}

/** Of each quad's two pairs of sides, the pair that runs round the bone. */
function sectionsOf({ quads, guide, tangents, sampled }: Net): Uint32Array {
  const edges: number[] = [];
  const slant = (corner: number): number => {
    const [from, to] = [quads[corner] * 3, quads[nextCorner(corner)] * 3];
    const [x, y, z] = [
      guide[to] - guide[from],
      guide[to + 1] - guide[from + 1],
      guide[to + 2] - guide[from + 2],
    ];
    return (
      (x * tangents[from] + y * tangents[from + 1] + z * tangents[from + 2]) ** 2 / (x * x + y * y + z * z)
    );
  };
  for (let first = 0; first < quads.length; first += 4) {
    if (!sampled[quads[first]] || !sampled[quads[first + 2]]) continue;
    const start = slant(first) + slant(first + 2) < slant(first + 1) + slant(first + 3) ? first : first + 1;
    for (const corner of [start, start + 2]) edges.push(quads[corner], quads[nextCorner(corner)]);
  }
  return Uint32Array.from(edges);
}

const [FILLET_RINGS, FILLET_PASSES] = [2, 8];

function junctionsOf({ tubes }: Net, { starts, list }: Neighbours): number[] {
  const around = (vertex: number): number[] => [...list.subarray(starts[vertex], starts[vertex + 1])];
  let found = [...tubes.keys()].filter(
    (vertex) => tubes[vertex] >= 0 && around(vertex).some((other) => tubes[other] < tubes[vertex]),
  );
  for (let ring = 0; ring < FILLET_RINGS; ring++) found = [...new Set([...found, ...found.flatMap(around)])];
  return found;
}

/** Tapes must not follow the vertices that a branch has taken to its tip. */
function tapeAreas(template: ShapePack, { tubes }: Net): Pick<ShapePack, 'regions' | 'patches'> {
  if (tubes.length === template.skinVertices) return template;
  const stays = (vertex: number): boolean => tubes[vertex] < 0;
  const filtered = <List>(lists: Record<string, List>, keep: (list: List) => List) =>
    Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, keep(list)]));
  return {
    regions: filtered(template.regions, (list) =>
      list.filter((_, i) => list.subarray(i - (i % 3), i - (i % 3) + 3).every(stays)),
    ),
    patches: filtered(template.patches, (list) => (list.some(stays) ? list.filter(stays) : list)),
  } as Pick<ShapePack, 'regions' | 'patches'>;
}

/** Eyes and jaw lie where the face's sliders put them in the head. */
function withFace(joints: DesignJoint[], own: Joint[]): DesignJoint[] {
  if (!isHuman(joints)) return joints;
  const placeOf = (id: string): Vector => own.find(({ name }) => name === id)!.position;
  const shift = offsetBetween(placeOf('head'), byId(joints, 'head').position);
  return joints.map((joint) =>
    isFaceJoint(joint.id)
      ? { ...joint, position: new Vector3(...placeOf(joint.id)).add(shift).toArray() }
      : joint,
  );
}

/** `figure` is the template's points, from which a human design takes its head, hands and feet. */
export function makeMould(template: ShapePack, figure: Float32Array, design: Design): Mould {
  const joints = withFace(design.joints, jointsOf(template, figure));
  const { net, carriers } = layOutNet(template, figure, joints);
  const scaled = scaleJoints({ ...design, joints });
  const moves = scaled.map(({ position, stretch }, i) => ({
    from: joints[i].position,
    to: position,
    matrix: stretch,
  }));
  const guide = carryPoints(net.guide, net, moves);
  const rays = raysOf(net, guide, carryPoints(net.origins, net, moves), groupsOf(design));
  const skeleton = bodyJoints(
    joints,
    scaled.map(({ position }) => position),
  );
  const firstJoint = template.points.length / 3 - template.joints.length;
  const jointPlaces = joints.flatMap(({ id, position }) => {
    const own = firstJoint + template.joints.findIndex(({ name }) => name === id);
    return own < firstJoint ? position : [...template.points.subarray(own * 3, own * 3 + 3)];
  });
  const { regions, patches } = tapeAreas(template, net);
  const { quads, uvs, charts, places } = net;
  // FNV-1a, a word at a time.
  const hash = (): number => quads.reduce((sum, word) => Math.imul(sum ^ word, 0x01000193), 0x811c9dc5);
  const ownNet = !carriers || quads.length !== template.skinVertices * 4 - 8;
  return {
    pack: {
      ...template,
      targets: {},
      regions,
      patches,
      points: join(places, carriers?.places ?? [], jointPlaces),
      skinVertices: net.sampled.length,
      triangles: ownNet ? triangulateQuads(quads) : template.triangles,
      joints: skeleton,
      skinJoints: join(
        net.skinJoints,
        carriers?.skinJoints ?? [],
        joints.flatMap((_, i) => [i, 0, 0, 0]),
      ),
      skinWeights: join(
        net.skinWeights,
        carriers?.skinWeights ?? [],
        joints.flatMap(() => [1, 0, 0, 0]),
      ),
    },
    points: join(
      guide,
      carriers ? carryPoints(carriers.guide, carriers, moves) : [],
      skeleton.flatMap(({ position }) => position),
    ),
    rays: { ...rays, hinges: findHinges(rays, quads, skeleton) },
    detail: gather(net.detail, rays.vertices, 3),
    sections: sectionsOf(net),
    junctions: junctionsOf(net, rays.neighbours),
    layout: ownNet
      ? { key: `${quads.length} ${hash()}`, human: carriers !== undefined, quads, uvs, charts, places }
      : undefined,
  };
}

/** The mould's points, with the rays' hits for the skin's control points. */
export function castSkin(
  { points, rays, detail, junctions }: Mould,
  design: Design,
): { points: Float32Array; flesh: Flesh } {
  const flesh = sampleRest(design, rays);
  const { lines, distances } = flesh;
  const cast = points.slice();
  for (let ray = 0; ray < distances.length; ray++) {
    for (let axis = 0, at = rays.vertices[ray] * 3; axis < 3; axis++, at++) {
      const hit = lines[ray * 6 + axis] + distances[ray] * lines[ray * 6 + 3 + axis];
      cast[at] += rays.sampled[ray] * (hit - cast[at]) + detail[ray * 3 + axis];
    }
  }
  return { points: relax(cast, 3, rays.neighbours, junctions, FILLET_PASSES), flesh };
}
