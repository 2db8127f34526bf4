import type { Sample } from '../../src-core/devices/sample';
import type { Vector } from '../../src-core/geometry/mesh';
import { InputError } from '../../src-core/input-error';
import { bitsOf } from './decoder';

/** The raw axes point right, towards the user and down. */
const axesAt = (report: Buffer, at: number): Vector => [
  report.readInt16LE(at),
  0 - report.readInt16LE(at + 4),
  report.readInt16LE(at + 2),
];

/** Reads HID reports. Half of a split pair is completed by the last of the other half. */
export function spaceMouseReader(): (report: Buffer) => Sample | undefined {
  let translation: Vector = [0, 0, 0];
  let rotation: Vector = [0, 0, 0];
  return (report) => {
    const [id] = report;
    if ((id === 1 || id === 2) && report.length >= 7) {
      if (id === 1) translation = axesAt(report, 1);
      if (id === 2 || report.length >= 13) rotation = axesAt(report, id === 2 ? 1 : 7);
      return { translation, rotation };
    }
    if (id === 3 && report.length >= 2) {
      return {
        buttons: [...report.subarray(1)].flatMap((byte, at) => bitsOf(byte).map((bit) => at * 8 + bit)),
      };
    }
    return id === 0x17 && report.length >= 2 ? { battery: report[1] / 100 } : undefined;
  };
}

/** A recording: a report on each line, in hex. `#` starts a comment. */
export function parseReports(text: string, file: string): Buffer[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const words = line
      .replace(/#.*/, '')
      .split(/[\s,:]+/)
      .filter(Boolean);
    const digits = words.map((word) => word.replace(/^0x/i, '').replace(/^.$/, '0$&'));
    const bad = digits.findIndex((word) => !/^([0-9a-f]{2})+$/i.test(word));
    if (bad >= 0) {
      const reason = `${JSON.stringify(words[bad].slice(0, 20))} is not bytes in hex, such as 01 64 00`;
      throw new InputError(`${file}: line ${index + 1}`, reason);
    }
    return digits.length ? [Buffer.from(digits.join(''), 'hex')] : [];
  });
}
