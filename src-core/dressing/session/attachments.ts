import { nearestVertex, vertexAt } from '../../body/vectors';
import type { Anchor } from '../../cloth/solver';
import type { Scene } from '../../document/scene';
import type { Drape } from '../garment';

const isOn = (anchor: Anchor, id: string): boolean => 'cloth' in anchor && anchor.cloth === id;

/** Pins and elastics cannot outlive the mesh that they were tied to. Changes a draft of the scene. */
export function untie(scene: Scene, id: string): void {
  if (scene.pins.some((pin) => isOn(pin, id))) scene.pins = scene.pins.filter((pin) => !isOn(pin, id));
  const free = scene.elastics.filter(({ from, to }) => !isOn(from, id) && !isOn(to, id));
  if (free.length < scene.elastics.length) scene.elastics = free;
}

/** Moves pins and elastics to the nearest vertices of a garment's new mesh. Changes a draft of the scene. */
export function retie(scene: Scene, id: string, before: Drape, after: Drape): void {
  for (const anchor of [...scene.pins, ...scene.elastics.flatMap(({ from, to }) => [from, to])]) {
    if (!('cloth' in anchor) || anchor.cloth !== id) continue;
    anchor.vertex = nearestVertex(after.positions, vertexAt(before.positions, anchor.vertex));
  }
}

/** Two pins at the ends of its top, as a hanger would hold a garment that was sewn in the air. */
export function hangerPins(
  id: string,
  { mesh, positions }: Pick<Drape, 'mesh' | 'positions'>,
): Scene['pins'] {
  const rim = [...new Set(mesh.stitches)];
  const candidates = rim.length ? rim : Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  const top = candidates.reduce((most, vertex) => Math.max(most, positions[vertex * 3 + 1]), -Infinity);
  const upper = candidates
    .filter((vertex) => positions[vertex * 3 + 1] > top - 0.06)
    .sort((a, b) => positions[a * 3] - positions[b * 3]);
  return [upper[0], upper.at(-1)!].map((vertex, index) => ({
    id: `${id}-hanger-${index}`,
    cloth: id,
    vertex,
    position: vertexAt(positions, vertex),
  }));
}
