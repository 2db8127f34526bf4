import { Document, WebIO, type Accessor, type Material, type Node, type Skin } from '@gltf-transform/core';
import { KHRMaterialsAnisotropy, KHRMaterialsSheen, KHRMaterialsSpecular } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { Color, Matrix4 } from 'three';
import type { Joint, Pose, Skeleton } from '../body/body';
import { ROOT_SHIFT, rotationOf } from '../body/pose';
import { freeHead } from '../face/free-head';
import { transformed } from '../geometry/placement';
import { matrixOf, type FreeMesh } from '../sculpt/free-mesh';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import { isHumanoidJoint } from '../metaballs/humanoid';
import { gather, isAngular, vertexNormals } from '../geometry/normals';
import { triangulate } from '../geometry/triangulate-polygons';
import { wedgesOf } from '../geometry/wedges';
import { meshShapes, type GlbShape } from './glb-face';
import { flipUvs, type NamedMesh } from './named-mesh';

export interface GlbMesh extends TriangleMesh {
  name: string;
  material: Material;
  /** Smooth unless given. A flat mesh is written with none, which glTF defines as each face's own. */
  normals?: Float32Array | 'flat';
  /** Four for each vertex, as glTF has them. */
  tangents?: Float32Array;
  uvs?: Float32Array;
  colours?: Float32Array;
  binding?: { skin: Skin; weights: Skeleton };
  /** More triangles on the same vertices, in other materials. */
  parts?: { material: Material; triangles: Uint32Array }[];
  shapes?: GlbShape[];
}

export interface GlbMaterial {
  name: string;
  roughness: number;
  colour?: Color;
  /** Square sRGB pixels with alpha. */
  picture?: Uint8Array;
  cutOut?: boolean;
  twoSided?: boolean;
  sheen?: number;
  /** Has hair's faint highlight, drawn out along the mesh's tangents. */
  fibrous?: boolean;
}

/** Each shape is held whole until it is written, so on a finer mesh than this they go without normals. */
const MOST_SHAPED_NORMALS = 70_000;

/** Collects meshes, materials and skeletons into a glTF 2.0 document. */
export class GlbBuilder {
  readonly document = new Document();
  /** By the id of a character or a free mesh: the nodes that have its face's shapes, and its head's joint. */
  readonly faces = new Map<string, { meshes: Node[]; head?: Node }>();
  private readonly scene = this.document.createScene('Scene');

  constructor() {
    this.document.getRoot().setDefaultScene(this.scene).getAsset().generator = 'Galatea';
    this.document.createBuffer();
  }

  material({
    name,
    roughness,
    colour = new Color(),
    picture,
    cutOut,
    twoSided,
    sheen,
    fibrous,
  }: GlbMaterial): Material {
    const material = this.document
      .createMaterial(name)
      .setBaseColorFactor([colour.r, colour.g, colour.b, 1])
      .setMetallicFactor(0)
      .setRoughnessFactor(roughness)
      .setAlphaMode(cutOut ? 'BLEND' : 'OPAQUE')
      .setDoubleSided(twoSided ?? false);
    if (picture) {
      const size = Math.sqrt(picture.length / 4);
      const png = encode({ data: picture, width: size, height: size });
      material.setBaseColorTexture(this.document.createTexture(name).setImage(png).setMimeType('image/png'));
    }
    if (sheen) {
      const { r, g, b } = colour.clone().lerp(new Color(), 0.2).multiplyScalar(sheen);
      const layer = this.document.createExtension(KHRMaterialsSheen).createSheen();
      material.setExtension(
        'KHR_materials_sheen',
        layer.setSheenColorFactor([r, g, b]).setSheenRoughnessFactor(0.55),
      );
    }
    if (fibrous) {
      const anisotropy = this.document.createExtension(KHRMaterialsAnisotropy).createAnisotropy();
      const specular = this.document.createExtension(KHRMaterialsSpecular).createSpecular();
      material.setExtension('KHR_materials_anisotropy', anisotropy.setAnisotropyStrength(0.9));
      material.setExtension('KHR_materials_specular', specular.setSpecularFactor(0.55));
    }
    return material;
  }

  /** The joints' nodes in a pose, raised by `lift`, under one node for the character. */
  skeleton(name: string, joints: readonly Joint[], pose: Pose, lift: number): Node[] {
    const root = this.document.createNode(name);
    this.scene.addChild(root);
    const nodes: Node[] = [];
    const [x, y, z] = pose[ROOT_SHIFT] ?? [0, lift, 0];
    for (const joint of joints) {
      const from = joints[joint.parent]?.position ?? [-x, -y, -z];
      const node = this.document
        .createNode(isHumanoidJoint(joint.name) ? joint.name : (joint.label ?? joint.name))
        .setTranslation(joint.position.map((value, axis) => value - from[axis]) as Vector)
        .setRotation(rotationOf(pose, joint.name).toArray());
      (nodes[joint.parent] ?? root).addChild(node);
      nodes.push(node);
    }
    return nodes;
  }

  /** `bound` says where each joint was when the mesh had the shape that is stored. */
  skin(name: string, nodes: Node[], bound: Matrix4[]): Skin {
    const inverses = Float32Array.from(bound.flatMap((matrix) => matrix.clone().invert().elements));
    const skin = this.document.createSkin(name).setSkeleton(nodes[0]);
    for (const node of nodes) skin.addJoint(node);
    return skin.setInverseBindMatrices(this.accessor('MAT4', inverses));
  }

  mesh(mesh: GlbMesh): Node {
    const primitive = this.document
      .createPrimitive()
      .setMaterial(mesh.material)
      .setIndices(this.accessor('SCALAR', mesh.triangles))
      .setAttribute('POSITION', this.accessor('VEC3', mesh.positions));
    if (mesh.normals !== 'flat')
      primitive.setAttribute('NORMAL', this.accessor('VEC3', mesh.normals ?? vertexNormals(mesh)));
    if (mesh.tangents) primitive.setAttribute('TANGENT', this.accessor('VEC4', mesh.tangents));
    if (mesh.uvs) primitive.setAttribute('TEXCOORD_0', this.accessor('VEC2', mesh.uvs));
    if (mesh.colours) primitive.setAttribute('COLOR_0', this.accessor('VEC3', mesh.colours));
    const node = this.document
      .createNode(mesh.name)
      .setMesh(this.document.createMesh(mesh.name).addPrimitive(primitive));
    if (mesh.binding) {
      primitive.setAttribute('JOINTS_0', this.accessor('VEC4', mesh.binding.weights.skinJoints));
      primitive.setAttribute('WEIGHTS_0', this.accessor('VEC4', mesh.binding.weights.skinWeights));
      node.setSkin(mesh.binding.skin);
    }
    if (mesh.shapes) this.addShapes(node, mesh.shapes, mesh.normals !== 'flat');
    for (const { material, triangles } of mesh.parts ?? [])
      node
        .getMesh()!
        .addPrimitive(primitive.clone().setMaterial(material).setIndices(this.accessor('SCALAR', triangles)));
    this.scene.addChild(node);
    return node;
  }

  private addShapes(node: Node, shapes: GlbShape[], smooth: boolean): void {
    const [primitive] = node
      .getMesh()!
      .setWeights(shapes.map(({ weight }) => weight))
      .listPrimitives();
    const count = primitive.getAttribute('POSITION')!.getCount();
    const spread = (vertices: Uint32Array, values: Float32Array): Accessor => {
      const all = new Float32Array(count * 3);
      vertices.forEach((vertex, i) => all.set(values.subarray(i * 3, i * 3 + 3), vertex * 3));
      return this.accessor('VEC3', all).setSparse(vertices.length < count / 2);
    };
    let unmoved: Accessor | undefined;
    for (const { name, vertices, positions, normals } of shapes) {
      const offsets = (values: Float32Array): Accessor =>
        vertices.length ? spread(vertices, values) : (unmoved ??= spread(vertices, values));
      const target = this.document.createPrimitiveTarget(name).setAttribute('POSITION', offsets(positions));
      if (smooth && count <= MOST_SHAPED_NORMALS) target.setAttribute('NORMAL', offsets(normals));
      primitive.addTarget(target);
    }
  }

  /** glTF holds only triangles, and UVs only at vertices, so faces are cut and vertices are doubled along seams. */
  polygons(mesh: NamedMesh, material: Material, object?: FreeMesh): Node {
    const cut = triangulate(mesh);
    const wedges = mesh.uvs && wedgesOf(mesh, mesh.uvs);
    const atWedges = (values: Float32Array): Float32Array =>
      wedges ? gather(values, wedges.vertices, 3) : values;
    return this.mesh({
      name: mesh.name,
      shapes:
        object?.face &&
        meshShapes(freeHead(object), object.face, (own) => {
          const positions = transformed(own, matrixOf(object));
          return { positions: atWedges(positions), normals: atWedges(vertexNormals({ ...cut, positions })) };
        }),
      material,
      positions: atWedges(mesh.positions),
      normals: isAngular(cut) ? 'flat' : atWedges(vertexNormals(cut)),
      triangles: wedges ? cut.corners.map((corner) => wedges.ofCorner[corner]) : cut.triangles,
      uvs: wedges && flipUvs(wedges.uvs),
      colours: mesh.colours && atWedges(mesh.colours),
    });
  }

  write(): Promise<Uint8Array> {
    return new WebIO()
      .registerExtensions([KHRMaterialsAnisotropy, KHRMaterialsSheen, KHRMaterialsSpecular])
      .writeBinary(this.document);
  }

  accessor(
    type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4',
    values: Float32Array | Uint32Array | Uint16Array,
  ): Accessor {
    const [buffer] = this.document.getRoot().listBuffers();
    return this.document.createAccessor().setType(type).setArray(values.slice()).setBuffer(buffer);
  }
}

export const restMatrices = (joints: readonly Joint[]): Matrix4[] =>
  joints.map(({ position }) => new Matrix4().makeTranslation(...position));
