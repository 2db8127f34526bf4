import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../../src-main/web/server';
import { scratchFolder } from '../../support/cli';
import { connectAsPage } from '../../support/host';

const root = scratchFolder();
mkdirSync(join(root, 'renderer'));
writeFileSync(join(root, 'renderer/index.html'), 'studio');
writeFileSync(join(root, 'outside.txt'), 'not served');

const server = await startServer({ root, port: 0, host: { dataFolder: join(root, 'data') } });
afterAll(() => server.close());
const { port, pathname: home, origin, hostname } = new URL(server.url);

async function request(path, headers = {}) {
  const [response] = await once(get({ host: hostname, port, path, headers }), 'response');
  return response.resume();
}

test('the printed address is on loopback and gives an isolated page', async () => {
  expect(hostname).toBe('127.0.0.1');
  expect(await request(home)).toMatchObject({
    statusCode: 200,
    headers: {
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
      'content-security-policy': expect.stringContaining("default-src 'none'"),
    },
  });
});

test.each([
  ['no token', '/', {}, 403],
  ['a wrong token', `/${'0'.repeat(32)}/`, {}, 403],
  ['another Host', home, { host: 'studio.example' }, 403],
  ['another Origin', home, { origin: 'http://studio.example' }, 403],
  ['a path that climbs', `${home}../outside.txt`, {}, 404],
  ['an encoded path that climbs', `${home}assets/%2e%2e/outside.txt`, {}, 404],
])('a request with %s is refused', async (_, path, headers, status) => {
  expect((await request(path, headers)).statusCode).toBe(status);
});

test('the host’s socket needs the token and the studio’s own origin', async () => {
  await expect(connectAsPage(`${origin}/`)).rejects.toThrow('403');
  await expect(connectAsPage(server.url, { origin: 'http://studio.example' })).rejects.toThrow('403');
});

test('a garbled message closes that socket and no other', async () => {
  const [garbled, sound] = [await connectAsPage(server.url), await connectAsPage(server.url, { origin })];
  garbled.socket.send('{');
  expect((await once(garbled.socket, 'close'))[0]).toBe(1007);
  expect(await sound.host.recentFiles()).toEqual([]);
});

test('a port that is taken is named', async () => {
  await expect(startServer({ root, port: Number(port) })).rejects.toThrow(`port ${port}: it is in use`);
});
