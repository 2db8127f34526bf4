import { bitsOf, fromLeftHanded, packetDecoder, type Decoder } from './decoder';

/** What follows a caret, and the byte that the two stand for. */
export const ESCAPES: Record<string, string> = { M: '\r', Q: '\x11', S: '\x13', '^': '^' };
const FLOW_CONTROL = ['\x11', '\x13'];

function unescaped(packet: string): Buffer {
  const text = [...packet].filter((character) => !FLOW_CONTROL.includes(character)).join('');
  const bytes = Buffer.from(
    text.replace(/\^(.)/gs, (pair, second) => ESCAPES[second] ?? pair),
    'latin1',
  );
  // A unit that has just been powered sends zeros first.
  return bytes.subarray(Math.max(bytes.findIndex(Boolean), 0));
}

/** `signs` hears what tells the model. */
export function spaceballDecoder(signs: { banner?(line: string): void; twelveKeys?(): void } = {}): Decoder {
  let hasTwelveKeys = false;
  return packetDecoder((packet) => {
    const bytes = unescaped(packet);
    const type = String.fromCharCode(bytes[0]);
    const [, high, low] = bytes;
    if (type === 'D' && bytes.length === 15) {
      return fromLeftHanded([3, 5, 7, 9, 11, 13].map((at) => bytes.readInt16BE(at)));
    }
    if (type === '.' && bytes.length === 3) {
      if (!hasTwelveKeys) signs.twelveKeys?.();
      hasTwelveKeys = true;
      return { buttons: bitsOf((low & 0x3f) | ((low & 0x80) >> 1) | ((high & 0x1f) << 7)) };
    }
    if (type === 'K' && bytes.length === 3 && !hasTwelveKeys) {
      // The 3003's two buttons count as the first two, and the pick button comes after the seven keys.
      return { buttons: bitsOf((low & 0x0f) | ((low >> 4) & 3) | ((high & 7) << 4) | ((high & 0x10) << 3)) };
    }
    if (type === '@') signs.banner?.(bytes.toString('latin1'));
    return undefined;
  });
}
