import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultRecipe } from '../../src-core/body/recipe';
import { createCharacter, createScene } from '../../src-core/document/scene';
import { writeProject } from '../../src-core/formats/project';

/** Writes a project with one undressed figure, for tests that need no cloth, and gives its path. */
export function bareProject(folder: string, name = 'Bare') {
  const path = join(folder, `${name}.galatea`);
  writeFileSync(path, writeProject(createScene([createCharacter('Model', defaultRecipe())])));
  return path;
}

export const TETRAHEDRON = 'v 0 0 0\nv 20 0 0\nv 0 30 0\nv 0 0 40\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';

/** A flared two-panel skirt in GarmentCode's format, in centimetres. */
export function skirtPattern() {
  const panel = (z: number, turn: number) => ({
    vertices: [
      [-36, 0],
      [36, 0],
      [19, 45],
      [-19, 45],
    ],
    edges: [0, 1, 2, 3].map((start) => ({ endpoints: [start, (start + 1) % 4] })),
    translation: [0, 62, z],
    rotation: [0, turn, 0],
  });
  const stitch = (front: number, back: number) => [
    { panel: 'front', edge: front },
    { panel: 'back', edge: back },
  ];
  return {
    pattern: {
      panels: { front: panel(20, 0), back: panel(-20, 180) },
      stitches: [stitch(1, 3), stitch(3, 1)],
    },
    properties: { units_in_meter: 100, curvature_coords: 'relative' },
  };
}
