import { usePatternEditor } from '../editor';
import type { Pen } from '../page/pen';
import { useGrading } from './state';

/** The other sizes around each piece, and a ring on each corner that has a rule. */
export function drawNest(page: Pen): void {
  const { others } = useGrading();
  if (!others.length) return;
  for (const piece of usePatternEditor().pieces.filter(
    ({ box, acrossFold, mirrored }) => !acrossFold && !mirrored && page.sees(box),
  )) {
    const pen = page.within(piece);
    if (!others[0].polygons.has(piece.panel.id)) continue;
    for (const { colour, polygons } of others)
      pen.lines(polygons.get(piece.panel.id)!, { colour, closed: true, opacity: 0.9 });
    const ruled = piece.draft.loops[0].filter((_, index) => piece.panel.outline[index].rule !== undefined);
    pen.dots(
      ruled.map(({ curve }) => curve.points[0]),
      6,
      { colour: page.colours.guide, width: 1.25 },
    );
  }
}
