import { boundsOf } from '../../body/vectors';
import type { Anchor, ClothEdit, ClothSolver } from '../../cloth/solver';
import { propMesh, type Prop } from '../../document/prop';
import type { Scene } from '../../document/scene';
import type { TriangleMesh } from '../../geometry/mesh';
import { clothOf, type Worn } from './worn';

/** Seconds in which a collider goes to its new place, unless cloth cannot follow so fast. */
const MOVE_SECONDS = 0.05;

/** Keeps the solver's cloths, colliders, wind, pins and elastics in step with a scene, sending only what changed. */
export class Stage {
  /** Bodies and props, where they are or are going. */
  readonly colliders = new Map<string, TriangleMesh>();
  private readonly cloths = new Map<string, { vertices: number; fabric: string }>();
  private readonly props = new Map<string, Prop>();
  private readonly sent = new Map<ClothEdit['type'], string>();

  constructor(private readonly solver: Pick<ClothSolver, 'edit'>) {}

  get hasCloth(): boolean {
    return this.cloths.size > 0;
  }

  async load(worn: Worn): Promise<void> {
    const { id, fabric } = worn.garment;
    const last = this.cloths.get(id);
    this.cloths.set(id, { vertices: worn.positions.length / 3, fabric });
    if (!worn.loaded) {
      await this.solver.edit({ type: 'setCloth', cloth: clothOf(worn) });
      worn.loaded = true;
    } else if (last?.fabric !== fabric) {
      const { material, patches } = clothOf(worn);
      await this.solver.edit({ type: 'setMaterial', id, material, patches });
    }
  }

  /** Removes the cloths that are no longer worn, or are being arranged. */
  async unload(worn: ReadonlyMap<string, Worn>): Promise<void> {
    for (const id of this.cloths.keys()) {
      if ((worn.get(id)?.stage ?? 'arranging') !== 'arranging') continue;
      this.cloths.delete(id);
      await this.solver.edit({ type: 'removeCloth', id });
    }
  }

  setCollider(id: string, mesh: TriangleMesh): Promise<void> {
    this.colliders.set(id, mesh);
    return this.solver.edit({ type: 'setCollider', collider: { id, ...mesh } });
  }

  moveCollider(id: string, mesh: TriangleMesh): Promise<void> {
    this.colliders.set(id, mesh);
    return this.solver.edit({ type: 'moveCollider', id, positions: mesh.positions, duration: MOVE_SECONDS });
  }

  /** @param atOnce Puts props in their places without pushing through what lies between. */
  async syncColliders(scene: Scene, atOnce: boolean): Promise<void> {
    const wanted = new Set(
      [...scene.characters, ...scene.props].filter(({ hidden }) => !hidden).map(({ id }) => id),
    );
    for (const id of [...this.colliders.keys()].filter((each) => !wanted.has(each))) {
      this.colliders.delete(id);
      this.props.delete(id);
      await this.solver.edit({ type: 'removeCollider', id });
    }
    for (const prop of scene.props.filter(({ hidden }) => !hidden)) {
      const last = this.props.get(prop.id);
      this.props.set(prop.id, prop);
      if (
        (['shape', 'position', 'rotation', 'carried'] as const).every((part) => last?.[part] === prop[part])
      )
        continue;
      const moves = last && !atOnce && last.shape.kind === prop.shape.kind;
      await (moves ? this.moveCollider(prop.id, propMesh(prop)) : this.setCollider(prop.id, propMesh(prop)));
    }
  }

  async syncForces(scene: Scene): Promise<void> {
    const exists = (anchor: Anchor): boolean => {
      if ('cloth' in anchor) return anchor.vertex < (this.cloths.get(anchor.cloth)?.vertices ?? 0);
      return (
        !('collider' in anchor) ||
        anchor.vertex * 3 < (this.colliders.get(anchor.collider)?.positions.length ?? 0)
      );
    };
    const soles = scene.characters.flatMap(({ id }) => {
      const skin = this.colliders.get(id);
      return skin ? [boundsOf(skin.positions).low[1]] : [];
    });
    const floor = Math.round(Math.min(0, ...soles) * 1000) / 1000;
    await this.send({ type: 'setEnvironment', environment: { wind: scene.environment.wind, floor } });
    await this.send({ type: 'setPins', pins: scene.pins.filter(exists) });
    await this.send({
      type: 'setElastics',
      elastics: scene.elastics.filter(({ from, to }) => exists(from) && exists(to)),
    });
  }

  private async send(edit: ClothEdit): Promise<void> {
    const text = JSON.stringify(edit);
    if (this.sent.get(edit.type) === text) return;
    this.sent.set(edit.type, text);
    await this.solver.edit(edit);
  }
}
