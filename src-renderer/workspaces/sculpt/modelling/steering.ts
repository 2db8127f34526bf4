import { MathUtils, Quaternion, Vector2, Vector3 } from 'three';
import { displayUnit } from '../../../../src-core/document/units';
import { orientationOf } from '../../../../src-core/geometry/placement';
import { bevel } from '../../../../src-core/modelling/bevel';
import { extrude, grow, inset } from '../../../../src-core/modelling/extrude';
import { duplicateFaces } from '../../../../src-core/modelling/parts';
import { useDocument } from '../../../stores/document';
import { useSettings } from '../../../stores/settings';
import { useViewport } from '../../../viewport/use-viewport';
import { useEditor } from './editor';
import { amountOf, followPointer, type Follower, type Hand } from './follow-pointer';
import { attempt } from './jobs';
import { beginMove, currentPivot, motionLabels, type MotionKind, type Mover } from './mover';

const LENGTH_STEP = 0.01;
const lengthOf = (hand: Hand, measured: number): number =>
  amountOf(hand, measured, displayUnit('length', useSettings().lengthUnit).scale, LENGTH_STEP);

function onScreen(point: Vector3): Vector2 {
  const { x, y } = useViewport().project(point.toArray());
  return new Vector2(x, y);
}

/** How far the hand has gone along a direction through a point. Along the line of sight, up means nearer. */
function distanceAlong({ start, place }: Hand, point: Vector3, direction: Vector3): number {
  const pixel = useViewport().pixelSize(point.toArray());
  const step = onScreen(point.clone().addScaledVector(direction, pixel)).sub(onScreen(point));
  if (step.length() < 0.25) step.set(0, direction.dot(towardsViewer()) < 0 ? 1 : -1);
  return (pixel * place.clone().sub(start).dot(step)) / step.lengthSq();
}

const towardsViewer = (): Vector3 => useViewport().camera.getWorldDirection(new Vector3()).negate();

/** The hand's move in the plane of the screen. */
function shiftAt({ start, place }: Hand, point: Vector3): Vector3 {
  const viewport = useViewport();
  const shift = new Vector3(place.x - start.x, start.y - place.y, 0);
  return shift
    .multiplyScalar(viewport.pixelSize(point.toArray()))
    .applyQuaternion(viewport.camera.quaternion);
}

function motionFollower(kind: MotionKind, pivot: Vector3, mover: Mover): Follower {
  const [editor, settings] = [useEditor(), useSettings()];
  const axes = orientationOf(editor.object!);
  const axisOf = (axis: number): Vector3 => new Vector3().setComponent(axis, 1).applyQuaternion(axes);
  let turned = 0;
  const steer: Record<MotionKind, (hand: Hand) => string> = {
    translate(hand) {
      const { lock, typed } = hand;
      if (typed || (lock && !lock.plane)) {
        const direction = axisOf(lock ? (lock.axis + Number(lock.plane)) % 3 : 0);
        const distance = lengthOf(hand, distanceAlong(hand, pivot, direction));
        mover.move({ translation: direction.multiplyScalar(distance) });
        return settings.format(distance, 'length');
      }
      const translation = shiftAt(hand, pivot);
      if (lock) {
        const [normal, sight] = [axisOf(lock.axis), towardsViewer()];
        const isEdgeOn = Math.abs(normal.dot(sight)) < 0.2;
        translation.addScaledVector(
          isEdgeOn ? normal : sight,
          -translation.dot(normal) / (isEdgeOn ? 1 : normal.dot(sight)),
        );
      }
      if (hand.snaps) translation.divideScalar(LENGTH_STEP).round().multiplyScalar(LENGTH_STEP);
      mover.move({ translation });
      return settings.format(translation.length(), 'length');
    },
    rotate(hand) {
      const [from, to] = [hand.start, hand.place].map((place) => place.clone().sub(onScreen(pivot)).angle());
      // Added up, so that it goes on past a half turn.
      turned += MathUtils.euclideanModulo(from - to - turned + Math.PI, 2 * Math.PI) - Math.PI;
      const axis = hand.lock ? axisOf(hand.lock.axis) : towardsViewer();
      const measured = axis.dot(towardsViewer()) < 0 ? -turned : turned;
      const angle = amountOf(hand, measured, MathUtils.degToRad(1), MathUtils.degToRad(15));
      mover.move({ rotation: new Quaternion().setFromAxisAngle(axis, angle) });
      return settings.format(angle, 'angle');
    },
    scale(hand) {
      const [from, to] = [hand.start, hand.place].map((place) => place.distanceTo(onScreen(pivot)));
      const factor = amountOf(hand, Math.max(0, 1 + (to - from) / Math.max(from, 60)), 1, 0.1);
      const { lock } = hand;
      const scale = new Vector3().fromArray(
        [0, 1, 2].map((axis) => (!lock || (lock.axis === axis) !== lock.plane ? factor : 1)),
      );
      // On the way to typing 0.5, a whole object must not vanish.
      mover.move({ scale: factor || editor.mode !== 'object' ? scale : undefined });
      return `× ${factor.toFixed(2)}`;
    },
  };
  const isSoft = editor.options.soft && editor.mode !== 'object';
  return {
    keys: `X, Y, Z: axis · digits: exact · Shift: fine · Ctrl: steps${isSoft ? ' · wheel: falloff' : ''}`,
    update(hand) {
      const { lock } = hand;
      const way = lock?.plane ? 'across' : kind === 'rotate' ? 'about' : 'along';
      const falloff = isSoft ? `, falloff ${settings.format(editor.options.softRadius, 'length')}` : '';
      return `${motionLabels[kind]} ${steer[kind](hand)}${lock ? ` ${way} ${'XYZ'[lock.axis]}` : ''}${falloff}`;
    },
    wheel(steps) {
      if (isSoft)
        editor.options.softRadius = MathUtils.clamp(editor.options.softRadius * 1.12 ** steps, 0.001, 10);
      return isSoft;
    },
    end: mover.end,
  };
}

export function startMotion(kind: MotionKind): void {
  const pivot = currentPivot();
  if (pivot) followPointer(motionFollower(kind, pivot, beginMove(motionLabels[kind])), 'click');
}

export function startDuplicate(): void {
  const editor = useEditor();
  const edit = attempt(() => duplicateFaces(editor.mesh!, editor.selection));
  if (!edit) return;
  const gesture = useDocument().begin('Duplicate');
  editor.apply('Duplicate', editor.object!.id, edit, gesture.update);
  followPointer(motionFollower('translate', currentPivot()!, beginMove('Duplicate', gesture)), 'click');
}

const growths = { Extrude: extrude, Inset: inset, Bevel: bevel };

/** Cancelling takes the new faces away too, so that none is left hidden in the old ones. */
export function startGrowth(label: keyof typeof growths, until: 'click' | 'release'): boolean {
  const [editor, settings] = [useEditor(), useSettings()];
  const [object, pivot] = [editor.object!, currentPivot()];
  const growth = attempt(() => growths[label](editor.mesh!, editor.selection));
  if (!growth || !pivot) return false;
  const axes = orientationOf(object);
  const mean = [...growth.steps.values()]
    .reduce((sum, step) => sum.add(step), new Vector3())
    .divideScalar(growth.steps.size);
  const isRadial = label !== 'Extrude' || mean.length() < 0.3;
  const gesture = useDocument().begin(label);
  let distance = 0;
  const follower: Follower = {
    keys: `${label === 'Extrude' ? 'X, Y, Z: axis · ' : ''}digits: exact · Shift: fine · Ctrl: steps`,
    update(hand) {
      const axis =
        label === 'Extrude' && hand.lock ? new Vector3().setComponent(hand.lock.axis, 1) : undefined;
      const [from, to] = [hand.start, hand.place].map((place) => place.distanceTo(onScreen(pivot)));
      const outwards = (to - from) * useViewport().pixelSize(pivot.toArray());
      const direction = (axis ?? mean).clone().normalize().applyQuaternion(axes);
      const measured = axis || !isRadial ? distanceAlong(hand, pivot, direction) : outwards;
      distance = lengthOf(hand, label === 'Extrude' ? measured : Math.abs(measured));
      const steps = axis ? new Map([...growth.steps.keys()].map((vertex) => [vertex, axis])) : growth.steps;
      editor.apply(label, object.id, grow({ ...growth, steps }, distance / object.scale), gesture.update);
      return `${label} ${settings.format(distance, 'length')}${axis ? ` along ${'XYZ'[hand.lock!.axis]}` : ''}`;
    },
    // A click with the tool only selects. After the key, no distance is meant: a scale usually follows.
    end: (how) => gesture[until === 'release' && !distance ? 'cancel' : how](),
  };
  followPointer(follower, until);
  return true;
}
