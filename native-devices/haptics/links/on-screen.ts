import { Vector3 } from 'three';
import { onScreenStylus } from '../../../src-core/haptics/device';
import { Control } from '../../../src-core/haptics/mailbox';
import type { HapticLink } from '../link';

/** The share of the way to the pointer's push that the hand goes in a tick: about 40 ms for a press. */
const EASING = 0.025;
/** Held as a right-hander holds a pen, so that it does not hide its own tip. */
const HOLD = new Vector3(0.45, 0.5, 0.74).normalize();

/** A hand that the mouse or a pen moves. The window puts the workspace's centre under the pointer. */
export function openOnScreen(): HapticLink {
  const push = new Vector3();
  return {
    device: onScreenStylus,
    run(servo, pacer) {
      servo.hand.orientation.setFromUnitVectors(new Vector3(0, 0, 1), HOLD);
      pacer.run(servo, ({ control, hand }) => {
        push.fromArray(control, Control.push);
        hand.position.lerp(push, control[Control.pushing] ? EASING : 1);
      });
    },
    close() {},
  };
}
