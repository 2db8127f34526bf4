import { basicTapeNames } from '../body/body';
import { InputError } from '../input-error';
import { arc, bezier, curveLength, polyline, spline, type Curve, type Point } from './curve';
import { evaluateFormula } from './formula';
import { findEdge } from './paths';
import type { Dimension, Edge, Panel, Pattern } from './pattern';

/** Numbers that formulas may name: measurements such as `chest` and `chest.height`, and design sliders. */
export type Inputs = Record<string, number>;

/**
 * Works out a pattern's dimensions on demand. Beside inputs and variables, a formula may name an edge's
 * start or length: `front.armhole.x`, `front.armhole.y`, `front.armhole.length`.
 */
export class Scope {
  private readonly known: Map<string, number>;
  private readonly pending: string[] = [];

  constructor(
    private readonly pattern: Pattern,
    inputs: Inputs,
  ) {
    const defaults = pattern.parameters.map(({ name, default: value }) => [name, value] as const);
    const given = Object.entries(inputs).filter(
      ([name]) => !Object.hasOwn(pattern.variables, name) || basicTapeNames.some((tape) => tape === name),
    );
    this.known = new Map([...defaults, ...given]);
  }

  value(dimension: Dimension, place: string): number {
    if (typeof dimension === 'number') return dimension;
    return evaluateFormula(dimension, (name) => this.lookUp(name), `${this.pattern.name}: ${place}`);
  }

  point([x, y]: [Dimension, Dimension], place: string): Point {
    return [this.value(x, place), this.value(y, place)];
  }

  curve(panel: Panel, edge: Edge, endPoint: Edge['start']): Curve {
    const place = edgePlace(panel.id, edge.id);
    const start = this.point(edge.start, place);
    const end = this.point(endPoint, place);
    const controls = edge.controls?.map((control) => this.point(control, place));
    if (controls) return bezier(start, controls, end);
    if (edge.through) return spline([start, ...edge.through.map((point) => this.point(point, place)), end]);
    return edge.bulge === undefined ? polyline([start, end]) : arc(start, this.value(edge.bulge, place), end);
  }

  /** Undefined where nothing has that name. */
  lookUp(name: string): number | undefined {
    if (this.known.has(name)) return this.known.get(name);
    if (this.pending.includes(name)) {
      const circle = [...this.pending.slice(this.pending.indexOf(name)), name].join(' → ');
      throw new InputError(`${this.pattern.name}: "${name}"`, `it depends on itself (${circle})`);
    }
    this.pending.push(name);
    try {
      const value = Object.hasOwn(this.pattern.variables, name)
        ? this.value(this.pattern.variables[name], `variable "${name}"`)
        : this.measureEdge(name);
      if (value !== undefined) this.known.set(name, value);
      return value;
    } finally {
      this.pending.pop();
    }
  }

  private measureEdge(name: string): number | undefined {
    const [, panelId, edgeId, property] = /^(\w+)\.(\w+)\.(x|y|length)$/.exec(name) ?? [];
    const panel = this.pattern.panels.find(({ id }) => id === panelId);
    if (!panel) return undefined;
    const site = findEdge(panel, edgeId);
    if (!site) return undefined;
    if (property === 'length') return curveLength(this.curve(panel, site.edge, site.end));
    return this.value(site.edge.start[property === 'x' ? 0 : 1], edgePlace(panelId, edgeId));
  }
}

export function edgePlace(panel: string, edge: string): string {
  return `panel "${panel}", edge ${/^\d+$/.test(edge) ? edge : `"${edge}"`}`;
}
