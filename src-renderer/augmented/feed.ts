/** One picture of a feed. It must be drawn before the next is asked for. */
export interface Frame {
  width: number;
  height: number;
  /** In seconds. */
  time: number;
  draw(context: CanvasRenderingContext2D, width: number, height: number): void;
}

/** A camera or a video file. */
export interface Feed {
  name: string;
  /** In seconds. A camera has none. */
  duration?: number;
  /**
   * Waits for the frame that is due, and gives nothing at a file's end.
   * @param everyFrame Makes a file go at the caller's pace, and skip none.
   */
  next(everyFrame: boolean): Promise<Frame | undefined>;
  rewind(): void;
  close(): void;
}

export const seconds = (): number => performance.now() / 1000;

export const pause = (duration: number): Promise<void> =>
  new Promise((resume) => setTimeout(resume, 1000 * duration));
