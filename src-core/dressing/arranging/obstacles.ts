import { Vector3 } from 'three';
import type { TriangleMesh } from '../../geometry/mesh';
import { Surface } from '../../geometry/surface';
import type { Piece } from './pieces';

/** All that a panel must start clear of: the body, the garments beneath, and the panels placed before it. */
export class Obstacles {
  private readonly skin: Surface;
  private readonly layers: Surface[];
  private readonly panels: Surface[] = [];
  /** A move that fails tends to fail at the same point as the one before it. */
  private suspect = 0;

  constructor(
    skin: TriangleMesh,
    layers: TriangleMesh[],
    readonly clearance: number,
  ) {
    this.skin = new Surface(skin);
    this.layers = layers.map((layer) => new Surface(layer));
  }

  add({ points, triangles }: Piece): void {
    this.panels.push(
      new Surface({ positions: Float32Array.from(points.flatMap((p) => p.toArray())), triangles }),
    );
  }

  /** Whether all the points, once shifted, are outside the body and away from every surface. */
  allow(points: Vector3[], shift = new Vector3()): boolean {
    const surfaces = [this.skin, ...this.layers, ...this.panels];
    const point = new Vector3();
    for (let step = 0; step < points.length; step++) {
      const index = (this.suspect + step) % points.length;
      point.addVectors(points[index], shift);
      if (surfaces.some((surface) => surface.isWithin(point, this.clearance))) {
        this.suspect = index;
        return false;
      }
    }
    // A sheet that touches nothing lies wholly on one side of the skin.
    return !this.skin.contains(point);
  }

  /** Whether a garment that belongs beneath covers any of the points, seen from `outward`. */
  cover(points: Vector3[], shift: Vector3, outward: Vector3): boolean {
    return points.some(
      (point, index) =>
        index % 16 === 0 && this.layers.some((layer) => layer.hit(point.clone().add(shift), outward) < 0.3),
    );
  }

  /** Whether the body or a garment beneath lies in the way of a stitch. */
  block(from: Vector3, to: Vector3): boolean {
    const direction = to.clone().sub(from).normalize();
    return [this.skin, ...this.layers].some((surface) => surface.hit(from, direction) < from.distanceTo(to));
  }
}
