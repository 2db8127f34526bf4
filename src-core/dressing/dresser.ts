import type { Body, Pose, Skeleton } from '../body/body';
import { buildBody } from '../body/build-body';
import { placedPose } from '../body/placed-pose';
import { ROOT_SHIFT } from '../body/pose';
import { isScan, meshRecipe, type BodyRecipe } from '../body/recipe';
import { boundsOf } from '../body/vectors';
import type { Collider } from '../cloth/solver';
import { readGarmentCodeFile } from '../formats/garment-code';
import type { TriangleMesh } from '../geometry/mesh';
import { InputError } from '../input-error';
import type { Pattern } from '../pattern/pattern';
import { clothKey } from '../pattern/wearable';
import type { Platform } from '../platform';
import { recent } from '../recent';
import { sameItems } from '../same-items';
import { bodyKey, poseKey } from './body-key';
import { weightsFor } from './carrying';
import { layOutGarment, wornDraft, type LaidOut } from './cutting';
import type { Drape, Garment } from './garment';
import { bodyField } from './refitting/carry';
import { refit, sameCut, type Wearer } from './refitting/refit';
import { slideTowards, strideTowards, type Slide } from './session/stride';

export type Draped = Garment & { drape: Drape };

export interface Refit {
  skin: TriangleMesh;
  /** In the order asked: the carried drape, `unchanged`, or `sew` where it has to be sewn anew. */
  drapes: (Drape | 'unchanged' | 'sew')[];
  notices: string[];
}

/** Where a new garment goes among those that are worn. */
export interface WearingPlan {
  /** The garments whose place it takes. */
  replaces: string[];
  /** The garment that it goes beneath, if any. */
  beneath?: string;
  /** Whether any that stay would be in its way, so that it cannot simply be put on as it is. */
  meetsOthers: boolean;
}

/** The slow parts of dressing, in plain data. It holds nothing but a few bodies that it has built. */
export interface Dresser {
  readPattern(bytes: Uint8Array, fileName: string): Promise<Pattern>;
  skin(body: BodyRecipe, pose: Pose): Promise<TriangleMesh>;
  /** The next pose on the way to another. */
  stride(body: BodyRecipe, from: Pose, to: Pose): Promise<Pose>;
  slide(body: BodyRecipe, from: Pose, to: Pose): Promise<Slide | undefined>;
  weights(drape: Drape): Promise<Skeleton>;
  layOut(garment: Garment, body: BodyRecipe, layers: TriangleMesh[]): Promise<LaidOut>;
  /** Carries garments, innermost first, onto a body in the pose that their drapes have. */
  refit(garments: Draped[], body: BodyRecipe, pose: Pose): Promise<Refit>;
  /** Throws if the garment cannot be cut for this body. With `asLayer` it replaces nothing. */
  planWearing(garment: Garment, body: BodyRecipe, worn: Garment[], asLayer: boolean): Promise<WearingPlan>;
}

const KEPT_BODIES = 4;

/** Cloth slides off the hands, or each swing of an arm would drag a skirt along. */
function colliderOf(body: Body, pose: Pose): Omit<Collider, 'id'> {
  const skin = body.surface(pose, true);
  if (!body.skeleton) return skin;
  const { joints, skinJoints } = body.skeleton;
  const parts = joints.map(({ name }) => (/Hand$|Thumb|Index|Middle|Ring|Little/.test(name) ? 0 : 1));
  return {
    ...skin,
    grips: new Float32Array(skinJoints.length / 4).map((_, vertex) => parts[skinJoints[4 * vertex]]),
  };
}

export function createDresser(platform: Platform): Dresser {
  const bodies = recent<Promise<Body>>(KEPT_BODIES);
  const bodyOf = (recipe: BodyRecipe): Promise<Body> =>
    bodies(bodyKey(recipe), () => buildBody(recipe, platform));

  /** The template and a human metaball design do, until a branch is added or moved, and so do all rigs of one scan. */
  async function haveSameVertices(...recipes: BodyRecipe[]): Promise<boolean> {
    if (recipes.some(({ kind }) => kind === 'mesh'))
      return recipes.every(isScan) && new Set(recipes.map((scan) => bodyKey(meshRecipe(scan)))).size === 1;
    if (recipes.every(({ kind }) => kind === 'template')) return true;
    const [one, other] = (await Promise.all(recipes.map(bodyOf))).map((body) => body.surface().triangles);
    return sameItems(one, other);
  }

  async function refitAll(garments: Draped[], recipe: BodyRecipe, pose: Pose): Promise<Refit> {
    const body = await bodyOf(recipe);
    const result: Refit = { skin: colliderOf(body, pose), drapes: [], notices: [] };
    const wearer: Wearer = { body, skin: result.skin, layers: [], layersGrew: false };
    for (const garment of garments) {
      const { drape } = garment;
      const before = drape.wornOn.body;
      const same = bodyKey(before) === bodyKey(recipe);
      const related = same || (await haveSameVertices(before, recipe));
      if (!garment.inAir && !(related && poseKey(drape.wornOn.pose) === poseKey(pose))) {
        result.drapes.push('sew');
        continue;
      }
      wearer.field =
        same || garment.inAir
          ? undefined
          : bodyField((await bodyOf(before)).surface(pose, true).positions, result.skin.positions);
      let carried;
      try {
        carried = refit(garment, drape, wearer);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        result.notices.push(`${garment.name} keeps its last cut. ${error.message}`);
        carried = refit(
          { ...garment, grade: undefined, ...drape.cut, pattern: drape.pattern },
          drape,
          wearer,
        );
      }
      if (!carried) {
        result.drapes.push('sew');
        continue;
      }
      const { mesh, positions, cut, pattern } = carried;
      const unchanged =
        same &&
        carried.positions === drape.positions &&
        clothKey(carried.pattern) === clothKey(drape.pattern) &&
        sameCut(carried.cut, drape.cut);
      result.drapes.push(
        unchanged ? 'unchanged' : { mesh, positions, cut, pattern, wornOn: { body: recipe, pose } },
      );
      if (garment.inAir) continue;
      wearer.layers.push({ positions: carried.positions, triangles: carried.mesh.triangles });
      wearer.layersGrew ||= carried.grew;
    }
    return result;
  }

  async function planWearing(
    garment: Garment,
    recipe: BodyRecipe,
    worn: Garment[],
    asLayer: boolean,
  ): Promise<WearingPlan> {
    const body = await bodyOf(recipe);
    const heights = (positions: Float32Array): [number, number] => {
      const { low, high } = boundsOf(positions);
      return [low[1], high[1]];
    };
    const laidOut = layOutGarment(garment, body);
    const [fault] = wornDraft(laidOut).faults.values();
    if (fault && !laidOut.panels.length) throw fault;
    const [bottom, top] = heights(laidOut.positions);
    const plan: WearingPlan = { replaces: [], meetsOthers: false };
    for (const other of worn.filter(({ inAir, hidden }) => !inAir && !hidden && !garment.inAir)) {
      const [low, high] = heights(other.drape?.positions ?? layOutGarment(other, body).positions);
      const shared = Math.min(top, high) - Math.max(bottom, low);
      // Both hang from the same place, or the new one hides most of the old.
      if (!asLayer && shared > 0 && (Math.abs(top - high) < 0.15 || shared > 0.45 * (high - low))) {
        plan.replaces.push(other.id);
        continue;
      }
      plan.meetsOthers ||= shared > -0.05;
      // Trousers and skirts go under a top that is already worn.
      if (!asLayer && high > top) plan.beneath ??= other.id;
    }
    return plan;
  }

  return {
    readPattern: async (bytes, fileName) => readGarmentCodeFile(bytes, fileName),
    skin: async (recipe, pose) => colliderOf(await bodyOf(recipe), pose),
    async stride(recipe, from, to) {
      if (!from[ROOT_SHIFT] && !to[ROOT_SHIFT]) return strideTowards(from, to);
      const body = await bodyOf(recipe);
      const end = placedPose(body, to);
      const next = strideTowards(placedPose(body, from), end);
      return next === end ? to : next;
    },
    slide: async (recipe, from, to) => slideTowards(await bodyOf(recipe), from, to),
    weights: async (drape) => weightsFor(drape, await bodyOf(drape.wornOn.body)),
    layOut: async (garment, recipe, layers) => layOutGarment(garment, await bodyOf(recipe), layers),
    refit: refitAll,
    planWearing,
  };
}
