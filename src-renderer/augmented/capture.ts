import { InputError } from '../../src-core/input-error';

export const mediaFaults: Record<string, string> = {
  NotAllowedError:
    'it was not allowed. Allow it in the browser’s or the system’s privacy settings, and try again',
  NotFoundError: 'none was found. Connect one, and try again',
  OverconstrainedError: 'that one is no longer connected',
  NotReadableError: 'it would not start. Another program may be using it',
};

/** Only ever called at the user's own click. The browser then asks them too. */
export async function capture(device: string, wanted: MediaStreamConstraints): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new InputError(device, 'this browser offers none to this page');
  return navigator.mediaDevices.getUserMedia(wanted).catch((error: Error) => {
    throw new InputError(device, mediaFaults[error.name] ?? error.message);
  });
}
