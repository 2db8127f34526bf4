import { AnimationMixer, Box3, Group, Mesh, SkinnedMesh, Vector3 } from 'three/webgpu';
import type { AnimationClip, Object3D } from 'three/webgpu';
import { bakeShapes, disposeMeshes, loadModel } from './exported-model';

/** How far the hips may sway from the marker's middle before the figure is held back, in metres. */
const LEASH = 0.12;
const FOOT_JOINTS = /^(left|right)(Foot|Toes)$/;

/** An exported character, played from the marker's middle. */
export class Figure {
  readonly root = new Group();
  readonly duration: number;
  /** Its heels and toes, each with its height at the start. */
  readonly feet: { joint: Object3D; height: number }[] = [];
  private readonly meshes: Mesh[] = [];
  private readonly mixer: AnimationMixer;
  private readonly hips?: Object3D;
  private readonly start = new Vector3();

  static async of(glb: Uint8Array): Promise<Figure> {
    const { scene, animations } = await loadModel(glb);
    return new Figure(scene, animations);
  }

  private constructor(
    private readonly model: Object3D,
    clips: AnimationClip[],
  ) {
    this.root.add(model);
    this.mixer = new AnimationMixer(model);
    for (const clip of clips) this.mixer.clipAction(clip).play();
    this.duration = Math.max(0, ...clips.map(({ duration }) => duration));
    this.mixer.setTime(0);
    model.updateMatrixWorld(true);

    const speaks = clips.some(({ tracks }) =>
      tracks.some(({ name }) => name.endsWith('morphTargetInfluences')),
    );
    model.traverse((part) => {
      if (FOOT_JOINTS.test(part.name))
        this.feet.push({ joint: part, height: part.getWorldPosition(new Vector3()).y });
      if (part instanceof Mesh) this.meshes.push(part);
    });
    for (const mesh of this.meshes) {
      if (!speaks) bakeShapes(mesh);
      Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
    }
    this.hips = this.meshes.find((mesh) => mesh instanceof SkinnedMesh)?.skeleton.bones[0];
    if (this.hips) this.hips.getWorldPosition(this.start);
    else new Box3().setFromObject(model).getCenter(this.start);
    this.start.setY(0);
  }

  /** Poses it, and gives the point of the floor that it is over. */
  show(time: number, turn: number, onTheSpot: boolean): Vector3 {
    this.mixer.setTime(time);
    const travel = new Vector3();
    if (this.hips) this.model.worldToLocal(this.hips.getWorldPosition(travel)).sub(this.start).setY(0);
    const allowed = onTheSpot ? travel.clone().clampLength(0, LEASH) : travel;
    this.model.position.copy(allowed).sub(travel).sub(this.start);
    this.root.rotation.y = turn;
    this.root.updateMatrixWorld(true);
    return this.root.localToWorld(allowed);
  }

  dispose(): void {
    this.root.removeFromParent();
    disposeMeshes(this.meshes);
  }
}
