import { NeutralToneMapping, WebGPURenderer } from 'three/webgpu';
import { shallowRef } from 'vue';
import { InputError } from '../../src-core/input-error';
import { hasFirstPicture } from '../first-picture';
import { restartAllowance } from '../restarts';
import { fullDetail, type Finish } from './shading';

/** Shares of the full resolution. A slow adapter works down the list until moving pictures keep up. */
const DRAFT_SCALES = [1, 0.7, 0.5, 0.38];
const SLOW_FRAME_MS = 70;
const QUICK_FRAME_MS = 22;
/** How long the picture must have been still before it is finished. */
const REST_MS = 300;
/** While cloth only creeps, a slow adapter waits this many times as long as it takes to finish a picture. */
const CREEP_PATIENCE = 4;
/** A driver takes a moment to come back. */
const RESTART_MS = 500;
const WARM_UP_PIXELS = 4;

/** The parts of three's two back ends that say which adapter this is, and when it has finished. */
export interface Backend {
  device?: GPUDevice;
  gl?: WebGL2RenderingContext;
}

export function createRenderer(canvas: HTMLCanvasElement): WebGPURenderer {
  const renderer = new WebGPURenderer({ canvas, antialias: true, alpha: true });
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  return renderer;
}

/** Resolves when a started renderer has lost its device or its context. */
export function lossOf(renderer: WebGPURenderer): Promise<unknown> {
  return new Promise((lost) => {
    renderer.onDeviceLost = lost;
    // Three keeps quiet about a device that was destroyed.
    void (renderer.backend as Backend).device?.lost.then(lost);
  });
}

/** In place of a picture or a movie that would be blank. */
export const graphicsLost = (): InputError =>
  new InputError('The graphics adapter stopped', 'nothing was written, and your work is safe: try again');

/** Each `render` starts a loop that counts frames, and would never let the window sleep. Three has no public way to end it. */
function stopCountingFrames(renderer: WebGPURenderer): void {
  (renderer as unknown as { _animation: { stop(): void } })._animation.stop();
}

function isSoftware({ device, gl }: Backend): boolean {
  const debug = gl?.getExtension('WEBGL_debug_renderer_info');
  const name =
    device?.adapterInfo?.architecture ?? (debug && gl?.getParameter(debug.UNMASKED_RENDERER_WEBGL));
  return device?.adapterInfo?.isFallbackAdapter || /swiftshader|llvmpipe|software/i.test(String(name));
}

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resume) => setTimeout(resume, milliseconds));

export async function adapterIdle({ device, gl }: Backend): Promise<void> {
  // It fails if the device is lost, of which `lossOf` tells.
  if (!gl) return device?.queue.onSubmittedWorkDone().catch(() => {});
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await pause(4);
  gl.deleteSync(fence);
}

export interface Subject {
  /** May give something to do once the adapter has finished the picture. */
  draw(renderer: WebGPURenderer, finish: Finish): (() => void) | void;
  /** Does the slow work for a finished picture of this size, away from the window's thread. */
  prepare(size: number[]): Promise<void>;
  /** Mends the last picture after a local change, if it can. */
  retouch(renderer: WebGPURenderer): boolean;
  /** Whether the user is dragging, and so waiting for each frame. */
  isHandled(): boolean;
  /** Whether the picture on screen is the finished one. */
  onSettled(settled: boolean): void;
  /** The graphics were lost, and another canvas and renderer have taken over. */
  onRestored(canvas: HTMLCanvasElement): void;
}

/** Draws on demand, never queues a frame behind another, and lowers detail while a slow adapter is behind. */
export class Painter {
  /** Another one after the graphics have been lost, so ask for it each time. */
  renderer: WebGPURenderer;
  /** Why there is no picture, once it has stopped trying by itself. `restart` tries again. */
  readonly failure = shallowRef<string>();
  private readonly mayRestart = restartAllowance();
  private size = { width: 0, height: 0 };
  private ready = false;
  private stale = true;
  /** Whether all that is stale could be retouched, and whether the picture that it would go over is a finished one. */
  private local = false;
  private finished = false;
  private crept = false;
  private finishingTook = 500;
  private running = false;
  private level = 0;
  /** Counts slow frames in a row upwards, and quick ones downwards. */
  private trend = 0;
  private restTimer?: ReturnType<typeof setTimeout>;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly subject: Subject,
  ) {
    this.renderer = createRenderer(canvas);
  }

  private get backend(): Backend {
    return this.renderer.backend as Backend;
  }

  /** Nothing under WebGL2. */
  get device(): GPUDevice | undefined {
    return this.backend.device ?? undefined;
  }

  get software(): boolean {
    return isSoftware(this.backend);
  }

  /** False while the graphics are starting or lost. */
  get working(): boolean {
    return this.ready;
  }

  async start(): Promise<void> {
    try {
      await this.renderer.init();
    } catch (error) {
      this.failure.value = `It needs WebGPU or WebGL2, and neither started: ${(error as Error).message}`;
      return;
    }
    void lossOf(this.renderer).then(() => this.recover());
    if (this.software) this.level = 2;
    this.ready = true;
    this.invalidate();
  }

  /**
   * Draws a few pixels of what there is, so that the adapter compiles its shaders while the rest is being made,
   * and then nothing until `complete` settles.
   */
  warmUp(complete: Promise<unknown>): void {
    if (!this.ready || this.running) return;
    this.running = true;
    this.renderer.setDrawingBufferSize(WARM_UP_PIXELS, WARM_UP_PIXELS, 1);
    fullDetail.value = 0;
    void complete.finally(() => {
      this.running = false;
      this.invalidate();
    });
    this.subject.draw(this.renderer, 'draft');
  }

  private recover(): void {
    this.ready = false;
    this.subject.onSettled(false);
    if (this.mayRestart()) setTimeout(() => void this.restart(), RESTART_MS);
    else this.failure.value = 'The graphics adapter keeps stopping.';
  }

  /** The scene keeps all its data, so a new renderer can upload it again. A canvas stays bound to its lost context. */
  async restart(): Promise<void> {
    this.failure.value = undefined;
    const lost = this.renderer;
    const canvas = Object.assign(lost.domElement.cloneNode() as HTMLCanvasElement, { width: 1, height: 1 });
    lost.domElement.replaceWith(canvas);
    await Promise.allSettled([lost.dispose()]);
    this.renderer = createRenderer(canvas);
    await this.start();
    if (this.ready) this.subject.onRestored(canvas);
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.invalidate();
  }

  invalidate(): void {
    this.local = false;
    this.request();
  }

  /** A slow adapter then draws only what has changed, and keeps the picture's resolution. */
  retouch(): void {
    if (!this.stale) this.local = this.level > 0 && !this.crept;
    this.request();
  }

  private request(): void {
    this.stale = true;
    this.subject.onSettled(false);
    clearTimeout(this.restTimer);
    this.restTimer = undefined;
    void this.run(true);
  }

  /** For a change too slight to be worth trading a finished picture for a draft. */
  creep(): void {
    if (this.level === 0 || this.subject.isHandled()) return this.invalidate();
    this.crept = true;
    this.subject.onSettled(false);
    if (!this.running && !this.restTimer) this.refineAtRest();
  }

  private async run(moving: boolean): Promise<void> {
    if (this.running || !this.ready || !this.size.width || !this.size.height) return;
    this.running = true;
    try {
      await new Promise(requestAnimationFrame);
      if (!this.ready) return;
      this.renderer.updateFrame();
      const local = moving && this.local && !this.crept;
      this.stale = this.crept = this.local = false;
      if (local && this.subject.retouch(this.renderer)) await adapterIdle(this.backend);
      else await this.repaint(moving);
      if (this.ready) stopCountingFrames(this.renderer);
    } finally {
      this.running = false;
    }
    if (this.stale || !this.ready) void this.run(true);
    else if (!this.finished || this.crept) this.refineAtRest();
    else this.subject.onSettled(true);
  }

  private async repaint(moving: boolean): Promise<void> {
    const draft = moving && this.level > 0;
    this.finished = !moving;
    const took = await this.paint(draft ? 'draft' : moving ? 'live' : 'finished');
    if (moving) this.adapt(took);
    else this.finishingTook = Math.min(took, 1000);
    // A software adapter shares its cores with the solvers, which must get their turn.
    if (draft && hasFirstPicture() && !this.subject.isHandled()) await pause(Math.min(took, 400));
  }

  private refineAtRest(): void {
    const timer = setTimeout(
      async () => {
        if (this.subject.isHandled()) return this.refineAtRest();
        try {
          await this.subject.prepare(this.bufferSize(false));
        } finally {
          if (this.restTimer === timer) {
            this.restTimer = undefined;
            void this.run(false);
          }
        }
      },
      REST_MS + (this.crept ? CREEP_PATIENCE * this.finishingTook : 0),
    );
    this.restTimer = timer;
  }

  private pixelRatio(draft: boolean): number {
    // A fast adapter draws finer than a coarse screen, for the sake of hair and weaves.
    const finest = Math.min(Math.max(devicePixelRatio, this.level === 0 ? 1.5 : 0), 2);
    return finest * (draft ? DRAFT_SCALES[this.level] : 1);
  }

  private bufferSize(draft: boolean): number[] {
    return [this.size.width, this.size.height].map((side) => Math.floor(side * this.pixelRatio(draft)));
  }

  private async paint(finish: Finish): Promise<number> {
    const draft = finish === 'draft';
    const started = performance.now();
    const [{ domElement }, [width, height]] = [this.renderer, this.bufferSize(draft)];
    if (domElement.width !== width || domElement.height !== height) {
      this.renderer.setDrawingBufferSize(this.size.width, this.size.height, this.pixelRatio(draft));
    }
    fullDetail.value = draft ? 0 : 1;
    const shown = this.subject.draw(this.renderer, finish);
    await adapterIdle(this.backend);
    shown?.();
    return performance.now() - started;
  }

  /** One slow frame may only have been compiling a shader, so it takes several to change the level. */
  private adapt(took: number): void {
    if (took > SLOW_FRAME_MS) this.trend = Math.max(this.trend, 0) + 1;
    else this.trend = took < QUICK_FRAME_MS ? Math.min(this.trend, 0) - 1 : 0;
    if (this.trend < 3 && this.trend > -10) return;
    this.level = Math.min(Math.max(this.level + Math.sign(this.trend), 0), DRAFT_SCALES.length - 1);
    this.trend = 0;
  }
}
