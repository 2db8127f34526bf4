import { MathUtils, Quaternion, Sphere, Vector3 } from 'three';
import { effectScope, watch } from 'vue';
import { anglesOf } from '../../../src-core/body/pose';
import { byId, command, type Command } from '../../../src-core/document/command';
import type { Gesture } from '../../../src-core/document/history';
import { unusedName } from '../../../src-core/document/items';
import { newId } from '../../../src-core/document/schema';
import type { Vector } from '../../../src-core/geometry/mesh';
import { orientationOf } from '../../../src-core/geometry/placement';
import { changeActor, changeLight, changeThing, stageCommand } from '../../../src-core/life/commands';
import { block } from '../../../src-core/life/ready-made';
import { STAGE_REACH } from '../../../src-core/life/schema';
import { useDocument } from '../../stores/document';
import { rayOf } from '../../viewport/drawable';
import { Gizmo, type Placement } from '../../viewport/gizmo';
import { pointAtHeight } from '../../viewport/level';
import { Magnifier } from '../../viewport/magnifier';
import { PointerRouter } from '../../viewport/pointer';
import type { ToolEvent, ViewportTool } from '../../viewport/tool';
import { useChoice } from './choice';
import { usePlay } from './play';
import { useTheatre } from './theatre';

export const LAMP_RADIUS = 0.14;
const [WALL_HEIGHT, WALL_THICKNESS, SNAP] = [2, 0.15, 0.25];

const onFloor = (at: number): number => MathUtils.clamp(at, -STAGE_REACH, STAGE_REACH);

function placementOfChoice(): Placement | undefined {
  const { actor, thing, light, prop } = useChoice();
  if (actor)
    return {
      position: [actor.x, 0, actor.z],
      quaternion: orientationOf({ rotation: [0, actor.heading, 0] }).toArray(),
    };
  const solid = thing ?? prop;
  if (solid) return { position: solid.position, quaternion: orientationOf(solid).toArray() };
  return light && { position: light.position, quaternion: [0, 0, 0, 1] };
}

function placeChoice({ position, quaternion }: Placement): Command {
  const { id, actor, thing, light } = useChoice();
  const turn = new Quaternion(...quaternion);
  if (light) return changeLight('Move light', light.id, { position });
  if (thing) return changeThing(`Move ${thing.name}`, thing.id, { position, rotation: anglesOf(turn) });
  if (!actor)
    return command('Move prop', ({ props }) =>
      Object.assign(byId(props, id!), { position, rotation: anglesOf(turn) }),
    );
  const { x, z } = new Vector3(0, 0, 1).applyQuaternion(turn);
  const place = { x: onFloor(position[0]), z: onFloor(position[2]), heading: Math.atan2(x, z) };
  return changeActor(`Move ${actor.name}`, actor.id, (draft) => Object.assign(draft, place));
}

/** Things are moved where the play begins, so only while it stands there. */
function canPlace(): boolean {
  const { state, playing, take, eyes } = usePlay();
  return !state.time && !playing && !take && !eyes;
}

function pick(event: ToolEvent): { id: string; distance: number } | undefined {
  const ray = rayOf(event.ray);
  for (const { id, position } of useDocument().scene.lights) {
    const hit = ray.intersectSphere(new Sphere(new Vector3(...position), 2 * LAMP_RADIUS), new Vector3());
    if (hit) return { id, distance: hit.distanceTo(ray.origin) };
  }
  return useTheatre().pick(event.ray);
}

/** A drag over a level plane, as one undo step. */
function dragTool(
  begin: (
    event: ToolEvent,
  ) => { height: number; commandFor(from: Vector3, to: Vector3): Command | undefined } | undefined,
): ViewportTool {
  let drag:
    | {
        height: number;
        from: Vector3;
        commandFor(from: Vector3, to: Vector3): Command | undefined;
        gesture?: Gesture;
      }
    | undefined;
  return {
    down(event) {
      const begun = begin(event);
      const from = begun && pointAtHeight(event.ray, begun.height);
      drag = begun && from ? { ...begun, from } : undefined;
      return !!drag;
    },
    move(event) {
      const to = drag && pointAtHeight(event.ray, drag.height);
      const next = to && drag!.commandFor(drag!.from, to.clampScalar(-STAGE_REACH, STAGE_REACH));
      if (next) (drag!.gesture ??= useDocument().begin(next.label)).update(next);
    },
    up: () => drag?.gesture?.commit(),
    cancel: () => drag?.gesture?.cancel(),
  };
}

export const moveTool: ViewportTool = {
  ...dragTool((event) => {
    const [hit, start] = [pick(event), placementOfChoice()];
    if (!hit || hit.id !== useChoice().id || !start || !canPlace()) return undefined;
    return {
      height: rayOf(event.ray).at(hit.distance, new Vector3()).y,
      commandFor: (from, to) =>
        placeChoice({
          ...start,
          position: to
            .sub(from)
            .setY(0)
            .add(new Vector3(...start.position))
            .toArray(),
        }),
    };
  }),
  click: (event) => (useChoice().select(pick(event)?.id), true),
};

export const wallTool: ViewportTool = {
  cursor: 'crosshair',
  ...dragTool(({ ctrlKey }) => {
    const play = usePlay();
    if (play.recorder) return undefined;
    play.takeId = undefined;
    const [id, name] = [newId('thing'), unusedName('Wall', play.stage.things)];
    return {
      height: 0,
      commandFor(...ends) {
        const [from, to] = ends.map((end) =>
          ctrlKey ? end : end.clone().divideScalar(SNAP).round().multiplyScalar(SNAP),
        );
        if (from.distanceTo(to) < SNAP) return undefined;
        const size: Vector = [from.distanceTo(to) + WALL_THICKNESS, WALL_HEIGHT, WALL_THICKNESS];
        const wall = block(name, 'obstacle', '#cfc8bc', size, [(from.x + to.x) / 2, 0, (from.z + to.z) / 2]);
        const rotation: Vector = [0, Math.atan2(from.z - to.z, to.x - from.x), 0];
        // Each move of the drag replaces the wall that the last one drew.
        return stageCommand('Draw wall', (stage) => {
          stage.things = [...stage.things.filter((each) => each.id !== id), { ...wall, id, rotation }];
        });
      },
    };
  }),
};

let [tool, router]: [ViewportTool?, PointerRouter?] = [];

function startPointer(): PointerRouter {
  const theatre = useTheatre();
  const gizmo = new Gizmo(theatre.orbit.camera, () => theatre.invalidate());
  theatre.overlay.add(gizmo.group);
  let gesture: Gesture | undefined;
  const choice = useChoice();
  watch(
    () => canPlace() && placementOfChoice() && choice.id,
    (id) => {
      gizmo.attach(
        id
          ? {
              ...placementOfChoice()!,
              modes: choice.light ? ['translate'] : ['translate', 'rotate'],
              onFloor: !!choice.actor,
              onStart: () => (gesture = useDocument().begin(placeChoice(placementOfChoice()!).label)),
              onChange: (placement) => gesture?.update(placeChoice(placement)),
              onCommit: () => gesture?.commit(),
              onCancel: () => gesture?.cancel(),
            }
          : undefined,
      );
      theatre.invalidate();
    },
  );
  watch(placementOfChoice, (placement) => placement && gizmo.moveTo(placement));
  const tools = (): ViewportTool[] => (tool ? [gizmo, tool] : []);
  return new PointerRouter(
    theatre.element,
    () => theatre.camera,
    tools,
    new Magnifier(theatre.element, () => undefined),
  );
}

/** Gives the stage's pointer to a tool, and the function that takes it back. */
export function holdTool(next: ViewportTool): () => void {
  router ??= effectScope(true).run(startPointer)!;
  tool = next;
  router.showCursor();
  return () => {
    router!.interrupt();
    tool = undefined;
    router!.showCursor();
  };
}
