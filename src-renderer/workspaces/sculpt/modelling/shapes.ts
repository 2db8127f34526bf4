import { Box, Circle, Cylinder, Globe, PenTool, Square, Torus } from '@lucide/vue';
import type { Component } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Parameter } from '../../../../src-core/document/parameter';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { fromFaces, type PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import {
  cube,
  cylinder,
  plane,
  quadSphere,
  torus,
  uvSphere,
} from '../../../../src-core/modelling/primitives';
import { replaceMesh } from '../../../../src-core/sculpt/commands';
import { createFreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { pageMesh, type PagedMesh } from '../../../../src-core/sculpt/paged-mesh';
import type { Action } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useWorkspaces } from '../../../stores/workspaces';
import { useViewport } from '../../../viewport/use-viewport';
import { addObjects } from './objects';

interface Shape {
  label: string;
  icon: Component;
  /** In the order in which `make` takes them. */
  parameters: Parameter[];
  make(...values: number[]): PolygonMesh;
}

const length = (label: string, usual: number): Parameter => ({
  name: label,
  label,
  quantity: 'length',
  minimum: 0.005,
  maximum: 1,
  default: usual,
  help: '',
});
const count = (label: string, usual: number, minimum: number): Parameter => ({
  ...length(label, usual),
  quantity: 'count',
  minimum,
  maximum: 128,
});

const shapes: Shape[] = [
  {
    label: 'Quad sphere',
    icon: Circle,
    make: quadSphere,
    parameters: [length('Radius', 0.1), count('Cells', 48, 1)],
  },
  {
    label: 'UV sphere',
    icon: Globe,
    make: uvSphere,
    parameters: [length('Radius', 0.1), count('Segments', 32, 3), count('Rings', 16, 2)],
  },
  { label: 'Cube', icon: Box, make: cube, parameters: [length('Side', 0.2), count('Cells', 1, 1)] },
  {
    label: 'Cylinder',
    icon: Cylinder,
    make: cylinder,
    parameters: [
      length('Radius', 0.1),
      length('Height', 0.2),
      count('Segments', 32, 3),
      count('Rings', 1, 1),
    ],
  },
  {
    label: 'Torus',
    icon: Torus,
    make: (radius, tube, ...counts) => torus(radius + tube, tube, ...counts),
    parameters: [
      length('Hole radius', 0.065),
      length('Tube radius', 0.035),
      count('Segments', 48, 3),
      count('Sides', 16, 3),
    ],
  },
  { label: 'Plane', icon: Square, make: plane, parameters: [length('Side', 0.2), count('Cells', 8, 1)] },
];

/** The meshes that are still just as a shape's numbers made them, and so can be made again with others. */
export const recipes = new WeakMap<PagedMesh, { shape: Shape; values: number[] }>();

function build(shape: Shape, values: number[]): PagedMesh {
  const paged = pageMesh(shape.make(...values));
  recipes.set(paged, { shape, values });
  return paged;
}

export function reshapeCommand(id: string, mesh: PagedMesh, index: number, value: number): Command {
  const { shape, values } = recipes.get(mesh)!;
  const { label, quantity } = shape.parameters[index];
  return replaceMesh(
    `Change ${label.toLowerCase()}`,
    id,
    build(shape, values.with(index, quantity === 'count' ? Math.round(value) : value)),
  );
}

/** What is left free round a new shape, as a share of its size. */
const ROOM = 0.1;

/** At chest height on the figure's right, clear of its hands and of the other new meshes. */
function freePlace(): Vector {
  const { meshes } = useDocument().scene;
  const place: Vector = [-1.1, 1.2, 0];
  while (
    meshes.some(({ position }) => Math.hypot(...position.map((value, axis) => value - place[axis])) < 0.15)
  )
    place[0] -= 0.3;
  return place;
}

/** Its origin is in the middle of the view, which is the depth at which its first corner will be. */
function addEmpty(): void {
  const { target } = useViewport().view;
  const origin = useWorkspaces().active?.id === 'sculpt' ? target.toArray() : freePlace();
  addObjects('Add empty mesh', [createFreeMesh('Mesh', fromFaces([], []), origin)]);
  useWorkspaces().useTool('model-build');
}

export const addShapeActions: Action[] = [
  ...shapes.map((shape) => ({
    label: shape.label,
    icon: shape.icon,
    run() {
      const mesh = build(
        shape,
        shape.parameters.map((parameter) => parameter.default),
      );
      addObjects(`Add ${shape.label.toLowerCase()}`, [createFreeMesh(shape.label, mesh, freePlace())], ROOM);
    },
  })),
  { label: 'Empty, to build faces in', icon: PenTool, run: addEmpty },
].map((action) => ({ ...action, menu: 'Add', group: 'sculpt', submenu: 'Mesh' }));
