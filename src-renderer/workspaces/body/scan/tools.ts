import { Paintbrush, Waypoints } from '@lucide/vue';
import { Box3, Plane, Vector3 } from 'three';
import { watchEffect } from 'vue';
import { ROOT_SHIFT } from '../../../../src-core/body/pose';
import type { TriangleMesh } from '../../../../src-core/geometry/mesh';
import { placeOf } from '../../../../src-core/scan/bones';
import { scanCommand, setJoints, withJointAt } from '../../../../src-core/scan/edits';
import { WeightStroke } from '../../../../src-core/scan/weight-stroke';
import type { Tool } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { hitSurface, rayOf } from '../../../viewport/drawable';
import type { ToolEvent } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { jointUnder, poseTool } from '../pose-tool';
import { useBodyTab } from '../state';
import { heatColours, partColours, stageRig } from './staging';
import { useScanTab } from './state';

export const chooseJoint = (id: string): void =>
  useSelection().select({ kind: 'joint', id, character: useBodyTab().id });

/** Selects the joint that has most of the skin under the pointer, and says whether there was any. */
function choosePart(surface: TriangleMesh | undefined, { ray }: ToolEvent): boolean {
  const { joints, weights } = useScanTab();
  const hit = surface && hitSurface(surface, ray);
  if (!hit || !joints || !weights) return false;
  const row = weights.table.subarray(hit.vertex * joints.length, (hit.vertex + 1) * joints.length);
  chooseJoint(joints[row.indexOf(Math.max(...row))].name);
  return true;
}

/** The joint stays selected for the next tool, if that too works on one. */
function leaveJoint(): void {
  const tab = useBodyTab();
  useViewport().setTool(null);
  queueMicrotask(() => {
    const stays = [jointTool.id, weightTool.id, poseTool.id].includes(useWorkspaces().tool?.id ?? '');
    if (tab.joint && !stays) useSelection().select({ kind: 'character', id: tab.id });
  });
}

export const jointTool: Tool = {
  id: 'joints',
  label: 'Joints',
  icon: Waypoints,
  shortcut: 'J',
  help: 'Correct a scan’s joints and bands, with its parts in colours.',
  hints: [
    { input: 'Drag a joint', does: 'Move it across the view' },
    { input: 'Click', does: 'Pick a part' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate() {
    const [tab, scan, viewport] = [useBodyTab(), useScanTab(), useViewport()];
    const unstage = stageRig(
      () => scan.mesh,
      () => {
        const chosen = scan.joints!.findIndex(({ name }) => name === tab.joint);
        return partColours(scan.weights!.table, scan.joints!.length, chosen);
      },
    );
    const stopShowing = watchEffect(() => (tab.shownJoints = scan.joints), { flush: 'sync' });
    // It is shown where it was scanned, from which it may have walked away.
    if (scan.mesh && tab.pose[ROOT_SHIFT]) viewport.frame(new Box3().setFromArray(scan.mesh.positions));
    let drag: { name: string; plane: Plane; grip: Vector3 } | undefined;
    const end = (): void => void (drag = scan.dragged = undefined);
    viewport.setTool({
      get cursor() {
        return scan.recipe && tab.pointedJoint && 'move';
      },
      hover: (event) => (tab.pointedJoint = jointUnder(event)),
      leave: () => (tab.pointedJoint = undefined),
      click: (event) => choosePart(scan.mesh, event),
      down(event) {
        const name = scan.joints && jointUnder(event);
        if (!name) return false;
        const place = placeOf(scan.joints!, name);
        const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...event.forward), place);
        const grip = rayOf(event.ray).intersectPlane(plane, new Vector3())?.sub(place) ?? new Vector3();
        drag = { name, plane, grip };
        chooseJoint(name);
        return true;
      },
      move({ ray }) {
        const place = drag && rayOf(ray).intersectPlane(drag.plane, new Vector3())?.sub(drag.grip);
        if (place && scan.recipe)
          scan.dragged = withJointAt(scan.recipe.rig.joints, drag!.name, place.toArray(), scan.mirrored);
      },
      up() {
        if (scan.dragged) useDocument().execute(setJoints(tab.id, scan.dragged));
        end();
      },
      cancel: end,
    });
    return () => {
      leaveJoint();
      stopShowing();
      tab.shownJoints = tab.pointedJoint = undefined;
      unstage();
    };
  },
};

/** Dabs lie no further apart on the screen than this share of the brush's radius. */
const SPACING = 0.35;

export const weightTool: Tool = {
  id: 'weights',
  label: 'Weights',
  icon: Paintbrush,
  shortcut: 'W',
  help: 'Paint how far a scan’s skin follows each joint.',
  hints: [
    { input: 'Drag', does: 'Paint' },
    { input: 'Ctrl', does: 'Invert' },
    { input: 'Shift', does: 'Smooth' },
    { input: 'Alt+click', does: 'Pick a part' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate() {
    const [tab, scan, viewport] = [useBodyTab(), useScanTab(), useViewport()];
    const skin = (): TriangleMesh | undefined =>
      tab.built?.posed.triangles === scan.mesh?.triangles ? tab.built?.posed : undefined;
    const unstage = stageRig(skin, () =>
      heatColours(scan.weights!.table, scan.joints!.length, scan.joints!.indexOf(scan.joint!)),
    );
    const pointAt = (ray: ToolEvent['ray']): number | undefined => {
      const hit = skin() && hitSurface(skin()!, ray);
      scan.brushPlace = hit?.position;
      return hit?.vertex;
    };
    let [stroke, last]: [WeightStroke?, ToolEvent?] = [];
    function paintTo(event: ToolEvent): void {
      if (!stroke) return;
      const from = last ?? event;
      const [right, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
      const pixel = scan.brushPlace ? viewport.pixelSize(scan.brushPlace) : 0;
      const dabs = Math.max(1, Math.ceil((Math.hypot(right, down) * pixel) / (SPACING * scan.brush.radius)));
      for (let dab = 1; dab <= dabs; dab++) {
        const share = dab / dabs;
        const vertex = pointAt(viewport.rayAt(from.clientX + share * right, from.clientY + share * down));
        if (vertex !== undefined) stroke.dab(vertex, event.pressure);
      }
      [last, scan.stroked] = [event, { table: stroke.table }];
    }
    const end = (): void => void (stroke = last = scan.stroked = undefined);
    viewport.setTool({
      get cursor() {
        return scan.brushPlace && 'crosshair';
      },
      hover: ({ ray }) => void pointAt(ray),
      leave: () => (scan.brushPlace = undefined),
      click: (event) => choosePart(skin(), event),
      down(event) {
        if (event.altKey || pointAt(event.ray) === undefined) return false;
        const { brush, mirrored } = scan;
        const inverse = ({ add: 'subtract', subtract: 'add', smooth: 'smooth' } as const)[brush.action];
        const action = event.shiftKey ? 'smooth' : event.ctrlKey ? inverse : brush.action;
        stroke = new WeightStroke(scan.recipe!, scan.unpainted!, {
          ...brush,
          action,
          mirrored,
          joint: scan.joint!.name,
        });
        paintTo(event);
        return true;
      },
      move: paintTo,
      up() {
        const painted = stroke?.painted();
        if (painted)
          useDocument().execute(scanCommand('Paint weights', tab.id, ({ rig }) => (rig.painted = painted)));
        end();
      },
      cancel: end,
    });
    return () => {
      leaveJoint();
      scan.brushPlace = undefined;
      unstage();
    };
  },
};
