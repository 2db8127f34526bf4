import { InputError } from '../input-error';
import { between, type Point } from './curve';
import type { MarkPart, PointPart } from './editing/parts';
import { isGraded, ruleOffsets, rulesOf } from './grading';
import { findEdge, innerPlaces } from './paths';
import type { Grading, Pattern } from './pattern';

/** What can have a grade rule. */
export type GradePoint = PointPart | (MarkPart & { kind: 'drill' });

const STILL = 'still';

function accessorOf(
  pattern: Pattern,
  part: GradePoint,
): { get(): string | undefined; set(rule?: string): void } {
  const panel = pattern.panels.find(({ id }) => id === part.panel)!;
  const key = <Key extends string>(owner: Partial<Record<Key, string>>, name: Key) => ({
    get: () => owner[name],
    set: (rule?: string) => (rule === undefined ? Reflect.deleteProperty(owner, name) : (owner[name] = rule)),
  });
  if (part.kind === 'drill') return key(panel.drills![part.index], 'rule');
  const { edge, line } = findEdge(panel, part.edge)!;
  const { inner } = part;
  if (inner === undefined) return key(edge, 'rule');
  if (inner === 'end') return key(line!, 'endRule');
  const rules = innerPlaces(edge).map((_, index, all) =>
    edge.innerRules?.length === all.length ? edge.innerRules[index] : STILL,
  );
  return {
    get: () => (rules[inner] === STILL ? undefined : rules[inner]),
    set: (rule = STILL) => (edge.innerRules = rules.with(inner, rule)),
  };
}

export const ruleAt = (pattern: Pattern, part: GradePoint): string | undefined =>
  accessorOf(pattern, part).get();

export function setRule(pattern: Pattern, parts: GradePoint[], rule?: string): void {
  for (const part of parts) accessorOf(pattern, part).set(rule);
}

export const countUses = (pattern: Pattern, rule: string): number =>
  pattern.panels.flatMap(rulesOf).filter((each) => each === rule).length;

/** The ends of the fold, in each panel that these give its first rules. Left free, they would carry the whole panel along. */
function foldEnds(pattern: Pattern, parts: GradePoint[]): GradePoint[] {
  return pattern.panels.flatMap((panel) => {
    const { id, outline, fold } = panel;
    const [index, own] = [
      outline.findIndex((edge) => edge.id === fold),
      parts.filter((part) => part.panel === id),
    ];
    if (index < 0 || !own.length || isGraded(panel)) return [];
    return [index, (index + 1) % outline.length].map(
      (end) => ({ kind: 'point', panel: id, edge: outline[end].id }) as const,
    );
  });
}

/** Gives points these offsets. A rule that other points share is left to them, and these get one of their own. */
export function setOffsets(pattern: Pattern, parts: GradePoint[], offsets: Point[]): void {
  const held = foldEnds(pattern, parts);
  if (held.length) giveOwnRule(pattern, held, evenOffsets(pattern.grading!, [0, 0]));
  giveOwnRule(pattern, parts, offsets);
}

function giveOwnRule(pattern: Pattern, parts: GradePoint[], offsets: Point[]): void {
  const { rules } = pattern.grading!;
  let rule = ruleAt(pattern, parts[0]);
  const ours = parts.filter((part) => ruleAt(pattern, part) === rule).length;
  if (rule === undefined || countUses(pattern, rule) > ours) {
    let number = 1;
    while (Object.hasOwn(rules, number)) number++;
    rule = String(number);
  }
  rules[rule] = offsets;
  setRule(pattern, parts, rule);
}

export function offsetsAt(pattern: Pattern, part: GradePoint): Point[] {
  const { grading } = pattern;
  return ruleOffsets(grading!, ruleAt(pattern, part)) ?? grading!.sizes.map(() => [0, 0]);
}

/** The same step from each size to the next. */
export function evenOffsets({ sizes, sample }: Grading, [x, y]: Point): Point[] {
  return sizes.map((_, size) => size - sizes.indexOf(sample)).map((steps) => [x * steps + 0, y * steps + 0]);
}

/**
 * Renames, adds or removes sizes. One that keeps its name keeps its offsets, and a new one continues the grade of the
 * two nearest. A list of the same length with new names is a renaming.
 */
export function setSizes(pattern: Pattern, sizes: string[]): void {
  const twice = sizes.find((size, index) => sizes.indexOf(size) !== index);
  if (twice !== undefined) throw new InputError('Sizes', `"${twice}" is there twice`);
  if (!sizes.length) throw new InputError('Sizes', 'name at least one, such as S, M, L');
  // A file's only size has a name such as Base, which nobody wants in a range.
  const { grading } = pattern;
  const hasRange = grading && (grading.sizes.length > 1 || sizes.includes(grading.sample));
  const old = hasRange ? grading : { sizes, sample: sizes[(sizes.length - 1) >> 1], rules: {} };
  const renaming =
    sizes.length === old.sizes.length &&
    sizes.every((size, index) => [index, -1].includes(old.sizes.indexOf(size)));
  const columns = sizes.map((size, index) => (renaming ? index : old.sizes.indexOf(size)));
  const sample = sizes[columns.indexOf(old.sizes.indexOf(old.sample))];
  if (sample === undefined)
    throw new InputError('Sizes', `the pattern is drawn in ${old.sample}, which must stay among them`);

  const known = columns.flatMap((column, index) => (column < 0 ? [] : index));
  const continued = (offsets: Point[]): Point[] =>
    columns.map((column, index) => {
      if (column >= 0) return offsets[column];
      const next = Math.min(known.length - 1, Math.max(1, known.filter((each) => each < index).length));
      const [a, b] = [known[next - 1] ?? known[0], known[next]];
      return between(offsets[columns[a]], offsets[columns[b]], a === b ? 0 : (index - a) / (b - a));
    });
  const rules = Object.entries(old.rules).map(([name, offsets]) => [name, continued(offsets)]);
  pattern.grading = { sizes, sample, rules: Object.fromEntries(rules) as Grading['rules'] };
}
