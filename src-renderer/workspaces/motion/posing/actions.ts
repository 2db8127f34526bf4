import { ClipboardPaste, Copy, DiamondMinus, DiamondPlus, FlipHorizontal2, Pin } from '@lucide/vue';
import { applyPose, capturePose } from '../../../../src-core/motion/posing/library';
import type { SavedPose } from '../../../../src-core/motion/posing/schema';
import type { Action } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useBodyTab } from '../../body/state';
import { useMotionTab } from '../state';
import { usePosing } from './state';

const hasSkeleton = (): boolean => useMotionTab().rig !== undefined;
const present = (): SavedPose => capturePose(useMotionTab().rig!, usePosing().posture!, 'Pose');

/** Once for each entry of `mirrors`, as one step: both hands take a pose by `[false, true]`. */
export function takePose(label: string, pose: SavedPose, mirrors: boolean[]): void {
  const [{ rig }, { posture, change }] = [useMotionTab(), usePosing()];
  const posed = mirrors.reduce((so, mirror) => applyPose(rig!, so, pose, mirror), posture!);
  useDocument().execute(change(label, posed));
}

const jointToPin = (): string | undefined => useBodyTab().pointedJoint ?? usePosing().joint;

export const poseActions = {
  insertKey: {
    label: 'Insert key',
    icon: DiamondPlus,
    shortcut: 'I',
    enabled: hasSkeleton,
    run: () => usePosing().insertKey(),
  },
  deleteKey: {
    label: 'Delete key',
    icon: DiamondMinus,
    shortcut: 'Alt+I',
    enabled: () => usePosing().hasKeyToDelete,
    run: () => usePosing().deleteKey(),
  },
  autoKey: {
    label: 'Auto-key',
    checked: () => usePosing().autoKey,
    run: () => (usePosing().autoKey = !usePosing().autoKey),
  },
  pin: {
    label: 'Pin or unpin joint',
    icon: Pin,
    shortcut: 'Shift+P',
    enabled: () => jointToPin() !== undefined,
    run: () => usePosing().togglePin(jointToPin()!),
  },
  copy: {
    label: 'Copy pose',
    icon: Copy,
    shortcut: 'Mod+C',
    enabled: hasSkeleton,
    run: () => (usePosing().copied = present()),
  },
  paste: {
    label: 'Paste pose',
    icon: ClipboardPaste,
    shortcut: 'Mod+V',
    enabled: () => hasSkeleton() && usePosing().copied !== undefined,
    run: () => takePose('Paste pose', usePosing().copied!, [false]),
  },
  pasteMirrored: {
    label: 'Paste pose mirrored',
    shortcut: 'Mod+Shift+V',
    enabled: () => hasSkeleton() && usePosing().copied !== undefined,
    run: () => takePose('Paste pose', usePosing().copied!, [true]),
  },
  mirror: {
    label: 'Mirror pose',
    icon: FlipHorizontal2,
    enabled: hasSkeleton,
    run: () => takePose('Mirror pose', present(), [true]),
  },
} satisfies Record<string, Action>;
