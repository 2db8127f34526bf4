import type { TemplateRecipe } from '../recipe';
import { cupBlend, SHORTER, TALLER, tapeBlend, weightBlend, type Blend } from '../template/morph';

/** A way to change the figure: one blend of targets below 0, another above. */
export interface Control {
  less: Blend;
  more: Blend;
  /** Beyond these the figure stops looking human. */
  range: [number, number];
  /** The amount that the fit thinks ordinary. */
  ease: number;
}

/** In a stem, `*` stands for both sides, and `[a|b]` for the endings that lessen and increase. */
function shaping(stems: Record<string, number>, range: Control['range'], ease = 1): Control {
  const sided = Object.entries(stems).flatMap(([stem, weight]): Blend =>
    stem.includes('*') ? ['l', 'r'].map((side) => [stem.replace('*', side), weight]) : [[stem, weight]],
  );
  const ending = (which: string): Blend =>
    sided.map(([stem, weight]) => [stem.replace(/\[(.*)\|(.*)\]/, which), weight]);
  return { less: ending('$1'), more: ending('$2'), range, ease };
}

function tape(weights: Record<string, number>, range: Control['range'], ease = 1, more: Blend = []): Control {
  return {
    less: tapeBlend('decrease', weights),
    more: [...tapeBlend('increase', weights), ...more],
    range,
    ease,
  };
}

/** Each region's targets fade out smoothly at its border, and carry the joints that lie in it. Their number and order never vary. */
export function sizingControls(shape: TemplateRecipe['shape']): Control[] {
  const weight = 2 * (shape.weight ?? 0.5) - 1;
  return [
    { less: [[SHORTER, 1]], more: [[TALLER, 1]], range: [-1.4, 1], ease: 1 },
    {
      less: weightBlend(shape, 'min'),
      more: weightBlend(shape, 'max'),
      range: [-1 - weight, 1.6 - Math.max(weight, 0)],
      ease: 1.6,
    },
    tape({ bust: 1, underbust: 0.4 }, [-1.5, 2.2], 1, cupBlend(shape, 0.35)),
    tape({ underbust: 1 }, [-1.2, 1.6], 0.6),
    tape({ waist: 1 }, [-1.8, 3.2]),
    tape({ hips: 1 }, [-1.6, 2.4]),
    shaping({ 'stomach/stomach-pregnant-[decr|incr]': 1 }, [-1, 0.35], 0.07),
    shaping({ 'buttocks/buttocks-volume-[decr|incr]': 1 }, [-1, 1], 0.4),
    shaping({ 'torso/torso-scale-depth-[decr|incr]': 1 }, [-0.6, 1], 0.4),
    shaping({ 'torso/torso-scale-horiz-[decr|incr]': 1 }, [-0.6, 0.8], 0.3),
    shaping({ 'hip/hip-scale-horiz-[decr|incr]': 1, 'hip/hip-scale-depth-[decr|incr]': 1 }, [-0.6, 0.8], 0.3),
    shaping({ 'breast/breast-dist-[min|max]': 1 }, [-1.2, 1.5], 0.6),
    tape({ shoulder: 1 }, [-1.5, 1.8]),
    tape({ napetowaist: 1 }, [-1.4, 1.4], 0.6),
    tape({ waisttohip: 1 }, [-1, 1.2], 0.5),
    tape({ neckheight: 1 }, [-1, 1], 0.4),
    tape({ neckcirc: 1 }, [-1.6, 1.6]),
    shaping(
      { 'neck/neck-scale-horiz-[less|more]': 1, 'neck/neck-scale-depth-[less|more]': 1 },
      [-1.2, 1.4],
      0.6,
    ),
    shaping(
      {
        'head/head-scale-horiz-[less|more]': 0.6,
        'head/head-scale-depth-[less|more]': 1,
        'head/head-scale-vert-[less|more]': 0.4,
      },
      [-1, 1],
    ),
    tape({ upperarmlenght: 1, lowerarmlenght: 1 }, [-1.4, 1.4]),
    tape({ upperarm: 1 }, [-1.4, 1.8]),
    shaping(
      { 'armslegs/*-lowerarm-scale-depth-[decr|incr]': 1, 'armslegs/*-lowerarm-scale-vert-[decr|incr]': 1 },
      [-1, 1.4],
    ),
    tape({ wrist: 1 }, [-1.8, 2]),
    shaping({ 'armslegs/*-hand-scale-[decr|incr]': 1 }, [-1.4, 1.6]),
    tape({ upperlegheight: 1 }, [-1.5, 1.5], 0.7),
    tape({ lowerlegheight: 1 }, [-1.5, 1.5], 0.7),
    tape({ thighcirc: 1 }, [-1.4, 1.8]),
    tape({ kneecirc: 1 }, [-1.6, 1.8]),
    tape({ calf: 1 }, [-1.6, 1.8]),
    tape({ ankle: 1 }, [-1.8, 2]),
    shaping(
      { 'armslegs/*-foot-scale-depth-[decr|incr]': 1, 'armslegs/*-foot-scale-horiz-[decr|incr]': 0.5 },
      [-1.4, 1.4],
    ),
  ];
}
