import { useEventListener } from '@vueuse/core';
import { Quaternion, Vector3 } from 'three';
import { computed, watch } from 'vue';
import type { Gesture } from '../../../../src-core/document/history';
import { polygonsIn } from '../../../../src-core/hair/grooming/reach';
import type { GroomingTool } from '../../../../src-core/hair/grooming/settings';
import type { Touch } from '../../../../src-core/hair/grooming/stroke';
import { inHead, inWorld } from '../../../../src-core/hair/surroundings';
import type { StylusState } from '../../../../src-core/haptics/channel';
import { useHaptics } from '../../../haptics/haptics';
import { nextToolAction } from '../../../haptics/tool-steps';
import { useHairSimulation } from '../../../simulation/hair';
import { useDocument } from '../../../stores/document';
import { useWorkspaces } from '../../../stores/workspaces';
import { useViewport } from '../../../viewport/use-viewport';
import { useHair } from '../state';
import { beginStroke, type Stroking } from '../stroking';
import { databaseTools, groomingTools } from '../tools';
import { useHolding } from './holding';
import { WORK_KEY } from './keys';

/** A stroke that needs no button ends after this many seconds at rest, or out of the hair. */
const PAUSE = 0.6;
/** Metres of the hand, and radians, that are more than a tremor. */
const MOVED = { far: 0.002, turned: 0.1 };
/** Seconds. The clutch held no longer than this is a tap. */
const TAP = 0.25;

const placeOf = ({ contacts: { solids }, tip }: StylusState): Vector3 =>
  new Vector3(...(solids.touching ? solids.proxy : tip));

function touchOf(stylus: StylusState, tool: string): Touch {
  const [{ head }, viewport, place] = [useHair(), useViewport(), placeOf(stylus)];
  const { x, y } = viewport.project(place.toArray());
  // A parting is drawn as it is seen. Every other tool points at the head.
  if (tool === 'part') return { ...viewport.rayAt(x, y), pressure: 1 };
  const direction = inWorld(head!.pose, new Vector3(...head!.scalp.centre))
    .sub(place)
    .normalize();
  return {
    origin: place.clone().addScaledVector(direction, -0.1).toArray(),
    direction: direction.toArray(),
    point: /tie|clip$/.test(tool) ? undefined : place.toArray(),
    orientation: stylus.contacts.hair.orientation,
    pressure: 1,
  };
}

function hasMoved(from: StylusState, to: StylusState): boolean {
  const [before, after] = [from, to].map(({ contacts }) => new Quaternion(...contacts.hair.orientation));
  return placeOf(from).distanceTo(placeOf(to)) > MOVED.far * to.scale || before.angleTo(after) > MOVED.turned;
}

/** Gives the stylus the Hair tab's tool: the worker is told what it carries, and its strokes become undo steps. */
export function startHapticGrooming(): void {
  const [hair, holding, haptics, simulation] = [useHair(), useHolding(), useHaptics(), useHairSimulation()];
  const [document, workspaces] = [useDocument(), useWorkspaces()];
  const tool = computed(() =>
    hair.open && hair.groom && hair.head
      ? [...groomingTools, ...databaseTools].find(({ id }) => id === workspaces.tool?.id)
      : undefined,
  );
  let joined = false;
  let keyDown = false;
  let clutchedAt: number | undefined;
  /** Where the stylus was when it last moved. */
  let anchor: StylusState | undefined;
  let current: { stroke?: Stroking; pressed: boolean } | undefined;
  /** The last stroke's gesture, which stays open until the worker has answered. The next may queue behind it. */
  let storing: Gesture | undefined;

  watch(
    () => Boolean(tool.value && (haptics.status.device || holding.onScreen)),
    (wanted, _, onCleanup) => wanted && onCleanup(haptics.use()),
  );
  watch(
    () =>
      haptics.status.held &&
      holding.bed && { groom: hair.groom!.id, bed: holding.bed, radius: hair.options.radius },
    (felt) => {
      haptics.carrying = Boolean(felt) && holding.bed !== 'fingers';
      if (felt) simulation.joinHaptics(haptics.key);
      if ((joined ||= Boolean(felt))) void simulation.remote().carry(felt || undefined);
    },
  );

  function end(): void {
    if (current) storing = document.openGesture();
    current?.stroke?.finish();
    current = undefined;
  }

  function select(stylus: StylusState): void {
    const { scalp, pose } = hair.head!;
    const added = [...polygonsIn(scalp, inHead(pose, placeOf(stylus)), hair.options.radius).keys()];
    if (added.some((polygon) => !hair.section.has(polygon)))
      hair.section = new Set([...hair.section, ...added]);
  }

  function follow(stylus: StylusState | undefined): void {
    if (!stylus || !tool.value) return end();
    const { id, label } = tool.value;
    const { time, touching } = stylus.contacts.hair;
    const { pointer, status } = haptics;
    if (
      pointer &&
      !pointer.push &&
      new Vector3(...pointer.centre).distanceTo(placeOf(stylus)) < stylus.tipRadius
    )
      haptics.pointer = { ...pointer, push: [0, 0, 0] };
    const pressed = status.device ? keyDown || (stylus.buttons & 1) > 0 : Boolean(haptics.pointer?.push);
    if (/section|select/.test(id)) return void (pressed && select(stylus));

    // Bristles that are felt work as real ones do, without a button.
    const felt = status.forceOn && haptics.carrying && touching;
    const moved = felt && anchor !== undefined && hasMoved(anchor, stylus);
    const from = anchor;
    if (moved || (!current && !felt) || !anchor) anchor = stylus;
    const otherHand =
      (status.device && useViewport().toolIsDragging) || (document.openGesture() ?? storing) !== storing;
    if (!current && (pressed || moved) && !otherHand) {
      current = { stroke: beginStroke(id as GroomingTool, label, false), pressed };
      if (moved) current.stroke?.touch([touchOf(from!, id)]);
    }
    if (!current) return;
    if (!pressed && (current.pressed || Math.abs(time - anchor.contacts.hair.time) > PAUSE)) return end();
    current.pressed = pressed;
    current.stroke?.touch([touchOf(stylus, id)]);
  }

  function watchClutch(stylus: StylusState | undefined): void {
    const time = stylus?.contacts.hair.time ?? NaN;
    if (stylus && stylus.buttons & 2) return void (clutchedAt ??= time);
    if (tool.value && time - (clutchedAt ?? NaN) < TAP) nextToolAction.run();
    clutchedAt = undefined;
  }

  watch(tool, end, { flush: 'sync' });
  watch(
    () => haptics.stylus,
    (stylus) => {
      follow(stylus);
      watchClutch(stylus);
    },
    { flush: 'sync' },
  );
  useEventListener('pointerdown', end, { capture: true });
  useEventListener('blur', () => (keyDown = false));
  useEventListener(
    ['keydown', 'keyup'],
    (event: KeyboardEvent) => {
      if (event.key === 'Escape') current?.stroke?.cancel();
      if (event.key !== WORK_KEY || !haptics.status.device) return;
      event.preventDefault();
      keyDown = event.type === 'keydown';
      // A snip may be over before the next state arrives.
      follow(haptics.stylus);
    },
    { capture: true },
  );
}
