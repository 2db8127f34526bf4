import { MathUtils } from 'three';
import type { Face } from '../face/face';
import { placeAt, TextError } from '../face/names';
import type { Recording } from '../face/speech-schema';
import { InputError } from '../input-error';
import { align, LONGEST_RECORDING } from './align';
import { BLINK, envelopeOf, headMovements, HELD, looks } from './gestures';
import { flattened, schedule, type Clip } from './schedule';
import { readScript, type Statement } from './script';
import { lengthOf, mixed, readWav, writeWav, type Sound } from './sound';
import type { Synthesiser, Utterance } from './synthesiser';

export interface TimedPhone {
  phone: string;
  start: number;
  end: number;
  /** Which clip it is in, and which of that one's phones it is. */
  clip: number;
  index: number;
}

/** A script worked out: what happens when, and its sound. */
export interface Performance {
  duration: number;
  clips: Clip[];
  /** In order of their starts. */
  phones: TimedPhone[];
  sound: Sound;
}

export const USUAL_VOICE = 'slt';
/** Speech is slowed or hurried to fill a duration, up to this factor. */
const MOST_STRETCH = 2;

const hasWords = ({ phones }: Utterance): boolean => phones.some(({ phone }) => phone !== 'pau');

export async function perform(face: Face, source: string, synthesiser: Synthesiser): Promise<Performance> {
  const { script = '', voice = USUAL_VOICE, recordings = [] } = face;
  const statements = readScript(script, source, face);
  /** By where their statements end. */
  const utterances = new Map<number, Utterance>();
  for (const statement of flattened(statements)) {
    const { verb, subject, from } = statement;
    if (verb === 'play') {
      const { sound, phones } = recordings.find(({ name }) => name === subject)!;
      utterances.set(statement.to, { sound: readWav(sound, subject), phones });
    } else if (verb === 'say') {
      const said = await synthesiser.say(subject, statement.voice ?? voice);
      if (!hasWords(said))
        throw new TextError(source, placeAt(script, from), 'this has no English words to say');
      utterances.set(statement.to, said);
    }
  }
  function usual(statement: Statement): number {
    const { verb, subject } = statement;
    if (verb === 'say' || verb === 'play') return lengthOf(utterances.get(statement.to)!.sound);
    if (verb === 'head' || verb === 'look')
      return (verb === 'head' ? headMovements : looks)[subject].duration;
    return (verb === 'emotion' ? envelopeOf(subject, face) : verb === 'blink' ? BLINK : HELD).duration;
  }

  const clips = schedule(statements, usual, script, source);
  const [phones, parts] = [[] as TimedPhone[], [] as Parameters<typeof mixed>[0]];
  for (const [index, clip] of clips.entries()) {
    const { verb, subject, start, end } = clip;
    if (verb !== 'say' && verb !== 'play') continue;
    let utterance = utterances.get(clip.to)!;
    const stretch = MathUtils.clamp(
      clip.duration / lengthOf(utterance.sound),
      1 / MOST_STRETCH,
      MOST_STRETCH,
    );
    if (verb === 'say' && Math.abs(stretch - 1) > 0.01)
      utterance = await synthesiser.say(subject, clip.voice ?? voice, Number(stretch.toFixed(3)));
    parts.push({ sound: utterance.sound, start, end });
    utterance.phones.forEach(({ phone, end: until }, place) => {
      const from = start + (utterance.phones[place - 1]?.end ?? 0);
      if (from < end)
        phones.push({ phone, start: from, end: Math.min(end, start + until), clip: index, index: place });
    });
  }
  const duration = Math.max(0, ...clips.map(({ end }) => end));
  return { duration, clips, phones: phones.sort((a, b) => a.start - b.start), sound: mixed(parts, duration) };
}

/** A sound with the times of its text's phones. */
export async function recordingOf(
  name: string,
  text: string,
  sound: Sound,
  synthesiser: Synthesiser,
): Promise<Recording> {
  if (lengthOf(sound) > LONGEST_RECORDING || lengthOf(sound) < 0.1)
    throw new InputError(
      name,
      `it lasts ${lengthOf(sound).toFixed(1)} s, and a recording is from 0.1 to ${LONGEST_RECORDING} s`,
    );
  const model = await synthesiser.say(text, USUAL_VOICE);
  if (!hasWords(model)) throw new InputError(name, 'its text has no English words');
  if (lengthOf(model.sound) > 4 * lengthOf(sound))
    throw new InputError(name, 'it is far too short for its text');
  return { name, text, sound: writeWav(sound), phones: align(model, sound) };
}
