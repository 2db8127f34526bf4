import { Box3, Vector3 } from 'three';
import { Surface } from '../geometry/surface';
import { propMesh, type Prop } from './prop';

/** Where a figure stands, and its turn about the vertical from facing +Z. */
interface Stance {
  x: number;
  z: number;
  heading: number;
}

const UP = new Vector3(0, 1, 0);
/** In metres, between a figure's hips and the furniture before it. */
const LEGROOM = 0.27;
/** How far from the edge of a table things are put, and how far apart. */
const MARGIN = 0.13;

export const propBounds = (prop: Prop): Box3 => new Box3().setFromArray(propMesh(prop).positions);

const spotBefore = ({ x, z, heading }: Stance, left: number, ahead: number): Vector3 =>
  new Vector3(left, 0, ahead).applyAxisAngle(UP, heading).add({ x, y: 0, z });

/** Stands a prop that is at the origin on a spot. */
function standOn(prop: Prop, spot: Vector3, heading: number): Prop {
  return { ...prop, position: [spot.x, spot.y - propBounds(prop).min.y, spot.z], rotation: [0, heading, 0] };
}

/** Furniture goes on the floor, facing the figure. */
export function placeBefore(prop: Prop, stance: Stance): Prop {
  return standOn(prop, spotBefore(stance, 0, LEGROOM - propBounds(prop).min.z), stance.heading);
}

/** Places on a prop's level top, if it has one, that are well inside its edge. */
function spotsOn(prop: Prop): Vector3[] {
  const { min, max } = propBounds(prop);
  if (max.y > 1.3 || Math.max(max.x - min.x, max.z - min.z) > 5) return [];
  const surface = new Surface(propMesh(prop));
  const isTop = (x: number, z: number): boolean =>
    surface.hit(new Vector3(x, max.y + 0.1, z), new Vector3(0, -1, 0)) < 0.101;
  const spots: Vector3[] = [];
  for (let x = min.x + 0.01; x < max.x; x += 0.04)
    for (let z = min.z + 0.01; z < max.z; z += 0.04)
      if ([0, -MARGIN, MARGIN].every((step) => isTop(x + step, z) && isTop(x, z + step)))
        spots.push(new Vector3(x, max.y, z));
  return spots;
}

/** A small thing goes on a table if there is one, and else on the floor, at the free spot nearest to the right hand. */
export function placeWithinReach(prop: Prop, stance: Stance, others: readonly Prop[]): Prop {
  const shown = others.filter(({ hidden }) => !hidden).map((each) => ({ ...each, carried: undefined }));
  const taken = shown.map((each) => propBounds(each).expandByVector(new Vector3(MARGIN, 0, MARGIN)));
  const isFree = (spot: Vector3): boolean =>
    !taken.some((box) => box.containsPoint(spot.clone().setY(spot.y + 0.002)));
  const wanted = spotBefore(stance, -0.15, 0.4);
  const gap = ({ x, z }: Vector3): number => Math.hypot(x - wanted.x, z - wanted.z);
  const onTables = shown.flatMap(spotsOn).sort((a, b) => gap(a) - gap(b));
  const onFloor = [-0.15, 0.15, -0.4, 0.4].map((left) => spotBefore(stance, left, 0.4));
  return standOn(prop, [...onTables, ...onFloor].find(isFree) ?? wanted, stance.heading);
}
