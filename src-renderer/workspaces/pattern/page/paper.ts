import { displayUnit, type LengthUnit } from '../../../../src-core/document/units';
import type { Point } from '../../../../src-core/pattern/curve';
import type { Guide } from '../../../../src-core/pattern/editing/picking';
import { footOn } from '../../../../src-core/pattern/editing/picking';
import { plus, polar } from '../../../../src-core/pattern/plane';
import { fontOf, type Pen, type Stroke } from './pen';
import { RULER, usePage } from './view';

const LABEL_PIXELS = 32;

/** The multiples of a step that are in view along an axis, each with its pixel. */
function rulings(pen: Pen, axis: number, step: number): [value: number, pixel: number][] {
  const page = usePage();
  const ends = [page.toPage([0, 0])[axis], page.toPage(page.size)[axis]];
  const first = Math.ceil(Math.min(...ends) / step);
  return Array.from({ length: Math.max(0, Math.floor(Math.max(...ends) / step) - first + 1) }, (_, index) => {
    const value = (first + index) * step;
    return [value, Math.floor(pen.toPixels([value, value])[axis])];
  });
}

export function drawGrid(pen: Pen): void {
  const { context, colours } = pen;
  const { gridSteps, size } = usePage();
  context.fillStyle = colours.ink;
  gridSteps.slice(0, 2).forEach((step, level) => {
    context.globalAlpha = level ? 0.05 : Math.min(0.04, (step * pen.scale) / 350);
    for (const [, x] of rulings(pen, 0, step)) context.fillRect(x, 0, 1, size[1]);
    for (const [, y] of rulings(pen, 1, step)) context.fillRect(0, y, size[0], 1);
  });
  context.globalAlpha = 1;
}

export function drawGuide(pen: Pen, guide: Guide, stroke: Stroke = {}): void {
  const { centre, size } = usePage();
  const [foot, along] = [footOn(guide, centre), polar(guide.angle, Math.hypot(...size) / pen.scale / 2)];
  pen.line([plus(foot, along, -1), plus(foot, along)], {
    colour: pen.colours.guide,
    opacity: 0.75,
    ...stroke,
  });
}

export function drawRulers(pen: Pen, lengthUnit: LengthUnit, pointer?: Point): void {
  const { context, colours } = pen;
  const { gridSteps, size } = usePage();
  const unit = displayUnit('length', lengthUnit);
  const labelled = gridSteps.find((step) => step * pen.scale >= LABEL_PIXELS) ?? gridSteps.at(-1)!;
  const tick = (axis: number, pixel: number, length: number): void =>
    axis
      ? context.fillRect(RULER - length, pixel, length, 1)
      : context.fillRect(pixel, RULER - length, 1, length);

  context.fillStyle = colours.raised;
  context.fillRect(0, 0, size[0], RULER);
  context.fillRect(0, 0, RULER, size[1]);
  Object.assign(context, { font: fontOf(9.5), textAlign: 'left', textBaseline: 'middle' });
  for (const axis of [0, 1]) {
    context.fillStyle = colours.faint;
    context.globalAlpha = 0.5;
    for (const [, pixel] of rulings(pen, axis, gridSteps[0])) tick(axis, pixel, 4);
    for (const [, pixel] of rulings(pen, axis, labelled)) tick(axis, pixel, 14);
    context.globalAlpha = 1;
    context.save();
    if (axis) context.rotate(-Math.PI / 2);
    for (const [value, pixel] of rulings(pen, axis, labelled)) {
      context.fillText(String(Number((value / unit.scale).toFixed(4))), (axis ? -pixel : pixel) + 4, 9);
    }
    context.restore();
    context.fillStyle = colours.accent;
    if (pointer) tick(axis, Math.floor(pen.toPixels(pointer)[axis]), RULER);
  }
  context.fillStyle = colours.raised;
  context.fillRect(0, 0, RULER, RULER);
  Object.assign(context, { fillStyle: colours.faint, textAlign: 'center' });
  context.fillText(unit.symbol, RULER / 2 + 1, RULER / 2 + 1);
}
