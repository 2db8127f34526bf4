import { float } from 'three/tsl';
import {
  DirectionalLight,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Scene,
  Vector3,
} from 'three/webgpu';
import { lensOf } from '../../src-core/augmented/lens';
import type { AugmentedSettings } from '../../src-core/augmented/settings';
import type { Tracking } from '../../src-core/augmented/tracker';
import { directionOf, keyBox, studioEnvironment } from '../viewport/environment';
import { adapterIdle, createRenderer, type Backend } from '../viewport/painter';
import type { Figure } from './figure';
import { FloorShade } from './floor-shade';

/** Higher than the studio's, as the lamps of a room are. */
const TOWARDS_LIGHT = directionOf(keyBox.azimuth, 0.95);
const SHADOW_REACH = 1.3;
const [DIMMEST, EXPOSURE_GAIN] = [0.45, 0.15];
/** The grey level of paper that is lit as the studio is. */
const WELL_LIT = 0.7;

/** Draws the figure and its shadows on a clear canvas. The figure keeps its size, and the camera's place is scaled. */
export class Overlay {
  private readonly renderer = createRenderer(document.createElement('canvas'));
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera();
  private readonly light = new DirectionalLight('#fff4e8', 1.7);
  private readonly floor = new FloorShade();
  private figure?: Figure;
  private exposure?: number;

  constructor() {
    this.scene.environmentNode = studioEnvironment(float(0));
    this.light.castShadow = true;
    const { shadow } = this.light;
    shadow.mapSize.setScalar(1024);
    Object.assign(shadow, { normalBias: 0.02, bias: -0.001, radius: 9 });
    const [low, high] = [-SHADOW_REACH, SHADOW_REACH];
    Object.assign(shadow.camera, { left: low, right: high, bottom: low, top: high, near: 0.1, far: 8 });
    this.scene.add(this.light, this.light.target, this.floor.group);
  }

  async show(figure: Figure): Promise<void> {
    await this.renderer.init();
    this.figure?.dispose();
    this.figure = figure;
    this.scene.add(figure.root);
  }

  /** Adds the figure, as it is at that time, to the camera's picture. */
  drawOn(
    context: CanvasRenderingContext2D,
    tracking: Tracking,
    settings: AugmentedSettings,
    time: number,
  ): void {
    const { figure, camera, renderer, light } = this;
    if (!figure || !tracking.pose) return;
    const { width, height } = context.canvas;
    if (renderer.domElement.width !== width || renderer.domElement.height !== height)
      renderer.setSize(width, height, false);

    const { position, rotation } = tracking.pose;
    new Matrix4()
      .compose(
        new Vector3(...position).divideScalar(settings.scale),
        new Quaternion(...rotation),
        new Vector3(1, 1, 1),
      )
      .invert()
      .decompose(camera.position, camera.quaternion, camera.scale);
    const distance = camera.position.length();
    const { focalLength } = lensOf(context.canvas, tracking.fieldOfView);
    const fov = MathUtils.radToDeg(2 * Math.atan(height / 2 / focalLength));
    Object.assign(camera, { fov, aspect: width / height, near: distance / 30, far: distance + 50 });
    camera.updateProjectionMatrix();

    const centre = figure.show(time, settings.turn, settings.onTheSpot);
    this.floor.follow(figure, centre);
    light.target.position.copy(centre).setY(0.9);
    light.position.copy(light.target.position).addScaledVector(TOWARDS_LIGHT, 3);

    const wanted = MathUtils.clamp((tracking.white / WELL_LIT) ** 1.5, DIMMEST, 1.1);
    renderer.toneMappingExposure = this.exposure = MathUtils.lerp(
      this.exposure ?? wanted,
      wanted,
      EXPOSURE_GAIN,
    );
    renderer.render(this.scene, camera);
    context.drawImage(renderer.domElement, 0, 0);
  }

  async drawn(): Promise<void> {
    if (this.figure) await adapterIdle(this.renderer.backend as Backend);
  }

  dispose(): void {
    this.figure?.dispose();
    this.figure = undefined;
    if (this.renderer.hasInitialized()) void this.renderer.dispose();
  }
}
