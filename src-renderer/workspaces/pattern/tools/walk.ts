import { Footprints } from '@lucide/vue';
import { shallowRef } from 'vue';
import {
  curveLength,
  nearestOn,
  pointAt,
  signedArea,
  stretchOf,
  tangentAt,
  type Curve,
} from '../../../../src-core/pattern/curve';
import type { EdgeHit } from '../../../../src-core/pattern/editing/picking';
import { draftEdge, draftEdges, type Piece } from '../../../../src-core/pattern/editing/pieces';
import type { Walked } from '../../../../src-core/pattern/editing/truing';
import {
  composed,
  heading,
  inverse,
  rotation,
  scaled,
  shift,
  type Frame,
} from '../../../../src-core/pattern/plane';
import { usePatternEditor } from '../editor';
import type { PageTool } from '../page/tool';
import { drawTag, formatLength, onOutline, pageTool, toLocal } from './common';

type Side = Walked & { mirrored: boolean };

/** The edge that stays, and the one that is walked along it. */
const walk = shallowRef<Side[]>([]);

interface Found extends Side {
  piece: Piece;
  curve: Curve;
}

export function walkedEdges(): Found[] {
  const found = walk.value.flatMap((side) => {
    const piece = usePatternEditor().piece(side.panel, side.mirrored);
    const curve = piece && draftEdge(piece, side.edge)?.curve;
    return curve ? [{ ...side, piece, curve }] : [];
  });
  return found.length === walk.value.length ? found : [];
}

function fractionAt({ curve, backwards }: Found, walked: number): number {
  const share = Math.min(1, walked / curveLength(curve));
  return backwards ? 1 - share : share;
}

/** From a frame whose X runs along the walk, with the cloth on its `side`, to the panel's coordinates. */
function footing(edge: Found, walked: number, side: number): Frame {
  const fraction = fractionAt(edge, walked);
  const way = edge.backwards ? -1 : 1;
  const cloth = Math.sign(signedArea(edge.piece.polygons[0])) * way * side;
  const facing = rotation(heading([0, 0], scaled(tangentAt(edge.curve, fraction), way)));
  return composed(shift(pointAt(edge.curve, fraction)), composed(facing, [1, 0, 0, cloth, 0, 0]));
}

function walking(): PageTool {
  const editor = usePatternEditor();
  let hit: EdgeHit | undefined;
  let walked = 0;
  walk.value = [];
  return {
    hover(event) {
      const [still, moving] = walkedEdges();
      hit = moving ? undefined : event?.pick.edge(onOutline);
      if (!moving || !event) return;
      const { fraction } = nearestOn(still.curve, toLocal(still.piece, event.at));
      walked = Math.min(
        curveLength(moving.curve),
        curveLength(still.curve) * (still.backwards ? 1 - fraction : fraction),
      );
    },
    click() {
      const edges = walkedEdges();
      if (hit)
        walk.value = [...edges, { ...hit.part, mirrored: hit.piece.mirrored, backwards: hit.fraction > 0.5 }];
      if (edges.length < 2) return;
      editor.edit('Add matching notches', (bench) => {
        for (const each of edges)
          (bench.site(bench.panel(each.panel), each.edge).edge.notches ??= []).push(fractionAt(each, walked));
      });
    },
    key: ({ key }) => key === 'Escape' && walk.value.length > 0 && Boolean((walk.value = [])),
    draw(pen) {
      const { accent, guide } = pen.colours;
      const edges = walkedEdges();
      for (const { piece, curve, backwards } of [
        ...edges,
        ...(hit ? [{ ...hit, backwards: hit.fraction > 0.5 }] : []),
      ]) {
        pen.within(piece).line(curve.points, { colour: accent, width: 2.75, opacity: 0.7 });
        pen.within(piece).dot(pointAt(curve, Number(backwards)), 4.5, { fill: accent });
      }
      const [still, moving] = edges;
      if (!moving) return;
      const foot = composed(still.piece.frame, footing(still, walked, 1));
      const ghost = pen.within({ frame: composed(foot, inverse(footing(moving, walked, -1))) });
      ghost.lines(moving.piece.polygons, { fill: guide, opacity: 0.14, closed: true });
      ghost.lines(
        draftEdges(moving.piece).map(({ curve }) => curve.points),
        { colour: guide },
      );
      ghost.line(stretchOf(moving.curve, Number(moving.backwards), fractionAt(moving, walked)), {
        colour: guide,
        width: 2.75,
      });
      ghost.dots(
        draftEdge(moving.piece, moving.edge)!.notches.map((at) => pointAt(moving.curve, at)),
        3,
        { fill: guide },
      );
      const left = edges.map(({ curve }) => formatLength(curveLength(curve) - walked));
      drawTag(pen, `${formatLength(walked)} walked; ${left.join(' and ')} left`, [foot[4], foot[5]]);
    },
  };
}

export const walkTool = pageTool(
  {
    id: 'walk',
    label: 'Walk and true',
    icon: Footprints,
    shortcut: 'J',
    group: 'Measure',
    help: 'Walks one panel’s edge along another’s, to match notches and to true their lengths and corners.',
    hints: [
      { input: 'Click two edges', does: 'Each near the end to start from' },
      { input: 'Move', does: 'Walk' },
      { input: 'Click', does: 'Notch both' },
      { input: 'Esc', does: 'Choose others' },
    ],
  },
  walking,
);
