import { Box3, type Sphere, type Vector3 } from 'three';
import { propMesh, type Prop } from '../../document/prop';
import { Surface } from '../../geometry/surface';

/** Where something is touched. A negative depth is a gap. */
export interface Touch {
  point: Vector3;
  /** Out of what is touched. */
  normal: Vector3;
  depth: number;
}

/** The props that show, each in its own place. */
export class Obstacles {
  private readonly solids: { box: Box3; surface: Surface }[];

  constructor(props: readonly Prop[]) {
    this.solids = props
      .filter(({ hidden }) => !hidden)
      .map(propMesh)
      .map((mesh) => ({ box: new Box3().setFromArray(mesh.positions), surface: new Surface(mesh) }));
  }

  areNear({ center, radius }: Sphere, reach: number): boolean {
    return this.solids.some(({ box }) => box.distanceToPoint(center) < radius + reach);
  }

  /** Of a ball, with each prop that is within `reach` of it. */
  touches({ center, radius }: Sphere, reach: number): Touch[] {
    return this.solids.flatMap(({ box, surface }) => {
      const nearest = box.distanceToPoint(center) < radius + reach && surface.nearest(center, radius + reach);
      if (!nearest) return [];
      const side = box.containsPoint(center) && surface.contains(center) ? -1 : 1;
      const normal = center.clone().sub(nearest.point).setLength(side);
      return { point: nearest.point, normal, depth: radius - side * nearest.distance };
    });
  }
}
