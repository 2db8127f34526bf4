import type { Body } from '../../body/body';
import type { TriangleMesh } from '../../geometry/mesh';
import { meshDraft, type PatternMesh } from '../../pattern/mesher';
import { cutFor, draftCut, needsTapes } from '../cutting';
import type { Cut, Drape, Garment } from '../garment';
import { liftOver, regrow } from './carry';
import { triangleSides } from './laplace';
import { misshapenShare, recut, resample } from './recut';

export type Refitted = Omit<Drape, 'wornOn'>;

/** What a garment is carried onto. */
export interface Wearer {
  body: Body;
  /** In the pose that the drape has. */
  skin: TriangleMesh;
  /** Takes points from the body that the drape lies on to this one; absent if that is the same body. */
  field?: (points: Float32Array) => Float32Array;
  /** The garments beneath, already refitted, and whether any of them was cut anew. */
  layers: TriangleMesh[];
  layersGrew: boolean;
}

const SKIN_GAP = 0.002;
const LAYER_GAP = 0.001;
/** Cloth that has grown further into the body than this may come out on the wrong side of a limb. */
const DEEPEST = 0.025;
/** The mean strain beyond which the solver would have to fling the cloth into shape. */
const MOST_STRAIN = 0.25;
const MOST_MISSHAPEN = 0.06;

export function sameNumbers(a: Record<string, number> = {}, b: Record<string, number> = {}): boolean {
  return Object.keys({ ...a, ...b }).every((name) => Math.abs(a[name] - b[name]) < 1e-7);
}

/** Carries a drape onto a changed body and a changed cut. Gives nothing where it has to be sewn anew. */
export function refit(garment: Garment, drape: Drape, wearer: Wearer): Refitted | undefined {
  const cut = cutFor(garment, wearer.body);
  const restyled = !sameNumbers(drape.cut.values, cut.values);
  const resized = !sameNumbers(drape.cut.size, cut.size) && needsTapes(garment.pattern);
  let { mesh, positions } = drape;
  let current = drape.cut;
  const recutTo = (next: Cut) => {
    const result = recut(mesh, draftCut(garment, current), draftCut(garment, next));
    current = next;
    return result;
  };

  // The body's field already gives a garment the size of the body that it is drafted from.
  if (wearer.field && !garment.inAir) {
    positions = wearer.field(positions);
    if (resized) mesh = recutTo({ ...current, size: cut.size }).mesh;
  }
  const grows = restyled || (resized && current.size !== cut.size);
  if (grows) {
    const result = recutTo(cut);
    positions = regrow(mesh, positions, result);
    mesh = result.mesh;
  }

  const worn = mesh !== drape.mesh && misshapenShare(mesh, drape.mesh.flat, cut.spacing) > MOST_MISSHAPEN;
  const remeshed = worn || cut.spacing !== drape.cut.spacing;
  if (remeshed) {
    const fresh = meshDraft(draftCut(garment, cut), cut.spacing).mesh;
    positions = resample(mesh, positions, fresh);
    mesh = fresh;
  }

  if (!garment.inAir && (grows || remeshed || wearer.layersGrew)) {
    positions = positions.slice();
    if (liftOver(positions, wearer.skin, SKIN_GAP, 2 * DEEPEST) > DEEPEST) return undefined;
    for (const layer of wearer.layers) liftOver(positions, layer, LAYER_GAP, DEEPEST);
  }
  return positions === drape.positions || meanStrain(mesh, positions) < MOST_STRAIN
    ? { mesh, positions, cut }
    : undefined;
}

export function meanStrain({ flat, triangles }: PatternMesh, positions: Float32Array): number {
  const { from, to } = triangleSides(triangles);
  let sum = 0;
  from.forEach((a, side) => {
    const b = to[side];
    const along = (axis: number): number => positions[b * 3 + axis] - positions[a * 3 + axis];
    const rest = Math.hypot(flat[b * 2] - flat[a * 2], flat[b * 2 + 1] - flat[a * 2 + 1]);
    sum += Math.abs(Math.hypot(along(0), along(1), along(2)) / rest - 1);
  });
  return sum / from.length;
}
