import { Quaternion, Vector3 } from 'three';
import { tapeNames, type Body } from '../body/body';
import { tapeLabels } from '../body/tapes';
import { boundsOf } from '../body/vectors';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import { InputError } from '../input-error';
import { namesUsed } from '../pattern/editing/formulas';
import { gradePattern } from '../pattern/grading';
import { meshDraft, type PatternMesh } from '../pattern/mesher';
import type { Pattern } from '../pattern/pattern';
import type { Inputs } from '../pattern/scope';
import { draftWearable, type Wearable } from '../pattern/wearable';
import { recent } from '../recent';
import { arrange } from './arranging/arrange';
import type { Cut, Drape, Garment, PanelMove } from './garment';

export interface PlacedPanel {
  id: string;
  name: string;
  /** Before the user's move, which turns the panel about this point. */
  centre: Vector;
}

/** A garment cut and placed, ready to sew. It may have no panels. */
export interface LaidOut {
  mesh: PatternMesh;
  /** As arranging leaves them: `withMoves` adds the user's changes. */
  positions: Float32Array;
  cut: Cut;
  pattern: Pattern;
  panels: PlacedPanel[];
  notices: string[];
}

/** Where a garment sewn in the air hangs, from the figure: out of reach of its hands. */
const BESIDE_FIGURE: Vector = [1.1, 0.1, 0];

/** A body's tapes as formulas name them: `chest`, and `chest.height` above the soles. */
export function measurementsOf(body: Body): Inputs {
  const sole = boundsOf(body.surface().positions).low[1];
  return Object.fromEntries(
    Object.entries(body.tapes ?? {}).flatMap(([name, { value, height }]) => [
      [name, value],
      [`${name}.height`, height - sole],
    ]),
  );
}

/** Whether a pattern depends on its wearer: one of its formulas names a tape, or a tape's height. */
export function needsTapes(pattern: Pattern): boolean {
  const named = namesUsed(pattern);
  for (const own of [...Object.keys(pattern.variables), ...pattern.parameters.map(({ name }) => name)])
    named.delete(own);
  return tapeNames.some((tape) => named.has(tape) || named.has(`${tape}.height`));
}

export function cutFor({ values, size, grade, spacing }: Garment, body: Body): Cut {
  return { values, size: size ?? measurementsOf(body), grade, spacing };
}

/** A formula that names a tape which the body lacks is the body's fault, and is reported so. */
export function explained(pattern: Pattern, error: unknown): unknown {
  const named = error instanceof InputError ? /nothing is named "(\w+)/.exec(error.reason)?.[1] : undefined;
  const tape = tapeNames.find((name) => name === named);
  if (!tape) return error;
  return new InputError(
    pattern.name,
    `it is drafted from the tape “${tapeLabels[tape]}”, which could not be taken on this body; a mesh must stand upright in metres and face +Z, with its arms and legs apart`,
  );
}

const wearables = recent<WeakMap<Pattern, Wearable>, Cut>(24);

/** What a drape is meshed from: as much of the pattern as can be worn. */
export function wornDraft({ pattern, cut }: Pick<Drape, 'pattern' | 'cut'>): Wearable {
  const drafts = wearables(cut, () => new WeakMap());
  if (!drafts.has(pattern)) {
    const inputs = { ...cut.size, ...cut.values };
    const draft = draftWearable(gradePattern(pattern, cut.grade, inputs), inputs);
    draft.placedForStature ??= cut.size?.stature;
    drafts.set(pattern, draft);
  }
  return drafts.get(pattern)!;
}

/** @param layers Garments that go beneath this one, as they lie on the body at rest. */
export function layOutGarment(garment: Garment, body: Body, layers: TriangleMesh[] = []): LaidOut {
  const cut = cutFor(garment, body);
  const { pattern } = garment;
  const draft = wornDraft({ pattern, cut });
  // The pattern's own faults are marked in the editor.
  for (const fault of draft.faults.values())
    if (explained(pattern, fault) !== fault) throw explained(pattern, fault);
  const meshed = meshDraft(draft, cut.spacing);
  const arranged = arrange(draft, meshed, cut.spacing, body, garment.inAir ? [] : layers);
  const positions = arranged.positions.map(
    (value, index) => value + (garment.inAir ? BESIDE_FIGURE[index % 3] : 0),
  );
  const { panelStarts } = meshed.mesh;
  return {
    mesh: meshed.mesh,
    positions,
    cut,
    pattern,
    panels: draft.panels.map(({ id, name }, index) => {
      const { low, high } = boundsOf(positions.subarray(panelStarts[index] * 3, panelStarts[index + 1] * 3));
      return { id, name, centre: low.map((value, axis) => (value + high[axis]) / 2) as Vector };
    }),
    notices: arranged.crowded.length
      ? [`${garment.name}: no clear place was found for ${arranged.crowded.join(', ')}.`]
      : [],
  };
}

export function withMoves(
  { mesh, positions, panels }: LaidOut,
  moves: Record<string, PanelMove>,
): Float32Array {
  const moved = positions.slice();
  const point = new Vector3();
  panels.forEach(({ id, centre }, index) => {
    if (!Object.hasOwn(moves, id)) return;
    const turn = new Quaternion(...moves[id].quaternion).normalize();
    const pivot = new Vector3(...centre);
    const destination = new Vector3(...moves[id].shift).add(pivot);
    for (let vertex = mesh.panelStarts[index]; vertex < mesh.panelStarts[index + 1]; vertex++) {
      point
        .fromArray(moved, vertex * 3)
        .sub(pivot)
        .applyQuaternion(turn)
        .add(destination)
        .toArray(moved, vertex * 3);
    }
  });
  return moved;
}
