import { bitsOf, packetDecoder, triple, type Decoder } from './decoder';

/** The characters for 0 to 15. */
export const NIBBLES = '0AB3D56GH9:K<MN?';

export function magellanDecoder(): Decoder {
  return packetDecoder(([type, ...body]) => {
    const nibbles = body.map((character) => NIBBLES.indexOf(character));
    if (nibbles.includes(-1)) return undefined;
    if (type === 'd' && nibbles.length === 24) {
      const axis = (index: number): number =>
        nibbles.slice(index * 4, index * 4 + 4).reduce((value, nibble) => value * 16 + nibble) - 32768;
      return { translation: triple(axis), rotation: triple((index) => axis(index + 3)) };
    }
    if (type === 'k' && (nibbles.length === 3 || nibbles.length === 4)) {
      return { buttons: bitsOf(nibbles.reduce((mask, nibble, index) => mask | (nibble << (4 * index)), 0)) };
    }
    return undefined;
  });
}
