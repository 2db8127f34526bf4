import { float, Fn, If, interleavedGradientNoise, positionWorld, screenCoordinate, texture } from 'three/tsl';
import { Loop, positionLocal, uniform, uv, vogelDiskSample } from 'three/tsl';
import {
  CircleGeometry,
  Color,
  DataTexture,
  DirectionalLight,
  Group,
  LinearFilter,
  Mesh,
} from 'three/webgpu';
import { MeshBasicNodeMaterial, PlaneGeometry, RedFormat, ShadowNodeMaterial, Sphere } from 'three/webgpu';
import type { Box3, Camera, DepthTexture, Node, Scene } from 'three/webgpu';
import { Vector3 } from 'three/webgpu';
import { hairLightsFrom, type HairLight } from '../../src-core/hair/lighting';
import { directionOf, keyBox, studioEnvironment } from './environment';
import { hairLights, KEY_INTENSITY } from './hair-material';
import { fullDetail } from './shading';

const FLOOR_RADIUS = 2;
const SHADOW_TAPS = 12;
const PENUMBRA = 0.007;
const FLOOR_PENUMBRA = 0.035;
const CONTACT_TEXELS = 96;
const CONTACT_REACH = 0.16;

type ShadowLookup = {
  depthTexture: DepthTexture;
  shadowCoord: Node<'vec3'>;
};

function azimuthOf(camera: Camera): number {
  const backwards = camera.getWorldDirection(new Vector3()).negate();
  const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
  return Math.abs(backwards.y) > 0.9 ? Math.atan2(-right.z, right.x) : Math.atan2(backwards.x, backwards.z);
}

export const hairLightsFor = (camera: Camera): HairLight[] => hairLightsFrom(azimuthOf(camera));

/** The light and the floor. The light turns with the camera, as if the figure stood on a turntable. */
export class Studio {
  readonly group = new Group();
  readonly grid = new Mesh(
    new CircleGeometry(FLOOR_RADIUS, 48).rotateX(-Math.PI / 2),
    new MeshBasicNodeMaterial({ transparent: true, depthWrite: false }),
  );
  private readonly shadow = new Mesh(this.grid.geometry, new ShadowNodeMaterial({ depthWrite: false }));
  private readonly key = new DirectionalLight('#fff4e8', KEY_INTENSITY);
  private readonly azimuth = uniform(0);
  private readonly shadowSpan = uniform(1);
  private readonly floorHeight = uniform(0);
  private readonly lineColour = uniform(new Color());
  private readonly shade = uniform(0.3);
  readonly floor = new Group();
  private readonly contactImage = new DataTexture(
    new Uint8Array(CONTACT_TEXELS ** 2),
    CONTACT_TEXELS,
    CONTACT_TEXELS,
    RedFormat,
  );
  private readonly contact = new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), new MeshBasicNodeMaterial());

  constructor(scene: Scene) {
    scene.environmentNode = studioEnvironment(this.azimuth);
    this.key.castShadow = true;
    Object.assign(this.key.shadow, { normalBias: 0.005, bias: -0.0006, filterNode: this.softShadow() });
    this.key.shadow.mapSize.setScalar(1024);
    this.buildFloor();
    this.group.add(this.key, this.key.target, this.floor);
    this.setDark(true);
  }

  setDark(dark: boolean): void {
    this.lineColour.value.set(dark ? '#ffffff' : '#000000');
    this.shade.value = dark ? 0.34 : 0.2;
  }

  /** Fits the floor and the shadows to what is in the scene, and turns the light to the camera. */
  arrange(camera: Camera, bounds: Box3, floorHeight: number): void {
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    this.azimuth.value = azimuthOf(camera);
    const towardsKey = directionOf(this.azimuth.value + keyBox.azimuth, keyBox.elevation);
    const [key, fill, rim] = hairLightsFor(camera);
    hairLights.key.value.fromArray(key.direction);
    hairLights.fill.value.fromArray(fill.direction);
    hairLights.rim.value.fromArray(rim.direction);
    this.key.target.position.copy(center);
    this.key.position.copy(center).addScaledVector(towardsKey, radius + 0.1);
    const half = radius + FLOOR_PENUMBRA;
    const frustum = { left: -half, right: half, top: half, bottom: -half, near: 0.05, far: 5 * radius };
    Object.assign(this.key.shadow.camera, frustum).updateProjectionMatrix();
    this.shadowSpan.value = 2 * half;
    this.shadow.visible = fullDetail.value === 1;
    this.floorHeight.value = floorHeight;
    this.floor.position.set(center.x, floorHeight, center.z);
    // A figure may walk far from the props, and the floor must be under both.
    const { x, z } = bounds.getSize(new Vector3());
    for (const disc of [this.grid, this.shadow])
      disc.scale.setScalar(Math.max(1, Math.hypot(x, z) / FLOOR_RADIUS));
  }

  /** Darkens the floor under whatever stands on it or hangs near it. */
  shadeContacts(surfaces: Float32Array[], bounds: Box3, floorHeight: number): void {
    const centre = bounds.getCenter(new Vector3());
    const extent = bounds.getSize(new Vector3());
    const side = Math.max(extent.x, extent.z) + 4 * CONTACT_REACH;
    let cover = new Float32Array(CONTACT_TEXELS ** 2);
    for (const positions of surfaces) {
      for (let i = 0; i < positions.length; i += 3) {
        const nearness = 1 - (positions[i + 1] - floorHeight) / CONTACT_REACH;
        if (nearness <= 0) continue;
        const column = Math.floor(((positions[i] - centre.x) / side + 0.5) * CONTACT_TEXELS);
        const row = Math.floor(((centre.z - positions[i + 2]) / side + 0.5) * CONTACT_TEXELS);
        cover[row * CONTACT_TEXELS + column] = Math.max(
          cover[row * CONTACT_TEXELS + column],
          Math.min(1, nearness),
        );
      }
    }
    for (let pass = 0; pass < 16; pass++) {
      const step = pass % 2 ? 1 : CONTACT_TEXELS;
      cover = cover.map((value, i, all) => (value + (all[i - step] ?? 0) + (all[i + step] ?? 0)) / 3);
    }
    (this.contactImage.image.data as Uint8Array).set(cover.map((value) => Math.min(255, 400 * value)));
    this.contactImage.needsUpdate = true;
    this.contact.scale.setScalar(side);
  }

  private softShadow() {
    return Fn(({ depthTexture, shadowCoord }: ShadowLookup) => {
      const litAt = (place: Node<'vec2'>): Node<'float'> =>
        texture(depthTexture, place).compare(shadowCoord.z) as unknown as Node<'float'>;
      const lit = litAt(shadowCoord.xy).toVar();
      If(fullDetail.greaterThan(0.5), () => {
        const onFloor = positionWorld.y.sub(this.floorHeight).abs().lessThan(1e-4);
        const radius = onFloor.select(float(FLOOR_PENUMBRA), float(PENUMBRA)).div(this.shadowSpan).toVar();
        const turn = interleavedGradientNoise(screenCoordinate.xy)
          .mul(2 * Math.PI)
          .toVar();
        // Written out, the taps would lengthen the compiling of every lit material.
        Loop(SHADOW_TAPS, ({ i: tap }) => {
          lit.addAssign(litAt(shadowCoord.xy.add(vogelDiskSample(tap, SHADOW_TAPS, turn).mul(radius))));
        });
        lit.divAssign(SHADOW_TAPS + 1);
      });
      return lit;
    });
  }

  private buildFloor(): void {
    const fade = positionLocal.length().smoothstep(0.2, FLOOR_RADIUS).oneMinus().pow2();

    const { shadow } = this;
    shadow.material.opacityNode = fade.mul(this.shade);
    shadow.receiveShadow = true;

    const cells = positionWorld.xz.div(0.25);
    const toLine = cells.add(0.5).fract().sub(0.5).abs().div(cells.fwidth());
    const { grid } = this;
    grid.material.colorNode = this.lineColour;
    grid.material.opacityNode = toLine.x.min(toLine.y).oneMinus().saturate().mul(fade).mul(0.1);

    this.contactImage.minFilter = this.contactImage.magFilter = LinearFilter;
    this.contact.material.setValues({ color: '#000000', transparent: true, depthWrite: false });
    this.contact.material.opacityNode = texture(this.contactImage, uv()).r.mul(this.shade).mul(1.8);

    this.floor.add(grid, shadow, this.contact);
    this.floor.children.forEach((layer, order) => (layer.renderOrder = order - 3));
  }
}
