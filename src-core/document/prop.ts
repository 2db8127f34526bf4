import { Matrix4, Vector3 } from 'three';
import { z } from 'zod';
import { lathe, type ProfilePoint } from '../geometry/lathe';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import { orientationOf, transformed } from '../geometry/placement';
import { colourSchema, idSchema, newId, triangleMeshSchema, vectorSchema } from './schema';

const extent = z.number().positive();

export const propSchema = z.object({
  id: idSchema,
  name: z.string(),
  /** A hidden prop is neither drawn nor felt by cloth. */
  hidden: z.boolean().optional(),
  colour: colourSchema,
  position: vectorSchema,
  /** XYZ Euler angles. */
  rotation: vectorSchema,
  /** Where a hand has it at the playhead. It is a result, and leaves the prop's own place as it was. */
  carried: z.object({ position: vectorSchema, rotation: vectorSchema }).optional(),
  shape: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('sphere'), radius: extent }),
    z.object({ kind: z.literal('box'), size: z.tuple([extent, extent, extent]) }),
    /** Upright. With unequal radii it is a frustum. */
    z.object({ kind: z.literal('cylinder'), radius: extent, topRadius: extent, height: extent }),
    z.object({ kind: z.literal('mesh'), mesh: triangleMeshSchema, scale: extent }),
  ]),
});

/** A rigid thing in the scene that cloth collides with. */
export type Prop = z.infer<typeof propSchema>;
export type PropShape = Prop['shape'];

export function createProp(name: string, shape: PropShape, position: Vector = [0, 0, 0]): Prop {
  return { id: newId('prop'), name, colour: '#9aa3ad', position, rotation: [0, 0, 0], shape };
}

const CELLS = 16;

/** The welded surface of the cube from -1 to 1, in a grid on each face, with every point moved by `place`. */
function cubeSurface(place: (point: Vector) => Vector): TriangleMesh {
  const indices = new Map<string, number>();
  const positions: number[] = [];
  const triangles: number[] = [];
  const vertex = (axis: number, side: number, u: number, v: number): number => {
    const point: Vector = [0, 0, 0];
    point[axis] = side;
    point[(axis + 1) % 3] = side * ((2 * u) / CELLS - 1);
    point[(axis + 2) % 3] = (2 * v) / CELLS - 1;
    const key = point.join();
    if (!indices.has(key)) {
      indices.set(key, indices.size);
      positions.push(...place(point));
    }
    return indices.get(key)!;
  };
  for (let face = 0; face < 6; face++) {
    const at = (u: number, v: number): number => vertex(face >> 1, face & 1 ? -1 : 1, u, v);
    for (let u = 0; u < CELLS; u++) {
      for (let v = 0; v < CELLS; v++) {
        triangles.push(at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v), at(u + 1, v + 1), at(u, v + 1));
      }
    }
  }
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
}

/** Rings close by each rim keep it sharp under smooth normals. */
function cylinderSurface(radius: number, topRadius: number, height: number): TriangleMesh {
  const edge = 0.01 * Math.min(radius, topRadius, height);
  const shares = [
    0,
    edge / height,
    ...Array.from({ length: CELLS - 1 }, (_, ring) => (ring + 1) / CELLS),
    1 - edge / height,
    1,
  ];
  const side = shares.map((share): ProfilePoint => [
    radius + share * (topRadius - radius),
    (share - 0.5) * height,
  ]);
  const cap = (rim: number, y: number): ProfilePoint[] =>
    [0, rim / 3, (2 * rim) / 3, rim - edge].map((out) => [out, y]);
  return lathe([...cap(radius, -height / 2), ...side, ...cap(topRadius, height / 2).reverse()]);
}

/** In the prop's own frame. */
export function shapeMesh(shape: PropShape): TriangleMesh {
  switch (shape.kind) {
    case 'box':
      return cubeSurface((point) => point.map((value, axis) => (value * shape.size[axis]) / 2) as Vector);
    case 'sphere':
      return cubeSurface((point) => {
        // Equal angles between grid lines keep the triangles near one size.
        const direction = new Vector3(...point.map((value) => Math.tan((value * Math.PI) / 4)));
        return direction.setLength(shape.radius).toArray();
      });
    case 'cylinder':
      return cylinderSurface(shape.radius, shape.topRadius, shape.height);
    case 'mesh':
      return { ...shape.mesh, positions: shape.mesh.positions.map((value) => value * shape.scale) };
  }
}

/** The prop's surface in the scene's frame, where it is now. Its triangles depend only on the kind of shape, or the mesh. */
export function propMesh(prop: Prop): TriangleMesh {
  const { positions, triangles } = shapeMesh(prop.shape);
  const place = prop.carried ?? prop;
  const matrix = new Matrix4()
    .makeRotationFromQuaternion(orientationOf(place))
    .setPosition(...place.position);
  return { positions: transformed(positions, matrix), triangles };
}
