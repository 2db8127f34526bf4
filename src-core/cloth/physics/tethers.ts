import { Vector3 } from 'three';
import type { Vector } from '../../geometry/mesh';
import type { Anchor, ClothPoint, Elastic, Pin, Pinch, Press } from '../solver';
import type { Colliders } from './colliders';
import type { Link, Pull, Spring, Tie } from './pulls';
import { nextCorner } from './lists';
import type { ClothModel } from './model';

const PIN: Spring = { length: 0, stiffness: 1e4, strength: 20, speed: 1 };
/** For each of the seven or so vertices in the hand. */
const HAND: Spring = { length: 0, stiffness: 100, strength: 1, speed: 2 };
/** The N of pull in a band of elastic for a unit of strain. It is firm, since it must crush what real cloth would ruffle. */
export const ELASTIC_MODULUS = 70;
const STYLUS = { strength: 3, speed: 1 };
/** The fingers' pads, for each vertex between them: N/m, the most N, and half the gap that they leave. */
const PAD = { stiffness: 200, strength: 0.25, clearance: 0.0015 };

/** What holds the cloth besides contact: clamps, gathers, pins, elastics, the user's hand, a stylus and a pinch. */
export class Tethers {
  pins: Pin[] = [];
  elastics: Elastic[] = [];
  press: Press | null = null;
  pinch: Pinch | null = null;
  private hand?: { point: ClothPoint; target: Vector; grasp?: Map<number, Vector3>; model?: ClothModel };

  constructor(private readonly colliders: Colliders) {}

  get holding(): boolean {
    return this.hand !== undefined || this.press !== null || this.pinch !== null;
  }

  grab(point: ClothPoint, target: Vector): void {
    const same = this.hand?.point.cloth === point.cloth && this.hand.point.vertex === point.vertex;
    this.hand = { ...(same ? this.hand : {}), point, target };
  }

  release(): void {
    this.hand = undefined;
  }

  pulls(model: ClothModel, timeStep: number): Pull[] {
    const ties: Tie[] = [];
    const tie = (first: Anchor, second: Anchor, spring: Spring): void => {
      let from = this.resolve(model, first);
      let to = this.resolve(model, second);
      if (typeof from !== 'number') [from, to] = [to, from];
      if (typeof from === 'number' && to !== undefined) ties.push({ from, to, spring });
    };
    for (const { id, clamped, positions } of model.cloths) {
      for (const vertex of clamped ?? []) {
        const position: Vector = [
          positions[vertex * 3],
          positions[vertex * 3 + 1],
          positions[vertex * 3 + 2],
        ];
        tie({ cloth: id, vertex }, { position }, PIN);
      }
    }
    model.cloths.forEach(({ gathers = [] }, cloth) => {
      const map = model.sheet.vertexMaps[cloth];
      for (const { from, to, length } of gathers) {
        const spring = { ...PIN, length, stiffness: ELASTIC_MODULUS / length };
        if (map[from] !== map[to]) ties.push({ from: map[from], to: map[to], spring });
      }
    });
    for (const pin of this.pins)
      tie({ cloth: pin.cloth, vertex: pin.vertex }, { position: pin.position }, PIN);
    for (const { from, to, length, stiffness } of this.elastics) tie(from, to, { ...PIN, length, stiffness });
    return [
      ...ties,
      ...this.handTies(model),
      ...this.pressLinks(model, model.lag + timeStep),
      ...this.pinchLinks(model, model.lag + timeStep),
    ];
  }

  /** Each vertex bears its share of the pull. The pads' squeeze is between vertices, so it adds nothing to that. */
  private pinchLinks(model: ClothModel, timeStep: number): Link[] {
    if (!this.pinch) return [];
    const { cloth, shares, target, stiffness, strength } = this.pinch;
    const vertices = shares.map(({ vertex }) => this.resolve(model, { cloth, vertex }));
    if (!vertices.every((vertex) => typeof vertex === 'number')) return [];
    const points = vertices.map((vertex) => model.position(vertex));
    const direction = new Vector3(...target);
    points.forEach((point, index) => direction.addScaledVector(point, -shares[index].weight));
    const distance = direction.length();
    const force = Math.min(stiffness * distance, strength);
    const across = distance > 0 ? force / distance : stiffness;
    const along = Math.max(across, force / (HAND.speed * timeStep));
    direction.normalize();
    const axis = new Vector3(...this.pinch.axis);
    const middle = shares.reduce(
      (best, { weight }, index) => (weight > shares[best].weight ? index : best),
      0,
    );
    return vertices.flatMap((vertex, index): Link[] => {
      const { weight } = shares[index];
      const pull = {
        vertices: [vertex],
        weights: [1],
        direction,
        force: weight * force,
        along: weight * along,
        across: weight * across,
      };
      const height = axis.dot(points[index]) - axis.dot(points[middle]);
      const depth = Math.abs(height) - PAD.clearance;
      if (depth <= 0) return [pull];
      const squeeze = Math.min(PAD.stiffness * depth, PAD.strength);
      const inwards = axis.clone().multiplyScalar(-Math.sign(height));
      return [
        pull,
        {
          vertices: [vertex, vertices[middle]],
          weights: [1, -1],
          direction: inwards,
          force: squeeze,
          along: squeeze / depth,
          across: 0,
        },
      ];
    });
  }

  /** A bare force would fling cloth that weighs a few milligrams a vertex, so its spring goes into the solve. */
  private pressLinks(model: ClothModel, timeStep: number): Link[] {
    if (!this.press) return [];
    const { cloth, shares, point, stiffness } = this.press;
    const vertices = shares.map(({ vertex }) => this.resolve(model, { cloth, vertex }));
    if (!vertices.every((vertex) => typeof vertex === 'number')) return [];
    const weights = shares.map(({ weight }) => weight);
    const moved = new Vector3(...point).negate();
    vertices.forEach((vertex, index) => moved.addScaledVector(model.position(vertex), weights[index]));
    const direction = new Vector3(...this.press.force);
    const measured = direction.length();
    const force = Math.min(measured - stiffness * moved.dot(direction.normalize()), STYLUS.strength);
    if (!(force > 0)) return [];
    const along = Math.max(stiffness, force / (STYLUS.speed * timeStep));
    return [{ vertices, weights, direction, force, along, across: along }];
  }

  /** The hand holds a vertex and its neighbours as they lay when it closed. */
  private handTies(model: ClothModel): Tie[] {
    const { hand } = this;
    const centre = hand && this.resolve(model, hand.point);
    if (!hand || typeof centre !== 'number') return [];
    if (!hand.grasp || hand.model !== model) {
      const { fans, corners } = model.sheet;
      const fan = [...fans.items.subarray(fans.starts[centre], fans.starts[centre + 1])];
      const held = [centre, ...fan.map((corner) => corners[nextCorner(corner)])];
      hand.grasp = new Map(
        held.map((vertex) => [vertex, model.position(vertex).sub(model.position(centre))]),
      );
      hand.model = model;
    }
    return [...hand.grasp].map(([from, offset]) => ({
      from,
      to: new Vector3(...hand.target).add(offset),
      spring: HAND,
    }));
  }

  /** Nothing for an anchor on something that is not there. */
  private resolve(model: ClothModel, anchor: Anchor): number | Vector3 | undefined {
    if ('cloth' in anchor) {
      return model.sheet.vertexMaps[model.cloths.findIndex(({ id }) => id === anchor.cloth)]?.[anchor.vertex];
    }
    const position =
      'collider' in anchor ? this.colliders.vertex(anchor.collider, anchor.vertex) : anchor.position;
    return position && new Vector3(...position);
  }
}
