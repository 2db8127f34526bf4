import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { meshBody } from '../../../src-core/body/mesh-body';
import { layOutGarment, measurementsOf } from '../../../src-core/dressing/cutting';
import { designGarment, designNames } from '../../../src-core/dressing/designs';
import { sourcePanel } from '../../../src-core/dressing/looks/appearance';
import { gradeTo, sizeNames } from '../../../src-core/dressing/sizes';
import { createProp, propMesh } from '../../../src-core/document/prop';
import { draftPattern, rangeLength } from '../../../src-core/pattern/draft';
import { findEdge } from '../../../src-core/pattern/paths';
import { reviewSeams } from '../../../src-core/pattern/sewing/review';
import { bodyOf, figures } from '../../support/figures';
import { stretchesOf } from '../../support/pattern-files';

const people = await Promise.all(
  Object.values(figures).map(async (recipe) => measurementsOf(await bodyOf(recipe))),
);

describe.each(designNames)('the %s', (name) => {
  const { pattern } = designGarment(name);
  const sliders = fc.record(
    Object.fromEntries(
      pattern.parameters.map(({ name: slider, minimum, maximum }) => [
        slider,
        fc.constantFrom(0, 0.3, 0.6, 1).map((share) => minimum + share * (maximum - minimum)),
      ]),
    ),
  );

  const isGathered = (panel, edge) =>
    findEdge(sourcePanel({ pattern }, panel), edge.replace(' (mirrored)', '')).edge.gathered;

  test('has no seam that the editor would warn of', () => {
    const reviews = reviewSeams(pattern.seams, stretchesOf(pattern, people[1]));
    const doubtful = reviews.filter(({ twisted, uneven, shares }) => twisted || uneven || shares.length);
    expect(doubtful.map(({ seam }) => seam.id)).toEqual([]);
  });

  test('drafts in every size and setting, and the two sides of each seam agree', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...people),
        fc.constantFrom(undefined, ...sizeNames),
        sliders,
        (person, size, values) => {
          const { panels, seams } = draftPattern(pattern, {
            ...(size ? gradeTo(size, person) : person),
            ...values,
          });
          // Neck bands are cut short on purpose, to hug.
          for (const { id, sides } of seams.filter((seam) => !seam.id.includes('Neck'))) {
            if (sides.flat().some(({ panel, edge }) => isGathered(panels[panel].id, edge.id))) continue;
            const [a, b] = sides.map((side) => side.reduce((sum, range) => sum + rangeLength(range), 0));
            expect(Math.abs(a - b), id).toBeLessThan(0.004 + 0.03 * a);
          }
        },
      ),
      { seed: 5, numRuns: 80 },
    );
  });
});

test('the T-shirt is wider than the chest by its ease', () => {
  const [front, back] = draftPattern(designGarment('t-shirt').pattern, { ...people[1], ease: 0.12 }).panels;
  const underarm = (panel: typeof front) =>
    panel.loops[0].find(({ id }) => id === 'side')!.curve.points[0][0];
  expect(2 * (underarm(front) + underarm(back))).toBeCloseTo(people[1].chest + 0.12, 6);
});

test('a design says which tape it lacks on a body that is no figure', () => {
  const ball = meshBody(propMesh(createProp('Ball', { kind: 'sphere', radius: 0.5 })));
  expect(() => layOutGarment(designGarment('t-shirt'), ball)).toThrow(
    /^T-shirt: it is drafted from the tape “.+”/,
  );
});
