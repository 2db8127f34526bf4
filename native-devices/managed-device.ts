import type { Connection, DeviceEntry } from '../src-core/devices/contract';
import { protocols } from '../src-core/devices/protocols';
import type { Sample } from '../src-core/devices/sample';
import { adviceFor, silenceAdvice } from './advice';
import type { Driver, OpenDevice } from './driver';

const LONGEST_RETRY_SCANS = 8;
/** Samples that come before the handshake has ended are kept for its end. */
const MOST_EARLY = 64;

/** One device's life: opened, lost, waited for, and opened again. */
export class ManagedDevice {
  entry: DeviceEntry;
  /** The adapter that was on its port when the user chose it. */
  identity?: string;
  /** Whether it has ever answered here. Until it has, a serial port is written to only when the user asks. */
  proven = false;
  private opened?: OpenDevice;
  /** Stands for the attempt in progress, or the open link. What an earlier one says is ignored. */
  private attempt?: object;
  private turn: Promise<void> = Promise.resolve();
  private failures = 0;
  private scansToWait = 0;

  constructor(
    private readonly driver: Driver,
    connection: Connection,
    name: string,
    private readonly tell: { changed(): void; sample(sample: Sample): void },
  ) {
    const { protocol, address, options } = connection;
    const chosen = protocols[protocol].transport === 'serial';
    this.entry = {
      id: `${protocol} ${address}`,
      protocol,
      address,
      options,
      name,
      state: 'unplugged',
      commands: [],
      chosen,
    };
  }

  get busy(): boolean {
    return this.attempt !== undefined;
  }

  /** Asked once a scan. The wait doubles with each failure. */
  isDue(): boolean {
    return !this.busy && this.entry.state !== 'off' && --this.scansToWait < 0;
  }

  update(change: Partial<DeviceEntry>): void {
    this.entry = { ...this.entry, ...change };
    this.tell.changed();
  }

  /** A retry keeps its advice on show until it succeeds. */
  open(asked: boolean): Promise<void> {
    const attempt = (this.attempt = {});
    if (asked) this.failures = 0;
    if (!this.failures) this.update({ state: 'connecting', advice: undefined });
    return this.inTurn(async () => {
      await this.release();
      if (this.attempt === attempt) await this.tryToOpen(attempt);
    });
  }

  close(state: 'off' | 'unplugged', advice?: DeviceEntry['advice']): Promise<void> {
    this.attempt = undefined;
    this.failures = this.scansToWait = 0;
    this.update({ state, advice, commands: [] });
    return this.inTurn(() => this.release());
  }

  async command(label: string): Promise<void> {
    if (this.entry.commands.includes(label)) await this.opened?.commands?.[label]();
  }

  private async tryToOpen(attempt: object): Promise<void> {
    const { protocol, address, options } = this.entry;
    const current = (): boolean => this.attempt === attempt;
    const early: Sample[] = [];
    let details: Partial<DeviceEntry> = {};
    try {
      this.opened = await this.driver.open(address, options, {
        sample: (sample) => {
          if (current() && this.entry.state === 'connected') this.pass(sample);
          else if (current() && early.push(sample) > MOST_EARLY) early.shift();
        },
        changed: (next) => {
          details = next;
          if (current() && this.entry.state === 'connected') this.update(next);
        },
        lost: (error) => {
          if (!current()) return;
          this.opened = undefined;
          this.fail(error);
        },
      });
    } catch (error) {
      if (current()) this.fail(error);
      return;
    }
    if (!current()) return;
    const { name, fullScale, buttonNames, commands = {} } = this.opened;
    this.proven = true;
    this.failures = 0;
    this.update({
      name,
      fullScale,
      buttonNames,
      ...details,
      commands: Object.keys(commands),
      state: 'connected',
      advice: silenceAdvice(protocol),
    });
    for (const sample of early) this.pass(sample);
  }

  private pass(sample: Sample): void {
    if (this.entry.advice && sample.translation) this.update({ advice: undefined });
    this.tell.sample(sample);
  }

  private fail(error: unknown): void {
    const unplugged = this.proven && (error as NodeJS.ErrnoException).code === 'ENOENT';
    this.attempt = undefined;
    this.scansToWait = unplugged ? 0 : Math.min(2 ** this.failures++, LONGEST_RETRY_SCANS);
    this.update({
      state: unplugged ? 'unplugged' : 'failed',
      advice: unplugged ? undefined : adviceFor(this.entry.protocol, error),
      commands: [],
    });
  }

  private async release(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    await opened?.close().catch(() => {});
  }

  /** A port must be closed before it can be opened again. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.turn = this.turn.then(work));
  }
}
