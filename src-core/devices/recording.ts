import { MathUtils } from 'three';
import { DRIVE_WIDTHS, type Recording, type SensorTarget, type Track } from './sensor-schema';
import { sameTarget, type Placed } from './targets';

/** Gathers every sample of every target, at the sensors' own rates. */
export class Recorder {
  private readonly tracks: { target: SensorTarget; times: number[]; drives: number[] }[] = [];
  private start?: number;

  add({ target, drive }: Placed, time: number): void {
    let track = this.tracks.find((each) => sameTarget(each.target, target));
    if (!track) this.tracks.push((track = { target, times: [], drives: [] }));
    track.times.push(Math.max(time - (this.start ??= time), track.times.at(-1) ?? 0));
    track.drives.push(...drive);
  }

  finish(): Track[] {
    return this.tracks.map(({ target, times, drives }) => ({
      target,
      times: Float32Array.from(times),
      drives: Float32Array.from(drives),
    }));
  }
}

export const durationOf = ({ tracks }: Recording): number =>
  Math.max(0, ...tracks.map(({ times }) => times.at(-1)!));

/** Where each target is at a time, between its two nearest samples. */
export function replayed({ tracks }: Recording, time: number): Placed[] {
  return tracks.map(({ target, times, drives }) => {
    let [before, after] = [0, times.length - 1];
    while (after - before > 1) {
      const middle = (before + after) >> 1;
      if (times[middle] <= time) before = middle;
      else after = middle;
    }
    const share =
      time >= times[after]
        ? 1
        : MathUtils.clamp(MathUtils.inverseLerp(times[before], times[after], time), 0, 1);
    const width = DRIVE_WIDTHS[target.kind];
    const [from, to] = [before, after].map((index) => [
      ...drives.subarray(index * width, (index + 1) * width),
    ]);
    // Of a quaternion's two signs, only the nearer blends.
    const flips =
      target.kind !== 'hand' &&
      from.slice(0, 4).reduce((dot, value, index) => dot + value * to[index], 0) < 0;
    return {
      target,
      drive: from.map((value, index) =>
        MathUtils.lerp(value, flips && index < 4 ? -to[index] : to[index], share),
      ),
    };
  });
}
