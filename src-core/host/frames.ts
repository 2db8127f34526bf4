import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { parseWithBuffers, stringifyWithBuffers } from '../formats/buffer-json';

/** A message for a WebSocket: its JSON as text, or with bytes in it, an uncompressed zip. */
export function encodeFrame(message: unknown): string | Uint8Array<ArrayBuffer> {
  const { json, buffers } = stringifyWithBuffers(message);
  if (!Object.keys(buffers).length) return json;
  return zipSync({ json: strToU8(json), ...buffers }, { level: 0 }) as Uint8Array<ArrayBuffer>;
}

export function decodeFrame(frame: string | Uint8Array): unknown {
  if (typeof frame === 'string') return parseWithBuffers({ json: frame, buffers: {} });
  const buffers = unzipSync(frame, { filter: ({ compression }) => compression === 0 });
  return parseWithBuffers({ json: strFromU8(buffers.json), buffers });
}
