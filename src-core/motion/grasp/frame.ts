import { Quaternion, Vector3 } from 'three';
import type { Prop } from '../../document/prop';
import { orientationOf } from '../../geometry/placement';

/** A place and a turn. */
export interface Frame {
  position: Vector3;
  rotation: Quaternion;
}

export const frameOfProp = (prop: Prop): Frame => ({
  position: new Vector3(...prop.position),
  rotation: orientationOf(prop),
});

export const pointFrom = ({ position, rotation }: Frame, point: Vector3): Vector3 =>
  point.clone().applyQuaternion(rotation).add(position);

/** Where `inner`, which is given within `outer`, is. */
export const compose = (outer: Frame, inner: Frame): Frame => ({
  position: pointFrom(outer, inner.position),
  rotation: outer.rotation.clone().multiply(inner.rotation),
});

export function invert(frame: Frame): Frame {
  const rotation = frame.rotation.clone().invert();
  return { position: frame.position.clone().negate().applyQuaternion(rotation), rotation };
}

/** `frame` as seen from `outer`. */
export const within = (outer: Frame, frame: Frame): Frame => compose(invert(outer), frame);
