import { InputError } from '../../src-core/input-error';
import { capture, mediaFaults } from './capture';
import { pause, seconds, type Feed } from './feed';

/** A hidden page is told of no frames, and one whose camera has gone would wait for ever. */
const LONGEST_WAIT = 0.25;

export interface CameraChoice {
  id: string;
  label: string;
}

/** They have names only once the user has allowed one. */
export async function listCameras(): Promise<CameraChoice[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices
    .filter(({ kind }) => kind === 'videoinput')
    .map(({ deviceId, label }) => ({ id: deviceId, label }));
}

/** Without an id, it is the rear camera where there is one. */
export async function openCamera(id?: string): Promise<Feed> {
  const which = id ? { deviceId: { exact: id } } : { facingMode: 'environment' };
  const stream = await capture('The camera', { video: { width: 1280, height: 720, ...which } });
  const [track] = stream.getVideoTracks();
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    srcObject: stream,
  });
  await video.play().catch(() => {
    track.stop();
    throw new InputError('The camera', mediaFaults.NotReadableError);
  });

  const nextFrame = (): Promise<unknown> => new Promise((resume) => video.requestVideoFrameCallback(resume));
  let arrived = nextFrame();
  return {
    name: track.label,
    async next() {
      await Promise.race([arrived, pause(LONGEST_WAIT)]);
      // Asked for at once, so that a frame which comes while this one is worked on is not waited out.
      arrived = nextFrame();
      if (track.readyState === 'ended')
        throw new InputError('The camera', 'it has stopped. Was it unplugged?');
      return {
        width: video.videoWidth,
        height: video.videoHeight,
        time: seconds(),
        draw: (context, width, height) => context.drawImage(video, 0, 0, width, height),
      };
    },
    rewind() {},
    close: () => track.stop(),
  };
}
