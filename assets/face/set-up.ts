import type { ShapePack } from '../../src-core/body/template/pack';
import { nearestVertex, vertexAt } from '../../src-core/body/vectors';
import { sides, templateActions } from '../../src-core/face/actions';
import type { Deformation, FaceAction, Region } from '../../src-core/face/face';
import { latticeFitter } from '../../src-core/face/fitting';
import { grown, type FacePack, type Head } from '../../src-core/face/head';
import { latticeOf, undisplaced } from '../../src-core/face/lattice';
import type { Vector } from '../../src-core/geometry/mesh';
import { carriersOf, readProxies } from '../template/look';
import { readTargets, SKIN_VERTICES } from '../template/source';
import { actionRecipes, type ActionRecipe } from './actions';
import { lowerLidShare, upperLidShare, type Spot } from './anatomy';
import { regionRecipes, type RegionRecipe } from './regions';

type Side = (typeof sides)[number];
const MILLIMETRE = 0.001;

const landmarkPlaces: Record<keyof FacePack['landmarks'], Vector> = {
  rightEyeOuter: [-44, 728.5, 134],
  rightEyeInner: [-17, 727, 138],
  leftEyeInner: [17, 727, 138],
  leftEyeOuter: [44, 728.5, 134],
  noseTip: [0, 694, 170],
  rightMouthCorner: [-24.6, 661, 142.5],
  lipLine: [0, 660.8, 155.3],
  lowerLip: [0, 660.1, 154],
  leftMouthCorner: [24.6, 661, 142.5],
  chin: [0, 627, 148],
};

function spotsOf(pack: ShapePack): Record<Side, Spot[]> {
  const proxies = readProxies();
  const sources = [...Array(SKIN_VERTICES).keys(), ...carriersOf(proxies)];
  const targets = readTargets();
  const units = new Map<string, Float32Array>();
  const unitOf = (name: string): Float32Array =>
    units.get(name) ?? units.set(name, targets.get(`expression/units/caucasian/${name}`)!()).get(name)!;
  const partOf = new Map(
    (['eyes', 'lashes', 'teeth', 'tongue'] as const).flatMap((part) =>
      proxies[part].carriers.map((source) => [source, part] as const),
    ),
  );
  const headShares = pack.joints.map(({ name }) =>
    /^(head|jaw)$|Eye$/.test(name) ? 1 : name === 'neck' ? 0.4 : 0,
  );
  const [left, right] = sides.map((side) => {
    const seen = ([x, y, z]: Vector): Vector => [
      (side === 'left' ? x : -x) / MILLIMETRE,
      y / MILLIMETRE,
      z / MILLIMETRE,
    ];
    return sources.map((source, point): Spot => {
      const [x, y, z] = seen(vertexAt(pack.points, point));
      let onHead = 0;
      for (let k = point * 4; k < point * 4 + 4; k++)
        onHead += pack.skinWeights[k] * headShares[pack.skinJoints[k]];
      const part = point < SKIN_VERTICES ? 'skin' : partOf.get(source)!;
      return {
        x,
        y,
        z,
        part,
        onHead,
        unit: (name) => seen(vertexAt(unitOf(name.replace('*', side)), source)),
      };
    });
  });
  return { left, right };
}

/** Nothing of the face lies below this. */
const LOWEST = 540;

function makeRegion(
  pack: ShapePack,
  head: Head,
  name: string,
  recipe: RegionRecipe,
  side: Side,
  spots: Spot[],
): Region {
  const { points, parts = ['skin'], fade = 0 } = recipe;
  const gives = spots.map((spot) => (spot.y > LOWEST && parts.includes(spot.part) ? recipe.give(spot) : 0));
  const held = [...gives.keys()].filter((point) => gives[point] > 0.002);
  // Where the stiffness does the fading, the border lies just outside it.
  const vertices = grown(head, held, fade ? 0 : 1);
  const stiffness = Float32Array.from(vertices, (point) => (gives[point] > 0.999 ? 0 : 1 - gives[point]));
  const headVertices = head.positions.length / 3;
  const region: Region = {
    name,
    headVertices,
    vertices,
    stiffness,
    anchors: new Uint32Array(),
    points,
    fade,
  };
  if (!recipe.pivot) return region;
  const joint = pack.joints.findIndex((each) => each.name === recipe.pivot!.replace('*', side));
  const { low, size } = latticeOf(head, region);
  const place = vertexAt(pack.points, headVertices - pack.joints.length + joint);
  return { ...region, pivot: place.map((at, axis) => (at - low[axis]) / size[axis]) as Vector };
}

/** Pairs of vertices along the rims of the upper and the lower lid. */
function lidPairs(spots: Spot[]): Uint32Array {
  const near = [...spots.keys()].filter((v) => v < SKIN_VERTICES && spots[v].y > 715 && spots[v].z > 125);
  return Uint32Array.from(
    [20, 24, 28, 32, 36, 40, 43].flatMap((x) =>
      [upperLidShare, lowerLidShare].map((share) =>
        near
          .filter((v) => Math.abs(spots[v].x - x) < 1.5)
          .reduce((best, v) => (share(spots[v]) > share(spots[best]) ? v : best)),
      ),
    ),
  );
}

/** Makes the template's regions, and fits their lattices to the shape of each action. */
export function buildFacePack(pack: ShapePack): FacePack {
  const head: Head = { positions: pack.points, triangles: pack.triangles };
  const spots = spotsOf(pack);
  const onSide = (name: string, side: Side, sided?: boolean): string => (sided ? `${name}_${side}` : name);
  const regions = Object.entries(regionRecipes).flatMap(([name, recipe]) =>
    sides
      .slice(0, recipe.sided ? 2 : 1)
      .map((side) => makeRegion(pack, head, onSide(name, side, recipe.sided), recipe, side, spots[side])),
  );
  const fitters = new Map<string, ReturnType<typeof latticeFitter>>();

  function makeAction(name: string, recipe: ActionRecipe, side: Side): FaceAction {
    const regionOf = (bare: string): Region =>
      regions.find((each) => each.name === onSide(bare, side, regionRecipes[bare].sided))!;
    const lattices = recipe.regions.map((bare) => latticeOf(head, regionOf(bare)));
    const key = lattices.map(({ region }) => region.name).join();
    const fitted = (shape: ActionRecipe['shape'], sign: number): Deformation[] => {
      const turned = recipe.turn && {
        ...undisplaced(regionOf(recipe.turn[0])),
        turn: recipe.turn[1].map((angle) => sign * angle) as Vector,
      };
      if (!shape) return [turned!];
      const offsets = new Float32Array(head.positions.length);
      for (const point of new Set(lattices.flatMap(({ region }) => [...region.vertices]))) {
        const [x, y, z] = shape(spots[side][point]);
        offsets.set([(side === 'left' ? x : -x) * MILLIMETRE, y * MILLIMETRE, z * MILLIMETRE], point * 3);
      }
      if (!fitters.has(key)) fitters.set(key, latticeFitter(lattices));
      return [...fitters.get(key)!(offsets), ...(turned ? [turned] : [])];
    };
    const deformations = fitted(recipe.shape, 1);
    if (recipe.sealsLids) {
      const pairs = lidPairs(spots[side]);
      deformations[0].seal = { pairs, gaps: lattices[0].gapsOf(pairs) };
    }
    return { name, deformations, ...(recipe.opposite && { opposite: fitted(recipe.opposite, -1) }) };
  }

  return {
    regions,
    actions: templateActions.flatMap(({ name, sided }) =>
      sides
        .slice(0, sided ? 2 : 1)
        .map((side) => makeAction(onSide(name, side, sided), actionRecipes[name], side)),
    ),
    landmarks: Object.fromEntries(
      Object.entries(landmarkPlaces).map(([name, place]) => [
        name,
        nearestVertex(pack.points, place.map((at) => at * MILLIMETRE) as Vector, SKIN_VERTICES),
      ]),
    ) as FacePack['landmarks'],
  };
}
