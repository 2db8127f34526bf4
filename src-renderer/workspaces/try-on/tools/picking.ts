import { Plane, Vector3 } from 'three/webgpu';
import type { Anchor, ClothPoint, Pin } from '../../../../src-core/cloth/solver';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { useSimulation } from '../../../simulation/session';
import { useDocument } from '../../../stores/document';
import { rayOf } from '../../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';

const PIN_PIXELS = 12;

/** The vertex of a sewn garment under the pointer, unless the body hides it. */
export function pickCloth({ ray }: ToolEvent): ClothPoint | undefined {
  const hit = useViewport().pick(ray);
  return hit && useSimulation().worn(hit.id)?.stage === 'sewn'
    ? { cloth: hit.id, vertex: hit.vertex }
    : undefined;
}

export function pickAnchor(event: ToolEvent): Anchor | undefined {
  const hit = useViewport().pick(event.ray);
  return hit && hit.kind !== 'garment' ? { collider: hit.id, vertex: hit.vertex } : pickCloth(event);
}

export function pickPin({ clientX, clientY }: ToolEvent): Pin | undefined {
  return useDocument().scene.pins.find(({ cloth, position }) => {
    const { x, y, inFront } = useViewport().project(position);
    return useSimulation().worn(cloth) && inFront && Math.hypot(x - clientX, y - clientY) < PIN_PIXELS;
  });
}

/** Where the pointer is on the plane that faces the camera through a point. */
export function pointerAtDepthOf(point: Vector, { ray, forward }: ToolEvent): Vector {
  const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...forward), new Vector3(...point));
  return rayOf(ray).intersectPlane(plane, new Vector3())?.toArray() ?? point;
}

/** A workspace tool's `activate`, for one that does nothing but take the pointer. */
export function takePointer(tool: ViewportTool): () => void {
  useViewport().setTool(tool);
  return () => useViewport().setTool(null);
}
