import { curveLength, pointAt, tangentAt, type Curve, type Point } from '../../../../src-core/pattern/curve';
import type { Part } from '../../../../src-core/pattern/editing/parts';
import { spotsOf } from '../../../../src-core/pattern/editing/picking';
import { draftEdge, draftEdges, type Piece } from '../../../../src-core/pattern/editing/pieces';
import { heading, mirrors, polar, scaled, turned } from '../../../../src-core/pattern/plane';
import { cutInstruction } from '../../../../src-core/pattern/production/cutting-piece';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import { artworkOf, cutRuns } from './artwork';
import type { Pen } from './pen';
import { usePage } from './view';

/** The selected panel's part of a piece: a fold's far half goes with its near one. */
export function panelPart({ panel, mirrored }: Piece): Part & { kind: 'panel' } {
  return { kind: 'panel', panel: panel.id, mirrored: mirrored && panel.pair };
}

export function drawPieces(page: Pen): void {
  const [editor, { shows }] = [usePatternEditor(), usePage()];
  const { colours } = page;
  const seen = editor.pieces.filter(({ box }) => page.sees(box));
  for (const piece of seen) {
    const [pen, art] = [page.within(piece), artworkOf(piece)];
    const linked = piece.mirrored || piece.acrossFold;
    const selected = editor.isSelected(panelPart(piece));
    const cloth = piece.panel.colour ?? editor.garment!.colour;
    const strength = linked ? 0.5 : 1;
    if (shows.allowances && pen.scale > 150)
      pen.lines((art.cut ??= cutRuns(piece, art.folds)), { colour: colours.faint, opacity: 0.75 * strength });
    const fill = piece.faults.length ? colours.error : selected ? colours.accent : cloth;
    if (!art.gaps.length)
      pen.lines(piece.polygons, {
        fill,
        opacity: (fill === cloth ? 0.26 : 0.2) * strength,
        closed: true,
      });
    pen.lines(art.sewing, {
      colour: selected ? colours.accent : linked ? colours.faint : colours.ink,
      width: selected ? 1.75 : 1,
    });
    if (!piece.acrossFold)
      pen.lines(art.folds, { colour: selected ? colours.accent : colours.soft, dash: [10, 3, 2, 3] });
    pen.lines(art.gaps, { colour: colours.error, dash: [3, 4] });
    pen.lines([...art.inner, ...art.marks], { colour: colours.soft, opacity: strength });
    drawMarks(pen, piece, strength);
    if (piece.acrossFold) continue;
    pen.lines(art.grain, { colour: colours.faint, opacity: 0.7 * strength });
    if (linked || pen.scale < 200) continue;
    pen.dots(art.corners, 2, { fill: colours.ink }, 'square');
    if (pen.scale > 600) pen.dots(art.curvePoints, 1.5, { fill: colours.soft });
  }
}

/** Names and lengths go over all the lines. */
export function drawLettering(page: Pen): void {
  const [editor, { shows }] = [usePatternEditor(), usePage()];
  for (const piece of editor.pieces.filter(({ acrossFold, box }) => !acrossFold && page.sees(box))) {
    const pen = page.within(piece);
    if (shows.names) drawName(pen, piece);
    if (piece.mirrored || !(shows.lengths || editor.isSelected(panelPart(piece)))) continue;
    for (const { id } of draftEdges(piece)) {
      if (!editor.isSelected({ kind: 'edge', panel: piece.panel.id, edge: id })) drawLength(page, piece, id);
    }
  }
}

function drawMarks(pen: Pen, { numbers }: Piece, opacity: number): void {
  const { soft } = pen.colours;
  for (const { at } of numbers.drills ?? []) {
    const radius = Math.max(3, 0.003 * pen.scale);
    pen.dot(at as Point, radius, { colour: soft, opacity });
    pen.dot(at as Point, 1, { fill: soft, opacity });
  }
  for (const { at, text, angle = 0, height = 0.01 } of opacity < 1 ? [] : (numbers.labels ?? [])) {
    const [x, y] = turned(pen.frame, polar(angle));
    const size = height * pen.scale * 1.35;
    if (size > 3)
      pen.text(text, at as Point, {
        colour: soft,
        size,
        align: 'left',
        angle: Math.atan2(-y, x),
        offset: [0, -size / 3],
      });
  }
}

function drawName(pen: Pen, piece: Piece): void {
  const { middle, width } = artworkOf(piece);
  const { name, material } = piece.panel;
  // A name may overhang a narrow piece a little, since it has a halo.
  const room = width * pen.scale + 16;
  const height = (piece.box.high[1] - piece.box.low[1]) * pen.scale;
  if (room < 5.5 * name.length || height < 14) return;
  const { ink, faint, soft } = pen.colours;

  const note = piece.mirrored
    ? 'mirrored'
    : [cutInstruction(piece.panel).toLowerCase(), material].filter(Boolean).join(' · ');
  const noted = room > 5.4 * note.length && height > 40;
  pen.text(name, middle, {
    colour: piece.mirrored ? faint : ink,
    weight: 550,
    offset: [0, noted ? -7 : 0],
    halo: true,
  });
  if (noted)
    pen.text(note, middle, { colour: piece.mirrored ? faint : soft, size: 10, offset: [0, 8], halo: true });
}

/** Sets a text upright along a curve, to its left (1) or right (-1). */
export function drawAlong(
  pen: Pen,
  curve: Curve,
  text: string,
  side: number,
  colour: string,
  tag?: string,
): void {
  const [x, y] = turned(pen.frame, scaled(tangentAt(curve, 0.5), 1 / pen.scale));
  const away = side * (mirrors(pen.frame) ? 1 : -1) * (tag ? 13 : 9);
  const angle = heading([0, 0], x < -1e-6 || (x < 1e-6 && y > 0) ? [-x, y] : [x, -y]);
  pen.text(text, pointAt(curve, 0.5), {
    colour,
    size: tag ? 11 : 10,
    angle,
    offset: [y * away, -x * away],
    tag,
  });
}

/** With `strongly`, on a tag and however short the edge. */
export function drawLength(page: Pen, piece: Piece, edge: string, strongly = false): void {
  const { curve, dart } = draftEdge(piece, edge) ?? {};
  const outline = piece.draft.loops[0];
  // A dart is too narrow for both of its legs' lengths, and they are alike.
  const secondLeg = dart && outline[outline.findIndex(({ id }) => id === edge) - 1]?.dart;
  if (secondLeg && (!strongly || usePatternEditor().selection.length > 1)) return;
  if (!curve || (!strongly && curveLength(curve) * page.scale < 48)) return;
  const text = useSettings().format(curveLength(curve), 'length');
  const { soft, ink, raised } = page.colours;
  const { outward, width } = artworkOf(piece);
  // Within a piece that is small on the screen, lengths would cover its name and each other.
  const cramped = width * page.scale < 110 || (piece.box.high[1] - piece.box.low[1]) * page.scale < 60;
  if (cramped && !strongly && outline.every(({ id }) => id !== edge)) return;
  drawAlong(
    page.within(piece),
    curve,
    text,
    strongly || cramped ? outward : -outward,
    strongly ? ink : soft,
    strongly ? raised : undefined,
  );
}

/** Draws a part on each piece that shows it. */
export function drawPart(page: Pen, part: Part, colour: string, strong = true): void {
  if (!('panel' in part)) return;
  for (const piece of usePatternEditor().pieces.filter(({ panel }) => panel.id === part.panel)) {
    const pen = page.within(piece);
    const opacity = (strong ? 1 : 0.7) * (piece.mirrored || piece.acrossFold ? 0.6 : 1);
    if (part.kind === 'panel') {
      if (!panelPart(piece).mirrored === !part.mirrored)
        pen.lines(artworkOf(piece).sewing, { colour, width: 1.75, opacity });
    } else if (part.kind === 'edge') {
      const curve = draftEdge(piece, part.edge)?.curve;
      if (curve) pen.line(curve.points, { colour, width: 2.75, opacity });
    } else {
      const fields = part as unknown as Record<string, unknown>;
      const spot = spotsOf(piece).find((each) =>
        ['kind', 'edge', 'inner', 'index'].every(
          (key) => (each.part as unknown as typeof fields)[key] === fields[key],
        ),
      );
      if (spot) pen.dot(spot.local, 4.5, { fill: colour, colour: page.colours.paper, width: 1.5, opacity });
    }
  }
}

export function drawFaults(page: Pen): void {
  const { error, paper } = page.colours;
  for (const piece of usePatternEditor().pieces) {
    if (!piece.faults.length || piece.mirrored || piece.acrossFold) continue;
    const pen = page.within(piece);
    piece.faults.forEach(({ at, reason }, index) => {
      pen.dot(at, 9, { colour: error, width: 2 });
      const text = reason.length > 60 ? `${reason.slice(0, 59)}…` : reason;
      if (index === 0) pen.text(text, at, { colour: paper, tag: error, weight: 550, offset: [0, -23] });
    });
  }
}
