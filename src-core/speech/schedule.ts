import { placeAt, TextError, unknownName } from '../face/names';
import { LONGEST_SCRIPT, type Range, type Statement } from './script';

/** An action at its time. */
export interface Clip extends Omit<Statement, 'children'> {
  start: number;
  duration: number;
  /** Earlier than its duration has it, where the brackets around it end first. */
  end: number;
}

export const flattened = (statements: Statement[]): Statement[] =>
  statements.flatMap((each) => [each, ...flattened(each.children)]);

/**
 * Works out when each action starts and ends from how they depend on each other.
 * @param usual The duration of an action that is given none.
 */
export function schedule(
  statements: Statement[],
  usual: (statement: Statement) => number,
  script: string,
  source: string,
): Clip[] {
  const fault = (from: number, reason: string): TextError =>
    new TextError(source, placeAt(script, from), reason);
  const all = flattened(statements);
  const parents = new Map(all.flatMap((parent) => parent.children.map((child) => [child, parent])));
  const labelled = new Map<string, Statement>();
  for (const statement of all) {
    const { label } = statement;
    if (label && labelled.has(label.text))
      throw fault(label.from, `two actions have the name "${label.text}"`);
    if (label) labelled.set(label.text, statement);
  }

  function sourceOf({ source: taken }: Statement): Statement {
    const { of } = taken!;
    if ('verb' in of) return of;
    if (!labelled.has(of.text))
      throw unknownName(source, placeAt(script, of.from), 'named action', of.text, [...labelled.keys()]);
    return labelled.get(of.text)!;
  }

  function resolving(what: string, work: (statement: Statement) => number): (statement: Statement) => number {
    const [known, open] = [new Map<Statement, number>(), [] as Statement[]];
    return (statement) => {
      if (open.includes(statement)) {
        const cycle = open.slice(open.indexOf(statement));
        const names = cycle.flatMap(({ label }) => (label ? `"${label.text}"` : []));
        const at = cycle.reverse().find((each) => each.source)?.source?.of ?? statement;
        throw fault(
          at.from,
          `these ${what} depend on each other in a cycle: ${[...names, names[0]].join(' → ')}`,
        );
      }
      if (!known.has(statement)) {
        open.push(statement);
        known.set(statement, work(statement));
        open.pop();
      }
      return known.get(statement)!;
    };
  }

  /** What runs beside a named action takes no time of its own. */
  const takesTurn = (statement: Statement): boolean => !statement.source?.beside;
  const span = (statement: Statement): number =>
    takesTurn(statement) ? statement.delay + durationOf(statement) : 0;
  const durationOf: (statement: Statement) => number = resolving('durations', (statement) => {
    const { seconds, verb, children } = statement;
    if (statement.source) return durationOf(sourceOf(statement));
    if (verb === 'parallel') return seconds ?? Math.max(0, ...children.map(span));
    return (
      seconds ??
      (verb === 'sequence'
        ? Math.max(
            0,
            children.reduce((sum, child) => sum + span(child), 0),
          )
        : usual(statement))
    );
  });
  const startOf: (statement: Statement) => number = resolving('starts', (statement) => {
    if (!takesTurn(statement)) return Math.max(0, startOf(sourceOf(statement)) + statement.delay);
    const parent = parents.get(statement);
    const siblings = parent?.children ?? statements;
    const before = parent?.verb === 'parallel' ? [] : siblings.slice(0, siblings.indexOf(statement));
    return Math.max(
      0,
      before.reduce((sum, each) => sum + span(each), parent ? startOf(parent) : 0) + statement.delay,
    );
  });
  function limitOf(statement: Statement): number {
    const parent = parents.get(statement);
    const timed = parent && (parent.seconds !== undefined || parent.source);
    return Math.min(
      timed ? startOf(parent) + durationOf(parent) : Infinity,
      parent ? limitOf(parent) : Infinity,
    );
  }

  return all.flatMap((statement) => {
    const [duration, start] = [durationOf(statement), startOf(statement)];
    const end = Math.min(start + duration, limitOf(statement));
    if (end > LONGEST_SCRIPT) throw fault(statement.from, `a script lasts at most ${LONGEST_SCRIPT} seconds`);
    const isBlock = statement.verb === 'sequence' || statement.verb === 'parallel';
    return isBlock || end <= start ? [] : [{ ...statement, start, duration, end }];
  });
}

const seconds = (value: number): string => `${Number(value.toFixed(2))}s`;

/** The script with a clip begun later or earlier, or given another duration. It must have a `timingText`. */
export function retimed(
  script: string,
  clip: Clip,
  change: { shift: number } | { duration: number },
): string {
  const splice = ({ from, to }: Range, text: string): string =>
    script.slice(0, from) + text + script.slice(to);
  if ('duration' in change)
    return splice(clip.timingText!.duration, `while ${seconds(Math.max(0.05, change.duration))} do `);
  const delay = clip.delay + Math.max(-clip.start, change.shift);
  return splice(clip.timingText!.delay, Math.abs(delay) < 0.005 ? '' : `after ${seconds(delay)} `);
}
