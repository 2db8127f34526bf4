/** Text by its byte order mark, or as UTF-8 if it is that, or else in the encoding that it names. */
export function decodeText(
  bytes: Uint8Array,
  named: (roughly: string) => string | undefined = () => undefined,
): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const roughly = new TextDecoder('windows-1252').decode(bytes);
    try {
      return new TextDecoder(named(roughly) ?? 'windows-1252').decode(bytes);
    } catch {
      return roughly;
    }
  }
}

/** For formats that keep a text on one line. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');

/** Without trailing zeros, exponents or a minus before nothing. */
export const decimal = (value: number, places = 3): string => String(Number(value.toFixed(places)) + 0);
