import { between, curveLength, distance } from '../../../../src-core/pattern/curve';
import { emptyPattern, type Sketch } from '../../../../src-core/pattern/editing/panels';
import type { Snap } from '../../../../src-core/pattern/editing/picking';
import { sketchOf, type PathNode } from '../../../../src-core/pattern/editing/sketching';
import type { Dimension, Edge, Panel } from '../../../../src-core/pattern/pattern';
import { heading, plus, polar } from '../../../../src-core/pattern/plane';
import { Scope } from '../../../../src-core/pattern/scope';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { askIfTyping, entry } from '../page/entry';
import type { Pen } from '../page/pen';
import { drawAlong } from '../page/pieces';
import type { PageEvent, PageTool } from '../page/tool';
import { drawSnap, drawTag, formatLength, lengthAndAngle } from './common';

const TOUCHING = 1e-5;

export function drawSketch(pen: Pen, { edges, end }: Sketch, measured: number): void {
  const { scope = new Scope(emptyPattern(''), usePatternEditor().inputs) } = usePatternEditor();
  edges.forEach((edge, index) => {
    const curve = scope.curve(
      { id: '' } as Panel,
      { ...edge, id: '' } as Edge,
      edges[index + 1]?.start ?? end ?? edges[0].start,
    );
    pen.line(curve.points, { colour: pen.colours.accent, width: 1.5 });
    if (index < measured && curveLength(curve) * pen.scale > 48)
      drawAlong(pen, curve, formatLength(curveLength(curve)), 1, pen.colours.soft);
  });
}

interface PathWork {
  /** Whether Enter closes the path. */
  closes?: boolean;
  /** Whether a click ends the path as well. */
  endsAt?(event: PageEvent): boolean;
  finish(nodes: PathNode[], closed: boolean): void;
}

/** Draws a path node by node, by pointer or by typed lengths and angles. */
export function pathTool({ closes = false, endsAt, finish }: PathWork): PageTool & { drawing(): boolean } {
  let nodes: PathNode[] = [];
  let next: PathNode | undefined;
  let snap: Snap | undefined;
  let onArc = false;

  function end(closed: boolean): boolean {
    const drawn = nodes;
    const bent = drawn.some(({ handle }) => handle);
    if (drawn.length < 2) return false;
    [nodes, next, onArc] = [[], undefined, false];
    finish(drawn, closed && (drawn.length > 2 || bent));
    return true;
  }

  function add(node: PathNode): void {
    if (nodes.length && distance(node.at, nodes.at(-1)!.at) < TOUCHING) return;
    if (nodes.length > 1 && distance(node.at, nodes[0].at) < TOUCHING) return void end(true);
    nodes.push(node);
    onArc = false;
  }

  function hover(event?: PageEvent): void {
    if (entry.value) return;
    snap = event?.snap({ from: nodes.at(-1)?.at, anchors: nodes.map(({ at }) => at) });
    const own = [nodes[0], nodes.at(-1)].find(
      (node) => node && event && distance(node.at, event.at) <= event.pick.reach,
    );
    if (own) snap = { at: own.at, to: 'point' };
    next = snap && { at: snap.at, via: onArc ? 'arc' : event?.altKey ? 'curve' : undefined };
  }

  const stepped = ([length, angle]: Dimension[]): PathNode => ({
    at: plus(nodes.at(-1)!.at, polar(valueOf(angle), valueOf(length))),
    step: { length, angle },
  });

  return {
    drawing: () => nodes.length > 0,
    hover,
    click(event) {
      hover(event);
      add(next!);
      if (endsAt?.(event) && !next?.via) end(false);
    },
    doubleClick: () => void end(closes),
    drag(down) {
      hover(down);
      const node: PathNode = { at: next!.at };
      next = node;
      return {
        move(event) {
          snap = undefined;
          // A hand that slips in a click means no curve.
          node.handle =
            distance(event.at, node.at) > event.pick.reach
              ? event.snap({ from: node.at, pieces: [] }).at
              : undefined;
        },
        up: () => add(node),
        cancel: () => (next = undefined),
      };
    },
    key(event) {
      if (!nodes.length) return false;
      const key = event.key.toLowerCase();
      if (key === 'escape') nodes = [];
      else if (['backspace', 'delete'].includes(key) || (key === 'z' && (event.ctrlKey || event.metaKey)))
        nodes.pop();
      else if (key === 'enter') end(closes !== event.shiftKey);
      else if (key === 'a' && !event.ctrlKey && !event.metaKey) onArc = !onArc;
      else {
        const [from, to] = [nodes.at(-1)!.at, next?.at ?? nodes.at(-1)!.at];
        return askIfTyping(event, () => ({
          fields: [
            { label: 'Length', quantity: 'length', value: distance(from, to) },
            { label: 'Angle', quantity: 'angle', value: heading(from, to) },
          ],
          preview: (values) => ([next, snap] = [stepped(values), undefined]),
          enter: (values) => add(stepped(values)),
        }));
      }
      return true;
    },
    draw(pen) {
      const { accent, paper } = pen.colours;
      const last = nodes.at(-1);
      const all = next && !(last && distance(last.at, next.at) < TOUCHING) ? [...nodes, next] : nodes;
      if (all.length > 1) drawSketch(pen, sketchOf(all, false), Infinity);
      for (const { at, handle } of all.slice(-2)) {
        if (handle) pen.line([handle, between(handle, at, 2)], { colour: accent, opacity: 0.6 });
      }
      pen.dots(
        nodes.map(({ at }) => at),
        3,
        { fill: paper, colour: accent, width: 1.5 },
      );
      drawSnap(pen, snap);
      if (last && next && all !== nodes && !entry.value)
        drawTag(pen, onArc ? 'A point on the arc' : lengthAndAngle(last.at, next.at), next.at);
    },
  };
}
