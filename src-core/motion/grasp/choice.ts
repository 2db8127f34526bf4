import type { GraspName } from './schema';
import type { Form } from './solid';
import { spaceIn, type Primitive, type Volume } from './volumes';

/** A part with less than this share of the largest's space is not taken while that one could be. */
const LEAST_PART = 0.04;

/**
 * The grasping decision (Mas and Thalmann 1994, table 1), or nothing for what one hand cannot hold. Sizes are
 * measured against `palm`, the length from wrist to knuckles, so that one ball is small to one hand and large to another.
 */
export function graspFor(shape: Primitive, palm: number): GraspName | undefined {
  if (shape.kind === 'sphere') {
    const diameter = (2 * shape.radius) / palm;
    if (diameter > 1.3) return undefined;
    return diameter < 0.55 ? 'tripod' : 'wrap';
  }
  if (shape.kind === 'box') {
    const [thickness, width] = shape.size.map((size) => size / palm).sort((a, b) => a - b);
    if (thickness > 0.9 || width > 3.2) return undefined;
    return thickness < 0.15 && width > 2 * thickness ? 'lateral' : 'pinch';
  }
  const [diameter, height] = [(shape.radius + shape.topRadius) / palm, shape.height / palm];
  if (diameter < 0.28) return 'pinch';
  if (height < 0.5 * diameter) return diameter < 1.35 ? 'disk' : undefined;
  return diameter < 1.1 ? 'wrap' : undefined;
}

export interface Choice {
  volume: Volume;
  /** Nothing if it takes two hands. */
  grasp?: GraspName;
}

/** The largest part that one hand can hold, such as a jug's handle. A thing longer than an arm takes two, or is beyond them. */
export function choose(form: Form, palm: number): Choice {
  const { whole, parts } = form.volumes();
  const isBulky = spaceIn(whole) > (3.5 * palm) ** 3;
  const volume = parts.find(
    (part) => !isBulky && spaceIn(part) > LEAST_PART * spaceIn(parts[0]) && graspFor(part.shape, palm),
  );
  return volume ? { volume, grasp: graspFor(volume.shape, palm) } : { volume: whole };
}
