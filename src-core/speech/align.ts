import type { Phones } from '../face/speech-schema';
import { lengthOf, resampled, type Sound } from './sound';
import type { Utterance } from './synthesiser';

const RATE = 16_000;
const HOP = 0.01;
const WINDOW = 512;
const [BANDS, COEFFICIENTS] = [24, 10];
/** Warping takes memory with the square of the length. */
export const LONGEST_RECORDING = 60;
/** What a step costs that moves on in one sound only, beside the frames' own difference. */
const STALLING = 0.6;

/** Cooley and Tukey's transform, in place, of values that are already in bit-reversed order. */
function transform(real: Float64Array, imaginary: Float64Array): void {
  for (let half = 1; half < WINDOW; half *= 2) {
    for (let step = 0; step < half; step++) {
      const [cosine, sine] = [Math.cos((Math.PI * step) / half), -Math.sin((Math.PI * step) / half)];
      for (let at = step; at < WINDOW; at += 2 * half) {
        const x = real[at + half] * cosine - imaginary[at + half] * sine;
        const y = real[at + half] * sine + imaginary[at + half] * cosine;
        real[at + half] = real[at] - x;
        imaginary[at + half] = imaginary[at] - y;
        real[at] += x;
        imaginary[at] += y;
      }
    }
  }
}

/** Mel cepstra every `HOP`, each scaled to no mean and unit spread, which takes out much of the voice and the room. */
function cepstraOf(sound: Sound): Float32Array[] {
  const { samples } = resampled(sound, RATE);
  const reversed = Array.from({ length: WINDOW }, (_, index) =>
    parseInt([...index.toString(2).padStart(9, '0')].reverse().join(''), 2),
  );
  const hann = reversed.map((_, index) => Math.sin((Math.PI * index) / WINDOW) ** 2);
  const mel = (hertz: number): number => Math.log(1 + hertz / 700);
  const places = Array.from(
    { length: WINDOW / 2 },
    (_, bin) => ((BANDS + 1) * mel((bin * RATE) / WINDOW)) / mel(RATE / 2),
  );
  const spectra = Array.from({ length: Math.ceil(lengthOf(sound) / HOP) }, (_, frame) => {
    const [real, imaginary, bands] = [WINDOW, WINDOW, BANDS + 2].map((size) => new Float64Array(size));
    const first = Math.round((frame + 0.5) * HOP * RATE) - WINDOW / 2;
    reversed.forEach(
      (to, index) =>
        (real[to] = hann[index] * ((samples[first + index] ?? 0) - 0.95 * (samples[first + index - 1] ?? 0))),
    );
    transform(real, imaginary);
    places.forEach((place, bin) => {
      const power = real[bin] ** 2 + imaginary[bin] ** 2;
      bands[Math.floor(place)] += power * (1 - (place % 1));
      bands[Math.floor(place) + 1] += power * (place % 1);
    });
    return bands.subarray(1, -1);
  });
  // Below this, one recording's silence is like another's.
  const floor =
    1e-12 +
    2e-3 * (spectra.reduce((sum, bands) => sum + bands.reduce((a, b) => a + b), 0) / spectra.length / BANDS);
  const frames = spectra.map((bands) => {
    const levels = bands.map((power) => Math.log(power + floor));
    return new Float32Array(COEFFICIENTS).map((_, order) =>
      levels.reduce(
        (sum, level, band) => sum + level * Math.cos((Math.PI * order * (band + 0.5)) / BANDS),
        0,
      ),
    );
  });
  for (let order = 0; order < COEFFICIENTS; order++) {
    const mean = frames.reduce((sum, frame) => sum + frame[order], 0) / frames.length;
    const spread =
      Math.sqrt(frames.reduce((sum, frame) => sum + (frame[order] - mean) ** 2, 0) / frames.length) || 1;
    // Loudness and tilt differ least from one speaker to the next.
    for (const frame of frames) frame[order] = ((order < 2 ? 2 : 1) * (frame[order] - mean)) / spread;
  }
  return frames;
}

/** Carries the phones of a synthesised text onto a recording of it, by dynamic time warping (Sakoe and Chiba 1978). */
export function align(model: Utterance, recording: Sound): Phones {
  const [from, to] = [model.sound, recording].map(cepstraOf);
  /** How each pair of frames is best reached: 1 from the model's frame before, 2 from the recording's, 3 from both. */
  const steps = new Uint8Array(from.length * to.length);
  let last = new Float64Array(to.length).fill(Infinity);
  from.forEach((frame, row) => {
    const costs = new Float64Array(to.length);
    for (let column = 0; column < to.length; column++) {
      let square = 0;
      for (let order = 0; order < COEFFICIENTS; order++) square += (frame[order] - to[column][order]) ** 2;
      const gap = Math.sqrt(square);
      const both = column ? last[column - 1] + 2 * gap : row ? Infinity : 0;
      const down = last[column] + gap + STALLING;
      const along = column ? costs[column - 1] + gap + STALLING : Infinity;
      costs[column] = Math.min(both, down, along);
      steps[row * to.length + column] = costs[column] === both ? 3 : costs[column] === down ? 1 : 2;
    }
    last = costs;
  });
  const starts = new Float64Array(from.length);
  for (let [row, column] = [from.length - 1, to.length - 1]; row >= 0 && column >= 0;) {
    starts[row] = column * HOP;
    const step = steps[row * to.length + column];
    [row, column] = [row - (step & 1), column - (step >> 1)];
  }
  return model.phones.map(({ phone, end }, index) => ({
    phone,
    end: Math.min(
      lengthOf(recording),
      index < model.phones.length - 1 ? (starts[Math.round(end / HOP)] ?? Infinity) : Infinity,
    ),
  }));
}
