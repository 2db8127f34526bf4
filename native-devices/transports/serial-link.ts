import { existsSync, realpathSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { SerialPort } from 'serialport';
import type { Sample } from '../../src-core/devices/sample';
import { deviceError, type DeviceEvents } from '../driver';
import type { Decoder } from '../protocols/decoder';
import { checkPort, loadSerialPort } from './serial-ports';

export interface LineSettings {
  baudRate: number;
  stopBits?: 1 | 2;
  rtscts?: boolean;
  xon?: boolean;
  xoff?: boolean;
}

const WATCH_MS = 250;
/** A stream that is silent for this many watches has lost its power or its cable. */
const QUIET_WATCHES = 12;
const KEPT_CHARACTERS = 1024;

const OPENING_FAULTS: [RegExp, string][] = [
  [/permission denied|access denied/i, 'EACCES'],
  [/busy|cannot lock|temporarily unavailable/i, 'EBUSY'],
  [/no such|not found/i, 'ENOENT'],
];

/** serialport gives the system's errors as words alone; this gives them back their code. */
export const openingFault = ({ message }: Error): Error =>
  deviceError(OPENING_FAULTS.find(([words]) => words.test(message))?.[1] ?? 'EIO', message);

/** An open serial port: first a conversation, then a stream of samples. Only for the main thread. */
export class SerialLink {
  private text = '';
  private decoder?: Decoder;
  private last?: Sample;
  private streams = false;
  private quiet = 0;
  private started = false;
  private ended?: Error;
  private readonly watch: NodeJS.Timeout;

  static async open(path: string, settings: LineSettings, events: DeviceEvents): Promise<SerialLink> {
    const { SerialPort } = await loadSerialPort();
    await checkPort(path);
    const node = process.platform === 'win32' ? undefined : realpathSync(path);
    const port = new SerialPort({ path, ...settings, autoOpen: false });
    await promisify(port.open.bind(port))().catch((error: Error) => {
      throw openingFault(error);
    });
    return new SerialLink(port, node, events);
  }

  private constructor(
    private readonly port: SerialPort,
    node: string | undefined,
    private readonly events: DeviceEvents,
  ) {
    const unplugged = (): void => void this.fail(deviceError('ENOENT', 'It was unplugged'));
    port.on('data', (bytes: Buffer) => this.receive(bytes));
    port.on('close', unplugged).on('error', unplugged);
    this.watch = setInterval(() => {
      // A port that hangs up in mid-read only ever reads nothing, and tells no one.
      if (node && !existsSync(node)) unplugged();
      else if (this.streams && ++this.quiet > QUIET_WATCHES)
        void this.fail(deviceError('ETIMEDOUT', 'It has stopped sending'));
    }, WATCH_MS);
  }

  write(bytes: string | number[]): void {
    if (!this.ended)
      this.port.write(typeof bytes === 'string' ? Buffer.from(bytes, 'latin1') : Buffer.from(bytes));
  }

  /** Gives the first match in what comes back, one character a byte. */
  ask(request: string | number[], answer: RegExp, milliseconds: number): Promise<string> {
    this.text = '';
    this.write(request);
    return this.until(() => answer.exec(this.text)?.[0], milliseconds);
  }

  /** For a device that speaks only when it is moved. */
  listen(decoder: Decoder): void {
    this.decoder = decoder;
  }

  /** For one that never stops: gives its first sample, and from then on silence is a fault. */
  async stream(decoder: Decoder, milliseconds = 2000): Promise<Sample> {
    this.decoder = decoder;
    const first = await this.until(() => this.last, milliseconds);
    this.streams = true;
    return first;
  }

  /** From now on a failure is reported as `lost`. */
  start(): void {
    if (this.ended) throw this.ended;
    this.started = true;
  }

  /** A pseudo-terminal, and some adapters, have no such lines. */
  async setLines(lines: { dtr: boolean; rts: boolean }): Promise<void> {
    await new Promise((resolve) => this.port.set(lines, resolve));
  }

  async setBaudRate(baudRate: number): Promise<void> {
    await new Promise((resolve) => this.port.update({ baudRate }, resolve));
  }

  async close(farewell?: string | number[]): Promise<void> {
    if (this.ended) return;
    if (farewell) this.write(farewell);
    this.ended = deviceError('ECANCELED', 'It was closed');
    // Not a drain, which would wait for ever on a device that holds the line.
    if (farewell) await pause(50);
    await this.release();
  }

  private receive(bytes: Buffer): void {
    if (this.ended) return;
    if (!this.started) this.text = (this.text + bytes.toString('latin1')).slice(-KEPT_CHARACTERS);
    for (const sample of this.decoder?.push(bytes) ?? []) {
      this.quiet = 0;
      this.events.sample((this.last = sample));
    }
  }

  /** Counts its own turns and not the clock, so that a busy host does not blame the device. */
  private async until<Value>(look: () => Value | undefined, milliseconds: number): Promise<Value> {
    for (let waited = 0; waited < milliseconds; waited += 20) {
      await pause(20);
      if (this.ended) throw this.ended;
      const value = look();
      if (value !== undefined) return value;
    }
    throw deviceError(
      'ETIMEDOUT',
      this.text ? 'What it sends is not this protocol, or not at this baud rate' : 'It does not answer',
    );
  }

  private async fail(error: Error): Promise<void> {
    if (this.ended) return;
    this.ended = error;
    await this.release();
    if (this.started) this.events.lost(error);
  }

  private async release(): Promise<void> {
    clearInterval(this.watch);
    if (this.port.isOpen) await new Promise((resolve) => this.port.close(resolve));
  }
}
