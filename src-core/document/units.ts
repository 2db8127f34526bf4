import { InputError } from '../input-error';
import type { Quantity } from './parameter';

export const lengthUnits = ['cm', 'mm', 'in'] as const;
export type LengthUnit = (typeof lengthUnits)[number];

const DEGREE = Math.PI / 180;

/** The size of each unit that may be typed, in SI. */
const scales: Record<Quantity, Record<string, number>> = {
  length: { mm: 0.001, cm: 0.01, m: 1, in: 0.0254, '"': 0.0254, ft: 0.3048, "'": 0.3048 },
  angle: { '°': DEGREE, deg: DEGREE, rad: 1 },
  time: { s: 1, ms: 0.001, min: 60 },
  speed: { 'm/s': 1, 'km/h': 1 / 3.6, mph: 0.44704, kn: 1852 / 3600 },
  force: { n: 1, gf: 0.00980665, lbf: 4.4482216 },
  years: { years: 1, y: 1 },
  fraction: { '%': 0.01 },
  pixels: { px: 1 },
  number: {},
  count: {},
};

export interface DisplayUnit {
  symbol: string;
  /** SI units in one of these. */
  scale: number;
  decimals: number;
}

export function displayUnit(quantity: Quantity, length: LengthUnit = 'cm'): DisplayUnit {
  const shown: Record<Quantity, [string, number]> = {
    length: [length, { mm: 0, cm: 1, in: 2 }[length]],
    angle: ['°', 0],
    time: ['s', 2],
    speed: ['m/s', 1],
    force: ['N', 1],
    years: ['years', 0],
    fraction: ['%', 0],
    pixels: ['px', 0],
    number: ['', 2],
    count: ['', 0],
  };
  const [symbol, decimals] = shown[quantity];
  return { symbol, decimals, scale: scales[quantity][symbol] ?? 1 };
}

export function formatNumber(value: number, { scale, decimals }: DisplayUnit): string {
  return (value / scale).toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
}

/** An SI value as people read it: `98.0 cm`. */
export function formatQuantity(value: number, quantity: Quantity, length?: LengthUnit): string {
  const unit = displayUnit(quantity, length);
  return formatNumber(value, unit) + (/^[a-z]/i.test(unit.symbol) ? ' ' : '') + unit.symbol;
}

const TERM = /(?:(\d+)\/([1-9]\d*)|(\d+[.,]?\d*|[.,]\d+))\s*([a-z]+(?:\/[a-z])?|["'°%])?\s*/gy;

export interface QuantityOptions {
  /** Named in the error. */
  place: string;
  /** SI units in a number that is typed without a unit. If absent, lengths and angles must have one. */
  bareScale?: number;
}

/** Reads `98cm`, `1,72 m`, `5' 7"` or `32 1/2 in` and gives SI. */
export function parseQuantity(text: string, quantity: Quantity, options: QuantityOptions): number {
  const units = scales[quantity];
  const names = Object.keys(units).join(', ');
  const fail = (reason: string): never => {
    throw new InputError(options.place, reason);
  };
  const plain = text.trim().toLowerCase().replace('−', '-').replace(/[″”]/, '"').replace(/[′’]/, "'");
  const digits = plain.replace(/^[-+]\s*/, '').replace(/inch(es)?/, 'in');
  const terms = [...digits.matchAll(TERM)];
  if (!digits || terms.map(([whole]) => whole).join('') !== digits) fail(`"${text}" is not a number`);
  if (/(^|\s)[1-9]\d{0,2},\d{3}(?!\d)/.test(digits)) {
    fail(`the comma in "${text}" could mark thousands or decimals; use a point, or leave it out`);
  }

  let total = 0;
  let bare: number | undefined;
  let lastScale: number | undefined;
  for (const [, numerator, denominator, decimal, unit] of terms) {
    if (decimal && bare !== undefined) fail(`"${text}" is not a number`);
    bare = (bare ?? 0) + (decimal ? Number(decimal.replace(',', '.')) : +numerator / +denominator);
    if (!unit) continue;
    if (!Object.hasOwn(units, unit)) fail(`"${unit}" is not a unit here${names && `; use ${names}`}`);
    lastScale = units[unit];
    total += bare * lastScale;
    bare = undefined;
  }
  if (bare !== undefined) {
    // After feet, inches go without saying.
    const implied = lastScale && (lastScale === units.ft ? units.in : fail(`"${text}" lacks its last unit`));
    const scale = implied ?? options.bareScale ?? (quantity === 'length' || quantity === 'angle' ? 0 : 1);
    total += bare * (scale || fail(`"${text}" needs a unit: ${names}`));
  }
  return plain.startsWith('-') ? -total : total;
}
