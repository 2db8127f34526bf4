import { MathUtils, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three/webgpu';
import type { Box3 } from 'three/webgpu';
import { between, inScene, levelRotation, type ViewPose } from '../../src-core/geometry/view-pose';
import { FIELD_OF_VIEW, framingDistance, VIEW_CAMERA, VIEW_SLOPE, type ViewCamera } from './views';

const GLIDE_MS = 260;
/** A parallel view stands this much further back, so that zooming in never cuts into the subject. */
const STAND_OFF = 20;

/** The camera: its pose, its projection, and short glides to a view or a framing. */
export class Orbit {
  /** Whether the user has moved the camera since it last framed something. */
  moved = false;
  private pose: ViewPose = { target: new Vector3(), rotation: new Quaternion(), distance: 4 };
  private readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly parallel = Object.assign(new OrthographicCamera(), { name: VIEW_CAMERA });
  private current: ViewCamera = this.perspective;
  private glide?: { frame: number; to: ViewPose };

  constructor(private readonly onChange: () => void) {}

  get camera(): ViewCamera {
    return this.current;
  }

  /** Replaced at each change, and never written into. */
  get view(): ViewPose {
    return this.pose;
  }

  get aspect(): number {
    return this.perspective.aspect;
  }

  setAspect(aspect: number): void {
    this.perspective.aspect = aspect;
    this.place(this.pose);
  }

  /** What lies at the target's depth keeps its size. */
  setOrthographic(on: boolean): void {
    this.current = on ? this.parallel : this.perspective;
    this.place(this.pose);
  }

  /** A move by the user, which starts from the end of any glide. */
  steer(change: (view: ViewPose) => ViewPose): void {
    this.moved = true;
    this.place(change(this.endGlide()));
  }

  /** A move with the subject, which is none of the user's. */
  carry(move: Vector3): void {
    const view = this.endGlide();
    this.place({ ...view, target: view.target.clone().add(move) });
  }

  frame(box: Box3, glide: boolean, backwards?: Vector3): void {
    const from = this.endGlide();
    const view = { ...from, rotation: backwards ? levelRotation(backwards) : from.rotation };
    const distance = framingDistance(this.perspective, box, inScene(view, 0, 0, 1), inScene(view, 1, 0, 0));
    this.moveTo({ ...view, target: box.getCenter(new Vector3()), distance }, glide);
  }

  lookFrom(backwards: Vector3, glide: boolean): void {
    this.moveTo({ ...this.endGlide(), rotation: levelRotation(backwards) }, glide);
  }

  glideTo(change: (view: ViewPose) => ViewPose): void {
    this.moved = true;
    this.moveTo(change(this.endGlide()), true);
  }

  /** Gives the pose that the camera has, or was on its way to. */
  private endGlide(): ViewPose {
    const { glide } = this;
    this.glide = undefined;
    if (glide) cancelAnimationFrame(glide.frame);
    return glide?.to ?? this.pose;
  }

  private moveTo(to: ViewPose, glide: boolean): void {
    if (!glide || matchMedia('(prefers-reduced-motion)').matches) return this.place(to);
    const from = this.pose;
    const started = performance.now();
    const step = (): void => {
      const share = MathUtils.smoothstep(performance.now() - started, 0, GLIDE_MS);
      this.glide = share < 1 ? { frame: requestAnimationFrame(step), to } : undefined;
      this.place(share < 1 ? between(from, to, share) : to);
    };
    step();
  }

  private place(view: ViewPose): void {
    const { camera, parallel } = this;
    this.pose = view;
    const top = view.distance * VIEW_SLOPE;
    Object.assign(parallel, { top, bottom: -top, left: -top * this.aspect, right: top * this.aspect });
    const distance = view.distance + (camera === parallel ? STAND_OFF : 0);
    camera.position.copy(inScene(view, 0, 0, distance)).add(view.target);
    camera.quaternion.copy(view.rotation);
    camera.updateMatrixWorld();
    camera.updateProjectionMatrix();
    this.onChange();
  }
}
