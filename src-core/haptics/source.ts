import type { Vector } from '../geometry/mesh';
import type { Port } from '../platform';
import type { HapticMessage, SourceNews } from './channel';
import type { ContactModel, SourceName } from './contact-model';

export type SourceReport = NonNullable<SourceNews['report']>;

/** Metres that a hand may cover before the next model arrives. */
const HAND_REACH = 0.02;

/** The ball that the next model should describe. */
export const reachOf = ({ scale }: { scale: number }): number => HAND_REACH * scale;

/** What the thread has accumulated over a step: the mean force and torque on the stylus. */
export interface Load {
  force: Vector;
  torque: Vector;
}

/** A simulation's end of the coupling: it answers the thread's newest report with a model. */
export class ContactSource {
  report?: SourceReport;
  private taken?: SourceReport;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly port: Port,
    key: string,
    name: SourceName,
    private readonly simulation: { model(report: SourceReport): ContactModel; gone?(): void },
  ) {
    port.post({ type: 'join', key, as: name } satisfies HapticMessage);
    port.listen((message) => {
      this.report = (message as SourceNews).report;
      // Reports that have queued up during a step get one answer.
      if (this.report) this.timer ??= setTimeout(() => this.answer());
      else simulation.gone?.();
    });
  }

  /** Answers now, if a report is waiting. A simulation calls this before each step, which will keep it busy. */
  answer(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.publish();
  }

  /** Sends a model for the last report, new or not: a simulation that is too busy to hear reports has not stalled. */
  publish(): void {
    if (!this.report) return;
    this.port.post({ type: 'model', model: this.simulation.model(this.report) } satisfies HapticMessage);
  }

  /** The means since the last call; nothing if no time has been reported since. */
  takeLoad(): Load | undefined {
    const { report, taken } = this;
    this.taken = report;
    // A new thread starts its totals again.
    if (!report || !taken || report.time <= taken.time) return undefined;
    const mean = (total: 'impulse' | 'angularImpulse'): Vector =>
      report[total].map((value, axis) => (value - taken[total][axis]) / (report.time - taken.time)) as Vector;
    return { force: mean('impulse'), torque: mean('angularImpulse') };
  }
}
