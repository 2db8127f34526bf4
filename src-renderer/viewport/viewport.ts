import { Group, Vector3, type Box3 } from 'three/webgpu';
import { ref } from 'vue';
import type { ViewName } from '../../src-core/document/views';
import type { Vector } from '../../src-core/geometry/mesh';
import type { ViewPose } from '../../src-core/geometry/view-pose';
import { showFirstPicture } from '../first-picture';
import { lendDevice, lendOnRequest } from '../gpu';
import { Gizmo, type GizmoHandle, type GizmoOptions } from './gizmo';
import { Magnifier } from './magnifier';
import { Orbit } from './orbit';
import { OrbitPointer } from './orbit-pointer';
import { Painter } from './painter';
import { PointerRouter } from './pointer';
import { Stage, type StageHit, type StageKind } from './stage';
import type { ViewportTool, ViewRay } from './tool';
import { VIEW_SLOPE, viewDirection, type ViewCamera } from './views';

/** About what a framing leaves free above a figure. */
const HEADROOM = 0.06;

/** The 3D view: a stage, a camera, the active tool and the gizmo. It works before it is mounted. */
export class Viewport {
  readonly element = document.createElement('div');
  readonly stage = new Stage((change) => {
    if (change === 'slight') this.painter.creep();
    else if (change === 'local') this.retouch();
    else this.invalidate();
  });
  readonly garments = this.stage.garments;
  /** For helpers such as pins and tapes. Call `invalidate` after changing one. */
  readonly overlay = new Group();
  /** Whether the picture on screen is the finished one. */
  readonly settled = ref(false);
  /** Whether the graphics adapter is emulated on the processor, as it is taken to be until it has started. */
  readonly software = ref(true);
  /** The back end in use, once it has started. */
  readonly backend = ref<'WebGPU' | 'WebGL2'>();
  /** Counts the times that the picture has come back after the graphics were lost. */
  readonly restorations = ref(0);
  /** Counts changes of the camera, for whatever is placed over the picture by `project`. */
  readonly viewRevision = ref(0);
  /** Change it with `setOrthographic`. */
  readonly orthographic = ref(false);
  /** Set while a device moves the view or an object, so that frames come as promptly as in a drag. */
  steered = false;
  readonly magnifier = new Magnifier(this.element, () => this.invalidate());
  private readonly canvas = this.element.appendChild(document.createElement('canvas'));
  private readonly orbit: Orbit = new Orbit(() => {
    const { target, rotation, distance } = this.orbit.view;
    this.element.dataset.view = JSON.stringify({
      target: target.toArray(),
      rotation: rotation.toArray(),
      distance,
    });
    this.viewRevision.value++;
    this.invalidate();
    this.pointer.viewMoved();
  });
  private readonly orbitPointer = new OrbitPointer(this.canvas, this.orbit);
  private readonly gizmo = new Gizmo(this.camera, () => this.invalidate());
  private readonly pointer: PointerRouter = new PointerRouter(
    this.element,
    () => this.camera,
    () => [this.gizmo, ...(this.tool ? [this.tool] : []), this.selector],
    this.magnifier,
  );
  readonly painter: Painter = new Painter(this.canvas, {
    draw: (renderer, finish) => {
      this.stage.draw(renderer, this.camera, finish, this.magnifier);
      const kinds = this.stage.kinds.join(' ');
      return () => {
        this.element.dataset.shown = kinds;
        if (kinds.includes('character')) showFirstPicture();
      };
    },
    prepare: (size) => this.stage.hair.paint(this.camera, size),
    retouch: (renderer) => this.stage.retouch(renderer, this.camera, this.magnifier),
    isHandled: () => this.orbitPointer.dragging || this.pointer.dragging || this.steered,
    onSettled: (settled) => (this.settled.value = settled),
    onRestored: (canvas) => {
      this.orbitPointer.listenOn(canvas);
      lendOnRequest(this.painter.device);
      this.noteAdapter();
      this.restorations.value++;
    },
  });
  private tool: ViewportTool | null = null;
  /** What the camera last framed. It is framed again when the viewport changes shape, unless the user moved on. */
  private framed = this.stage.bounds();
  private framedAll = true;
  private starting?: Promise<void>;

  /** `selector` gets the clicks that neither the gizmo nor the tool wants. */
  constructor(private readonly selector: ViewportTool) {
    this.stage.scene.add(this.overlay, this.gizmo.group, this.magnifier.disc);
    this.orbit.frame(this.framed, false, viewDirection('three-quarter'));
    new ResizeObserver(([{ contentRect }]) => this.resize(contentRect)).observe(this.element);
  }

  /** Another object after `setOrthographic`, so ask for it each time. */
  get camera(): ViewCamera {
    return this.orbit.camera;
  }

  /** The camera's pose, the same in either projection. Never write into it. */
  get view(): ViewPose {
    return this.orbit.view;
  }

  /** Whether a tool or the gizmo has a drag. */
  get toolIsDragging(): boolean {
    return this.pointer.dragging;
  }

  /** Starts the graphics, once. */
  start(): Promise<void> {
    if (this.starting) return this.starting;
    const starting = this.painter.start();
    lendDevice(starting.then(() => this.painter.device));
    return (this.starting = starting.then(() => void (this.painter.working && this.noteAdapter())));
  }

  mount(parent: HTMLElement): Promise<void> {
    parent.prepend(this.element);
    return this.start();
  }

  private noteAdapter(): void {
    this.software.value = this.painter.software;
    this.backend.value = this.painter.device ? 'WebGPU' : 'WebGL2';
  }

  invalidate(): void {
    // The parts above call this while they are being made, before there is a painter.
    this.painter?.invalidate();
  }

  /** In place of `invalidate`, where nothing but the vertices and triangles of clay has changed. */
  retouch(): void {
    this.painter.retouch();
  }

  setTool(tool: ViewportTool | null): void {
    if (this.tool) this.pointer.interrupt(this.tool);
    this.tool = tool;
    this.pointer.showCursor();
  }

  /** There is one gizmo: attaching it takes it from whoever had it, and their handle then does nothing. */
  attachGizmo(options: GizmoOptions): GizmoHandle {
    const attach = (next?: GizmoOptions): void => {
      this.pointer.cancel(this.gizmo);
      this.gizmo.attach(next);
    };
    attach(options);
    this.invalidate();
    return {
      moveTo: (placement) => {
        if (!this.gizmo.isAttachedTo(options)) return;
        this.gizmo.moveTo(placement);
        this.invalidate();
      },
      detach: () => void (this.gizmo.isAttachedTo(options) && attach()),
    };
  }

  pick(ray: ViewRay, kinds?: readonly StageKind[]): StageHit | undefined {
    return this.stage.pick(ray, kinds);
  }

  /** Fills the view with a box, with the thing of that id, or with everything. */
  frame(subject?: string | Box3, glide = true): void {
    this.framed = typeof subject === 'object' ? subject : this.stage.bounds(subject);
    this.framedAll = subject === undefined;
    this.orbit.moved = false;
    this.orbit.frame(this.framed, glide);
  }

  /** Steps back from a figure that has outgrown a view of everything. It never closes in, which would hide the change. */
  keepInView(): void {
    const outgrown = this.stage.bounds().max.y > this.framed.max.y + HEADROOM;
    if (outgrown && this.framedAll && !this.orbit.moved) this.frame(undefined, false);
  }

  /** A standard view, or the one from a direction. Either levels the horizon. */
  setView(view: ViewName | Vector): void {
    this.orbit.lookFrom(typeof view === 'string' ? viewDirection(view) : new Vector3(...view), true);
  }

  moveView(change: (view: ViewPose) => ViewPose, glide = false): void {
    if (glide) this.orbit.glideTo(change);
    else this.orbit.steer(change);
  }

  /** Moves the view, and what it has framed, along with a figure. */
  carryView(move: Vector3): void {
    this.framed = this.framed.clone().translate(move);
    this.orbit.carry(move);
  }

  setOrthographic(on: boolean): void {
    this.orthographic.value = on;
    this.orbit.setOrthographic(on);
    this.gizmo.setCamera(this.camera);
  }

  rayAt(clientX: number, clientY: number): ViewRay {
    return this.pointer.rayAt(clientX, clientY);
  }

  /** How many metres one client pixel spans at a point's depth. */
  pixelSize(point: Vector): number {
    const depth = this.orthographic.value
      ? this.view.distance
      : -new Vector3(...point).applyMatrix4(this.camera.matrixWorldInverse).z;
    return (2 * VIEW_SLOPE * Math.max(depth, 0)) / (this.element.clientHeight || 1);
  }

  /** Where a point of the scene is, in the window's client pixels. */
  project(point: Vector): { x: number; y: number; inFront: boolean } {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const inView = new Vector3(...point).applyMatrix4(this.camera.matrixWorldInverse);
    const { x, y } = inView.clone().applyMatrix4(this.camera.projectionMatrix);
    return { x: left + ((x + 1) * width) / 2, y: top + ((1 - y) * height) / 2, inFront: inView.z < 0 };
  }

  private resize({ width, height }: DOMRectReadOnly): void {
    if (!width || !height) return;
    this.orbit.setAspect(width / height);
    if (!this.orbit.moved) this.orbit.frame(this.framed, false);
    this.painter.resize(width, height);
  }
}
