import type { HapticDevice } from '../../src-core/haptics/device';
import { Flag, type MailboxMemory } from '../../src-core/haptics/mailbox';
import { Servo } from '../../src-core/haptics/servo/servo';
import { plainClock, systemClock } from './clock';
import type { HapticLink, LinkRequest } from './link';
import { openDhd } from './links/dhd';
import { openInverseService } from './links/inverse-service';
import { openInverse3 } from './links/inverse3';
import { openOnScreen } from './links/on-screen';
import { openOpenHaptics } from './links/openhaptics';
import { openPantograph } from './links/pantograph';
import { loadSystemLibrary } from './native-library';
import { Pacer } from './pacer';
import { raisePriority } from './priority';
import type { SerialLine } from './serial/line';
import { openPosixLine } from './serial/posix-line';
import { openWindowsLine } from './serial/windows-line';

export interface ThreadData {
  request: LinkRequest;
  memory: MailboxMemory;
}

export type ThreadNews =
  | { type: 'opened'; device: HapticDevice; prioritised: boolean }
  | { type: 'failed'; message: string; code?: string };

/** The haptic thread: it opens one device, closes the loop until it is told to stop, and leaves it without force. */
export async function runThread(
  { request, memory }: ThreadData,
  tell: (news: ThreadNews) => void,
): Promise<void> {
  let line: SerialLine | undefined;
  let link: HapticLink | undefined;

  async function open(): Promise<HapticLink> {
    if ('port' in request) {
      const { port, protocol, options } = request;
      line =
        'path' in port
          ? openWindowsLine(port.path, (await loadSystemLibrary()).library)
          : await openPosixLine(port.descriptor);
      return protocol === 'inverse3' ? openInverse3(line) : openPantograph(line, options);
    }
    if (request.protocol === 'on-screen') return openOnScreen();
    const openers = { 'inverse-service': openInverseService, dhd: openDhd, openhaptics: openOpenHaptics };
    return openers[request.protocol](request.address);
  }

  try {
    link = await open();
    const servo = new Servo(link.device, memory);
    tell({
      type: 'opened',
      device: link.device,
      prioritised: !link.device.onScreen && (await raisePriority()),
    });
    await link.run(servo, new Pacer(link.device.onScreen ? plainClock() : await systemClock()));
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    tell({ type: 'failed', message, code });
  } finally {
    // A device that has gone cannot be told anything more.
    await (async () => link?.close())().catch(() => {});
    line?.close();
    const flags = new Int32Array(memory.flags);
    Atomics.store(flags, Flag.stopped, 1);
    Atomics.notify(flags, Flag.stopped);
  }
}
