import { Quaternion, Vector3 } from 'three';
import { GRAVITY } from '../../gravity';
import { MOST_SEGMENTS } from '../../haptics/contact-model';
import { Bristles } from '../../haptics/servo/bristles';
import { setValue, valueAt, type FieldName } from '../database';
import { SEGMENTS } from '../groom';
import type { Dab } from '../grooming/dabs';
import type { StrokeSettings } from '../grooming/settings';
import { steer } from '../grooming/shaping';
import { setGuide, strandsAt, type Guide } from '../guides';
import { headingOf, type Chain } from '../joints';
import { GUIDE_POINTS } from '../locks';
import type { Salon } from '../salon';
import { bedOf } from './beds';
import { describeSegments, guideAt, hairOf, segmentsNear } from './segments';

/** The headings that a pass adds to hair that offers no resistance. */
const DRAW = 3;
/** Of clump and frizz, what a pass takes out. */
const SMOOTHING = { round: 0.12, paddle: 0.3 };
/** The curl that a whole turn of the brush adds. */
const CURL_A_TURN = 0.14;
/** Radians. A guide's joint can bend no further and still look like a curve. */
const SHARPEST_JOINT = 1.1;
/** Hair is brushed to lie another way this far from its root. */
const TRAINABLE = 0.03;

const NONE = new Vector3();
const bristles = new Bristles();

interface Catch {
  /** By guide, how deep in the bristles each segment is, from 0 to 1. */
  weights: Map<number, number[]>;
  /** The newtons along the movement, and the newton metres about the handle, at which all of it would slip. */
  force: number;
  torque: number;
}

function catchHair(
  salon: Salon,
  points: Float32Array,
  dab: Dab,
  settings: StrokeSettings,
  turn: Vector3,
): Catch {
  const { bed, rows } = bedOf(settings.brush, settings.radius);
  bristles.position.copy(dab.centre);
  bristles.orientation.copy(dab.handling.orientation);
  bristles.size.fromArray(bed);
  bristles.rows = rows;
  const near = segmentsNear(salon, points, dab.centre, bed[2]);
  const found: Catch = { weights: new Map(), force: 0, torque: 0 };
  for (let first = 0; first < near.length; first += MOST_SEGMENTS) {
    const some = near.slice(first, first + MOST_SEGMENTS);
    bristles.catch(Float64Array.from(describeSegments(salon, points, some)), 0, some.length);
    for (let index = 0; index < bristles.count; index++) {
      const point = some[bristles.indices[index]];
      const guide = guideAt(point);
      if (!found.weights.has(guide)) found.weights.set(guide, new Array<number>(SEGMENTS).fill(0));
      const length = Math.min(salon.guides[guide].spacing, 2 * bed[0]);
      found.weights.get(guide)![point % GUIDE_POINTS] = Math.min(
        1,
        (2 * bed[0] * bristles.depths[index]) / length,
      );
    }
    bristles.resist(dab.movement.clone().normalize(), NONE);
    found.force += bristles.work;
    bristles.resist(turn.clone().cross(bristles.grip), turn);
    found.torque += bristles.work;
  }
  return found;
}

/** Rolls a chain up from its tip, as far as a joint, by a turn about an axis. Each joint bends until it lies on the barrel. */
export function wind(
  { segments, spacing }: Chain,
  axis: Vector3,
  angle: number,
  barrel: number,
  from: number,
): void {
  const most = Math.min(SHARPEST_JOINT, spacing / barrel);
  let left = angle;
  for (let joint = segments.length - 1; joint >= from && left > 0; joint--) {
    const [before, after] = [segments[joint - 1], segments[joint]].map((each) =>
      headingOf(each).projectOnPlane(axis),
    );
    const bend = Math.atan2(before.clone().cross(after).dot(axis), before.dot(after));
    const more = Math.min(left, Math.max(0, most - bend));
    const turn = new Quaternion().setFromAxisAngle(axis, more);
    for (const segment of segments.slice(joint)) segment.frame = turn.clone().multiply(segment.frame);
    left -= more;
  }
}

/** One dab of a brush. Hair follows it as far as the load on it outdoes its own weight and stiffness, and else slips. */
export function brushHair(
  salon: Salon,
  points: Float32Array,
  dab: Dab,
  settings: StrokeSettings,
  allows: (polygon: number) => boolean,
): void {
  const { orientation, twist, load } = dab.handling;
  const { style, setting, guides } = salon;
  const turn = new Vector3(0, 0, Math.sign(twist)).applyQuaternion(orientation);
  const { weights, ...slipping } = catchHair(salon, points, dab, settings, turn);
  const force = load?.force ?? dab.movement.clone().setLength(slipping.force);
  const torque = Math.max(0, load?.torque.dot(turn) ?? slipping.torque);
  const [barrel] = bedOf(settings.brush, settings.radius).bed;

  const { mass, rigidity } = hairOf(style);
  let [hairs, weight] = [0, 0];
  for (const guide of weights.keys()) {
    const count = strandsAt(style, setting.head.scalp, guides[guide].polygon);
    hairs += count;
    weight += GRAVITY * count * mass * SEGMENTS * guides[guide].spacing;
  }
  const drawn =
    dab.movement.lengthSq() && (Math.abs(dab.amount) * force.length()) / (force.length() + weight);
  // It takes EI / R to bend a hair round the barrel.
  const wound =
    settings.brush === 'round' && torque
      ? (Math.abs(twist) * torque) / (torque + (hairs * rigidity) / barrel / 4)
      : 0;
  if (!drawn && !wound) return;

  const add = ({ polygon }: Guide, name: FieldName, more: number): void =>
    setValue(style.database, polygon, name, valueAt(style.database, polygon, name) + more);
  const push = force.clone().setLength(DRAW * drawn);
  salon.change(
    [...weights.keys()].filter((guide) => allows(guides[guide].polygon)),
    (guide, index) => {
      const depths = weights.get(index)!;
      const deepest = Math.max(...depths);
      const hold = valueAt(style.database, guide.polygon, 'hold');
      steer(
        guide,
        new Vector3().fromArray(setting.head.scalp.normals, 3 * guide.polygon),
        (segment) => push.clone().multiplyScalar(depths[segment]),
        (joint) => (joint * guide.spacing < TRAINABLE && (!joint || depths[0]) ? 1 : hold),
      );
      for (const name of ['clump', 'frizz'] as const)
        add(guide, name, -SMOOTHING[settings.brush] * drawn * deepest);
      if (!wound) return;
      const angle = wound * Math.min(1, 3 * deepest);
      wind(guide, turn, angle, barrel, Math.max(1, depths.indexOf(deepest)));
      add(guide, 'curl', (CURL_A_TURN * angle) / (2 * Math.PI));
      add(guide, 'hold', 1);
      setGuide(style, guide, salon.gravity);
    },
  );
}
