import { DOMParser, type Element } from '@xmldom/xmldom';
import { InputError } from '../input-error';
import { decodeText } from './patterns/text';

export function parseXml(bytes: Uint8Array, fileName: string): { root: Element | null; text: string } {
  const text = decodeText(
    bytes,
    (roughly) => /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(roughly)?.[1],
  ).trimStart();
  if (!text) throw new InputError(fileName, 'the file is empty');
  try {
    // Entities that the file declares for itself are not expanded, and are no reason to refuse it.
    return {
      root: new DOMParser({ onError: () => undefined }).parseFromString(text, 'text/xml').documentElement,
      text,
    };
  } catch (error) {
    const { message, locator } = error as Error & { locator?: { lineNumber?: number } };
    const place = locator?.lineNumber ? `${fileName}: line ${locator.lineNumber}` : fileName;
    throw new InputError(place, `it is not well-formed XML: ${message.split('\n')[0].slice(0, 100)}`);
  }
}
