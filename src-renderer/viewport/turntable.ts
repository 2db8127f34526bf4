import { Vector3 } from 'three/webgpu';
import { FRAME_RATE } from '../../src-core/document/views';
import { InputError } from '../../src-core/input-error';
import type { Aim, Framing, Photographer } from './photographer';

const UP = new Vector3(0, 1, 0);
/** Strands need more than a film of smooth things does. */
const BITS_A_PIXEL = 0.35;

export interface Turntable extends Framing {
  frames: number;
  /** Towards the camera, in the first frame. */
  backwards: Vector3;
  /** Without one, the subject just fits from every side. */
  aim?: Aim;
}

/**
 * One whole turn, as a WebM file that loops. The lights go round with the camera, so it is the scene that seems to turn.
 * @param onFrame Is told the share that is done, and may throw to stop it.
 */
export async function filmTurntable(
  photographer: Photographer,
  turntable: Turntable,
  onFrame?: (share: number) => void,
): Promise<Uint8Array> {
  const { width, height, frames, backwards } = turntable;
  const {
    BufferTarget,
    getFirstEncodableVideoCodec,
    Output,
    VideoSample,
    VideoSampleSource,
    WebMOutputFormat,
  } = await import('mediabunny');
  const bitrate = Math.round(BITS_A_PIXEL * width * height * FRAME_RATE);
  const codec = await getFirstEncodableVideoCodec(['vp9', 'vp8'], { width, height, bitrate });
  if (!codec) throw new InputError('Turntable', `this browser cannot encode WebM at ${width} x ${height}`);

  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new VideoSampleSource({ codec, bitrate });
  output.addVideoTrack(source, { frameRate: FRAME_RATE });
  const sides = Array.from({ length: frames }, (_, frame) =>
    backwards.clone().applyAxisAngle(UP, (-2 * Math.PI * frame) / frames),
  );
  const aim = turntable.aim ?? photographer.aim(turntable, sides);
  await output.start();
  try {
    for (const [frame, side] of sides.entries()) {
      onFrame?.(frame / frames);
      const picture = await photographer.shoot(turntable, side, aim);
      const sample = new VideoSample(picture, { timestamp: frame / FRAME_RATE, duration: 1 / FRAME_RATE });
      await source.add(sample).finally(() => sample.close());
      // A scene without hair never waits for a worker, and would keep the window from answering.
      await new Promise((resume) => setTimeout(resume));
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Uint8Array(output.target.buffer!);
}
