import { InputError } from '../../src-core/input-error';
import type { MovieFormat } from '../../src-core/movie/settings';

export interface Movie {
  format: MovieFormat;
  bytes: Uint8Array;
}

export interface Recorder {
  /** Takes the canvas as it is, and gives the movie's length so far. */
  add(time: number): Promise<number>;
  finish(): Promise<Movie>;
}

const BITS_A_PIXEL_A_SECOND = 7;
const LAST_FRAME_SECONDS = 1 / 30;
const codecs = { webm: ['vp9', 'vp8'], mp4: ['avc'] } as const;

/** Records in the first of the formats that this browser can encode. */
export async function startRecorder(canvas: HTMLCanvasElement, formats: MovieFormat[]): Promise<Recorder> {
  const {
    BufferTarget,
    CanvasSource,
    getFirstEncodableVideoCodec,
    Mp4OutputFormat,
    Output,
    WebMOutputFormat,
  } = await import('mediabunny');
  const { width, height } = canvas;
  const bitrate = BITS_A_PIXEL_A_SECOND * width * height;
  for (const format of formats) {
    const codec = await getFirstEncodableVideoCodec([...codecs[format]], { width, height, bitrate });
    if (!codec) continue;
    const container = format === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat();
    const output = new Output({ format: container, target: new BufferTarget() });
    // A phone that is turned while it records changes the picture's shape.
    const source = new CanvasSource(canvas, { codec, bitrate, sizeChangeBehavior: 'contain' });
    output.addVideoTrack(source);
    await output.start();
    let first: number | undefined;
    return {
      async add(time) {
        first ??= time;
        await source.add(time - first, LAST_FRAME_SECONDS);
        return time - first;
      },
      async finish() {
        await output.finalize();
        return { format, bytes: new Uint8Array(output.target.buffer!) };
      },
    };
  }
  throw new InputError('Recording', `this browser cannot encode a movie of ${width} x ${height}`);
}
