import { Plane, Vector3 } from 'three/webgpu';
import type { Vector } from '../../src-core/geometry/mesh';
import { onScreenStylus } from '../../src-core/haptics/device';
import { rayOf } from '../viewport/drawable';
import { useHaptics } from './haptics';
import type { PointerTool, TouchEvent, TouchView } from './on-screen';

const FOLLOW_MS = 30;

/**
 * Thumb and finger under the pointer. The button closes them, and a drag moves them across the view.
 * @param lift Metres by which they come towards the viewer once they have cloth, to raise it off a body.
 */
export function pinchingTool(view: TouchView, lift = 0): PointerTool {
  const haptics = useHaptics();
  let following: ReturnType<typeof setInterval> | undefined;
  let latest: TouchEvent | undefined;

  function hover(event: TouchEvent): void {
    const depth = haptics.status.device ? undefined : view.depthAt(event.ray);
    const centre = depth === undefined ? undefined : rayOf(event.ray).at(depth, new Vector3()).toArray();
    tool.cursor = centre && 'none';
    haptics.pointer = centre && { centre, viewRadius: view.radiusAt(centre) };
  }

  function close(closed: boolean): void {
    if (haptics.fingers) haptics.fingers = { ...haptics.fingers, closed };
  }

  function follow(): void {
    const { pointer, anywhere } = haptics;
    // They wait for the cloth, or a quick drag would leave them closed on air.
    if (!pointer || !latest || !anywhere?.contacts.cloth.pinch?.holding) return;
    const centre = new Vector3(...pointer.centre);
    const towardsViewer = new Vector3(0, 0, 1).applyQuaternion(view.rotation());
    const plane = new Plane().setFromNormalAndCoplanarPoint(
      towardsViewer,
      centre.clone().addScaledVector(towardsViewer, lift),
    );
    const push = rayOf(latest.ray).intersectPlane(plane, new Vector3())?.sub(centre);
    if (!push) return;
    push
      .applyQuaternion(view.rotation().conjugate())
      .multiplyScalar(onScreenStylus.limits.reach / pointer.viewRadius);
    haptics.pointer = { ...pointer, push: push.toArray() };
  }

  function open(): void {
    clearInterval(following);
    if (latest) close(false);
    latest = undefined;
  }

  function letGo(): void {
    open();
    haptics.pointer = undefined;
  }

  const tool: PointerTool = {
    hover: (event) => void (latest || hover(event)),
    down(event) {
      hover(event);
      if (!haptics.pointer) return false;
      latest = event;
      haptics.pointer = { ...haptics.pointer, push: [0, 0, 0] as Vector };
      close(true);
      following = setInterval(follow, FOLLOW_MS);
      return true;
    },
    move(event) {
      latest = event;
      follow();
    },
    up(event) {
      open();
      hover(event);
    },
    cancel: letGo,
    leave: () => void (latest || letGo()),
  };
  return tool;
}
