import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MathUtils, MOUSE, PerspectiveCamera, Spherical, Vector3, type Box3 } from 'three/webgpu';
import { FIELD_OF_VIEW, framingDistance } from './views';

const GLIDE_MS = 260;

/** The camera: orbit, pan and zoom by hand, and short glides to a view or a framing. */
export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  /** Whether the user has moved the camera since it last framed something. */
  moved = false;
  dragging = false;
  private readonly controls: OrbitControls;
  private glide?: { frame: number; finish(): void };

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.camera.position.set(0, 0, 4);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      zoomToCursor: true,
      zoomSpeed: 1.6,
      rotateSpeed: 0.7,
      minDistance: 0.2,
      maxDistance: 60,
      mouseButtons: { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.ROTATE, RIGHT: MOUSE.PAN },
    });
    this.controls.addEventListener('start', () => {
      this.glide?.finish();
      this.dragging = true;
    });
    this.controls.addEventListener('end', () => (this.dragging = false));
    this.controls.addEventListener('change', () => {
      this.moved ||= this.dragging;
      this.camera.updateMatrixWorld();
      onChange();
    });
  }

  get backwards(): Vector3 {
    return this.camera.position.clone().sub(this.controls.target).normalize();
  }

  frame(box: Box3, glide: boolean, backwards?: Vector3): void {
    this.glide?.finish();
    const direction = backwards ?? this.backwards;
    const offset = direction.clone().multiplyScalar(framingDistance(this.camera, box, direction));
    this.moveTo(box.getCenter(new Vector3()), offset, glide);
  }

  lookFrom(backwards: Vector3, glide: boolean): void {
    this.glide?.finish();
    const { target } = this.controls;
    this.moveTo(target.clone(), backwards.multiplyScalar(this.camera.position.distanceTo(target)), glide);
  }

  private moveTo(target: Vector3, offset: Vector3, glide: boolean): void {
    const start = this.controls.target.clone();
    const from = new Spherical().setFromVector3(this.camera.position.clone().sub(start));
    const to = new Spherical().setFromVector3(offset);
    const turn = MathUtils.euclideanModulo(to.theta - from.theta + Math.PI, 2 * Math.PI) - Math.PI;
    const place = (share: number): void => {
      this.controls.target.lerpVectors(start, target, share);
      this.camera.position
        .setFromSphericalCoords(
          from.radius * (to.radius / from.radius) ** share,
          MathUtils.lerp(from.phi, to.phi, share),
          from.theta + turn * share,
        )
        .add(this.controls.target);
      this.controls.update();
    };
    if (!glide || matchMedia('(prefers-reduced-motion)').matches) return place(1);

    const started = performance.now();
    const finish = (): void => {
      cancelAnimationFrame(this.glide!.frame);
      this.glide = undefined;
      place(1);
    };
    const step = (): void => {
      const elapsed = performance.now() - started;
      if (elapsed >= GLIDE_MS) return finish();
      place(MathUtils.smoothstep(elapsed, 0, GLIDE_MS));
      this.glide = { frame: requestAnimationFrame(step), finish };
    };
    step();
  }
}
