import { computed } from 'vue';
import {
  curveLength,
  pointAt,
  polyline,
  tangentAt,
  type Curve,
  type Point,
} from '../../../../src-core/pattern/curve';
import type { EdgeRange } from '../../../../src-core/pattern/pattern';
import { leftOf, plus, through } from '../../../../src-core/pattern/plane';
import { UNNOTICED } from '../../../../src-core/pattern/sewing/review';
import {
  sewnSides,
  sideLength,
  stretchPoints,
  type Stretch,
} from '../../../../src-core/pattern/sewing/stretches';
import { useSettings } from '../../../stores/settings';
import type { Pen, Stroke } from '../page/pen';
import { isFaulty, threadColour, useSewing } from './state';

const RUNGS = [0, 0.25, 0.5, 0.75, 1];
const ARROW_PIXELS = 5;

const curves = new WeakMap<Stretch, Curve>();

function onPage(stretch: Stretch): Curve {
  if (!curves.has(stretch))
    curves.set(stretch, polyline(stretchPoints(stretch).map((point) => through(stretch.piece.frame, point))));
  return curves.get(stretch)!;
}

/** The stretch of a side at a share of its length, and the fraction of that stretch. */
function along(side: Stretch[], share: number): [Stretch, number] {
  let left = share * sideLength(side);
  const stretch = side.find(({ length }) => (left -= length) <= 1e-9) ?? side.at(-1)!;
  return [stretch, Math.min(1, Math.max(0, 1 + left / (stretch.length || 1)))];
}

const pointAlong = (side: Stretch[], share: number): Point => {
  const [stretch, fraction] = along(side, share);
  return pointAt(onPage(stretch), fraction);
};

/** Each stretch, with an arrowhead that shows which way it is sewn. */
function drawSides(pen: Pen, sides: Stretch[][], stroke: Stroke): void {
  const size = ARROW_PIXELS / pen.scale;
  const seen = sides
    .flat()
    .filter(({ piece }) => pen.sees(piece.box))
    .map(onPage);
  if (!seen.length) return;
  const arrows = seen
    .filter((curve) => curveLength(curve) > 5 * size)
    .map((curve) => {
      const [tip, way] = [pointAt(curve, 0.25), tangentAt(curve, 0.25)];
      const barb = (side: number): Point => plus(plus(tip, way, -1.3 * size), leftOf(way), side * 0.8 * size);
      return [barb(-1), tip, barb(1)];
    });
  pen.lines([...seen.map(({ points }) => points), ...arrows], stroke);
}

/** Threads between the two sides, and their lengths. */
function drawJoined(pen: Pen, sides: Stretch[][], colour: string, lengths = true): void {
  const { format } = useSettings();
  const whole = sides.filter(({ length }) => length);
  drawSides(pen, whole, { colour, width: 3.25 });
  pen.dots(
    whole.map((side) => pointAlong(side, 0)),
    4,
    { fill: colour },
  );
  if (whole.length === 2)
    pen.lines(
      RUNGS.map((share) => whole.map((side) => pointAlong(side, share))),
      { colour, dash: [3, 3], opacity: 0.75 },
    );
  if (!lengths) return;
  whole.forEach((side, index) => {
    const more = sideLength(side) - sideLength(whole[0]);
    const difference =
      index && Math.abs(more) >= UNNOTICED / 4
        ? `  ${more > 0 ? '+' : '−'}${format(Math.abs(more), 'length')}`
        : '';
    if (sideLength(side))
      pen.text(format(sideLength(side), 'length') + difference, pointAlong(side, index ? 0.62 : 0.45), {
        tag: pen.colours.raised,
      });
  });
}

const suggested = computed(() => {
  const { suggestions, stretches } = useSewing();
  return suggestions.map((each) => sewnSides(each).map((sides) => sides.map((side) => stretches.side(side))));
});

export function drawSeams(pen: Pen): void {
  const sewing = useSewing();
  const found = (sides: EdgeRange[][]): Stretch[][] => sides.map((side) => sewing.stretches.side(side));
  sewing.reviews.forEach(({ sewn }, index) =>
    drawSides(pen, sewn.flat(), { colour: threadColour(index), width: sewing.active ? 2.5 : 1.75 }),
  );
  for (const { sewn, twisted, shares } of sewing.reviews.filter(isFaulty)) {
    const [colour, text] = twisted
      ? [pen.colours.error, 'Twisted']
      : [pen.colours.warning, shares.length ? 'Sewn twice' : 'Uneven'];
    for (const side of sewn[0].filter(({ length }) => length)) {
      // A word would hide a side that is short on the screen.
      pen.text(sideLength(side) * pen.scale > 120 ? text : '!', pointAlong(side, 0.8), {
        colour: pen.colours.paper,
        tag: colour,
        size: 10,
        weight: 600,
      });
    }
  }
  suggested.value.forEach((sewn, index) => {
    const colour = threadColour(sewing.reviews.length + index);
    drawSides(pen, sewn.flat(), { colour, width: 2.5, dash: [6, 4] });
    for (const side of sewn.flat())
      pen.text(String(index + 1), pointAlong(side, 0.5), {
        colour: '#fff',
        tag: colour,
        size: 10,
        weight: 600,
      });
  });
  for (const review of sewing.chosen) {
    review.sewn.forEach((sides, twin) =>
      drawJoined(
        pen,
        sides,
        threadColour(sewing.reviews.indexOf(review)),
        !twin && sewing.chosen.length === 1,
      ),
    );
  }
  if (sewing.pointedAt) drawJoined(pen, found(sewing.pointedAt), pen.colours.ink);
  if (sewing.active) drawJoined(pen, found(sewing.pending), pen.colours.accent);
}
