import { Mesh, SkinnedMesh, Vector3 } from 'three/webgpu';
import type { Object3D } from 'three/webgpu';
import type { Joint } from '../../src-core/body/body';
import { Rig } from '../../src-core/motion/rig';
import { bakeShapes, disposeMeshes, loadModel } from '../augmented/exported-model';

/** The shapes of the face that an actor moves. The rest are baked in, as they would fill the adapter's memory. */
export const LIVE_SHAPES = ['jawOpen', 'eyeBlinkLeft', 'eyeBlinkRight'];

/** An exported skin is bound at rest, where every joint's axes are the body's. */
function rigOf({ skeleton: { bones, boneInverses }, geometry }: SkinnedMesh, name: string): Rig {
  const joints = bones.map((bone, index): Joint => ({
    name: bone.name,
    parent: bones.findIndex((each) => each === bone.parent),
    position: new Vector3().setFromMatrixPosition(boneInverses[index].clone().invert()).toArray(),
  }));
  // The file interleaves its attributes, and a copy does not.
  const [positions, skinJoints, skinWeights] = ['position', 'skinIndex', 'skinWeight'].map((attribute) => {
    const source = geometry.getAttribute(attribute);
    const { count, itemSize } = source;
    return Float32Array.from({ length: count * itemSize }, (_, at) =>
      source.getComponent(Math.floor(at / itemSize), at % itemSize),
    );
  });
  const triangles = Uint32Array.from(geometry.index!.array);
  const skeleton = { joints, skinJoints: Uint16Array.from(skinJoints), skinWeights };
  return new Rig({ surface: () => ({ positions, triangles }), skeleton }, name);
}

/** A character's GLB, loaded once for all the actors that it plays. */
export class Likeness {
  /** A plain mesh has none, and is only moved about. */
  readonly rig?: Rig;
  private readonly meshes: Mesh[] = [];

  static async of(glb: Uint8Array, name: string): Promise<Likeness> {
    return new Likeness((await loadModel(glb)).scene, name);
  }

  private constructor(
    readonly model: Object3D,
    name: string,
  ) {
    model.traverse((part) => part instanceof Mesh && this.meshes.push(part));
    for (const mesh of this.meshes) {
      bakeShapes(mesh, LIVE_SHAPES);
      Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
    }
    const skinned = this.meshes.filter((mesh) => mesh instanceof SkinnedMesh);
    const skin = skinned.find((mesh) => mesh.name.startsWith('body')) ?? skinned[0];
    this.rig = skin && rigOf(skin, name);
  }

  dispose(): void {
    disposeMeshes(this.meshes);
  }
}
