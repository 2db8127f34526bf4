import { shallowReactive } from 'vue';
import type { AugmentedSettings } from '../../src-core/augmented/settings';
import type { Tracking } from '../../src-core/augmented/tracker';
import type { TrackingFunctions } from '../../src-core/augmented/worker';
import type { MovieFormat } from '../../src-core/movie/settings';
import { connectWorker, transfer } from '../../src-core/rpc';
import { platform } from '../platform';
import { pause, seconds, type Feed, type Frame } from './feed';
import { Figure } from './figure';
import { Overlay } from './overlay';
import { startRecorder, type Movie, type Recorder } from './recorder';

/** Longer sides, in pixels: of the picture that is shown and recorded, and of the one that is searched. */
const [LARGEST_SHOWN, LARGEST_SEARCHED] = [1920, 1280];
/** A movie is held in memory until it is saved. */
const LONGEST_RECORDING = 600;
const [SLOW_FRAME, LONGEST_REST] = [0.15, 0.5];

export interface SessionOptions {
  settings: AugmentedSettings;
  movieFormats: MovieFormat[];
  onMovie(movie: Movie): void;
}

interface SessionState {
  feed?: Feed;
  tracking?: Tracking;
  /** Whether there is a figure, and whether it moves. */
  figure?: 'still' | 'animated';
  playing: boolean;
  /** Seconds of movie so far, while one is being recorded. */
  recorded?: number;
  /** What went wrong with the feed or the recording, and why there is no figure. */
  fault?: string;
  figureFault?: string;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Sides are even, as video encoders need. */
function fit({ canvas }: CanvasRenderingContext2D, frame: Frame, largest: number): [number, number] {
  const factor = Math.min(1, largest / Math.max(frame.width, frame.height));
  const [width, height] = [frame.width, frame.height].map((side) => 2 * Math.ceil((factor * side) / 2));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return [width, height];
}

const newContext = (options?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D =>
  document.createElement('canvas').getContext('2d', { alpha: false, ...options })!;

/** Runs a feed through the tracker and draws the figure on it, for the window and the phone alike. */
export class Session {
  readonly state = shallowReactive<SessionState>({ playing: true });
  private readonly shown = newContext();
  /** A frame waits here for its pose, so that the figure is always drawn on the picture that placed it. */
  private readonly waiting = newContext();
  private readonly searched = newContext({ willReadFrequently: true });
  private readonly tracker = connectWorker<TrackingFunctions>(platform.spawnWorker('tracking'));
  private readonly overlay = new Overlay();
  private running = Promise.resolve();
  private recorder?: Recorder;
  private clock = 0;
  private lastTime = Infinity;
  private closed = false;

  constructor(readonly options: SessionOptions) {}

  get canvas(): HTMLCanvasElement {
    return this.shown.canvas;
  }

  private report(error: unknown): void {
    this.state.fault = messageOf(error);
  }

  async showFigure(glb: Promise<Uint8Array>): Promise<void> {
    try {
      const figure = await Figure.of(await glb);
      if (!this.closed) await this.overlay.show(figure);
      this.state.figure = figure.duration ? 'animated' : 'still';
    } catch (error) {
      this.state.figureFault = messageOf(error);
    }
  }

  /** If the feed cannot be opened, the last one goes on. */
  async use(opening: Promise<Feed>): Promise<void> {
    this.state.fault = undefined;
    const feed = await opening.catch((error) => this.report(error));
    if (!feed) return;
    if (this.closed) return feed.close();
    Object.assign(this.state, { feed, recorded: undefined });
    this.running = this.running.then(() => this.run(feed)).catch((error) => this.report(error));
  }

  togglePlaying(): void {
    this.state.playing = !this.state.playing;
  }

  /** The frames' loop does the starting and the stopping, between two frames. */
  toggleRecording(): void {
    this.state.recorded = this.state.recorded === undefined ? 0 : undefined;
  }

  /** A recording that is under way is still handed over. */
  async close(): Promise<void> {
    this.closed = true;
    this.state.feed = undefined;
    await this.running;
    this.tracker.close();
    this.overlay.dispose();
  }

  private async run(feed: Feed): Promise<void> {
    try {
      await this.tracker.remote.reset();
      this.lastTime = Infinity;
      while (this.state.feed === feed) await this.step(feed);
    } finally {
      feed.close();
      if (this.state.feed === feed) this.state.feed = undefined;
      this.state.tracking = undefined;
      await this.finishRecording();
    }
  }

  private async step(feed: Feed): Promise<void> {
    const recording = this.state.recorded !== undefined;
    if (this.recorder && !recording) await this.finishRecording();
    if (recording && !this.recorder && feed.duration) {
      feed.rewind();
      [this.clock, this.lastTime] = [0, Infinity];
    }
    const frame = await feed.next(recording);
    if (!frame) {
      if (recording) await this.finishRecording();
      return feed.rewind();
    }
    const started = seconds();
    await this.compose(frame);
    if (recording) await this.record(frame.time);
    await this.overlay.drawn();
    // An adapter that cannot keep up also draws the controls, which must get their turn.
    const took = seconds() - started;
    if (took > SLOW_FRAME) await pause(Math.min(took / 2, LONGEST_REST));
  }

  private async compose(frame: Frame): Promise<void> {
    const { shown, waiting, searched, state } = this;
    const { settings } = this.options;
    frame.draw(waiting, ...fit(waiting, frame, LARGEST_SHOWN));
    const [width, height] = fit(searched, frame, LARGEST_SEARCHED);
    searched.drawImage(waiting.canvas, 0, 0, width, height);
    const rgba = new Uint8Array(searched.getImageData(0, 0, width, height).data.buffer);
    const picture = transfer({ rgba, width, height, time: frame.time }, [rgba.buffer]);
    const tracking = await this.tracker.remote.track(picture, { ...settings });

    if (state.playing && tracking.pose) this.clock += Math.max(0, frame.time - this.lastTime);
    this.lastTime = frame.time;
    shown.drawImage(waiting.canvas, 0, 0, ...fit(shown, frame, LARGEST_SHOWN));
    this.overlay.drawOn(shown, tracking, settings, this.clock);
    state.tracking = tracking;
  }

  private async record(time: number): Promise<void> {
    try {
      this.recorder ??= await startRecorder(this.canvas, this.options.movieFormats);
      const length = await this.recorder.add(time);
      if (this.state.recorded !== undefined)
        this.state.recorded = length < LONGEST_RECORDING ? length : undefined;
    } catch (error) {
      this.state.recorded = undefined;
      this.report(error);
    }
  }

  private async finishRecording(): Promise<void> {
    const { recorder } = this;
    this.recorder = this.state.recorded = undefined;
    if (recorder) this.options.onMovie(await recorder.finish());
  }
}
