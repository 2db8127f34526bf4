import { PersonStanding, Rotate3d } from '@lucide/vue';
import { Plane, Quaternion, Vector3 } from 'three';
import type { Command } from '../../../../src-core/document/command';
import { setPosture } from '../../../../src-core/motion/posing/commands';
import { reachHandle, turnHandle, type Change } from '../../../../src-core/motion/posing/handles';
import { placeJoints } from '../../../../src-core/motion/posture';
import { registerMovable, type Hold } from '../../../devices/movables';
import type { Tool } from '../../../shell/workspace';
import { useTimelinePlayer } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { rayOf } from '../../../viewport/drawable';
import type { GizmoMode, Placement } from '../../../viewport/gizmo';
import { holdGizmo } from '../../../viewport/hold-gizmo';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { jointUnder, pickJoint } from '../../body/pose-tool';
import { useBodyTab } from '../../body/state';
import { useMotionTab } from '../state';
import { usePosing } from './state';

type Kinematics = 'inverse' | 'forward';
const LABELS = { inverse: 'Move joint', forward: 'Turn joint' };
const CLICK_PIXELS = 3;

/** A joint in the user's hand. Its keys wait for the end, since each one has the whole timeline blended again. */
interface Grip {
  step(change: Change): Command;
  finish(): Command | undefined;
}

function grip(name: string, kinematics: Kinematics): Grip {
  useTimelinePlayer().setPlaying(false);
  const [{ id, rig }, { posture, pins, wholeBody, keysAfter }] = [useMotionTab(), usePosing()];
  const [start, joint] = [posture!, rig!.index(name)];
  const handle =
    kinematics === 'inverse'
      ? reachHandle(rig!, start, joint, pins, wholeBody)
      : turnHandle(rig!, start, joint);
  let last = start;
  return {
    step: (change) => setPosture(LABELS[kinematics], id, rig!, (last = handle(change))),
    finish: () => keysAfter(start, last),
  };
}

function hold(name: string, kinematics: Kinematics): Hold & { cancel(): void } {
  const [{ step, finish }, gesture] = [grip(name, kinematics), useDocument().begin(LABELS[kinematics])];
  return {
    move: (change) => gesture.update(step(change)),
    letGo() {
      const keys = finish();
      if (keys) gesture.update(keys);
      gesture.commit();
    },
    cancel: gesture.cancel,
  };
}

/** Turned so that the rings are those of flexion, twist and abduction. */
function placementOf(name: string | undefined): Placement | undefined {
  const [{ rig }, { posture }] = [useMotionTab(), usePosing()];
  if (!rig || !posture || !name || useBodyTab().hidden || useTimelinePlayer().playing) return undefined;
  const { position, rotation } = placeJoints(rig, posture)[rig.index(name)];
  rotation.multiply(rig.anatomy.neutral[rig.index(name)].clone().invert());
  return { position: position.toArray(), quaternion: rotation.toArray() };
}

function holdJointGizmo(
  kinematics: Kinematics,
  modes: GizmoMode[],
  shows: (joint: number) => boolean,
): () => void {
  const posing = usePosing();
  let held: Grip | undefined;
  return holdGizmo({
    label: LABELS[kinematics],
    modes,
    localAxes: true,
    placement: () =>
      posing.joint && shows(useMotionTab().rig!.index(posing.joint)) ? placementOf(posing.joint) : undefined,
    drag() {
      const from = placementOf(posing.joint)!;
      const { step } = (held = grip(posing.joint!, kinematics));
      return ({ position, quaternion }) =>
        step({
          translation: new Vector3(...position).sub(new Vector3(...from.position)),
          rotation: new Quaternion(...quaternion).multiply(new Quaternion(...from.quaternion).invert()),
        });
    },
    finish: () => held?.finish(),
  });
}

/** Drags a joint in the plane of the screen. */
function jointDragger(): ViewportTool {
  let drag: { name: string; press: ToolEvent; plane: Plane; held?: ReturnType<typeof hold> } | undefined;
  const onPlane = ({ ray }: ToolEvent): Vector3 | null =>
    rayOf(ray).intersectPlane(drag!.plane, new Vector3());
  return {
    down(press) {
      const name = jointUnder(press);
      const at = placementOf(name);
      if (!name || !at) return false;
      const plane = new Plane().setFromNormalAndCoplanarPoint(
        new Vector3(...press.forward),
        new Vector3(...at.position),
      );
      drag = { name, press, plane };
      return true;
    },
    move(event) {
      const { name, press, held } = drag!;
      if (!held && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < CLICK_PIXELS)
        return;
      const translation = onPlane(event)?.sub(onPlane(press)!);
      if (translation)
        (drag!.held ??= hold(name, 'inverse')).move({ translation, rotation: new Quaternion() });
    },
    up({ shiftKey }) {
      const { name, press, held } = drag!;
      if (held) held.letGo();
      else if (shiftKey) usePosing().togglePin(name);
      else pickJoint(press);
    },
    cancel: () => drag?.held?.cancel(),
  };
}

function useSkeleton(dragger: ViewportTool, gizmos: (() => void)[]): () => void {
  const [tab, viewport] = [useBodyTab(), useViewport()];
  viewport.setTool({
    ...dragger,
    get cursor() {
      return tab.pointedJoint && (dragger.down ? 'grab' : 'pointer');
    },
    hover: (event) => (tab.pointedJoint = jointUnder(event)),
    leave: () => (tab.pointedJoint = undefined),
    click: pickJoint,
  });
  return () => {
    for (const letGo of gizmos) letGo();
    viewport.setTool(null);
    tab.pointedJoint = undefined;
  };
}

export const reachTool: Tool = {
  id: 'reach',
  label: 'Pose',
  icon: PersonStanding,
  shortcut: 'G',
  help: 'Drag any joint. The body follows within its limits, and pinned joints stay.',
  hints: [
    { input: 'Drag a joint', does: 'Move it' },
    { input: 'Click', does: 'Select' },
    { input: 'Shift+click', does: 'Pin or unpin' },
    { input: 'I', does: 'Insert key' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate: () =>
    useSkeleton(jointDragger(), [holdJointGizmo('inverse', ['translate', 'rotate'], () => true)]),
};

export const turnTool: Tool = {
  id: 'turn',
  label: 'Turn joints',
  icon: Rotate3d,
  shortcut: 'R',
  help: 'Turn one joint within its limits. The hips move and turn the whole figure.',
  hints: [
    { input: 'Click', does: 'Pick a joint' },
    { input: 'Drag a ring', does: 'Turn it' },
    { input: 'Ctrl', does: 'Snap' },
    { input: 'I', does: 'Insert key' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate: () =>
    useSkeleton({}, [
      holdJointGizmo('forward', ['rotate'], (joint) => joint > 0),
      holdJointGizmo('forward', ['translate', 'rotate'], (joint) => joint === 0),
    ]),
};

export const isPosing = (): boolean => [reachTool, turnTool].some((tool) => tool === useWorkspaces().tool);

export function selectJoint(id: string): void {
  if (!isPosing()) useWorkspaces().useTool(reachTool.id);
  useSelection().select({ kind: 'joint', id, character: useMotionTab().id });
}

/** A six-axis device does to the selected joint what the active tool's gizmo does. */
export function offerJointsToDevices(): void {
  registerMovable(() => {
    const { joint } = usePosing();
    const at = useWorkspaces().active?.id === 'motion' && placementOf(joint);
    if (!at) return undefined;
    const kinematics = useWorkspaces().tool === turnTool ? 'forward' : 'inverse';
    return { centre: new Vector3(...at.position), take: () => hold(joint!, kinematics) };
  });
}
