import { rm } from 'node:fs/promises';
import type { DeviceOptions } from '../driver';
import { EVENT_BYTES, NAME_REQUEST, PROTOCOL_REQUEST, wordAt, words } from '../protocols/spacenavd';
import { linkTo, type Emulator } from './emulator';
import { spacenavdEvents } from './encoders';
import { serveLocally } from './local-server';

export async function emulateSpacenavd(
  path: string,
  { model = 'SpaceNavigator' }: DeviceOptions = {},
): Promise<Required<Omit<Emulator, 'options'>>> {
  const name = Buffer.alloc(24);
  const nameLength = name.write(String(model), 'latin1');
  const server = await serveLocally((client) => {
    let unread = Buffer.alloc(0);
    client.on('data', (bytes: Buffer) => {
      for (unread = Buffer.concat([unread, bytes]); unread.length >= 4;) {
        const request = wordAt(unread, 0);
        const length = request === PROTOCOL_REQUEST ? 4 : EVENT_BYTES;
        if (unread.length < length) return;
        unread = unread.subarray(length);
        if (request === PROTOCOL_REQUEST) client.write(words(request));
        else if (request === NAME_REQUEST)
          client.write(Buffer.concat([words(request), name, words(nameLength)]));
        else client.write(words(request, 0, 0, 0, 0, 0, 0, -1));
      }
    });
  });
  await linkTo(server.path, path);
  let held: number[] = [];
  return {
    address: path,
    send(sample) {
      for (const client of server.clients) client.write(spacenavdEvents(sample, held));
      held = sample.buttons ?? held;
    },
    async close() {
      await rm(path, { force: true });
      await server.close();
    },
  };
}
