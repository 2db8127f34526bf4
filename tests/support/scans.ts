import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Matrix4, Vector3 } from 'three';
import { aimJoint, mirrorPose, poseJoints } from '../../src-core/body/pose';
import { readMesh, writeMeshFile } from '../../src-core/formats/mesh-file';
import { vertexNormals } from '../../src-core/geometry/normals';
import { transformed } from '../../src-core/geometry/placement';
import { fromTriangles } from '../../src-core/geometry/polygon-mesh';
import { random } from '../../src-core/random';
import { trianglesWhere } from '../../src-core/scan/mesh-graph';
import { repository } from './platform';

export const bodySamples = join(repository, '../shared/samples/bodies');
export const hasBodySamples = existsSync(bodySamples);
export const readSample = (name) => readMesh(readFileSync(join(bodySamples, name)), name);

/** A template body with its arms at an angle from the vertical, and its legs turned in, in degrees. */
export function standingWith(body, arms, legs = 0) {
  const [angle, { joints }] = [(arms * Math.PI) / 180, body.skeleton];
  const left = aimJoint(joints, {}, 'leftUpperArm', 'leftLowerArm', [Math.sin(angle), -Math.cos(angle), 0]);
  left.leftUpperLeg = [0, 0, (-legs * Math.PI) / 180];
  return { ...left, ...mirrorPose(left) };
}

/** Each triangle as four, with no change of shape. */
export function subdivided({ positions, triangles }) {
  const [points, middles, finer] = [Array.from(positions), new Map(), []];
  const middle = (a, b) => {
    const key = Math.min(a, b) * positions.length + Math.max(a, b);
    if (!middles.has(key)) {
      middles.set(key, points.length / 3);
      for (let axis = 0; axis < 3; axis++) points.push((points[3 * a + axis] + points[3 * b + axis]) / 2);
    }
    return middles.get(key);
  };
  for (let first = 0; first < triangles.length; first += 3) {
    const [a, b, c] = triangles.subarray(first, first + 3);
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    finer.push(a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca);
  }
  return { positions: Float32Array.from(points), triangles: Uint32Array.from(finer) };
}

export const joined = (one, other) => ({
  positions: Float32Array.from([...one.positions, ...other.positions]),
  triangles: Uint32Array.from([
    ...one.triangles,
    ...other.triangles.map((vertex) => vertex + one.positions.length / 3),
  ]),
});

export const movedBy = (mesh, matrix) => ({ ...mesh, positions: transformed(mesh.positions, matrix) });

/** As a scanner might give it: fine, rough, holed and speckled, Z up and in millimetres. */
export function spoiled(mesh, { least = 220_000, noise = 0.001, holes = 40, specks = 60, seed = 1 } = {}) {
  while (mesh.triangles.length < 3 * least) mesh = subdivided(mesh);
  let drawn = 0;
  const next = () => random(seed, drawn++);
  const gaussian = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const count = mesh.positions.length / 3;
  const anywhere = () => new Vector3().fromArray(mesh.positions, 3 * Math.floor(next() * count));

  const [gone, point] = [new Uint8Array(count), new Vector3()];
  for (let hole = 0; hole < holes; hole++) {
    const [centre, radius] = [anywhere(), 0.005 + 0.02 * next()];
    for (let vertex = 0; vertex < count; vertex++)
      if (point.fromArray(mesh.positions, 3 * vertex).distanceTo(centre) < radius) gone[vertex] = 1;
  }
  const kept = trianglesWhere(
    mesh.triangles,
    (a, b, c) => !(gone[a] | gone[b] | gone[c]) && (!holes || next() > 0.002),
  );
  const [normals, heights] = [vertexNormals(mesh), Float32Array.from({ length: count }, gaussian)];
  const rough = mesh.positions.map((value, at) => value + noise * heights[Math.floor(at / 3)] * normals[at]);

  const dust = { positions: [], triangles: [] };
  for (let speck = 0; speck < specks; speck++) {
    const centre = anywhere().addScaledVector(
      new Vector3(gaussian(), gaussian(), gaussian()),
      speck % 2 ? 0.02 : 0.3,
    );
    for (let at = 0; at < 12; at++) dust.positions.push(centre.getComponent(at % 3) + 0.01 * next());
    dust.triangles.push(...[0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0].map((corner) => 4 * speck + corner));
  }
  const frame = new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3(1000, 1000, 1000));
  return movedBy(joined({ positions: rough, triangles: kept }, dust), frame);
}

export const asFile = (mesh, format = 'ply') =>
  writeMeshFile([{ name: 'scan', ...fromTriangles(mesh) }], format);

/** The greatest weight that any vertex clear of the midline gives to a joint of the other side. */
export function oppositeWeight(positions, { joints, skinJoints, skinWeights }, clear = 0.01) {
  return skinWeights.reduce((most, weight, slot) => {
    const [x, { name }] = [positions[3 * (slot >> 2)], joints[skinJoints[slot]]];
    return Math.abs(x) > clear && name.startsWith(x > 0 ? 'right' : 'left') ? Math.max(most, weight) : most;
  }, 0);
}

/** By how many metres the edge that stretches most has grown. */
export function widestStretch(rest, posed) {
  const [a, b] = [new Vector3(), new Vector3()];
  return rest.triangles.reduce((most, from, corner) => {
    const to = rest.triangles[corner % 3 === 2 ? corner - 2 : corner + 1];
    const length = (positions) => a.fromArray(positions, 3 * from).distanceTo(b.fromArray(positions, 3 * to));
    return Math.max(most, length(posed.positions) - length(rest.positions));
  }, 0);
}

/** How far each of a scan's limb joints is from where the template had it, about the hip joints' middle. */
export function jointErrors({ rig }, { skeleton: { joints } }, pose) {
  const truth = poseJoints(joints, pose).map(({ position }) => position);
  const [found, known] = [
    (name) => new Vector3(...rig.joints.find((joint) => joint.name === name).position),
    (name) => truth[joints.findIndex((joint) => joint.name === name)].clone(),
  ];
  const shift = found('leftUpperLeg').lerp(found('rightUpperLeg'), 0.5).sub(known('hips')).setY(0);
  return rig.joints
    .filter(({ name }) => /Arm|Hand|Leg|Foot|Toes|neck|head/.test(name))
    .map(({ name }) => [name, found(name).sub(shift).distanceTo(known(name))]);
}
