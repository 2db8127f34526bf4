import { materialOpacity, uv } from 'three/tsl';
import {
  CircleGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicNodeMaterial,
  ShadowNodeMaterial,
  Vector3,
} from 'three/webgpu';
import type { Figure } from './figure';

const FLOOR_RADIUS = 2.5;
/** A foot that has risen this far no longer darkens the floor. */
const CONTACT_REACH = 0.14;

/** The real floor, of which only the shadows are drawn: the light's, the body's in the room's glow, and the soles'. */
export class FloorShade {
  readonly group = new Group();
  private readonly disc = new CircleGeometry(1, 32).rotateX(-Math.PI / 2);
  private readonly cast = new Mesh(this.disc, new ShadowNodeMaterial({ depthWrite: false, opacity: 0.3 }));
  private readonly beneath = this.smudge(0.5, 0.32);
  private readonly soles = Array.from({ length: 4 }, () => this.smudge(0.14, 0));

  constructor() {
    this.cast.receiveShadow = true;
    this.cast.scale.setScalar(FLOOR_RADIUS);
    this.cast.renderOrder = -1;
    this.group.add(this.cast);
  }

  private smudge(radius: number, opacity: number): Mesh<CircleGeometry, MeshBasicNodeMaterial> {
    const material = new MeshBasicNodeMaterial({
      color: 'black',
      transparent: true,
      depthWrite: false,
      opacity,
    });
    material.opacityNode = uv().distance(0.5).smoothstep(0, 0.5).oneMinus().pow(1.5).mul(materialOpacity);
    const mesh = new Mesh(this.disc, material);
    mesh.scale.setScalar(radius);
    mesh.renderOrder = -1;
    this.group.add(mesh);
    return mesh;
  }

  follow({ feet }: Figure, centre: Vector3): void {
    this.cast.position.copy(centre);
    this.beneath.position.copy(centre);
    this.soles.forEach((sole, index) => {
      sole.visible = index < feet.length;
      if (!sole.visible) return;
      const place = feet[index].joint.getWorldPosition(new Vector3());
      sole.material.opacity =
        0.55 * (1 - MathUtils.smoothstep(place.y - feet[index].height, 0, CONTACT_REACH));
      sole.position.copy(place).setY(0);
    });
  }
}
