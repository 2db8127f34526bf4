import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../input-error';

/** Parses JSON, and on failure says where and why in the same words on every JavaScript engine. */
export function parseJson(text: string, fileName: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (!/^\s*[[{]/.test(text))
      throw new InputError(fileName, text.trim() ? 'it is not JSON' : 'it is empty');
    const onError = (code: number, offset: number, length: number, line: number, column: number): never => {
      const fault = printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      const truncated = offset + length >= text.trimEnd().length && !/^[\]}]/.test(text.slice(offset));
      throw new InputError(
        `${fileName}: line ${line + 1}, column ${column + 1}`,
        truncated ? 'the file ends too soon; it may have been cut short' : `the JSON is broken: ${fault}`,
      );
    };
    visit(text, { onError }, { disallowComments: true });
    throw new InputError(fileName, `the JSON is broken: ${(cause as Error).message}`);
  }
}
