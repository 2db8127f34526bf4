import { float, mix, positionWorld, uniform } from 'three/tsl';
import {
  Color,
  DirectionalLight,
  Group,
  Mesh,
  MeshStandardNodeMaterial,
  PlaneGeometry,
  PointLight,
  Sphere,
  SpotLight,
  Vector3,
} from 'three/webgpu';
import type { Box3, Scene } from 'three/webgpu';
import { STAGE_REACH, type Light } from '../../src-core/life/schema';
import { directionOf, studioEnvironment } from '../viewport/environment';

const TOWARDS_SUN = directionOf(-0.55, 1.0);
const [SUNLIGHT, SKYLIGHT] = [1.7, 0.85];
/** Each shadow takes one of the few textures that a material may read. */
const MOST_SHADOWS = 4;
const FLOORS = { dark: '#4a4f58', light: '#c3c6cc' };

type Lamp = SpotLight | PointLight | DirectionalLight;

function shadeWithin(light: DirectionalLight, { center, radius }: Sphere, towards: Vector3): void {
  light.target.position.copy(center);
  light.position.copy(center).addScaledVector(towards, radius + 1);
  const frustum = {
    left: -radius,
    right: radius,
    top: radius,
    bottom: -radius,
    near: 0.1,
    far: 3 * radius + 2,
  };
  Object.assign(light.shadow.camera, frustum).updateProjectionMatrix();
  light.shadow.normalBias = (3 * radius) / light.shadow.mapSize.x;
}

/** The stage's floor, its daylight, and its lamps. */
export class Lighting {
  private readonly group = new Group();
  private readonly sun = new DirectionalLight('#fff4e8');
  private readonly sky = uniform(SKYLIGHT);
  private readonly floorColour = uniform(new Color(FLOORS.dark));
  private readonly middle = uniform(new Vector3());
  private readonly radius = uniform(5);
  private readonly lamps = new Map<string, { kind: Light['kind']; lamp: Lamp; towards: Vector3 }>();

  constructor(scene: Scene) {
    scene.environmentNode = studioEnvironment(float(0)).mul(this.sky);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    Object.assign(this.sun.shadow, { bias: -0.0004, radius: 2 });

    const material = new MeshStandardNodeMaterial({ roughness: 0.95, transparent: true, depthWrite: false });
    const toLine = positionWorld.xz.add(0.5).fract().sub(0.5).abs().div(positionWorld.xz.fwidth());
    const line = toLine.x.min(toLine.y).oneMinus().saturate();
    material.colorNode = mix(this.floorColour, this.floorColour.mul(0.7), line);
    material.opacityNode = positionWorld
      .distance(this.middle)
      .div(this.radius)
      .smoothstep(0.95, 1.7)
      .oneMinus();
    const floor = new Mesh(
      new PlaneGeometry(4 * STAGE_REACH, 4 * STAGE_REACH, 8, 8).rotateX(-Math.PI / 2),
      material,
    );
    Object.assign(floor, { receiveShadow: true, renderOrder: -1 });
    scene.add(this.group.add(this.sun, this.sun.target, floor));
    this.show([], 1);
  }

  setDark(dark: boolean): void {
    this.floorColour.value.set(FLOORS[dark ? 'dark' : 'light']);
  }

  /** Fits the floor and the shadows to what is on the stage. */
  arrange(bounds: Box3): void {
    const sphere = bounds.getBoundingSphere(new Sphere());
    // In whole metres, so that shadows do not crawl as actors move.
    sphere.center.round();
    sphere.radius = Math.ceil(sphere.radius) + 1;
    this.middle.value.copy(sphere.center).setY(0);
    this.radius.value = sphere.radius;
    shadeWithin(this.sun, sphere, TOWARDS_SUN);
    for (const { lamp, towards } of this.lamps.values())
      if (lamp instanceof DirectionalLight) shadeWithin(lamp, sphere, towards);
  }

  show(lights: readonly Light[], daylight: number): void {
    this.sun.intensity = SUNLIGHT * daylight;
    this.sky.value = SKYLIGHT * daylight;
    for (const [id, { kind, lamp }] of this.lamps) {
      if (lights.some((light) => light.id === id && light.kind === kind)) continue;
      this.lamps.delete(id);
      if (!(lamp instanceof PointLight)) lamp.target.removeFromParent();
      lamp.removeFromParent().dispose();
    }
    lights.forEach(({ id, kind, colour, position, target, intensity, cone }, index) => {
      if (!this.lamps.has(id)) {
        const lamp = new { spot: SpotLight, point: PointLight, sun: DirectionalLight }[kind]();
        lamp.shadow.mapSize.setScalar(kind === 'point' ? 512 : 1024);
        Object.assign(lamp.shadow, { normalBias: 0.02, bias: -0.0003, radius: 2 });
        this.lamps.set(id, { kind, lamp, towards: new Vector3() });
        this.group.add(lamp);
      }
      const { lamp, towards } = this.lamps.get(id)!;
      lamp.castShadow = index < MOST_SHADOWS;
      lamp.color.set(colour);
      lamp.position.fromArray(position);
      towards.fromArray(position).sub(new Vector3(...target));
      // Its strength is that at the target, from where it falls with the square of the distance.
      lamp.intensity = intensity * (kind === 'sun' ? 1 : Math.max(0.01, towards.lengthSq()));
      towards.normalize();
      if (lamp instanceof SpotLight) Object.assign(lamp, { angle: cone / 2, penumbra: 0.45 });
      if (lamp instanceof PointLight) return;
      lamp.target.position.fromArray(target);
      this.group.add(lamp.target);
    });
  }
}
