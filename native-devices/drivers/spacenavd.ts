import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { deviceError, type Driver } from '../driver';
import { NAME_REQUEST, PROTOCOL_REQUEST, spacenavdDecoder, words } from '../protocols/spacenavd';
import { SPACEBALL_SCALE, TWO_BUTTONS, USB_SCALE } from './traits';

/** Where the system's daemon listens. */
export async function daemonSocket(
  environment = process.env,
  configuration = '/etc/spnavrc',
): Promise<string> {
  if (environment.SPNAV_SOCKET) return environment.SPNAV_SOCKET;
  const settings = await readFile(configuration, 'utf8').catch(() => '');
  return /^\s*socket\s*=\s*(\S+)/m.exec(settings)?.[1] ?? '/var/run/spnav.sock';
}

async function reach(path: string): Promise<Socket> {
  const socket = connect(path).on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

/** The daemon does not rescale, so only the name tells a serial ball's far larger counts. */
const describe = (name: string) => ({
  name: name ? `${name} (spacenavd)` : 'spacenavd',
  fullScale: /spaceball.*(1003|2003|3003|4000)/i.test(name) ? SPACEBALL_SCALE : USB_SCALE,
  buttonNames: /navigator|compact|mouse wireless|3003/i.test(name) ? TWO_BUTTONS : undefined,
});

export function spacenavdDriver(sockets: () => Promise<string[]>): Driver {
  return {
    async find() {
      for (const address of await sockets()) {
        // A daemon that was killed leaves its socket behind.
        const socket = await reach(address).catch(() => undefined);
        socket?.destroy();
        if (socket) return [{ address, name: 'spacenavd' }];
      }
      return [];
    },
    async open(address, _options, events) {
      const socket = await reach(address);
      const decoder = spacenavdDecoder({
        changed() {
          // A device that goes while it is pushed sends no release.
          events.sample({ translation: [0, 0, 0], rotation: [0, 0, 0] });
          askName();
        },
        greeted: askName,
        name: (name) => events.changed?.(describe(name)),
      });
      function askName(): void {
        socket.write(words(NAME_REQUEST, 0, 0, 0, 0, 0, 0, 0));
      }
      const lost = (): void => events.lost(deviceError('ENOENT', 'The daemon has stopped'));
      socket.on('data', (bytes: Buffer) => decoder.push(bytes).forEach((sample) => events.sample(sample)));
      socket.on('close', lost).write(words(PROTOCOL_REQUEST));
      return { ...describe(''), close: async () => void socket.off('close', lost).destroy() };
    },
  };
}
