import statistics from '../../../assets/anthropometry.json';
import { factorise, solveFactored } from '../../metaballs/least-squares';
import { tapeNames, type TapeName } from '../body';

/** Body mass is no tape, but it says much of them. */
export type Variable = TapeName | 'mass';
export type Values = Partial<Record<Variable, number>>;

const indexOf = (name: Variable): number => statistics.names.indexOf(name);

/** Of the logarithms, between a woman's at 0 and a man's at 1. */
function covariance(sex: number, first: Variable, second: Variable): number {
  const [row, column] = [indexOf(first), indexOf(second)].sort((a, b) => b - a);
  const [female, male] = [statistics.female, statistics.male].map(
    ({ spreads, correlations }) => spreads[row] * spreads[column] * correlations[row][column],
  );
  return female + sex * (male - female);
}

function factorsOf(sex: number, names: Variable[]): Float64Array {
  return factorise(
    Float64Array.from(names.flatMap((row) => names.map((column) => covariance(sex, row, column)))),
    names.length,
  );
}

/** The survey's average person. A tape that it did not take has only a stand-in's value. */
export function surveyMean(sex: number, name: Variable): number {
  const [female, male] = [statistics.female, statistics.male].map(({ means }) => means[indexOf(name)]);
  return female + sex * (male - female);
}

export interface Expectation {
  /** Against the figure that the known ratios are against. */
  ratio: number;
  /** The standard deviation that remains, as a share. */
  spread: number;
}

/**
 * What to expect of a person who is known to differ from some figure by these ratios: the multiple regression of
 * ANSUR II's logarithms, which is the conditional Gaussian Σ₁₂ Σ₂₂⁻¹ x with variance Σ₁₁ − Σ₁₂ Σ₂₂⁻¹ Σ₂₁.
 */
export function regression(sex: number, ratios: Values): (name: Variable) => Expectation {
  const known = Object.keys(ratios) as Variable[];
  const factors = factorsOf(sex, known);
  return (name) => {
    const shared = Float64Array.from(known, (other) => covariance(sex, name, other));
    const weights = solveFactored(factors, shared);
    const logarithm = known.reduce((sum, other, index) => sum + weights[index] * Math.log(ratios[other]!), 0);
    const explained = shared.reduce((sum, each, index) => sum + each * weights[index], 0);
    return {
      ratio: Math.exp(logarithm),
      spread: Math.sqrt(Math.max(1e-6, covariance(sex, name, name) - explained)),
    };
  };
}

/** The survey took these as we do. Given the first five, the template's own are in places far from a real person's. */
const KEY_TAPES: TapeName[] = ['stature', 'crotchHeight', 'chest', 'navelWaist', 'hip'];
const COMPARABLE: TapeName[] = [
  'head',
  'midNeck',
  'armLength',
  'wrist',
  'handLength',
  'thigh',
  'calf',
  'ankle',
  'footLength',
];

/**
 * What each tape should be, in metres, if the `typed` ones are given. It differs from the sliders' `own` figure as the
 * regression says. As more is typed, the `standard` figure's peculiarities go too; by four tapes, all of them.
 */
export function expectedTapes(
  sex: number,
  typed: Values,
  own: ArrayLike<number>,
  standard: ArrayLike<number>,
): { value: number; spread: number }[] {
  const given = tapeNames.filter((name) => typed[name]);
  const againstSurvey = (name: TapeName): number => standard[tapeNames.indexOf(name)] / surveyMean(sex, name);
  const usual = regression(sex, Object.fromEntries(KEY_TAPES.map((name) => [name, againstSurvey(name)])));
  const realism = Math.min(1, (given.length - 1) / 3);
  const base = tapeNames.map(
    (name, tape) =>
      own[tape] * (COMPARABLE.includes(name) ? usual(name).ratio / againstSurvey(name) : 1) ** realism,
  );
  const expect = regression(
    sex,
    Object.fromEntries(given.map((name) => [name, typed[name]! / base[tapeNames.indexOf(name)]])),
  );
  return tapeNames.map((name, tape) => {
    const { ratio, spread } = expect(name);
    return { value: ratio * base[tape], spread: spread * ratio * base[tape] };
  });
}

/** 0 if these tapes are likelier a woman's, and 1 if a man's: by the density of each sex's Gaussian. */
export function likelierSex(tapes: Values): number {
  const names = [...KEY_TAPES, ...COMPARABLE, 'waist' as const].filter((name) => tapes[name]);
  const [female, male] = [0, 1].map((sex) => {
    const factors = factorsOf(sex, names);
    const departures = Float64Array.from(names, (name) => Math.log(tapes[name]! / surveyMean(sex, name)));
    const solved = solveFactored(factors, departures);
    return names.reduce(
      (sum, _, i) => sum + departures[i] * solved[i] + 2 * Math.log(factors[i * names.length + i]),
      0,
    );
  });
  return male < female ? 1 : 0;
}
