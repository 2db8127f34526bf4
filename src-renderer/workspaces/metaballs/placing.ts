import { Quaternion, Vector3 } from 'three';
import { anglesOf } from '../../../src-core/body/pose';
import type { Command } from '../../../src-core/document/command';
import type { Vector } from '../../../src-core/geometry/mesh';
import { orientationOf } from '../../../src-core/geometry/placement';
import { moveJoint } from '../../../src-core/metaballs/joint-edits';
import { changeMetaball } from '../../../src-core/metaballs/metaball-edits';
import type { Movable } from '../../devices/movables';
import { useDocument } from '../../stores/document';
import { useWorkspaces } from '../../stores/workspaces';
import type { GizmoMode, Placement } from '../../viewport/gizmo';
import { useViewport } from '../../viewport/use-viewport';
import { useMetaballTab } from './state';

/** The command for one step of a drag. Every step starts from the design as it was when the drag began. */
export type Placer = (placement: Placement, stretch: Vector) => Command;

export const placingLabels: Record<GizmoMode, string> = {
  translate: 'Move metaball',
  rotate: 'Turn metaball',
  scale: 'Size metaball',
};

/** A point of the scene in the design's own frame, as if it were carried by this joint. */
export function placeInDesign(joint: string, point: Vector): Vector {
  const { frames, design } = useMetaballTab();
  const { position, matrix } = frames!.get(joint)!;
  const offset = new Vector3(...point).sub(position).applyMatrix3(matrix.clone().invert());
  return offset.add(new Vector3(...design!.joints.find(({ id }) => id === joint)!.position)).toArray();
}

export function metaballPlacement(): Placement | undefined {
  const { ellipsoid, frames, shown, yields } = useMetaballTab();
  if (!ellipsoid || !shown || yields) return undefined;
  const { centre, metaball } = ellipsoid;
  const quaternion = orientationOf(metaball).premultiply(frames!.get(metaball.joint)!.rotation);
  return { position: centre.toArray(), quaternion: quaternion.toArray() };
}

export function metaballPlacer(label: string): Placer {
  const { metaball, frames, design, edit, mirror } = useMetaballTab();
  const { id, joint, radii, rotation } = metaball!;
  const [frame, start] = [frames!.get(joint)!, metaballPlacement()!];
  const inverse = frame.matrix.clone().invert();
  return ({ position, quaternion }, stretch) => {
    const shift = new Vector3(...position).sub(new Vector3(...start.position)).applyMatrix3(inverse);
    const turn = new Quaternion(...quaternion);
    const turned = turn.angleTo(new Quaternion(...start.quaternion)) > 1e-6;
    const values = {
      position: shift.add(new Vector3(...metaball!.position)).toArray(),
      rotation: turned ? anglesOf(turn.premultiply(frame.rotation.clone().invert())) : rotation,
      radii: radii.map((radius, axis) => radius * stretch[axis]) as Vector,
    };
    return edit(label, () => changeMetaball(design!, id, values, mirror));
  };
}

export function jointPlacement(): Placement | undefined {
  const { joint, frames, shown, yields } = useMetaballTab();
  return joint && shown && !yields
    ? { position: frames!.get(joint.id)!.position.toArray(), quaternion: [0, 0, 0, 1] }
    : undefined;
}

export function jointPlacer(label: string): Placer {
  const { joint, frames, design, edit, mirror, carry } = useMetaballTab();
  const { id, parent = id, position: from } = joint!;
  const [start, inverse] = [frames!.get(id)!.position, frames!.get(parent)!.matrix.clone().invert()];
  return ({ position }) => {
    const to = new Vector3(...position)
      .sub(start)
      .applyMatrix3(inverse)
      .add(new Vector3(...from));
    return edit(label, () => moveJoint(design!, id, to.toArray(), { carry, mirror }));
  };
}

/** Of the distance to the camera: a push this far doubles a radius. */
const DOUBLING_PUSH = 0.2;

/** Each radius grows as the cap is pushed along its axis, rightwards, upwards or towards the viewer. */
function stretchFor(push: Vector3, orientation: Quaternion): Vector {
  const { rotation, distance } = useViewport().view;
  const growing = new Vector3(1, 1, 1).applyQuaternion(rotation);
  return [0, 1, 2].map((index) => {
    const axis = new Vector3().setComponent(index, 1).applyQuaternion(orientation);
    return 2 ** ((push.dot(axis) * Math.sign(axis.dot(growing))) / (DOUBLING_PUSH * distance));
  }) as Vector;
}

/** The selected metaball or joint, for a six-axis device to carry or, with the Size tool, to stretch. */
export function selectedPart(): Movable | undefined {
  const { onSkeleton } = useMetaballTab();
  const tool = useWorkspaces().tool?.id;
  const start = tool === 'pose' ? undefined : onSkeleton ? jointPlacement() : metaballPlacement();
  if (!start) return undefined;
  const [centre, orientation] = [new Vector3(...start.position), new Quaternion(...start.quaternion)];
  const label = onSkeleton ? 'Move joint' : placingLabels[tool === 'scale' ? 'scale' : 'translate'];
  return {
    centre,
    take() {
      const gesture = useDocument().begin(label);
      const place = (onSkeleton ? jointPlacer : metaballPlacer)(label);
      return {
        move({ translation, rotation }) {
          if (tool === 'scale') return gesture.update(place(start, stretchFor(translation, orientation)));
          const position = centre.clone().add(translation).toArray();
          gesture.update(
            place({ position, quaternion: rotation.clone().multiply(orientation).toArray() }, [1, 1, 1]),
          );
        },
        letGo: gesture.commit,
      };
    },
  };
}
