import { Vector3 } from 'three';
import { hasNoSize, type DesignJoint } from '../../../src-core/metaballs/design';
import type { Ellipsoid } from '../../../src-core/metaballs/ellipsoids';
import { isFaceJoint, isSmallJoint } from '../../../src-core/metaballs/humanoid';
import type { ToolEvent, ViewRay } from '../../viewport/tool';
import { useViewport } from '../../viewport/use-viewport';
import { useMetaballTab } from './state';

const PICK_PIXELS = 12;
/** Fingers show only once a centimetre is this large on screen. */
const SMALL_JOINT_PIXELS = 7;

export function shownEllipsoids(): Ellipsoid[] {
  const { ellipsoids, hiddenTissues, shown } = useMetaballTab();
  return shown ? ellipsoids.filter(({ metaball }) => !hiddenTissues.includes(metaball.tissue)) : [];
}

function distanceTo({ centre, axes }: Ellipsoid, { origin, direction }: ViewRay): number {
  const inverse = axes.clone().invert();
  const from = new Vector3(...origin).sub(centre).applyMatrix3(inverse);
  const way = new Vector3(...direction).applyMatrix3(inverse);
  const half = from.dot(way) / way.lengthSq();
  return -half - Math.sqrt(half * half - (from.lengthSq() - 1) / way.lengthSq());
}

/** The ids of the metaballs under the pointer, nearest first. One with no size is picked by its mark. */
export function metaballsUnder({ ray, clientX, clientY }: ToolEvent): string[] {
  const isMarked = ({ centre }: Ellipsoid): boolean => {
    const { x, y } = useViewport().project(centre.toArray());
    return Math.hypot(x - clientX, y - clientY) < PICK_PIXELS;
  };
  return shownEllipsoids()
    .map((each) => ({
      id: each.metaball.id,
      distance: hasNoSize(each.metaball) ? (isMarked(each) ? 0 : NaN) : distanceTo(each, ray),
    }))
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance)
    .map(({ id }) => id);
}

export interface JointMark extends DesignJoint {
  x: number;
  y: number;
}

/** The joints that can be picked from where the camera is, in client pixels. */
export function jointMarks(): JointMark[] {
  const { design, frames, shown, jointId } = useMetaballTab();
  const viewport = useViewport();
  return (shown ? design!.joints : []).flatMap((joint) => {
    const position = frames!.get(joint.id)!.position.toArray();
    const { x, y, inFront } = viewport.project(position);
    const tooSmall = isSmallJoint(joint.id) && 0.01 / viewport.pixelSize(position) < SMALL_JOINT_PIXELS;
    return inFront && !isFaceJoint(joint.id) && (!tooSmall || joint.id === jointId)
      ? [{ ...joint, x, y }]
      : [];
  });
}

/** The ids of the joints under the pointer, nearest first. */
export function jointsUnder({ clientX, clientY }: ToolEvent): string[] {
  const gap = ({ x, y }: JointMark): number => Math.hypot(x - clientX, y - clientY);
  return jointMarks()
    .filter((mark) => gap(mark) < PICK_PIXELS)
    .sort((a, b) => gap(a) - gap(b))
    .map(({ id }) => id);
}

/** Clicking again goes on to what lies behind. */
export const nextOf = (ids: string[], current: string | undefined): string | undefined =>
  ids[(ids.indexOf(current ?? '') + 1) % ids.length];
