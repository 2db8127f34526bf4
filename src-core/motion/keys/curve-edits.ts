import type { Command } from '../../document/command';
import { FRAME_TIME } from '../clip';
import { stripCommand } from '../commands';
import type { Strip } from '../timeline';
import { valueAt } from './curve';
import type { Curve, Key, Keys } from './schema';

/** A key, by its curve and its time. */
export interface KeyPlace {
  joint: string;
  axis: number;
  time: number;
}

export const coincide = (a: number, b: number): boolean => Math.abs(a - b) < FRAME_TIME / 2;

export const isAmong = (places: readonly KeyPlace[], { joint, axis, time }: KeyPlace): boolean =>
  places.some((place) => place.joint === joint && place.axis === axis && coincide(place.time, time));

export const placesOf = (curves: readonly Curve[]): KeyPlace[] =>
  curves.flatMap(({ joint, axis, keys }) => keys.map(({ time }) => ({ joint, axis, time })));

/** Changes the chosen keys of the strip as it was given, so a drag can ask again and again. One that lands on another replaces it. */
export function changeKeys(
  label: string,
  strip: Strip<Keys>,
  chosen: readonly KeyPlace[],
  change: (key: Key) => Key | undefined,
): Command {
  const curves = strip.source.curves.flatMap((curve) => {
    const own = curve.keys.filter(({ time }) => isAmong(chosen, { ...curve, time }));
    if (!own.length) return curve;
    const keys: Key[] = [];
    for (const key of [
      ...own.flatMap((each) => change(each) ?? []),
      ...curve.keys.filter((each) => !own.includes(each)),
    ])
      if (!keys.some(({ time }) => coincide(time, key.time))) keys.push(key);
    return keys.length ? { ...curve, keys: keys.sort((a, b) => a.time - b.time) } : [];
  });
  return stripCommand<Keys>(label, strip.id, ({ source }) => (source.curves = curves));
}

/** By whole frames, and no further back than the strip's beginning. */
export function allowedDelay(chosen: readonly KeyPlace[], seconds: number): number {
  return Math.max(FRAME_TIME * Math.round(seconds / FRAME_TIME), ...chosen.map(({ time }) => -time));
}

export function moveKeys(strip: Strip<Keys>, chosen: readonly KeyPlace[], delay: number, rise = 0): Command {
  return changeKeys('Move keys', strip, chosen, (key) => ({
    ...key,
    time: key.time + delay,
    value: key.value + rise,
  }));
}

/** A new key on a curve, where the curve already passes. */
export function addKey(strip: Strip<Keys>, { joint, axis, time }: KeyPlace): Command {
  return stripCommand<Keys>('Add key', strip.id, ({ source }) => {
    const keys = source.curves.find((curve) => curve.joint === joint && curve.axis === axis)?.keys;
    if (!keys || time < 0 || keys.some((key) => coincide(key.time, time))) return;
    keys.push({ time, value: valueAt(keys, time) });
    keys.sort((a, b) => a.time - b.time);
  });
}
