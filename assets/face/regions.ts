import type { Vector } from '../../src-core/geometry/mesh';
import {
  aboveLips,
  belowLips,
  bump,
  lowerLidShare,
  nearLips,
  onJaw,
  upperLidShare,
  type Spot,
} from './anatomy';

export interface RegionRecipe {
  points: Vector;
  sided?: boolean;
  /** What it may hold. Without this, skin. */
  parts?: Spot['part'][];
  /** One less its stiffness. It holds the points where this is above 0. */
  give(spot: Spot): number;
  fade?: number;
  /** The joint that it turns about; `*` stands for the side. */
  pivot?: string;
}

const within = (spot: Spot, middle: Vector, radii: Vector): number => Number(bump(spot, middle, radii) > 0);

export const regionRecipes: Record<string, RegionRecipe> = {
  brow: {
    points: [6, 6, 3],
    sided: true,
    fade: 0.03,
    give: ({ x, y, z }) => Number(x > -9 && x < 72 && y > 733.8 && y < 805 && z > 95),
  },
  upper_lid: { points: [5, 3, 3], sided: true, parts: ['skin', 'lashes'], give: upperLidShare },
  lower_lid: { points: [4, 2, 2], sided: true, parts: ['skin', 'lashes'], give: lowerLidShare },
  eye: { points: [2, 2, 2], sided: true, parts: ['eyes'], pivot: '*Eye', give: ({ x }) => Number(x > 0) },
  nose: {
    points: [7, 6, 3],
    fade: 0.06,
    give: (spot) => within(spot, [0, 698, 155], [42, 46, 36]) * aboveLips(spot),
  },
  cheek: {
    points: [4, 6, 4],
    sided: true,
    fade: 0.08,
    give: (spot) => within(spot, [42, 680, 128], [38, 48, 46]),
  },
  mouth: { points: [9, 6, 3], fade: 0.08, give: (spot) => within(spot, [0, 663, 150], [68, 52, 56]) },
  upper_lip: { points: [7, 4, 3], give: (spot) => aboveLips(spot) * nearLips(spot, 24) },
  lower_lip: { points: [7, 4, 3], give: (spot) => belowLips(spot) * nearLips(spot, 24) },
  jaw: { points: [4, 4, 4], pivot: 'jaw', give: onJaw },
  lower_teeth: { points: [2, 2, 2], parts: ['teeth'], give: (spot) => Number(onJaw(spot) > 0.3) },
  tongue: { points: [3, 3, 4], parts: ['tongue'], give: () => 1 },
  neck: { points: [7, 4, 3], fade: 0.1, give: (spot) => within(spot, [0, 600, 70], [65, 48, 60]) },
  head: {
    points: [2, 2, 2],
    parts: ['skin', 'eyes', 'lashes', 'teeth', 'tongue'],
    pivot: 'head',
    give: ({ onHead, part }) => (part === 'skin' ? onHead : 1),
  },
};
