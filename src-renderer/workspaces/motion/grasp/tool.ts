import { HandGrab } from '@lucide/vue';
import { until } from '@vueuse/core';
import { Vector3 } from 'three';
import type { Prop } from '../../../../src-core/document/prop';
import {
  GRASP_TRACK,
  graspStrip,
  momentToReach,
  setRelease,
} from '../../../../src-core/motion/grasp/commands';
import type { Grasp } from '../../../../src-core/motion/grasp/schema';
import { formOf } from '../../../../src-core/motion/grasp/solid';
import type { Strip } from '../../../../src-core/motion/timeline';
import type { Tool } from '../../../shell/workspace';
import { useTimelinePlayer } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { pointAtHeight } from '../../../viewport/level';
import type { ToolEvent } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { useMotionTab } from '../state';

/** In metres. What is wider than this both ways is furniture, to put things on. */
const FURNITURE = 0.55;
/** In seconds: no reach and lift takes longer. */
const LONGEST_VISIT = 4.2;

function isFurniture({ shape }: Prop): boolean {
  const { x, z } = formOf(shape).bounds.getSize(new Vector3());
  return Math.min(x, z) > FURNITURE;
}

/** The prop under the pointer, and the point on it or else on the floor. */
function aim({ ray }: ToolEvent): { prop?: Prop; spot?: Vector3 } {
  const hit = useViewport().pick(ray, ['prop']);
  if (!hit) return { spot: pointAtHeight(ray, 0)?.setY(0) };
  return {
    prop: useDocument().scene.props.find(({ id }) => id === hit.id),
    spot: new Vector3(...hit.position),
  };
}

/** The selected grasp, or else the last that never lets go. */
function carrying(): Strip<Grasp> | undefined {
  const { tracks, stripId } = useMotionTab();
  const grasps = tracks
    .flatMap(({ strips }) => strips)
    .filter((strip): strip is Strip<Grasp> => strip.source.kind === 'grasp');
  return grasps.find(({ id }) => id === stripId) ?? grasps.findLast(({ source }) => !source.release);
}

/** The first of these times from which the figure comes to stand by a spot, or else the first as it is. */
function momentFor(spot: Vector3, ...earliest: number[]): number {
  const { rig, animation } = useMotionTab();
  const moments = earliest.map((time) => animation && momentToReach(rig!, animation.clip, spot, time));
  return moments.find((time) => time !== undefined) ?? earliest[0];
}

/** Moves the playhead to where the result is seen, or says why there is none. */
async function showOutcome({ id, name, start }: Strip, ownTime: number): Promise<void> {
  const player = useTimelinePlayer();
  const before = useMotionTab().animation;
  await until(() => useMotionTab().animation !== before && !player.working).toBe(true);
  const report = useMotionTab().animation?.strips[id];
  const trouble = report?.fault ?? report?.warnings[0];
  if (trouble) useNotices().warn(name, trouble);
  if (report && !report.fault) player.seek(start + Math.min(report.duration, ownTime));
}

export function pickUp(prop: Prop): void {
  const { position } = prop.carried ?? prop;
  const strip = graspStrip(prop, momentFor(new Vector3(...position), useTimelinePlayer().time, 0));
  useSelection().select({ kind: 'character', id: useMotionTab().id });
  useMotionTab().add(GRASP_TRACK, strip);
  void showOutcome(strip, LONGEST_VISIT);
}

function setDown(strip: Strip<Grasp>, spot: Vector3): void {
  const { start, from, speed, source } = strip;
  // Choosing another place keeps the time, if the figure is there then.
  const planned = source.release && start + (source.release.time - from) / speed;
  const moment = momentFor(spot, Math.max(planned ?? useTimelinePlayer().time, start), start);
  useDocument().execute(
    setRelease(strip.id, { time: from + (moment - start) * speed, place: spot.toArray() }),
  );
  useMotionTab().stripId = strip.id;
  void showOutcome(strip, Infinity);
}

export const graspTool: Tool = {
  id: 'grasp',
  label: 'Grasp',
  icon: HandGrab,
  shortcut: 'B',
  help: 'Click a prop to pick it up, and then a table or the floor to set it down.',
  hints: [
    { input: 'Click a prop', does: 'Pick it up' },
    { input: 'Click a table or the floor', does: 'Set it down' },
    { input: 'Shift+click', does: 'Set it on any prop' },
  ],
  activate() {
    const viewport = useViewport();
    // A selected prop's gizmo would take the click.
    if (useSelection().prop) useSelection().select({ kind: 'character', id: useMotionTab().id });
    if (!useDocument().scene.props.length)
      useNotices().inform('There is nothing to pick up', 'The Add menu has a table, a cup and other props.');
    const takes = (event: ToolEvent, prop?: Prop): prop is Prop =>
      !!prop && !event.shiftKey && !isFurniture(prop);
    let cursor: string | undefined;
    viewport.setTool({
      get cursor() {
        return cursor;
      },
      hover(event) {
        cursor = takes(event, aim(event).prop) ? 'grab' : carrying() && 'crosshair';
      },
      click(event) {
        const [{ prop, spot }, strip] = [aim(event), carrying()];
        if (!useMotionTab().rig?.isHumanoid)
          useNotices().warn('This figure cannot grasp', 'It needs a humanoid skeleton.');
        else if (takes(event, prop)) pickUp(prop);
        else if (strip && spot) setDown(strip, spot);
        else return false;
        return true;
      },
    });
    return () => viewport.setTool(null);
  },
};
