import { headTurns } from '../../src-core/face/actions';
import type { Vector } from '../../src-core/geometry/mesh';
import {
  aboveLips,
  belowLips,
  bump,
  LIP_LINE,
  lowerLidShare,
  midLips,
  nearLips,
  onJaw,
  ramp,
  sum,
  times,
  upperLidShare,
  type Spot,
} from './anatomy';

/** Where a point is to go, in millimetres. */
type Shape = (spot: Spot) => Vector;

export interface ActionRecipe {
  /** Those whose lattices are fitted to the shape. */
  regions: string[];
  shape?: Shape;
  opposite?: Shape;
  turn?: [region: string, turn: Vector];
  /** Whether it shuts the eye. */
  sealsLids?: boolean;
}

/** Left and right add up to the whole. */
const onLeft = ({ x }: Spot, blend: number): number => ramp(x, -blend, blend);

const forehead = (spot: Spot): number =>
  ramp(spot.y, 732, 742) * ramp(spot.y, 803, 752) * ramp(spot.z, 98, 125) * onLeft(spot, 8);
const innerBrow: Shape = (spot) => times(forehead(spot) * ramp(spot.x, 46, 10), [0, 7, 0]);
const outerBrow: Shape = (spot) =>
  times(forehead(spot) * ramp(spot.x, 10, 44) * ramp(spot.x, 72, 50), [0.5, 6, -1]);

const LIPS = ['mouth', 'upper_lip', 'lower_lip'];
const JAW = ['jaw', 'lower_teeth', 'tongue'];
const lips = (shape: Shape): ActionRecipe => ({ regions: LIPS, shape });
const halfOfLips = (shape: Shape): ActionRecipe => lips((spot) => times(onLeft(spot, 16), shape(spot)));
const corners = (spot: Spot, radii: Vector): number =>
  bump({ ...spot, x: Math.abs(spot.x) }, [28, 662, 140], radii);
const outward = ({ x }: Spot): number => Math.tanh(x / 16);
const withJaw = (spot: Spot): number => (spot.part === 'skin' ? onJaw(spot) : 1);
const tongueTip = ({ z }: Spot, from: number): number => ramp(z, from, 138);
const headTurn = (name: string): ActionRecipe => ({ regions: [], turn: ['head', headTurns[name]] });

export const actionRecipes: Record<string, ActionRecipe> = {
  raise_eyebrows: { regions: ['brow'], shape: (spot) => sum(innerBrow(spot), outerBrow(spot)) },
  raise_inner_eyebrows: { regions: ['brow'], shape: innerBrow },
  raise_outer_eyebrows: { regions: ['brow'], shape: outerBrow },
  squeeze_eyebrows: {
    regions: ['brow'],
    shape: (spot) => times(forehead(spot) * ramp(spot.x, 58, 16), [-2.8 * ramp(spot.x, 0, 14), -5, 2]),
  },
  close_upper_eyelids: {
    regions: ['upper_lid'],
    shape: (spot) => sum(spot.unit('eye-*-closure'), times(upperLidShare(spot), [0, -0.5, 0.5])),
    opposite: (spot) => times(upperLidShare(spot), [0, 2.6, -0.6]),
    sealsLids: true,
  },
  close_lower_eyelids: {
    regions: ['lower_lid'],
    shape: (spot) => times(lowerLidShare(spot), [0, 3.2, 0.4]),
    opposite: (spot) => times(lowerLidShare(spot), [0, -1.8, 0]),
  },
  move_horizontal_eye: { regions: [], turn: ['eye', [0, 0.52, 0]] },
  move_vertical_eye: {
    regions: ['upper_lid', 'lower_lid'],
    turn: ['eye', [-0.42, 0, 0]],
    shape: (spot) => [0, 1.6 * upperLidShare(spot) + 1.2 * lowerLidShare(spot), 0],
    opposite: (spot) => sum(times(0.35, spot.unit('eye-*-closure')), [0, -1.2 * lowerLidShare(spot), 0]),
  },
  wrinkle_nose: {
    regions: ['nose'],
    shape: (spot) =>
      sum(
        times(0.9, spot.unit('nose-*-elevation')),
        times(bump(spot, [13, 708, 148], [17, 22, 26]), [0, 3, 2]),
        times(0.5 * onLeft(spot, 5), spot.unit('nose-compression')),
      ),
  },
  flare_nostrils: { regions: ['nose'], shape: (spot) => times(2.2, spot.unit('nose-*-dilatation')) },
  raise_cheeks: {
    regions: ['cheek'],
    shape: (spot) => times(bump(spot, [38, 699, 136], [30, 28, 40]), [1, 4.5, 3]),
  },
  puffcheeks: {
    regions: ['cheek'],
    shape: (spot) => times(bump(spot, [47, 668, 124], [32, 34, 42]), [8, 0, 5.5]),
  },
  raise_cornerlips: halfOfLips((spot) =>
    sum(
      times(0.3, spot.unit('mouth-corner-puller')),
      times(corners(spot, [34, 36, 44]), [6.5 * outward(spot), 4, -4]),
      [0, 0, -1.2 * nearLips(spot, 20)],
    ),
  ),
  lower_cornerlips: halfOfLips((spot) => times(corners(spot, [30, 34, 40]), [1.5 * outward(spot), -9.5, -1])),
  stretch_cornerlips: halfOfLips((spot) =>
    sum(times(corners(spot, [36, 32, 44]), [7 * outward(spot), -1, -4]), [0, 0, -nearLips(spot, 20)]),
  ),
  dimple_cornerlips: halfOfLips((spot) => times(corners(spot, [20, 18, 30]), [3 * outward(spot), 1, -5])),
  raise_upperlips: halfOfLips((spot) =>
    times(aboveLips(spot) * midLips(spot) * nearLips(spot, 28), [0, 5, 0.8]),
  ),
  lower_lowerlips: halfOfLips((spot) =>
    times(belowLips(spot) * midLips(spot) * nearLips(spot, 30), [0, -6, 1.2]),
  ),
  compress_lips: halfOfLips((spot) =>
    times(nearLips(spot, 22), [
      0.04 * spot.x,
      0.28 * (LIP_LINE - spot.y) + (belowLips(spot) - 0.5) * 1.8 * midLips(spot),
      -1.2,
    ]),
  ),
  close_lips: {
    regions: ['jaw', 'upper_lip', 'lower_lip', 'mouth'],
    shape: (spot) =>
      times(nearLips(spot, 20 + 20 * belowLips(spot)), sum([0, -10, -7], times(-1, spot.unit('mouth-open')))),
  },
  protrude_lips: lips((spot) =>
    times(nearLips(spot, 28), [
      -0.2 * spot.x,
      (0.5 - belowLips(spot)) * 7 * ramp(Math.abs(spot.x), 26, 3) * ramp(spot.y, 684, 668),
      6.5,
    ]),
  ),
  mouth_beak: lips((spot) =>
    sum(
      times(0.5, spot.unit('mouth-pursing')),
      times(nearLips(spot, 34), [-0.15 * spot.x, 0, 1.5]),
      times(corners(spot, [26, 26, 36]), [0, -4, 0]),
    ),
  ),
  roll_upperlip: lips((spot) =>
    times(aboveLips(spot) * midLips(spot) * nearLips(spot, 20), [0, 0.45 * (LIP_LINE - spot.y), -4]),
  ),
  roll_lowerlip: lips((spot) =>
    times(belowLips(spot) * midLips(spot) * nearLips(spot, 22), [0, 1.2 + 0.4 * (LIP_LINE - spot.y), -5]),
  ),
  pull_midlips: lips((spot) => times(aboveLips(spot) * bump(spot, [0, 665, 156], [22, 20, 25]), [0, 3, 2])),
  raise_chin: lips((spot) =>
    sum(times(bump(spot, [0, 644, 152], [36, 34, 40]), [0, 4.5, 2.5]), [
      0,
      0,
      1.5 * belowLips(spot) * midLips(spot) * nearLips(spot, 16),
    ]),
  ),
  move_horizontal_mouth: lips((spot) =>
    times(bump(spot, [0, 660, 150], [62, 36, 55]), [8, 0, -0.2 * spot.x]),
  ),
  openjaw: {
    regions: [...JAW, 'upper_lip', 'lower_lip'],
    // The sculpted unit leaves the tongue behind.
    shape: ({ part, z, unit }) =>
      part === 'tongue' ? times(ramp(z, 30, 150), [0, -28, -19]) : unit('mouth-open'),
  },
  move_horizontal_jaw: { regions: JAW, shape: (spot) => [8 * withJaw(spot), 0, 0] },
  push_jaw: { regions: JAW, shape: (spot) => [0, 0, 7 * withJaw(spot)] },
  stick_out_tongue: {
    regions: ['tongue'],
    shape: (spot) => times(tongueTip(spot, 50), [0, 6, 34]),
    opposite: (spot) => times(tongueTip(spot, 70), [0, 1, -14]),
  },
  raise_tongue: { regions: ['tongue'], shape: (spot) => times(tongueTip(spot, 95), [0, 10, 4]) },
  tense_neck: {
    regions: ['neck'],
    shape: (spot) => times(ramp(spot.y, 645, 625), spot.unit('neck-platysma')),
  },
  turn_head: headTurn('turn_head'),
  nod_head: headTurn('nod_head'),
  roll_head: headTurn('roll_head'),
};
