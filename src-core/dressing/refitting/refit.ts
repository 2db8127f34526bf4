import { Vector3 } from 'three';
import type { Body } from '../../body/body';
import type { TriangleMesh } from '../../geometry/mesh';
import { Surface } from '../../geometry/surface';
import type { Draft } from '../../pattern/draft';
import { meshDraft, panelOfVertex, type PatternMesh } from '../../pattern/mesher';
import type { Pattern } from '../../pattern/pattern';
import { clothKey } from '../../pattern/wearable';
import { arrange } from '../arranging/arrange';
import { layPatches } from '../arranging/patches';
import { poseKey } from '../body-key';
import { cutFor, explained, wornDraft } from '../cutting';
import type { Cut, Drape, Garment } from '../garment';
import { liftOver, regrow } from './carry';
import { movedPanels, sameBuild, sameShape } from './changes';
import { triangleSides } from './laplace';
import { pressNewFolds } from './press';
import { misshapenShare, recut } from './recut';
import { stitchesOf } from './stitches';
import { ancestorsOf, transfer } from './transfer';

export interface Refitted extends Omit<Drape, 'wornOn'> {
  /** Whether its panels have changed by more than the body has. */
  grew: boolean;
}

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
/** A new seam is closed on the running drape unless it is wider than this, or this share of it passes through the body. */
const WIDEST_SEAM = 0.45;
const MOST_BLOCKED = 0.5;

function sameNumbers(a: Record<string, number> = {}, b: Record<string, number> = {}): boolean {
  return Object.keys({ ...a, ...b }).every((name) => Math.abs(a[name] - b[name]) < 1e-7);
}

export function sameCut(a: Cut, b: Cut): boolean {
  return (
    sameNumbers(a.values, b.values) &&
    sameNumbers(a.size, b.size) &&
    a.grade === b.grade &&
    a.spacing === b.spacing
  );
}

/** A panel that is worn keeps its last sound shape while it has a fault, or the garment would fall off in mid-drag. */
function soundPattern(pattern: Pattern, cut: Cut, drape: Drape): Pattern {
  const worn = new Set(wornDraft(drape).panels.map(({ id }) => id));
  const faultsOf = (each: Pattern) =>
    [...wornDraft({ pattern: each, cut }).faults].filter(([id]) => worn.has(id));
  const faulty = new Map(faultsOf(pattern));
  if (!faulty.size) return pattern;
  const panels = pattern.panels.map((panel) =>
    faulty.has(panel.id) ? drape.pattern.panels.find(({ id }) => id === panel.id)! : panel,
  );
  const onFaulty = ({ sides }: Pattern['seams'][number]): boolean =>
    sides.flat().some(({ panel }) => faulty.has(panel));
  const seams = [...pattern.seams.filter((seam) => !onFaulty(seam)), ...drape.pattern.seams.filter(onFaulty)];
  const order = pattern.seams.map(({ id }) => id);
  const sound = {
    ...pattern,
    panels,
    seams: seams.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id)),
  };
  const [fault] = faultsOf(sound);
  if (fault) throw explained(pattern, fault[1]);
  return sound;
}

/** Carries a drape onto a changed body, cut and pattern. Gives nothing where it has to be sewn anew. */
export function refit(garment: Garment, drape: Drape, wearer: Wearer): Refitted | undefined {
  const cut = cutFor(garment, wearer.body);
  const pattern = soundPattern(garment.pattern, cut, drape);
  const draft = wornDraft({ pattern, cut });
  let before: Draft = wornDraft(drape);
  let { mesh, positions } = drape;
  let misshapen = false;
  const recutTo = (next: Draft) => {
    const result = recut(mesh, before, next);
    misshapen ||= misshapenShare(result.mesh, result.source, cut.spacing) > MOST_MISSHAPEN;
    [mesh, before] = [result.mesh, next];
    return result;
  };

  // The body's field already gives a garment the size of the body that it is drafted from.
  if (wearer.field && !garment.inAir) {
    positions = wearer.field(positions);
    const resized = wornDraft({ pattern: drape.pattern, cut: { ...drape.cut, size: cut.size } });
    if (sameBuild(before, resized) && !sameShape(before, resized)) recutTo(resized);
  }

  const moved = movedPanels(drape.pattern, before, pattern, draft);
  const sewn = draft.seams.flatMap(({ sides }) => sides.flat().map(({ panel }) => draft.panels[panel]));
  if (moved.some((panel) => !panel.unplaced && sewn.includes(panel))) return undefined;
  // A mesh from an older file does not know which of its sides lie on edges.
  const outdated = !mesh.segments && clothKey(pattern) !== clothKey(drape.pattern);
  const rebuilt = moved.length > 0 || outdated || !sameBuild(before, draft);
  const reshaped = !rebuilt && !sameShape(before, draft);
  if (reshaped) positions = regrow(recutTo(draft), positions, stitchesOf({ mesh, positions }, 'shut'));

  const remeshed = rebuilt || misshapen || cut.spacing !== drape.cut.spacing;
  if (remeshed) {
    const ancestors = ancestorsOf(before, draft).map((ancestor, index) =>
      moved.includes(draft.panels[index]) ? -1 : ancestor,
    );
    const isNew = draft.panels.map(({ unplaced }, index) => ancestors[index] < 0 && !unplaced);
    const atRest = !garment.inAir && poseKey(drape.wornOn.pose) === poseKey({});
    if (ancestors.every((ancestor) => ancestor < 0) || (isNew.includes(true) && !atRest)) return undefined;
    const meshed = meshDraft(draft, cut.spacing);
    positions = transfer({ draft: before, mesh, positions }, draft, meshed, ancestors);
    mesh = meshed.mesh;
    pressNewFolds(before, draft, mesh, positions);
    if (isNew.includes(true)) {
      const kept = {
        positions,
        triangles: mesh.triangles.filter((vertex) => ancestors[panelOfVertex(mesh, vertex)] >= 0),
      };
      const arranged = arrange(draft, meshed, cut.spacing, wearer.body, [...wearer.layers, kept]).positions;
      positions = positions.map((value, index) =>
        isNew[panelOfVertex(mesh, Math.floor(index / 3))] ? arranged[index] : value,
      );
    }
  }

  const grew = reshaped || remeshed;
  if (!garment.inAir && (grew || wearer.layersGrew)) {
    positions = positions.slice();
    if (liftOver(positions, wearer.skin, SKIN_GAP, 2 * DEEPEST) > DEEPEST) return undefined;
    for (const layer of wearer.layers) liftOver(positions, layer, LAYER_GAP, DEEPEST);
  }
  if (grew) layPatches(draft, mesh, positions);
  const fit =
    positions === drape.positions ||
    (meanStrain(mesh, positions) < MOST_STRAIN && canClose(mesh, positions, wearer.skin));
  return fit ? { mesh, positions, cut, pattern, grew } : undefined;
}

function canClose(mesh: PatternMesh, positions: Float32Array, skin: TriangleMesh): boolean {
  const open = stitchesOf({ mesh, positions }, 'open');
  if (!open.length) return true;
  const surface = new Surface(skin);
  let blocked = 0;
  for (let end = 0; end < open.length; end += 2) {
    const [from, to] = [open[end], open[end + 1]].map((vertex) =>
      new Vector3().fromArray(positions, vertex * 3),
    );
    const gap = to.sub(from).length();
    if (gap > WIDEST_SEAM) return false;
    if (gap > 4 * DEEPEST && surface.hit(from, to.normalize()) < gap) blocked++;
  }
  return blocked < (MOST_BLOCKED * open.length) / 2;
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
