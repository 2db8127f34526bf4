import type { TriangleMesh } from '../geometry/mesh';
import { vertexNormals } from '../geometry/normals';
import { quantile } from '../motion/capture/curves';
import { facetsOf, graphOf, type Graph } from './mesh-graph';

/** On smooth skin, neighbours mostly curve the same way. Under white noise, more than half curve opposite ways. */
const ROUGH_SHARE = 0.45;
/** Less roughness than this, over the root of the skin's area, changes no tape. It is 0.2 mm on an adult. */
const LEAST_NOISE = 1.5e-4;
/** Taubin's (1995) pair of steps, of which the second gives back the volume that the first takes. */
const [SHRINK, SWELL] = [0.6, -0.61];
const MOST_ROUNDS = 90;
/** Edges shorter than this many deviations of the noise are crumpled by it. */
const CRUMPLED_EDGE = 3;
const IRONING_ROUNDS = 16;

/** Moves each vertex by a share of the way to its neighbours' mean. */
function relax(from: Float32Array, to: Float32Array, { starts, others }: Graph, share: number): void {
  for (let vertex = 0; 3 * vertex < from.length; vertex++) {
    const count = starts[vertex + 1] - starts[vertex];
    let x = 0;
    let y = 0;
    let z = 0;
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const other = 3 * others[at];
      x += from[other];
      y += from[other + 1];
      z += from[other + 2];
    }
    const own = 3 * vertex;
    to[own] = from[own] + share * (x / count - from[own]);
    to[own + 1] = from[own + 1] + share * (y / count - from[own + 1]);
    to[own + 2] = from[own + 2] + share * (z / count - from[own + 2]);
  }
}

/** The standard deviation of a scanner's noise, or 0 if the surface shows none. */
function noiseOf(mesh: TriangleMesh, graph: Graph): number {
  const { positions, triangles } = mesh;
  const means = new Float32Array(positions.length);
  relax(positions, means, graph, 1);
  const normals = vertexNormals({ positions: means, triangles });
  const heights = new Float32Array(positions.length / 3);
  for (let at = 0; at < positions.length; at++)
    heights[Math.floor(at / 3)] += normals[at] * (positions[at] - means[at]);
  let opposed = 0;
  heights.forEach((height, vertex) => {
    for (let at = graph.starts[vertex]; at < graph.starts[vertex + 1]; at++)
      if (height * heights[graph.others[at]] < 0) opposed++;
  });
  // A normal variable's median size is 0.674 of its deviation, and the neighbours' own noise adds 8%.
  return opposed > ROUGH_SHARE * graph.others.length ? quantile(heights.map(Math.abs), 0.5) / 0.73 : 0;
}

/** Where vertices lie closer than the noise, as on a face, the surface folds over itself, and Taubin's steps keep the folds. */
function iron(positions: Float32Array, graph: Graph, noise: number): void {
  const { starts, others } = graph;
  const shares = new Float32Array(positions.length / 3).map((_, vertex) => {
    let squares = 0;
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++)
      for (let axis = 0; axis < 3; axis++)
        squares += (positions[3 * others[at] + axis] - positions[3 * vertex + axis]) ** 2;
    const edge = Math.sqrt(squares / (starts[vertex + 1] - starts[vertex]));
    return Math.max(0, 1 - edge / (CRUMPLED_EDGE * noise));
  });
  const means = new Float32Array(positions.length);
  for (let round = 0; round < IRONING_ROUNDS; round++) {
    relax(positions, means, graph, 1);
    for (let at = 0; at < positions.length; at++)
      positions[at] += shares[Math.floor(at / 3)] * (means[at] - positions[at]);
  }
}

/** A tape rides on the peaks of noise, so a rough scan is smoothed, without shrinking it. A clean one is not touched. */
export function withoutNoise(mesh: TriangleMesh): { positions: Float32Array; noise: number } {
  const graph = graphOf(mesh);
  const noise = noiseOf(mesh, graph);
  const size = Math.sqrt(facetsOf(mesh).totalArea);
  if (noise < LEAST_NOISE * size) return { positions: mesh.positions, noise: 0 };
  // Smoothing reaches further on a coarse mesh, where it would soon melt the fingers.
  const fineness = Math.min(1, mesh.triangles.length / 600_000);
  const rounds = Math.min(MOST_ROUNDS, Math.ceil((6 * fineness * noise) / (LEAST_NOISE * size)) + 1);
  const [positions, between] = [mesh.positions.slice(), mesh.positions.slice()];
  for (let round = 0; round < rounds; round++) {
    relax(positions, between, graph, SHRINK);
    relax(between, positions, graph, SWELL);
  }
  iron(positions, graph, noise);
  return { positions, noise };
}
