import { between, bounds, curveLength, pointAt, type Point } from '../../src-core/pattern/curve';
import type { Bench } from '../../src-core/pattern/editing/bench';
import { cutAlong, joinPanels, trace } from '../../src-core/pattern/editing/cutting';
import { addDart, addInnerDart, dartsOf, pivotDart, removeDart } from '../../src-core/pattern/editing/darts';
import { bendEdge, renameEdge, setCurveKind, splitEdge } from '../../src-core/pattern/editing/edges';
import { movePoints, setEdgeAngle, setEdgeLength } from '../../src-core/pattern/editing/moving';
import {
  addLine,
  clip,
  mirrorPanel,
  openFold,
  paste,
  polygonOf,
  setFold,
  setPair,
  unlinkPair,
} from '../../src-core/pattern/editing/panels';
import { removeParts } from '../../src-core/pattern/editing/removing';
import { addPleat, gather, spread } from '../../src-core/pattern/editing/spreading';
import { edgesOf } from '../../src-core/pattern/paths';
import type { Panel } from '../../src-core/pattern/pattern';

/** Numbers from 0 to 1, by which an edit chooses what it acts on. */
export type Dice = number[];

export const pick = <Item>(items: Item[], die: number) =>
  items[Math.min(items.length - 1, Math.floor(die * items.length))];

const edge = (panel: Panel, die: number) => pick(edgesOf(panel), die).id;
const rim = (panel: Panel, die: number) => pick(panel.outline, die).id;
const onRim = (bench: Bench, panel: Panel, die: number, share: number) =>
  pointAt(bench.curve(panel, rim(panel, die)), share);
const dart = (bench: Bench, panel: Panel, die: number) =>
  pick(dartsOf(bench.pattern, panel), die) ?? bench.refuse(panel, 'it has no dart');
const lineAcross = (bench: Bench, panel: Panel, [a, b, c, d]: Dice) =>
  addLine(bench, panel, { edges: [{ start: onRim(bench, panel, a, b) }], end: onRim(bench, panel, c, d) });

function within(bench: Bench, panel: Panel, x: number, y: number): Point {
  const { low, high } = bounds(polygonOf(bench, panel));
  return [between(low, high, x)[0], between(low, high, y)[1]];
}

/** Every edit that changes a pattern's edges or panels. One that cannot be made throws an InputError. */
export const edits: Record<string, (bench: Bench, panel: Panel, dice: Dice) => unknown> = {
  split: (bench, panel, [a, b]) =>
    edge(panel, a) !== panel.fold && splitEdge(bench, panel, edge(panel, a), b),
  rename: (bench, panel, [a, b]) => renameEdge(bench, panel, edge(panel, a), `named${Math.floor(b * 9)}`),
  mirror: mirrorPanel,
  unfold: (bench, panel) => panel.fold !== undefined && openFold(bench, panel),
  unlink: (bench, panel) => panel.pair && unlinkPair(bench, panel),
  cut: (bench, panel, dice) => cutAlong(bench, panel, lineAcross(bench, panel, dice)),
  line: lineAcross,
  deletePoint: (bench, panel, [a]) =>
    removeParts(bench, [{ kind: 'point', panel: panel.id, edge: edge(panel, a) }]),
  deleteEdge: (bench, panel, [a]) =>
    removeParts(bench, [{ kind: 'edge', panel: panel.id, edge: edge(panel, a) }]),
  deletePanel: (bench, panel) => removeParts(bench, [{ kind: 'panel', panel: panel.id }]),
  move: (bench, panel, [a, b, c]) =>
    movePoints(bench, panel, [{ kind: 'edge', panel: panel.id, edge: edge(panel, a) }], [b / 50, c / 50]),
  bend: (bench, panel, [a, b, c]) =>
    bendEdge(
      bench,
      panel,
      rim(panel, a),
      0.5,
      between(onRim(bench, panel, a, 0.5), within(bench, panel, 0.5, 0.5), b / 10),
      pick(['arc', 'bezier', 'smooth'], c),
    ),
  reshape: (bench, panel, [a, b]) =>
    setCurveKind(bench, panel, edge(panel, a), pick(['line', 'arc', 'bezier', 'smooth'], b)),
  length: (bench, panel, [a, b]) =>
    setEdgeLength(
      bench,
      panel,
      edge(panel, a),
      curveLength(bench.curve(panel, edge(panel, a))) * (0.9 + b / 5),
    ),
  angle: (bench, panel, [a, b]) => setEdgeAngle(bench, panel, edge(panel, a), b),
  pair: (bench, panel) => setPair(bench, panel, !panel.pair),
  fold: (bench, panel, [a, b]) => setFold(bench, panel, b < 0.5 ? rim(panel, a) : undefined),
  duplicate: (bench, panel) => paste(bench, clip(bench, [panel.id]), [1, 0]),
  trace: (bench, panel, [a, b]) => trace(bench, panel, within(bench, panel, a, b), [1, 0]),
  dart: (bench, panel, [a, b, c]) =>
    addDart(
      bench,
      panel,
      rim(panel, a),
      b,
      c < 0.5 ? 0.02 : 'hip / 50',
      between(onRim(bench, panel, a, b), within(bench, panel, 0.5, 0.5), 0.4),
    ),
  innerDart: (bench, panel, [a]) =>
    addInnerDart(bench, panel, within(bench, panel, a, 0.3), within(bench, panel, a, 0.5), 0.02),
  pivot: (bench, panel, [a, b, c, d]) =>
    pivotDart(
      bench,
      panel,
      dart(bench, panel, a),
      onRim(bench, panel, b, c),
      d < 0.3 ? 0.5 : 1,
      d > 0.7 ? 'flare' : 'dart',
    ),
  removeDart: (bench, panel, [a]) => removeDart(bench, panel, dart(bench, panel, a)),
  spread: (bench, panel, [a, b, c, d]) =>
    spread(bench, panel, onRim(bench, panel, a, b), onRim(bench, panel, c, d), 0.03, b < 0.5),
  pleat: (bench, panel, [a, b, c, d]) =>
    addPleat(
      bench,
      panel,
      onRim(bench, panel, a, b),
      onRim(bench, panel, c, d),
      0.015,
      pick(['knife', 'reversed', 'inverted box'], d),
    ),
  gather: (bench, panel, [a]) => gather(bench, panel, rim(panel, a), 1.3),
  join(bench, panel, [a]) {
    const [[one], [other]] = pick(bench.pattern.seams, a)?.sides ?? bench.refuse(panel, 'nothing is sewn');
    joinPanels(bench, [bench.panel(one.panel), one.edge], [bench.panel(other.panel), other.edge]);
  },
};
