import { open } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { fileOf, headersFor, respondWith } from '../host/static-files';

const LARGEST_PIECE = 2 ** 19;

/** Sends part of the studio through one small buffer. Read whole, a start's files leave about 30 MB of garbage in the host. */
export async function sendFile(root: string, pathname: string, response: ServerResponse): Promise<void> {
  const path = fileOf(root, pathname) ?? '';
  const file = await open(path).catch(() => undefined);
  try {
    const facts = await file?.stat();
    if (!file || !facts?.isFile()) {
      const { status, headers, body } = respondWith(path);
      return void response.writeHead(status, headers).end(body);
    }
    response.writeHead(200, { ...headersFor(path), 'Content-Length': facts.size });
    const piece = Buffer.allocUnsafe(Math.min(facts.size, LARGEST_PIECE));
    const write = promisify<Buffer, void>(response.write.bind(response));
    for (let length; (length = (await file.read(piece)).bytesRead);) await write(piece.subarray(0, length));
    response.end();
  } catch {
    // The page has gone, or the file cannot be read. Either way the browser sees a request that failed.
    response.destroy();
  } finally {
    await file?.close();
  }
}
