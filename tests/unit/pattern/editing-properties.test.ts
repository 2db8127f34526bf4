import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measurementsOf } from '../../../src-core/dressing/cutting';
import { designGarment, designNames } from '../../../src-core/dressing/designs';
import { InputError } from '../../../src-core/input-error';
import { cutPanel, panelArea, rangeLength, sewSeam } from '../../../src-core/pattern/draft';
import { editPattern } from '../../../src-core/pattern/editing/bench';
import { formulasOf } from '../../../src-core/pattern/editing/formulas';
import { solvePanel, tryValue } from '../../../src-core/pattern/editing/solve';
import { edgesOf } from '../../../src-core/pattern/paths';
import { patternSchema, type Pattern } from '../../../src-core/pattern/pattern';
import { Scope, type Inputs } from '../../../src-core/pattern/scope';
import { bodyOf, figures } from '../../support/figures';
import { edits, pick } from '../../support/pattern-edits';

const [average, large] = await Promise.all(
  [figures.average, figures.large].map(async (recipe) => measurementsOf(await bodyOf(recipe))),
);
const designs = designNames.map((name) => designGarment(name).pattern);
const runs = (usual: number) => ({
  seed: 11,
  endOnFailure: true,
  numRuns: Number(process.env.PROPERTY_RUNS ?? usual),
});

const die = fc.noBias(fc.integer({ min: 0, max: 100 })).map((step) => step / 100);
const stepOf = (names: string[]) =>
  fc.record({ name: fc.noBias(fc.constantFrom(...names)), panel: die, dice: fc.tuple(die, die, die, die) });

/** The pattern after a step; the same one if the edit refuses. */
function after(pattern: Pattern, { name, panel, dice }) {
  try {
    return editPattern(pattern, average, (bench) =>
      edits[name](bench, pick(bench.pattern.panels, panel), dice),
    ).pattern;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return pattern;
  }
}

function survey(pattern: Pattern, inputs: Inputs) {
  const scope = new Scope(pattern, inputs);
  const panels = pattern.panels.flatMap((panel) => cutPanel(scope, pattern, panel));
  const seams = pattern.seams
    .filter(({ id }) => !id.startsWith('cut'))
    .flatMap((seam) => sewSeam(scope, pattern, panels, seam));
  return {
    area: panels.reduce((sum, panel) => sum + panelArea(panel), 0),
    sewn: seams.flatMap(({ sides }) => sides.flat()).reduce((sum, range) => sum + rangeLength(range), 0),
  };
}

test('no sequence of edits leaves a seam or a formula pointing at nothing', () => {
  const made = new Set<string>();
  const holds = fc.property(
    die,
    fc.array(stepOf(Object.keys(edits)), { minLength: 6, maxLength: 10 }),
    (design, steps) => {
      let pattern = pick(designs, design);
      for (const step of steps) {
        const [before, text] = [pattern, JSON.stringify(pattern)];
        if (!pattern.panels.length) break;
        pattern = after(pattern, step);
        expect(JSON.stringify(before)).toBe(text);
        if (pattern === before) continue;
        made.add(step.name);

        patternSchema.parse(pattern);
        const unique = (ids: string[]) => expect(new Set(ids).size).toBe(ids.length);
        for (const list of [pattern.panels, pattern.seams, ...pattern.panels.map(edgesOf)])
          unique(list.map(({ id }) => id));
        const scope = new Scope(pattern, average);
        expect(formulasOf(pattern).flatMap((formula) => tryValue(scope, formula).fault ?? [])).toEqual([]);
        // Sewing refuses a range whose panel, edge or mirrored side is not there.
        const closed = pattern.panels.map((panel) => ({
          ...panel,
          outline: panel.outline.map((edge) => ({ ...edge, gap: false })),
        }));
        const panels = closed.flatMap((panel) => cutPanel(scope, pattern, panel));
        for (const seam of pattern.seams) sewSeam(scope, pattern, panels, seam);
      }
    },
  );
  fc.assert(holds, runs(150));
  expect([...made].sort()).toEqual(Object.keys(edits).sort());
});

test('splitting, cutting, mirroring and unlinking keep the cloth and the seams, in this size and in another', () => {
  const steps = fc.array(stepOf(['split', 'rename', 'mirror', 'unfold', 'unlink', 'cut']), {
    minLength: 2,
    maxLength: 4,
  });
  const holds = fc.property(die, steps, (design, chosen) => {
    const original = pick(designs, design);
    const edited = chosen.reduce(after, original);
    fc.pre(edited.panels.every((panel) => !solvePanel(new Scope(edited, average), panel).faults.length));
    for (const [inputs, tolerance] of [
      [average, 0.001],
      [large, 0.01],
    ] as const) {
      const [was, now] = [survey(original, inputs), survey(edited, inputs)];
      expect(Math.abs(now.area / was.area - 1)).toBeLessThan(tolerance);
      expect(Math.abs(now.sewn / was.sewn - 1)).toBeLessThan(tolerance);
    }
  });
  fc.assert(holds, runs(60));
});
