import { Vector3 } from 'three';
import type { TriangleMesh } from '../../geometry/mesh';
import { random } from '../../random';
import type { Scalp } from '../scalp';
import { ATLAS_SIZE, CAP_CORNER, HALF, TILE_WIDTH, tileCorner } from './atlas-layout';
import { capChart, capOf } from './cap';
import { CARD_SIZE, RUNG_SIZE, type CardHair, type Locks } from './card-hair';
import { directionOf, patchOf, pointOn } from './on-scalp';
import { deriveStrips } from './strips';

/** Cards on one head, at rest: first the cap, then the cards from the innermost out, which is the order to blend them in. */
export interface CardMesh extends TriangleMesh {
  capVertices: number;
  capTriangles: number;
  /** Those of the dense cards, which come right after the cap. */
  denseTriangles: number;
  /** Into the atlas, from its top left. */
  uvs: Float32Array;
  normals: Float32Array;
  /** The way that the hair runs. */
  tangents: Float32Array;
  /** What the atlas's colour is multiplied by: less in the depths, and a little different for each card. */
  shades: Float32Array;
  /** The end on the scalp of each vertex's edge of its card. A vertex on the scalp is its own. */
  anchors: Uint32Array;
}

/** A tile of this fullness is of the inner layers, and can be cut out without looking coarse. */
const DENSE = 1.05;
const CAP_SHADE = 0.8;

export const locksOf = ({ source, cover }: CardHair, scalp: Scalp): Locks =>
  source.kind === 'locks' ? source : deriveStrips(source, cover, scalp);

export function cardMeshOf({ cover }: CardHair, locks: Locks, scalp: Scalp): CardMesh {
  const { cards, starts, rungs, roots } = locks;
  const [cap, chart] = [capOf(cover, scalp), capChart(cover)];
  const count = cap.vertices.length + (2 * rungs.length) / RUNG_SIZE;
  const [positions, normals, tangents, uvs, shades] = [3, 3, 3, 2, 1].map(
    (width) => new Float32Array(width * count),
  );
  const anchors = new Uint32Array(count).map((_, vertex) => vertex);
  cap.vertices.forEach(({ position, normal, direction, polygon }, vertex) => {
    position.toArray(positions, 3 * vertex);
    normal.toArray(normals, 3 * vertex);
    patchOf(polygon)
      .reduce((sum, other) => sum.add(new Vector3().fromArray(roots, 4 * other)), new Vector3(1e-6, -1e-6, 0))
      .normalize()
      .toArray(tangents, 3 * vertex);
    uvs.set(
      chart.place(direction).map((share, axis) => (CAP_CORNER[axis] + share * HALF) / ATLAS_SIZE),
      2 * vertex,
    );
    shades[vertex] = CAP_SHADE;
  });

  const stretch = new Vector3(...scalp.radii).divide(new Vector3(...locks.radii));
  const partOf = (rung: number, part: number): Vector3 =>
    new Vector3().fromArray(rungs, RUNG_SIZE * rung + 3 * part);
  const layers = Array.from(starts.subarray(1), (end, card) => {
    const [first, tile] = [starts[card], cards[CARD_SIZE * card + 3]];
    const root = pointOn(scalp, new Vector3().fromArray(cards, CARD_SIZE * card));
    const middles = Array.from({ length: end - first }, (_, index) =>
      partOf(first + index, 0)
        .multiply(stretch)
        .add(root),
    );
    let length = 0;
    const distances = middles.map(
      (middle, index) => (length += middle.distanceTo(middles[index - 1] ?? middle)),
    );
    const [[left, top], flipped, tone] = [
      tileCorner(tile),
      +(random(card, 0) < 0.5),
      1 - (locks.tiles[tile].curlRadius ? 0.5 : 0.22) * random(card, 1) ** 1.5,
    ];
    const triangles: number[] = [];
    let height = 0;
    middles.forEach((middle, index) => {
      const [rung, openness] = [first + index, rungs[RUNG_SIZE * (first + index) + 9]];
      const tangent = (middles[index + 1] ?? middle)
        .clone()
        .sub(middles[index - 1] ?? middle)
        .normalize();
      const vertex = cap.vertices.length + 2 * rung;
      for (const side of [0, 1]) {
        middle
          .clone()
          .addScaledVector(partOf(rung, 1).multiply(stretch), 2 * side - 1)
          .toArray(positions, 3 * (vertex + side));
        partOf(rung, 2)
          .normalize()
          .toArray(normals, 3 * (vertex + side));
        tangent.toArray(tangents, 3 * (vertex + side));
        const down = 1 + ((HALF - 2) * distances[index]) / (length || 1);
        uvs.set(
          [(left + TILE_WIDTH * (side ^ flipped)) / ATLAS_SIZE, (top + down) / ATLAS_SIZE],
          2 * (vertex + side),
        );
        shades[vertex + side] = tone * (0.42 + 0.58 * Math.min(1, Math.max(0, openness)));
        anchors[vertex + side] = cap.vertices.length + 2 * first + side;
      }
      if (index) triangles.push(vertex - 2, vertex, vertex - 1, vertex - 1, vertex, vertex + 1);
      height += openness / middles.length;
    });
    // Hair from higher up lies on what grows below it.
    return {
      triangles,
      dense: locks.tiles[tile].fullness >= DENSE,
      height: height + 0.5 * directionOf(scalp, root).y,
    };
  });
  layers.sort((a, b) => +b.dense - +a.dense || a.height - b.height);
  return {
    positions,
    triangles: Uint32Array.from([cap, ...layers].flatMap(({ triangles }) => triangles)),
    capVertices: cap.vertices.length,
    capTriangles: cap.triangles.length / 3,
    denseTriangles: layers.reduce((sum, { dense, triangles }) => sum + (dense ? triangles.length / 3 : 0), 0),
    uvs,
    normals,
    tangents,
    shades,
    anchors,
  };
}
