import { InputError } from '../../../src-core/input-error';
import { MOST_VOICE_BYTES } from '../../../src-core/room/protocol';
import { capture } from '../../augmented/capture';
import { studioUrl } from '../../platform';
import { PACKET_SAMPLES, VOICE_FORMAT } from './voice-format';

const BITS_A_SECOND = 24_000;
/** Nothing is sent once this many packets in a row have been quieter than this. */
const [PAUSE_PACKETS, QUIET] = [8, 0.004];

/** Gives the function that turns it off. `onEnd` is called then too, and if the microphone is unplugged. */
export async function openMicrophone(
  onPacket: (packet: Uint8Array) => void,
  onEnd: () => void,
): Promise<() => void> {
  if (!('AudioEncoder' in window)) throw new InputError('The microphone', 'this browser cannot encode sound');
  const stream = await capture('The microphone', {
    audio: { echoCancellation: true, noiseSuppression: true },
  });
  const [[track], context] = [
    stream.getAudioTracks(),
    new AudioContext({ sampleRate: VOICE_FORMAT.sampleRate }),
  ];
  const encoder = new AudioEncoder({
    output(chunk) {
      const packet = new Uint8Array(chunk.byteLength);
      chunk.copyTo(packet);
      if (packet.length <= MOST_VOICE_BYTES) onPacket(packet);
    },
    error: () => stop(),
  });
  function stop(): void {
    track.stop();
    if (encoder.state !== 'closed') encoder.close();
    if (context.state !== 'closed') void context.close();
    onEnd();
  }
  track.onended = stop;
  try {
    const frameDuration = (1e6 * PACKET_SAMPLES) / VOICE_FORMAT.sampleRate;
    encoder.configure({ ...VOICE_FORMAT, bitrate: BITS_A_SECOND, opus: { frameDuration } });
    await context.audioWorklet.addModule(`${studioUrl}bundle/worker-microphone.js`);
    const gatherer = new AudioWorkletNode(context, 'microphone', { numberOfOutputs: 0 });
    let [packets, quietFor] = [0, PAUSE_PACKETS];
    gatherer.port.onmessage = ({ data }: MessageEvent<Float32Array<ArrayBuffer>>) => {
      const power = data.reduce((sum, sample) => sum + sample ** 2, 0) / data.length;
      quietFor = power < QUIET ** 2 ? quietFor + 1 : 0;
      if (quietFor > PAUSE_PACKETS || encoder.state !== 'configured') return;
      const timestamp = frameDuration * packets++;
      const sound = new AudioData({
        ...VOICE_FORMAT,
        format: 'f32',
        numberOfFrames: data.length,
        timestamp,
        data,
      });
      encoder.encode(sound);
      sound.close();
    };
    context.createMediaStreamSource(stream).connect(gatherer);
  } catch (error) {
    stop();
    throw error;
  }
  return stop;
}
