import { CirclePlus, GitCommitHorizontal, GitBranchPlus, Move, Rotate3d, Scaling } from '@lucide/vue';
import { Plane, Vector3 } from 'three';
import type { Component } from 'vue';
import type { Vector } from '../../../src-core/geometry/mesh';
import { addJoint } from '../../../src-core/metaballs/joint-edits';
import { addMetaball } from '../../../src-core/metaballs/metaball-edits';
import { runAction } from '../../shell/actions';
import type { Hint, Tool } from '../../shell/workspace';
import { useNotices } from '../../stores/notices';
import { useWorkspaces } from '../../stores/workspaces';
import { rayOf } from '../../viewport/drawable';
import type { GizmoMode } from '../../viewport/gizmo';
import { holdGizmo, type GizmoEdit } from '../../viewport/hold-gizmo';
import type { ToolEvent, ViewportTool } from '../../viewport/tool';
import { useViewport } from '../../viewport/use-viewport';
import { poseTool } from '../body/pose-tool';
import { jointsUnder, metaballsUnder, nextOf } from './picking';
import {
  jointPlacement,
  jointPlacer,
  metaballPlacement,
  metaballPlacer,
  placeInDesign,
  placingLabels,
} from './placing';
import { useMetaballTab } from './state';

/** Takes the viewport with a tool whose clicks go to the design, for as long as there is one. */
function take(
  {
    under,
    click,
    cursor,
  }: { under(event: ToolEvent): string[]; click(event: ToolEvent): void; cursor?: string },
  gizmo?: GizmoEdit,
): () => void {
  const [tab, viewport] = [useMetaballTab(), useViewport()];
  const letGo = gizmo && holdGizmo(gizmo);
  const tool: ViewportTool = {
    get cursor() {
      return tab.pointed ? 'pointer' : tab.shown ? cursor : undefined;
    },
    hover: (event) => (tab.pointed = under(event)[0]),
    leave: () => (tab.pointed = undefined),
    click(event) {
      const other = viewport.pick(event.ray, ['character']);
      if (!tab.shown || (other && other.id !== tab.id && !under(event).length)) return false;
      void runAction({ label: 'Click', run: () => click(event) });
      return true;
    },
  };
  viewport.setTool(tool);
  return () => {
    letGo?.();
    viewport.setTool(null);
    tab.pointed = undefined;
  };
}

const dragHints: Hint[] = [
  { input: 'Ctrl', does: 'Snap' },
  { input: 'Esc', does: 'Cancel' },
];

function placingTool(mode: GizmoMode, label: string, icon: Component, shortcut: string): Tool {
  return {
    id: mode,
    label,
    icon,
    shortcut,
    hints: [
      { input: 'Click', does: 'Select; again for the one behind' },
      { input: 'Drag a handle', does: label.replace(' metaball', '') },
      ...dragHints,
    ],
    activate() {
      const tab = useMetaballTab();
      const click = (event: ToolEvent): void =>
        void (tab.metaballId = nextOf(metaballsUnder(event), tab.metaballId));
      return take(
        { under: metaballsUnder, click },
        {
          label,
          modes: [mode],
          localAxes: true,
          placement: metaballPlacement,
          drag: () => metaballPlacer(label),
        },
      );
    },
  };
}

/** Puts a metaball half under the skin that was clicked, on the joint that moves that skin the most. */
function addOnSkin({ ray }: ToolEvent): void {
  const tab = useMetaballTab();
  const hit = useViewport().pick(ray, ['character']);
  const { pack } = tab.built?.figure?.shape.own ?? {};
  if (hit?.id !== tab.id || !pack?.flesh) return;
  const { rays } = pack.flesh;
  const line = rays.vertices.indexOf(hit.vertex);
  if (line < 0 || rays.sampled[line] < 0.5)
    return useNotices().inform(
      'The head, hands and feet are the template’s',
      'Shape them on the Body and Sculpt tabs.',
    );
  const joint = pack.joints[pack.skinJoints[hit.vertex * 4]].name;
  const shares = [...rays.shares.subarray(line * rays.groups.length, (line + 1) * rays.groups.length)];
  const groups = rays.groups.filter((_, group) => shares[group] > 0.2);
  const { tissue, mirror } = tab;
  const inwards = new Vector3()
    .fromArray(rays.lines, line * 6 + 3)
    .applyQuaternion(tab.frames!.get(joint)!.rotation);
  const size = Math.min(0.5 * pack.flesh.distances[line], 0.04);
  const place = placeInDesign(
    joint,
    inwards
      .multiplyScalar(-0.45 * size)
      .add(new Vector3(...hit.position))
      .toArray(),
  );
  // A click this near the midline means the midline.
  if (Math.abs(place[0]) < 0.25 * size) place[0] = 0;
  tab.metaballId = tab.add(`Add ${tissue}`, (design) =>
    addMetaball(design, { joint, tissue, place, size, groups }, mirror),
  );
  useWorkspaces().useTool('translate');
}

const SNAP_PIXELS = 10;

/** Where a new joint would go: under the pointer, as deep as the selected one, and on the midline if it is near. */
function newJointAt({ ray, forward }: ToolEvent): Vector | undefined {
  const from = jointPlacement()?.position;
  if (!from) return undefined;
  const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...forward), new Vector3(...from));
  const point = rayOf(ray).intersectPlane(plane, new Vector3());
  if (point && Math.abs(point.x) < SNAP_PIXELS * useViewport().pixelSize(from)) point.x = 0;
  return point?.toArray();
}

function extrude(event: ToolEvent): void {
  const tab = useMetaballTab();
  const [under, point] = [jointsUnder(event), newJointAt(event)];
  if (under.length) return void (tab.jointId = nextOf(under, tab.jointId));
  if (!point) return useNotices().inform('Select a joint first', 'The new joint will hang from it.');
  const parent = tab.joint!.id;
  tab.jointId = tab.add('Add joint', (design) =>
    addJoint(design, parent, placeInDesign(parent, point), tab.mirror),
  );
}

export const metaballTools: Tool[] = [
  placingTool('translate', placingLabels.translate, Move, 'G'),
  placingTool('rotate', placingLabels.rotate, Rotate3d, 'R'),
  placingTool('scale', placingLabels.scale, Scaling, 'S'),
  {
    id: 'add',
    label: 'Add metaball',
    icon: CirclePlus,
    shortcut: 'A',
    help: 'Click the skin where it is to go.',
    hints: [{ input: 'Click the skin', does: 'Add a metaball there' }],
    activate: () => take({ under: () => [], click: addOnSkin, cursor: 'crosshair' }),
  },
  { ...poseTool, label: 'Try a pose', shortcut: 'P', help: 'Turn the joints, and see the muscles work.' },
  {
    id: 'joints',
    mode: 'skeleton',
    label: 'Move joint',
    icon: GitCommitHorizontal,
    shortcut: 'G',
    help: 'Its flesh turns and stretches with the bones.',
    hints: [
      { input: 'Click', does: 'Select a joint' },
      { input: 'Drag a handle', does: 'Move' },
      ...dragHints,
    ],
    activate(): () => void {
      const tab = useMetaballTab();
      return take(
        {
          under: jointsUnder,
          click: (event) => void (tab.jointId = nextOf(jointsUnder(event), tab.jointId)),
        },
        {
          label: 'Move joint',
          modes: ['translate'],
          placement: jointPlacement,
          drag: () => jointPlacer('Move joint'),
        },
      );
    },
  },
  {
    id: 'extrude',
    mode: 'skeleton',
    label: 'Add joint',
    icon: GitBranchPlus,
    shortcut: 'E',
    help: 'Each click grows a bone, with flesh, from the selected joint.',
    hints: [
      { input: 'Click a joint', does: 'Start from it' },
      { input: 'Click elsewhere', does: 'Grow a bone to there' },
    ],
    activate: () => take({ under: jointsUnder, click: extrude, cursor: 'crosshair' }),
  },
];
