// What the KES-F and FAST instruments, tensile testers and people call things, and in which units.
import type { Mode } from '../curves';

const GRAM_FORCE = 0.00980665;
const POUND_FORCE = 4.4482216;
const DEGREE = Math.PI / 180;

/** SI units in one of each, by the spelling that `unitKey` gives. */
export const units = {
  share: { '%': 0.01, percent: 0.01, mmmm: 1, mm1: 1, inin: 1 },
  length: { um: 1e-6, micron: 1e-6, mm: 0.001, cm: 0.01, m: 1, in: 0.0254 },
  angle: { '°': DEGREE, deg: DEGREE, degree: DEGREE, degrees: DEGREE, rad: 1 },
  weight: { gm2: 0.001, gsm: 0.001, kgm2: 1, mgcm2: 0.01, gcm2: 10, ozyd2: 0.033906 },
  force: { n: 1, cn: 0.01, dan: 10, kn: 1000, gf: GRAM_FORCE, kgf: 1000 * GRAM_FORCE, lbf: POUND_FORCE },
  tension: {
    nm: 1,
    ncm: 100,
    nmm: 1000,
    knm: 1000,
    cncm: 1,
    gfcm: 100 * GRAM_FORCE,
    gcm: 100 * GRAM_FORCE,
    n5cm: 20,
    n50mm: 20,
    lbfin: POUND_FORCE / 0.0254,
  },
  energy: { gfcmcm2: 100 * GRAM_FORCE, gcmcm2: 100 * GRAM_FORCE, cncmcm2: 1, jm2: 1, nmm2: 1, nm: 1 },
  shear: {
    nm: 1,
    nmrad: 1,
    nmdeg: 1 / DEGREE,
    gfcmdeg: (100 * GRAM_FORCE) / DEGREE,
    gcmdeg: (100 * GRAM_FORCE) / DEGREE,
    cncmdeg: 1 / DEGREE,
  },
  bending: {
    unm: 1e-6,
    mnm: 0.001,
    nm: 1,
    nm2m: 1,
    gfcm2cm: GRAM_FORCE / 100,
    gcm2cm: GRAM_FORCE / 100,
    gfcm: GRAM_FORCE / 100,
    cncm: 1e-4,
    cncm2cm: 1e-4,
    mgcm: GRAM_FORCE / 1e5,
  },
  ratio: { '%': 0.01, '1': 1 },
} satisfies Record<string, Record<string, number>>;
export type Dimension = keyof typeof units;

/** `gf·cm²/cm` gives `gfcm2cm`. Within one dimension, nothing is lost with the signs. */
const unitKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[µμ]/g, 'u')
    .replace(/(?<=[a-z].*)(°|degrees?)/, 'deg')
    .replace(/[^a-z0-9%°]/g, '');

export function scaleOf(unit: string, dimension: Dimension): number | undefined {
  const known: Record<string, number> = units[dimension];
  return Object.hasOwn(known, unitKey(unit)) ? known[unitKey(unit)] : undefined;
}

export const isUnit = (text: string): boolean =>
  /[a-z%°]/i.test(text) && Object.keys(units).some((each) => scaleOf(text, each as Dimension) !== undefined);

export type Instrument = 'KES-F' | 'FAST';

export interface Property {
  names: RegExp;
  dimension: Dimension;
  /** Where the file gives no unit: everyone's, or each instrument's own. */
  usual: string | Record<Instrument, string>;
  /** What a cloth can have, in SI. */
  range: [number, number];
}

const extension = (names: RegExp): Property => ({ names, dimension: 'share', usual: '%', range: [1e-4, 2] });

export const properties = {
  weight: {
    names: /^(w|gsm|(fabric |areal? )?(weight|mass|density)( per unit area)?)$/,
    dimension: 'weight',
    usual: { 'KES-F': 'mg/cm²', FAST: 'g/m²' },
    range: [0.005, 1.5],
  },
  thickness: {
    names: /^(t|t0|to|t2|(fabric )?thickness)$/,
    dimension: 'length',
    usual: 'mm',
    range: [2e-5, 0.01],
  },
  EMT: extension(/^(emt|em)$/),
  E5: extension(/^e ?5$/),
  E20: extension(/^e ?20$/),
  E100: extension(/^e ?100$/),
  EB5: extension(/^eb ?5$/),
  LT: { names: /^lt$/, dimension: 'ratio', usual: '1', range: [0.1, 1.5] },
  WT: { names: /^wt$/, dimension: 'energy', usual: 'gf·cm/cm²', range: [0.01, 1000] },
  G: {
    names: /^(g|shear (rigidity|stiffness))$/,
    dimension: 'shear',
    usual: { 'KES-F': 'gf/cm·deg', FAST: 'N/m' },
    range: [1, 5000],
  },
  B: {
    names: /^(b|bending|(bending|flexural) (rigidity|stiffness))$/,
    dimension: 'bending',
    usual: { 'KES-F': 'gf·cm²/cm', FAST: 'µN·m' },
    range: [2e-8, 0.005],
  },
  C: { names: /^(c|bending length)$/, dimension: 'length', usual: 'mm', range: [0.002, 0.2] },
  SMD: { names: /^(smd|(surface )?roughness)$/, dimension: 'length', usual: 'µm', range: [0, 0.001] },
  friction: { names: /^friction$/, dimension: 'ratio', usual: '1', range: [0, 2] },
  sheen: { names: /^sheen$/, dimension: 'ratio', usual: '1', range: [0, 1] },
  DC: { names: /^(dc|(cusick )?drape coefficient)$/, dimension: 'ratio', usual: '1', range: [0, 1] },
  gauge: {
    names: /^(gau?ge|gauge length|gage length)$/,
    dimension: 'length',
    usual: 'mm',
    range: [0.005, 2],
  },
  width: { names: /^((specimen|sample|strip) )?width$/, dimension: 'length', usual: 'mm', range: [0.005, 2] },
} satisfies Record<string, Property>;
export type PropertyName = keyof typeof properties;

const OTHER_NAMES = {
  label: /^(name|label|id|fabric|sample|specimen|(fabric|sample) (name|id|code))$/,
  source: /^source$/,
  weave: /^(weave|construction|structure)$/,
  direction: /^(direction|mode|curve|orientation)$/,
  strain: /^(tensile )?(strain|elongation|extension|displacement|angle)$/,
  load: /^(tensile )?(force|load|tension|stress)( per (unit )?width)?$/,
  /** Read by the instruments, and of no use to the solver. */
  unused: /^(rt|2hg5?|2hb|lc|wc|rc|tm|emc|miu|mmd|t100|st|str|rs|he|f)$/,
};
export type Meaning = PropertyName | keyof typeof OTHER_NAMES;

const MODE_WORDS: Record<Mode, RegExp> = {
  warp: /\b(warp|wales?|lengthwise|md)\b/,
  weft: /\b(weft|courses?|fill(ing)?|crosswise|cd)\b/,
  shear: /\bshear\b(?! (rigidity|stiffness))/,
};

/** Beside one of these a capital letter is a symbol; elsewhere, as in “Fabric B”, it is not. */
const QUANTITY_WORDS = /rigidity|stiffness|shear|bending|weight|mass|thickness/;

export interface Heading {
  meaning?: Meaning;
  mode?: Mode;
  unit?: string;
}

function meaningOf(words: string): Meaning | undefined {
  const property = Object.entries(properties).find(([, { names }]) => names.test(words));
  return (property ?? Object.entries(OTHER_NAMES).find(([, names]) => names.test(words)))?.[0] as Meaning;
}

/** Such as `EMT warp (%)`, `B-2 [µN.m]`, `weft_force_N` or `Shear rigidity G`. */
export function headingOf(text: string): Heading {
  if (text.length > 100) return {};
  let rest = text.normalize('NFKC').replace(/[\s:*]+$/, '');
  let unit: string | undefined;
  const [, before, bracketed] = /^(.*?)[([](.*)[)\]]$/.exec(rest) ?? [];
  const [, start, last] = /^(.+)[\s,_]+(\S+)$/.exec(rest) ?? [];
  const namesMore = (inner: string): boolean =>
    Object.values(MODE_WORDS).some((word) => word.test(inner.toLowerCase())) || /^[A-Z][A-Z\d]*$/.test(inner);
  if (bracketed !== undefined && (isUnit(bracketed) || !namesMore(bracketed))) {
    [rest, unit] = [before, /[a-z%°]/i.test(bracketed) ? bracketed.trim() : undefined];
  } else if (last && isUnit(last)) [rest, unit] = [start.replace(/ in$/, ''), last];

  let words = rest
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, ' ')
    .trim();
  let mode = (Object.keys(MODE_WORDS) as Mode[]).find((each) => MODE_WORDS[each].test(words));
  if (mode) words = words.replace(MODE_WORDS[mode], '').replace(/ +/g, ' ').trim();
  // The instruments number the warp 1 and the weft 2.
  const [, symbol, number] = /^(.+?) ?([12])$/.exec(words) ?? [];
  if (number && !meaningOf(words) && meaningOf(symbol))
    [words, mode] = [symbol, number === '1' ? 'warp' : 'weft'];
  // A symbol may follow its name, or lead it.
  const parts = rest.match(QUANTITY_WORDS.test(words) ? /\b[A-Z\d]+\b/g : /\b[A-Z\d]{2,}\b/g) ?? [];
  const meaning = meaningOf(words) ?? parts.map((part) => meaningOf(part.toLowerCase())).find(Boolean);
  return meaning || (mode && !words) ? { meaning, mode, unit } : {};
}
