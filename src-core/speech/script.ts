import type { Face } from '../face/face';
import { placeAt, spelt, TextError, unknownName } from '../face/names';
import { actionNamesOf, snapshotsOf } from '../face/snapshots';
import { voices, type Voice } from '../face/speech-schema';
import { headMovements, looks } from './gestures';
import { tokensOf, unquoted, valueOf, type Token } from './tokens';

export const verbs = [
  'say',
  'play',
  'emotion',
  'expression',
  'phoneme',
  'mpa',
  'head',
  'look',
  'blink',
  'wait',
  'sequence',
  'parallel',
] as const;
export const keywords = ['while', 'do', 'after', 'length', 'of', 'voice', 'intensity'];
export type Verb = (typeof verbs)[number];

export interface Range {
  from: number;
  to: number;
}

/** One action of a script, with its timing. */
export interface Statement extends Range {
  label?: Token;
  verb: Verb;
  /** A sentence's text, or the name that follows the verb. */
  subject: string;
  intensity: number;
  voice?: Voice;
  children: Statement[];
  delay: number;
  seconds?: number;
  /** The action that gives the duration, and whether this one also runs beside it. */
  source?: { of: Token | Statement; beside: boolean };
  /** Where `after …` and `while … do` are or would go. The two actions of `while ACTION do ACTION` have none. */
  timingText?: { delay: Range; duration: Range };
}

export const LONGEST_SCRIPT = 600;
const DEEPEST = 32;

/** The names that may follow each verb that takes one. */
function namesFor(face?: Face): Partial<Record<Verb, string[]>> {
  const [expressions, phonemes] = (['expression', 'phoneme'] as const).map((kind) =>
    snapshotsOf(kind, face).map(({ name }) => name),
  );
  return {
    play: (face?.recordings ?? []).map(({ name }) => name),
    emotion: expressions,
    expression: expressions,
    phoneme: phonemes,
    mpa: actionNamesOf(face),
    head: Object.keys(headMovements),
    look: Object.keys(looks),
  };
}

const NOUNS: Partial<Record<Verb, string>> = {
  play: 'recording',
  mpa: 'action',
  head: 'head movement',
  look: 'direction',
};

class Parser {
  private readonly tokens: Token[];
  private next = 0;

  constructor(
    private readonly script: string,
    private readonly source: string,
    private readonly names: ReturnType<typeof namesFor>,
  ) {
    this.tokens = tokensOf(script).filter(
      ({ kind, text }) => kind !== 'comment' && text !== ';' && text !== '\ufeff',
    );
  }

  statements(depth: number, opening?: Token): Statement[] {
    const found: Statement[] = [];
    while (this.token && this.token.text !== ']') found.push(this.statement(depth));
    if (opening && !this.take(']')) throw this.fault(opening, 'this "[" has no "]"');
    if (!opening && this.token) throw this.fault(this.token, 'this "]" has no "["');
    return found;
  }

  private get token(): Token | undefined {
    return this.tokens[this.next];
  }

  private get here(): number {
    return this.token?.from ?? this.script.length;
  }

  private take(text: string): Token | undefined {
    return this.token?.text.toLowerCase() === text ? this.tokens[this.next++] : undefined;
  }

  private expect(kind: Token['kind'], what: string): Token {
    if (this.token?.kind === 'unclosed')
      throw this.fault(this.token, 'this sentence has no closing quotation mark');
    if (this.token?.kind === kind) return this.tokens[this.next++];
    const from = this.token?.from ?? this.tokens.at(-1)!.to;
    throw this.fault(
      { from },
      `expected ${what}${this.token ? `, and found "${this.token.text}"` : ', but the script ends'}`,
    );
  }

  private fault({ from }: Pick<Range, 'from'>, reason: string): TextError {
    return new TextError(this.source, placeAt(this.script, from), reason);
  }

  private name<Name extends string>(what: string, valid: readonly Name[]): Name {
    const { text, from } = this.expect('word', `${/^[aeiou]/.test(what) ? 'an' : 'a'} ${what}`);
    const name = spelt(text, valid);
    if (!name) throw unknownName(this.source, placeAt(this.script, from), what, text, valid);
    return name;
  }

  private number(what: string, least: number, most: number): number {
    const token = this.expect('number', what);
    if (valueOf(token) < least || valueOf(token) > most)
      throw this.fault(token, `${what} is from ${least} to ${most}`);
    return valueOf(token);
  }

  private statement(depth: number): Statement {
    const from = this.here;
    const label = this.tokens[this.next + 1]?.text === ':' ? this.expect('word', 'a name') : undefined;
    if (label && [...verbs, ...keywords].includes(label.text.toLowerCase()))
      throw this.fault(label, `"${label.text}" is a word of the language, and cannot be a name`);
    if (label) this.next++;
    const afterLabel = this.here;
    const delay = this.take('after') ? this.number('a delay in seconds', -LONGEST_SCRIPT, LONGEST_SCRIPT) : 0;
    const afterDelay = this.here;
    const timing = this.take('while') ? this.duration(depth) : {};
    const timingText = {
      delay: { from: afterLabel, to: afterDelay },
      duration: { from: afterDelay, to: this.here },
    };
    const statement = { ...this.action(depth), ...timing, timingText, label, delay, from };
    const leader = statement.source?.of;
    if (!leader || !('verb' in leader)) return statement;
    // `while say "…" do …` is a pair that takes one place in the sequence.
    const follower = { ...statement, label: undefined, delay: 0, timingText: undefined };
    return {
      ...statement,
      verb: 'parallel',
      subject: '',
      seconds: undefined,
      source: undefined,
      children: [leader, follower],
    };
  }

  private duration(depth: number): Pick<Statement, 'seconds' | 'source'> {
    const word = this.token?.text.toLowerCase() ?? '';
    let timing: Pick<Statement, 'seconds' | 'source'>;
    if (this.token?.kind === 'number')
      timing = { seconds: this.number('a duration in seconds', 0.01, LONGEST_SCRIPT) };
    else if (word === '[' || verbs.includes(word as Verb))
      timing = { source: { of: this.action(depth), beside: true } };
    else {
      const beside = !(this.take('length') && this.name('word', ['of']));
      timing = { source: { of: this.expect('word', 'seconds, an action or the name of one'), beside } };
    }
    this.name('word', ['do']);
    return timing;
  }

  private action(depth: number): Statement {
    const from = this.here;
    const verb = this.token?.text === '[' ? 'sequence' : this.name('action', [...verbs, 'while', 'after']);
    if (verb === 'while' || verb === 'after')
      throw this.fault({ from }, `expected an action; put a further "${verb}" between [ and ]`);
    const action: Statement = { verb, subject: '', intensity: 1, children: [], delay: 0, from, to: 0 };
    const names = this.names[verb];
    if (verb === 'sequence' || verb === 'parallel') {
      const opening = this.take('[');
      if (!opening) throw this.fault({ from: this.here }, `expected "[" after "${verb}"`);
      if (depth >= DEEPEST) throw this.fault(opening, `brackets go at most ${DEEPEST} deep`);
      action.children = this.statements(depth + 1, opening);
    } else if (verb === 'say') {
      action.subject = unquoted(this.expect('sentence', 'a sentence in quotation marks'));
      if (this.take('voice')) action.voice = this.name('voice', voices);
    } else if (verb === 'wait' && this.token?.kind === 'number') {
      action.seconds = this.number('a duration in seconds', 0.01, LONGEST_SCRIPT);
    } else if (names) {
      action.subject = this.name(NOUNS[verb] ?? verb, names);
      if (verb !== 'play' && (this.take('intensity') || this.token?.kind === 'number'))
        action.intensity = this.number('an intensity', -1, 1);
    }
    return { ...action, to: this.tokens[this.next - 1].to };
  }
}

/** Reads HLSS, and throws a `TextError` at its first fault. */
export const readScript = (script: string, source: string, face?: Face): Statement[] =>
  new Parser(script, source, namesFor(face)).statements(0);
