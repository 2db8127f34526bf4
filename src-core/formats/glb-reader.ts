import { Primitive, type Node } from '@gltf-transform/core';
import { Matrix4, Vector3 } from 'three';
import { gather } from '../geometry/normals';
import { fromTriangles } from '../geometry/polygon-mesh';
import { InputError } from '../input-error';
import { parseGlb, readingGltf } from './gltf-document';
import { meshBudget } from './limits';
import { flipUvs, type NamedMesh } from './named-mesh';

/** A primitive's vertices where the scene shows them: skinned if the node has a skin. */
function worldPositions(node: Node, primitive: Primitive): Float32Array {
  const source = primitive.getAttribute('POSITION')!;
  const [joints, weights] = ['JOINTS_0', 'WEIGHTS_0'].map((name) => primitive.getAttribute(name));
  const skin = joints && weights ? node.getSkin() : null;
  const bound = skin?.getInverseBindMatrices();
  const matrices = skin
    ?.listJoints()
    .map((joint, index) =>
      new Matrix4()
        .fromArray(joint.getWorldMatrix())
        .multiply(bound ? new Matrix4().fromArray(bound.getElement(index, [])) : new Matrix4()),
    ) ?? [new Matrix4().fromArray(node.getWorldMatrix())];
  const positions = new Float32Array(source.getCount() * 3);
  for (let v = 0; v < source.getCount(); v++) {
    const rest = new Vector3().fromArray(source.getElement(v, []));
    const moved = new Vector3();
    const indices = skin ? joints!.getElement(v, [] as number[]) : [0];
    const shares = skin ? weights!.getElement(v, [] as number[]) : [1];
    indices.forEach((joint, k) =>
      moved.addScaledVector(rest.clone().applyMatrix4(matrices[joint]), shares[k]),
    );
    moved.toArray(positions, v * 3);
  }
  return positions;
}

function trianglesOf(node: Node, primitive: Primitive, vertices: number): Uint32Array {
  const indices = primitive.getIndices()?.getArray() ?? Uint32Array.from({ length: vertices }, (_, i) => i);
  const mode = primitive.getMode();
  const mirrored = !node.getSkin() && new Matrix4().fromArray(node.getWorldMatrix()).determinant() < 0;
  const triangles: number[] = [];
  for (let i = 0; i + 2 < indices.length; i += mode === Primitive.Mode.TRIANGLES ? 3 : 1) {
    const flipped = mirrored !== (mode === Primitive.Mode.TRIANGLE_STRIP && i % 2 === 1);
    const first = indices[mode === Primitive.Mode.TRIANGLE_FAN ? 0 : i];
    triangles.push(first, indices[flipped ? i + 2 : i + 1], indices[flipped ? i + 1 : i + 2]);
  }
  return Uint32Array.from(triangles);
}

/** The first `width` numbers of each vertex in an attribute, if it is there and whole. */
export function attributeOf(primitive: Primitive, name: string, width: number): Float32Array | undefined {
  const source = primitive.getAttribute(name);
  if (source?.getCount() !== primitive.getAttribute('POSITION')!.getCount()) return undefined;
  const values = new Float32Array(source.getCount() * width);
  for (let v = 0; v < source.getCount(); v++) values.set(source.getElement(v, []).slice(0, width), v * width);
  return values.every(Number.isFinite) ? values : undefined;
}

export interface GlbPart {
  object: NamedMesh;
  node: Node;
  primitive: Primitive;
}

/** Reads the triangles of the file's scene, one object for each primitive, named after its node. */
export async function readGlbParts(bytes: Uint8Array, fileName: string): Promise<GlbPart[]> {
  const parts: GlbPart[] = [];
  // Each copy of a mesh counts.
  const spend = meshBudget(fileName);
  await readingGltf(fileName, async () => {
    const root = (await parseGlb(bytes, fileName)).getRoot();
    (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
      for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
        if (primitive.getMode() < Primitive.Mode.TRIANGLES || !primitive.getAttribute('POSITION')) continue;
        const vertices = primitive.getAttribute('POSITION')!.getCount();
        spend(vertices, primitive.getIndices()?.getCount() ?? vertices);
        const name = node.getName();
        const positions = worldPositions(node, primitive);
        const triangles = trianglesOf(node, primitive, vertices);
        const place = `${fileName}: mesh "${name}"`;
        if (!positions.every(Number.isFinite)) throw new InputError(place, 'a position is not a number');
        if (triangles.some((vertex) => vertex >= vertices)) {
          throw new InputError(place, 'a triangle names a vertex that it does not have');
        }
        if (!triangles.length) continue;
        const colours = attributeOf(primitive, 'COLOR_0', 3);
        const uvs = attributeOf(primitive, 'TEXCOORD_0', 2);
        const object = {
          name,
          ...fromTriangles({ positions, triangles }),
          ...(uvs && { uvs: gather(flipUvs(uvs), triangles, 2) }),
          ...(colours && { colours }),
        };
        parts.push({ object, node, primitive });
      }
    });
  });
  if (!parts.length) throw new InputError(fileName, 'its scene holds no triangles');
  return parts;
}

export async function readGlb(bytes: Uint8Array, fileName: string): Promise<NamedMesh[]> {
  return (await readGlbParts(bytes, fileName)).map(({ object }) => object);
}
