import { Bone } from '@lucide/vue';
import { Quaternion } from 'three';
import type { Joint } from '../../../src-core/body/body';
import { turnJoint } from '../../../src-core/body/commands';
import { anglesOf, poseJoints } from '../../../src-core/body/pose';
import type { Command } from '../../../src-core/document/command';
import type { Tool } from '../../shell/workspace';
import { useSelection } from '../../stores/selection';
import type { Placement } from '../../viewport/gizmo';
import { holdGizmo } from '../../viewport/hold-gizmo';
import type { ToolEvent } from '../../viewport/tool';
import { useViewport } from '../../viewport/use-viewport';
import { useBodyTab } from './state';

const PICK_PIXELS = 14;
/** Fingers, eyes and jaw show only once a centimetre is this large on screen. */
const SMALL_JOINT_PIXELS = 7;

export interface JointMarker extends Joint {
  x: number;
  y: number;
}

/** The joints that can be picked from where the camera is, in client pixels. */
export function jointMarkers(): JointMarker[] {
  const { built, joint, hidden, shownJoints } = useBodyTab();
  const viewport = useViewport();
  return (hidden ? [] : (shownJoints ?? built?.joints ?? [])).flatMap((each) => {
    const [x, y, z] = each.position;
    const spot = viewport.project(each.position);
    const small = /Proximal|Intermediate|Distal|Metacarpal|Eye|jaw/.test(each.name) && each.name !== joint;
    const tooSmall = small && Math.abs(viewport.project([x, y + 0.01, z]).y - spot.y) < SMALL_JOINT_PIXELS;
    return spot.inFront && !tooSmall ? [{ ...each, x: spot.x, y: spot.y }] : [];
  });
}

export function jointUnder({ clientX, clientY }: ToolEvent): string | undefined {
  const gap = ({ x, y }: JointMarker): number => Math.hypot(x - clientX, y - clientY);
  const nearest = jointMarkers().sort((a, b) => gap(a) - gap(b))[0];
  return nearest && gap(nearest) < PICK_PIXELS ? nearest.name : undefined;
}

/** The joint that moves the skin under the pointer the most. */
function jointOfSkin({ ray }: ToolEvent): string | undefined {
  const { built, id } = useBodyTab();
  const hit = useViewport().pick(ray, ['character']);
  const skeleton = built?.body.skeleton;
  return hit?.id === id ? skeleton?.joints[skeleton.skinJoints[hit.vertex * 4]].name : undefined;
}

/** Selects the joint that was clicked, or whose skin was, and says whether there was one. */
export function pickJoint(event: ToolEvent): boolean {
  const id = jointUnder(event) ?? jointOfSkin(event);
  if (id) useSelection().select({ kind: 'joint', id, character: useBodyTab().id });
  return id !== undefined;
}

/** The selected joint in the scene's frame, and its parent's rotation. */
function selectedJoint(): { placement: Placement; parent: Quaternion } | undefined {
  const { built, joint, pose } = useBodyTab();
  const index = built?.joints.findIndex(({ name }) => name === joint) ?? -1;
  if (!built?.body.skeleton || index < 0) return undefined;
  const posed = poseJoints(built.body.skeleton.joints, pose);
  const { position, parent } = built.joints[index];
  return {
    placement: { position, quaternion: posed[index].rotation.toArray() },
    parent: posed[parent]?.rotation ?? new Quaternion(),
  };
}

function turnTo({ quaternion }: Placement): Command | undefined {
  const { id, joint, bothSides } = useBodyTab();
  const local = selectedJoint()
    ?.parent.clone()
    .invert()
    .multiply(new Quaternion(...quaternion));
  return local && turnJoint(id, joint!, anglesOf(local), bothSides);
}

export const poseTool: Tool = {
  id: 'pose',
  label: 'Pose',
  icon: Bone,
  shortcut: 'R',
  help: 'Turn the joints. Clothes follow.',
  hints: [
    { input: 'Click', does: 'Pick a joint' },
    { input: 'Drag a ring', does: 'Turn it' },
    { input: 'Ctrl', does: 'Snap' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate() {
    const tab = useBodyTab();
    const viewport = useViewport();
    const letGo = holdGizmo({
      label: 'Turn joint',
      modes: ['rotate'],
      localAxes: true,
      placement: () => selectedJoint()?.placement,
      drag: () => turnTo,
    });
    viewport.setTool({
      get cursor() {
        return tab.pointedJoint && 'pointer';
      },
      hover: (event) => (tab.pointedJoint = jointUnder(event)),
      leave: () => (tab.pointedJoint = undefined),
      click: pickJoint,
    });
    return () => {
      letGo();
      viewport.setTool(null);
      tab.pointedJoint = undefined;
      if (tab.joint) useSelection().select({ kind: 'character', id: tab.id });
    };
  },
};
