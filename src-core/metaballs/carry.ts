import { Vector3 } from 'three';
import { jointsOf } from '../body/template/measure';
import type { ShapePack } from '../body/template/pack';
import { distance, vertexAt } from '../body/vectors';
import { bodyField } from '../dressing/refitting/carry';
import type { Vector } from '../geometry/mesh';
import type { Design } from './design';
import { placeMetaballs } from './ellipsoids';
import { humanoidJoints } from './humanoid';
import { offsetBetween } from './skeleton';
import { isSided, mirroredMetaball, twinOf } from './symmetry';

/**
 * Takes a symmetric humanoid design from one template figure to another. The ends of each ellipsoid's axes go as the
 * skin near them goes, so that a fit starts near its end, and no muscle has to grow into another's place.
 */
export function carryDesign(
  template: ShapePack,
  design: Design,
  from: Float32Array,
  to: Float32Array,
): Design {
  const skin = (figure: Float32Array): Float32Array => figure.subarray(0, template.skinVertices * 3);
  const joints = humanoidJoints(jointsOf(template, to));
  const ends = placeMetaballs(design).flatMap(({ centre, axes }) =>
    [0, 1, 2, 3, 4, 5].flatMap((end) =>
      new Vector3()
        .setComponent(end >> 1, end % 2 ? 1 : -1)
        .applyMatrix3(axes)
        .add(centre)
        .toArray(),
    ),
  );
  const moved = bodyField(skin(from), skin(to))(Float32Array.from(ends));
  const carried = design.metaballs.map((metaball, index) => {
    const own = [0, 1, 2, 3, 4, 5].map((end) => vertexAt(moved, index * 6 + end));
    const centre = own.reduce((sum, end) => sum.addScaledVector(new Vector3(...end), 1 / 6), new Vector3());
    if (!isSided(metaball.id)) centre.x = 0;
    return {
      ...metaball,
      position: offsetBetween(
        joints.find(({ id }) => id === metaball.joint)!.position,
        centre.toArray(),
      ).toArray(),
      radii: [0, 2, 4].map((end) => distance(own[end], own[end + 1]) / 2) as Vector,
    };
  });
  const metaballs = carried.map((metaball) =>
    metaball.id.startsWith('right') ? mirroredMetaball({ joints }, twinOf(carried, metaball.id)!) : metaball,
  );
  return { joints, metaballs, scalings: {} };
}
