// An Inverse3 on a pseudo-terminal, whose name it prints. A real one takes none of the host's time, so this has a
// process of its own and the haptic thread's priority. Its hand circles on a ball whose top is the workspace's centre.
import { readSync, writeSync } from 'node:fs';
import { openPseudoTerminal } from '../../native-devices/emulators/pseudo-terminal';
import { inverse3Firmware } from '../../native-devices/haptics/emulators/inverse3';
import { raisePriority } from '../../native-devices/haptics/priority';

const [CIRCLE, ABOVE, PRESSING] = [0.06, 0.015, -0.015];

const { path, descriptor } = await openPseudoTerminal();
const { handle, receive } = inverse3Firmware();
const [bytes, parent] = [Buffer.alloc(256), process.ppid];
handle.position.set(CIRCLE, ABOVE, 0);
await raisePriority();
writeSync(1, `${path}\n`);
while (process.ppid === parent) {
  const seconds = handle.commands / 1000;
  handle.leadTo([CIRCLE * Math.cos(seconds), seconds < 1 ? ABOVE : PRESSING, CIRCLE * Math.sin(seconds)]);
  writeSync(descriptor, receive(bytes.subarray(0, readSync(descriptor, bytes))));
}
