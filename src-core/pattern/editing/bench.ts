import { InputError } from '../../input-error';
import { sameItems } from '../../same-items';
import type { Curve, Point } from '../curve';
import { findEdge, edgesOf, placesOf, type EdgeSite, type Place } from '../paths';
import type { Dimension, Panel, Pattern, Seam } from '../pattern';
import { turned, type Frame } from '../plane';
import { Scope, type Inputs } from '../scope';
import { offsetBy } from './algebra';
import { edgeName, formulasOf, rewritePanel, substitute } from './formulas';
import { tidySeams } from './seams';
import { copy, tryValue } from './solve';

/** How many points deep a chain of formulas that name each other is followed. */
const DEEPEST_CHAIN = 8;

/** A copy of a pattern to work on, with the means to measure it as it now is. */
export class Bench {
  /** What the user should know of the edit. */
  readonly notes: string[] = [];

  constructor(
    readonly pattern: Pattern,
    readonly inputs: Inputs,
  ) {}

  /** Good until the pattern next changes. */
  scope(): Scope {
    return new Scope(this.pattern, this.inputs);
  }

  value(dimension: Dimension): number {
    return this.scope().value(dimension, 'this edit');
  }

  point(place: Place): Point {
    return this.scope().point(place, 'this edit');
  }

  panel(id: string): Panel {
    return (
      this.pattern.panels.find((panel) => panel.id === id) ??
      this.refuse(id, 'it is no longer in the pattern')
    );
  }

  site(panel: Panel, edge: string): EdgeSite {
    return findEdge(panel, edge) ?? this.refuse(panel, `it no longer has an edge "${edge}"`);
  }

  curve(panel: Panel, id: string): Curve {
    const { edge, end } = this.site(panel, id);
    return this.scope().curve(panel, edge, end);
  }

  refuse(what: Panel | string, reason: string): never {
    throw new InputError(typeof what === 'string' ? what : what.name, reason);
  }

  /** Brings places to points by their formulas' offsets. One that follows another is not moved twice. */
  put(moves: [Place, Point][]): void {
    for (let pass = 0; pass < DEEPEST_CHAIN; pass++) {
      const scope = this.scope();
      const errors = moves.map(([place, wanted]) =>
        scope.point(place, 'this edit').map((now, axis) => wanted[axis] - now),
      );
      if (errors.flat().every((error) => Math.abs(error) < 1e-7)) return;
      moves.forEach(([place], index) =>
        errors[index].forEach((error, axis) => (place[axis] = offsetBy(place[axis], error))),
      );
    }
  }

  /** A new place that follows the same measurements as another, and is now at a point. */
  like(place: Place, point: Point): Place {
    const made: Place = [...place];
    this.put([[made, point]]);
    return made;
  }

  /** Writes out the formulas that name a panel's points, which are about to be turned, renamed or taken away. */
  release(panel: Panel): void {
    for (let pass = 0, found = true; found && pass < DEEPEST_CHAIN; pass++) {
      found = false;
      substitute(this.pattern, (name) => {
        const [owner, edge, property] = edgeName(name) ?? [];
        const axis = ['x', 'y'].indexOf(property ?? '');
        const dimension = owner === panel.id ? findEdge(panel, edge!)?.edge.start[axis] : undefined;
        found ||= dimension !== undefined;
        return dimension;
      });
    }
  }

  /** The grade rule for a point that has been turned or mirrored. */
  turnedRule(rule: string | undefined, frame: Frame): string | undefined {
    const rules = this.pattern.grading?.rules;
    if (rule === undefined || !rules || !Object.hasOwn(rules, rule)) return rule;
    const offsets = rules[rule].map((offset) => turned(frame, offset));
    const same = Object.keys(rules).find((id) => JSON.stringify(rules[id]) === JSON.stringify(offsets));
    const id = same ?? unusedId('', Object.keys(rules));
    rules[id] = offsets;
    return id;
  }

  addSeam(stem: string, sides: Seam['sides'], symmetric: boolean): Seam {
    const id = unusedId(
      stem,
      this.pattern.seams.map((seam) => seam.id),
    );
    const seam = { id, sides, ...(symmetric && { symmetric }) };
    this.pattern.seams.push(seam);
    return seam;
  }
}

/** The stem with the first number that is free: a name that formulas can use. */
export function unusedId(stem: string, taken: string[]): string {
  const [base, used] = [stem.replace(/\W/g, '').replace(/\d+$/, ''), new Set(taken)];
  let count = 1;
  while (used.has(`${base}${count}`)) count++;
  return `${base}${count}`;
}

export function newEdgeId(panel: Panel, stem: string, alsoTaken: string[] = []): string {
  return unusedId(/^[A-Za-z]/.test(stem) ? stem : 'edge', [
    ...edgesOf(panel).map(({ id }) => id),
    ...alsoTaken,
  ]);
}

export const isSymmetric = ({ pair, fold }: Panel): boolean => pair === true || fold !== undefined;

export interface Edited<Result> {
  /** Shares with the pattern before it whatever did not change. */
  pattern: Pattern;
  notes: string[];
  result: Result;
}

function badFormulas(pattern: Pattern, inputs: Inputs): number {
  const scope = new Scope(pattern, inputs);
  return formulasOf(pattern).filter((formula) => tryValue(scope, formula).fault).length;
}

/**
 * Makes an edit on a copy of a pattern, and leaves no seam or formula naming what has gone. If the panels' formulas
 * cannot be carried through it, the edit is made on their present numbers instead, and a note says so.
 */
export function editPattern<Result>(
  pattern: Pattern,
  inputs: Inputs,
  edit: (bench: Bench) => Result,
): Edited<Result> {
  const before = new Scope(pattern, inputs);
  const attempt = (fixed: string[]): Edited<Result> => {
    const bench = new Bench(copy(pattern), inputs);
    for (const panel of fixed.map((id) => bench.panel(id))) {
      for (const place of placesOf(panel))
        Object.assign(
          place,
          place.map((each) => tryValue(before, each).value ?? each),
        );
      bench.notes.push(
        `The points of ${panel.name} are now fixed numbers, and no longer follow the measurements.`,
      );
    }
    const result = edit(bench);
    fixLostNames(bench, before);
    tidySeams(bench);
    return { pattern: sharing(pattern, bench.pattern), notes: [...new Set(bench.notes)], result };
  };

  const first = attempt([]);
  const bad = badFormulas(first.pattern, inputs);
  if (!bad || bad <= badFormulas(pattern, inputs)) return first;
  const changed = pattern.panels.filter(
    (panel) => !first.pattern.panels.includes(panel) && hasFormulas(panel),
  );
  const second = attempt(changed.map(({ id }) => id));
  return badFormulas(second.pattern, inputs) < bad ? second : first;
}

function hasFormulas(panel: Panel): boolean {
  let found = false;
  rewritePanel(panel, (formula) => ((found = true), formula));
  return found;
}

function fixLostNames(bench: Bench, before: Scope): void {
  substitute(bench.pattern, (name) => {
    const [owner, edge] = edgeName(name) ?? [];
    const panel = bench.pattern.panels.find(({ id }) => id === owner);
    const value = owner && !(panel && findEdge(panel, edge!)) ? tryValue(before, name).value : undefined;
    if (value !== undefined) bench.notes.push(`Formulas that named ${name} now have its last value instead.`);
    return value;
  });
}

function sharing(before: Pattern, after: Pattern): Pattern {
  const kept = <Value>(old: Value | undefined, now: Value): Value => {
    const text = JSON.stringify(now);
    return text === JSON.stringify(old) ? old! : (JSON.parse(text) as Value);
  };
  const olds = new Map(before.panels.map((panel) => [panel.id, panel]));
  const panels = after.panels.map((panel) => kept(olds.get(panel.id), panel));
  const samePanels = sameItems(panels, before.panels);
  const entries = (Object.entries(after) as [keyof Pattern, unknown][])
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) =>
        [
          key,
          key !== 'panels' ? kept<unknown>(before[key], value) : samePanels ? before.panels : panels,
        ] as const,
    );
  const same =
    entries.length === Object.keys(before).length && entries.every(([key, value]) => before[key] === value);
  return same ? before : (Object.fromEntries(entries) as Pattern);
}
