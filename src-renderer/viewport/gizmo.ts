import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { Group, MathUtils, Object3D, type Camera } from 'three/webgpu';
import type { Vector } from '../../src-core/geometry/mesh';
import type { ToolEvent, ViewportTool } from './tool';

/** Where handles overlap, the earlier mode's is taken. */
const MODES = ['translate', 'rotate', 'scale'] as const;
export type GizmoMode = (typeof MODES)[number];

export interface Placement {
  position: Vector;
  quaternion: [x: number, y: number, z: number, w: number];
}

export interface GizmoOptions extends Placement {
  /** Moving and rotating may show at once. */
  modes: GizmoMode[];
  /** Whether the rings follow the placement's own axes rather than the scene's. */
  localAxes?: boolean;
  /** For what stands upright: it only slides over the floor, and turns about the vertical. */
  onFloor?: boolean;
  onStart?(): void;
  /** `stretch` is along the placement's own axes, since the drag began. */
  onChange(placement: Placement, stretch: Vector): void;
  onCommit?(): void;
  onCancel?(): void;
}

export interface GizmoHandle {
  /** Follows a change made elsewhere, such as undo. It is ignored in mid-drag. */
  moveTo(placement: Placement): void;
  detach(): void;
}

const DOUBLING_PIXELS = 150;

/** TransformControls takes these few fields, although its types ask for a whole event. */
const pointerOf = ({ screen: [x, y] }: ToolEvent, button: number): PointerEvent =>
  ({ x, y, button }) as PointerEvent;

/** The one move, rotate and scale gizmo. Ctrl snaps to centimetres, to 15 degrees and to tenths. */
export class Gizmo implements ViewportTool {
  readonly group = new Group();
  private readonly pivot = new Object3D();
  /** Each is made when it is first wanted, which spares the start a tenth of a second. */
  private readonly controls = new Map<GizmoMode, TransformControls>();
  private options?: GizmoOptions;
  private dragged?: TransformControls;
  private pressedAt = 0;

  constructor(
    private camera: Camera,
    private readonly invalidate: () => void,
  ) {
    this.group.add(this.pivot);
  }

  private controlsFor(mode: GizmoMode): TransformControls {
    if (this.controls.has(mode)) return this.controls.get(mode)!;
    const controls = new TransformControls(this.camera);
    controls.setMode(mode);
    controls.setColors('#f0595e', '#7fcf55', '#4f9bf5', '#ffd75e');
    for (const change of ['axis-changed', 'object-changed', 'objectChange'] as const)
      controls.addEventListener(change, this.invalidate);
    this.group.add(controls.getHelper());
    this.controls.set(mode, controls);
    return controls;
  }

  get cursor(): string | undefined {
    return this.shown.some(({ axis }) => axis) ? 'pointer' : undefined;
  }

  private get shown(): TransformControls[] {
    return MODES.filter((mode) => this.options?.modes.includes(mode)).map((mode) => this.controlsFor(mode));
  }

  setCamera(camera: Camera): void {
    this.camera = camera;
    for (const controls of this.controls.values()) controls.camera = camera;
  }

  isAttachedTo(options: GizmoOptions): boolean {
    return this.options === options;
  }

  attach(options: GizmoOptions | undefined): void {
    this.options = options;
    const both = options?.modes.length === 2;
    const sizes = { translate: both ? 0.6 : 0.8, rotate: both ? 1 : 0.7, scale: 0.8 };
    for (const controls of this.controls.values()) controls.detach();
    for (const controls of this.shown) {
      controls.attach(this.pivot).setSize(sizes[controls.mode as GizmoMode]);
      if (controls.mode === 'translate') controls.showY = !options?.onFloor;
      if (controls.mode !== 'rotate') continue;
      controls.showX = controls.showZ = !options?.onFloor;
      controls.setSpace(options?.localAxes ? 'local' : 'world');
    }
    if (options) this.moveTo(options);
  }

  moveTo({ position, quaternion }: Placement): void {
    if (this.dragged) return;
    this.pivot.position.fromArray(position);
    this.pivot.quaternion.fromArray(quaternion);
    this.pivot.scale.setScalar(1);
  }

  hover(event: ToolEvent): void {
    this.group.updateMatrixWorld(true);
    let taken = false;
    for (const controls of this.shown) {
      if (taken) controls.axis = null;
      else controls.pointerHover(pointerOf(event, -1));
      // Free rotation covers the whole ball, and would hide whatever else the user is aiming at.
      if (controls.axis === 'XYZE') controls.axis = null;
      taken ||= controls.axis !== null;
    }
  }

  down(event: ToolEvent): boolean {
    this.hover(event);
    this.pressedAt = event.clientX;
    this.dragged = this.shown.find(({ axis }) => axis);
    this.dragged?.pointerDown(pointerOf(event, 0));
    if (this.dragged) this.options?.onStart?.();
    return this.dragged !== undefined;
  }

  move(event: ToolEvent): void {
    this.dragged?.setTranslationSnap(event.ctrlKey ? 0.01 : null);
    this.dragged?.setRotationSnap(event.ctrlKey ? MathUtils.degToRad(15) : null);
    this.dragged?.setScaleSnap(event.ctrlKey ? 0.1 : null);
    this.dragged?.pointerMove(pointerOf(event, -1));
    const { position, quaternion, scale } = this.pivot;
    // From the middle handle three measures by ratio, which leaps since the drag starts so near the centre.
    if (this.dragged?.mode === 'scale' && this.dragged.axis === 'XYZ') {
      scale.setScalar(2 ** ((event.clientX - this.pressedAt) / DOUBLING_PIXELS));
    }
    this.options?.onChange(
      { position: position.toArray(), quaternion: quaternion.toArray() },
      scale.toArray(),
    );
  }

  /** A handle is dragged against where it was taken, which a moving view would turn into a move of its own. */
  viewMoved(): void {}

  up(): void {
    this.release();
    this.options?.onCommit?.();
  }

  cancel(): void {
    this.dragged?.reset();
    this.release();
    this.options?.onCancel?.();
  }

  private release(): void {
    this.dragged?.pointerUp(null);
    this.dragged = undefined;
  }
}
