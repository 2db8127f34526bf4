import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import { InputError } from '../input-error';
import { directionAt, directionIn, polygonAt, POLYGONS } from './grid';

/** The standard polygons on one head, at rest. */
export interface Scalp {
  centre: Vector;
  /** What takes the unit sphere roughly onto the skull. */
  radii: Vector;
  /** Four points a polygon: across first, then up. */
  corners: Float32Array;
  centres: Float32Array;
  normals: Float32Array;
  /** The way that hair lies at an orientation of 0: away from the crown. */
  flows: Float32Array;
  areas: Float32Array;
}

/** A mean skull's, for turning angles into lengths and back. */
export const SKULL_RADIUS = 0.088;
export const CROWN = directionAt(180, 52);

/** From the top of the head, the breadth of the skull and the tip of the nose. */
function measureHead({ positions }: TriangleMesh, name: string): Pick<Scalp, 'centre' | 'radii'> {
  const whole = new Box3().setFromArray(positions);
  const top = whole.max.y;
  const point = new Vector3();
  const among = (accepts: (point: Vector3) => boolean): Vector3[] => {
    const found: Vector3[] = [];
    for (let index = 0; index < positions.length; index += 3)
      if (accepts(point.fromArray(positions, index))) found.push(point.clone());
    return found;
  };
  // A head is about half as tall above the ears as it is broad, and a little more.
  let skull = new Box3().setFromPoints(among(({ y }) => y > top - 0.06));
  for (let round = 0; round < 3; round++)
    skull = new Box3().setFromPoints(among(({ y }) => y > top - 0.5 * (skull.max.x - skull.min.x)));
  const [breadth, middle] = [skull.max.x - skull.min.x, (skull.max.x + skull.min.x) / 2];
  if (!(breadth > 0.06 && breadth < 0.35)) {
    throw new InputError(
      name,
      'no head was found at its top; a body must stand upright, in metres, and face +Z',
    );
  }
  const profile = among(
    ({ x, y }) => Math.abs(x - middle) < 0.15 * breadth && y < top - 0.7 * breadth && y > top - 1.2 * breadth,
  );
  const nose = profile.reduce(
    (front, each) => (each.z > front.z ? each : front),
    new Vector3(0, top - breadth, -Infinity),
  );
  const height = 0.66 * (top - nose.y);
  return {
    centre: [middle, top - height, (skull.max.z + skull.min.z) / 2],
    radii: [breadth / 2, height, (skull.max.z - skull.min.z) / 2],
  };
}

/** Says so if a head is of a size that no person's is, from a newborn's to the largest adult's. */
export function doubtAboutSize({ radii }: Scalp): string | undefined {
  const breadth = 2 * radii[0];
  if (breadth > 0.08 && breadth < 0.21) return undefined;
  return `its head is ${Math.round(100 * breadth)} cm broad, and an adult’s is about 15 cm. Hair keeps its real length and density, so scale the body to metres first`;
}

/** The part of a surface that reaches into a box. */
export function partWithin({ positions, triangles }: TriangleMesh, box: Box3): TriangleMesh {
  const point = new Vector3();
  const inside = (corner: number): boolean =>
    box.containsPoint(point.fromArray(positions, 3 * triangles[corner]));
  const kept: number[] = [];
  for (let corner = 0; corner < triangles.length; corner += 3) {
    if (inside(corner) || inside(corner + 1) || inside(corner + 2))
      kept.push(...triangles.subarray(corner, corner + 3));
  }
  return { positions, triangles: Uint32Array.from(kept) };
}

/** Around a head, in its radii from its centre. */
export function boxAround(
  { centre, radii }: Pick<Scalp, 'centre' | 'radii'>,
  low: Vector,
  high: Vector,
): Box3 {
  const [min, max] = [low, high].map((corner) =>
    new Vector3(...corner).multiply(new Vector3(...radii)).add(new Vector3(...centre)),
  );
  return new Box3(min, max);
}

export function fitScalp(skin: TriangleMesh, name = 'The body'): Scalp {
  const head = measureHead(skin, name);
  const { triangles } = partWithin(skin, boxAround(head, [-1.6, -2.2, -1.5], [1.6, 1.2, 1.6]));
  const tree = new MeshBVH(
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(skin.positions, 3))
      .setIndex(new BufferAttribute(triangles, 1)),
  );
  const [centre, radii] = [new Vector3(...head.centre), new Vector3(...head.radii)];
  const hits = new Map<string, Vector3>();
  // From outside, since eyes and mouth have insides.
  const onSkin = (direction: Vector): Vector3 => {
    const key = direction.map((part) => Math.round(part * 1e5)).join();
    const way = new Vector3(...direction).multiply(radii);
    if (!hits.has(key)) {
      const hit = tree.raycastFirst(
        new Ray(centre.clone().addScaledVector(way, 2.1), way.clone().negate().normalize()),
        DoubleSide,
        0,
        2.1 * way.length(),
      );
      hits.set(key, hit?.point ?? centre.clone().add(way));
    }
    return hits.get(key)!;
  };

  const [corners, centres, normals, flows, areas] = [12, 3, 3, 3, 1].map(
    (width) => new Float32Array(width * POLYGONS),
  );
  for (let polygon = 0; polygon < POLYGONS; polygon++) {
    const [a, b, c, d] = [0, 1, 2, 3].map((corner) => onSkin(directionIn(polygon, corner % 2, corner >> 1)));
    corners.set([...a, ...b, ...c, ...d], 12 * polygon);
    centres.set([...a.clone().add(b).add(c).add(d).divideScalar(4)], 3 * polygon);
    const normal = d.clone().sub(a).cross(c.clone().sub(b));
    areas[polygon] = new Triangle(a, b, c).getArea() + new Triangle(b, d, c).getArea();
    normals.set([...normal.normalize()], 3 * polygon);
    const direction = new Vector3(...directionIn(polygon));
    const away = direction
      .clone()
      .cross(direction.clone().cross(new Vector3(...CROWN)))
      .multiply(radii);
    flows.set([...away.projectOnPlane(normal).normalize()], 3 * polygon);
  }
  return { ...head, corners, centres, normals, flows, areas };
}

export function polygonUnder({ centre, radii }: Scalp, point: Vector): number {
  return polygonAt(point.map((value, axis) => (value - centre[axis]) / radii[axis]) as Vector);
}
