import { InputError } from '../input-error';

/** Both count from 1. */
export interface TextPlace {
  line: number;
  column: number;
}

/** A fault at a place in a text: `smile.txt: line 3, column 8: ...`. */
export class TextError extends InputError {
  constructor(
    source: string,
    readonly at: TextPlace,
    reason: string,
  ) {
    super(`${source}: line ${at.line}, column ${at.column}`, reason);
  }
}

export function placeAt(text: string, offset: number): TextPlace {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

/** The valid name that a word is, in whatever letter case. */
export function spelt<Name extends string>(
  word: string | undefined,
  valid: readonly Name[],
): Name | undefined {
  return (
    valid.find((each) => each === word) ?? valid.find((each) => each.toLowerCase() === word?.toLowerCase())
  );
}

/** Levenshtein's distance. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

function nearestName(name: string, valid: readonly string[]): string | undefined {
  const distances = valid.map((each) => editDistance(name.slice(0, 80).toLowerCase(), each.toLowerCase()));
  return valid[distances.indexOf(Math.min(...distances))];
}

/** @param what Such as `action`. */
export function unknownName(
  source: string,
  at: TextPlace,
  what: string,
  name: string,
  valid: readonly string[],
): TextError {
  const nearest = nearestName(name, valid);
  return new TextError(
    source,
    at,
    `there is no ${what} "${name}"${nearest ? `; the nearest is "${nearest}"` : ''}`,
  );
}
