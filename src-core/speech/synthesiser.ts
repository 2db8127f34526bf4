import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from '@bjorn3/browser_wasi_shim';
import { strFromU8 } from 'fflate';
import type { Phones, Voice } from '../face/speech-schema';
import type { Platform } from '../platform';
import { lengthOf, readWav, type Sound } from './sound';

export interface Utterance {
  sound: Sound;
  phones: Phones;
}

const KEPT = 64;

/** Flite knows ASCII alone, and would drop an accented letter or spell out a curly apostrophe's word. */
const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[–—]/g, ', ')
    .replace(/[^ -~]/g, ' ');

/** Says English text with CMU's Flite, which runs as WebAssembly and sees no file but its own output. */
export class Synthesiser {
  private flite?: Promise<WebAssembly.Module>;
  private readonly said = new Map<string, Utterance>();

  constructor(private readonly platform: Platform) {}

  /** @param stretch Of the natural length. */
  async say(text: string, voice: Voice, stretch = 1): Promise<Utterance> {
    const key = `${voice} ${stretch} ${text}`;
    if (!this.said.has(key)) this.said.set(key, await this.run(text, voice, stretch));
    if (this.said.size > KEPT) this.said.delete(this.said.keys().next().value!);
    return this.said.get(key)!;
  }

  private async run(text: string, voice: Voice, stretch: number): Promise<Utterance> {
    this.flite ??= this.platform
      .readAsset('speech/flite.wasm')
      .then((code) => WebAssembly.compile(code as Uint8Array<ArrayBuffer>));
    let printed = '';
    const output = new ConsoleStdout((bytes) => (printed += strFromU8(bytes)));
    const folder = new PreopenDirectory('.', new Map());
    const pace = stretch === 1 ? [] : ['--setf', `duration_stretch=${stretch}`];
    const command = ['flite', '-voice', voice, ...pace, '-psdur', '-t', plain(text), '-o', 'said.wav'];
    const system = new WASI(command, [], [new OpenFile(new File([])), output, output, folder], {
      debug: false,
    });
    const instance = await WebAssembly.instantiate(await this.flite, {
      wasi_snapshot_preview1: system.wasiImport,
    });
    system.start(instance as Parameters<WASI['start']>[0]);
    const sound = readWav((folder.dir.contents.get('said.wav') as File).data, 'The synthesiser’s sound');
    const phones = [...printed.matchAll(/([a-z]+):([\d.]+)/g)].map(([, phone, end]) => ({
      phone,
      end: Math.min(Number(end), lengthOf(sound)),
    }));
    return { sound, phones };
  }
}
