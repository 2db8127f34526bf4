import { Vector3 } from 'three';
import { useSelection } from '../stores/selection';
import { useBodies } from '../viewport/bodies';
import { rayOf } from '../viewport/drawable';
import { useViewport } from '../viewport/use-viewport';
import { VIEW_SLOPE } from '../viewport/views';
import { selectedMovable } from './movables';

/** Anything whose half-diagonal is this many times half the picture's height is being looked at closely. */
const CLOSE = 1.5;

function selectionCentre(): Vector3 | undefined {
  const { current, garment } = useSelection();
  if (current?.kind === 'joint') {
    const joint = useBodies()
      .bodies.value.get(current.character)
      ?.joints.find(({ name }) => name === current.id);
    return joint && new Vector3(...joint.position);
  }
  return (
    current &&
    useViewport()
      .stage.bounds((garment ?? current).id)
      .getCenter(new Vector3())
  );
}

/**
 * What the view circles: the selection while its centre is in the picture; from close by, the surface in the
 * middle of the picture; and otherwise nothing, which means the view's own target.
 */
export function choosePivot(onSelection: boolean): Vector3 | undefined {
  const viewport = useViewport();
  const { left, top, width, height } = viewport.element.getBoundingClientRect();
  const centre = onSelection ? (selectedMovable()?.centre ?? selectionCentre()) : undefined;
  if (centre) {
    const { x, y, inFront } = viewport.project(centre.toArray());
    if (inFront && x > left && x < left + width && y > top && y < top + height) return centre;
  }
  const size = viewport.stage.bounds().getSize(new Vector3()).length() / 2;
  if (size < CLOSE * VIEW_SLOPE * viewport.view.distance) return undefined;
  const ray = viewport.rayAt(left + width / 2, top + height / 2);
  const hit = viewport.pick(ray);
  return hit && rayOf(ray).at(hit.distance, new Vector3());
}
