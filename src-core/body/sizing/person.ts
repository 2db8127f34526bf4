import { MathUtils } from 'three';
import { tapeNames, type Body, type TapeName } from '../body';
import { buildParameters } from '../parameters';
import type { BodyRecipe, TemplateRecipe } from '../recipe';
import { likelierSex, regression, surveyMean, type Values } from './survey';

export type Sex = 'female' | 'male';
export type TapeValues = Partial<Record<TapeName, number>>;

/** What is known of somebody, in metres, kilograms and years. */
export interface Person {
  name?: string;
  sex?: Sex;
  age?: number;
  mass?: number;
  tapes: TapeValues;
}

/** Fewer tapes than this say too little of anybody's sex. */
const TELLING_TAPES = 4;
const GIRTHS = ['chest', 'waist', 'navelWaist', 'hip'] as const;

/** As stated, or else as the proportions suggest. */
export function sexOf({ sex, tapes }: Person): Sex | undefined {
  if (sex || Object.keys(tapes).length < TELLING_TAPES) return sex;
  return likelierSex(tapes) ? 'male' : 'female';
}

function sizeOf({ tapes, mass }: Person, sex: number): TapeValues {
  const size = { ...tapes };
  // The base of the neck is taken in too many ways to be met beside its middle.
  if (size.midNeck) delete size.neck;
  if (!mass || GIRTHS.some((name) => size[name])) return size;
  const known: Values = { ...size, mass };
  const ratios = ([...tapeNames, 'mass'] as const).flatMap((name) =>
    known[name] ? [[name, known[name] / surveyMean(sex, name)]] : [],
  );
  const expect = regression(sex, Object.fromEntries(ratios));
  for (const name of ['chest', 'navelWaist', 'hip'] as const)
    size[name] = expect(name).ratio * surveyMean(sex, name);
  return size;
}

/** A figure with this person's tapes in place of its own. Body mass stands in for girths where none is known. */
export function withPerson(recipe: TemplateRecipe, person: Person): TemplateRecipe {
  const shape = { ...recipe.shape };
  const { minimum, maximum } = buildParameters.find(({ name }) => name === 'age')!;
  if (person.sex) shape.sex = person.sex === 'male' ? 1 : 0;
  if (person.age) shape.age = MathUtils.clamp(person.age, minimum, maximum);
  return { ...recipe, shape, size: sizeOf(person, shape.sex ?? 0) };
}

/** A character, with all the tapes that could be taken on its body. */
export function personOf(
  { name, body: recipe }: { name: string; body: BodyRecipe },
  { tapes = {} }: Body,
): Person {
  const shape = 'shape' in recipe ? recipe.shape : undefined;
  return {
    name,
    sex: shape && ((shape.sex ?? 0) < 0.5 ? 'female' : 'male'),
    age: shape?.age,
    tapes: Object.fromEntries(Object.entries(tapes).map(([tape, { value }]) => [tape, value])),
  };
}
