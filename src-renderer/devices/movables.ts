import { Quaternion, Vector3 } from 'three';
import type { Motion } from '../../src-core/devices/navigation';
import type { SensorTarget } from '../../src-core/devices/sensor-schema';
import { placeTargets, presentDrive, type JointsOf } from '../../src-core/devices/targets';
import type { ItemReference } from '../../src-core/document/items';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { useBodies } from '../viewport/bodies';

/** Something held by a six-axis device, from its first move to `letGo`, as one undo step. */
export interface Hold {
  /** `motion` is all of it since it was taken. */
  move(motion: Motion): void;
  letGo(): void;
}

/** What "the selection" is to a six-axis device. */
export interface Movable {
  /** What the view circles, where that is not the middle of the selected item. */
  centre?: Vector3;
  take(): Hold;
}

export const jointsOf: JointsOf = (character) =>
  useBodies().bodies.value.get(character)?.body.skeleton?.joints;

/** The selected joint, prop or free mesh. */
export function targetOf(item?: ItemReference): SensorTarget | undefined {
  if (item?.kind === 'joint') return { kind: 'joint', character: item.character, joint: item.id };
  return item?.kind === 'prop' || item?.kind === 'mesh' ? { kind: 'object', id: item.id } : undefined;
}

function wholeItem(item?: ItemReference): Movable | undefined {
  const target = targetOf(item);
  const start = target && presentDrive(useDocument().scene, target, jointsOf);
  if (!start) return undefined;
  const label = target.kind === 'joint' ? 'Turn joint' : `Move ${item!.kind}`;
  return {
    take() {
      // Once Escape or another edit has ended this, its updates do nothing.
      const gesture = useDocument().begin(label);
      return {
        move({ translation, rotation }) {
          const drive: number[] = rotation.clone().multiply(new Quaternion().fromArray(start)).toArray();
          if (target.kind === 'object') drive.push(...new Vector3().fromArray(start, 4).add(translation));
          gesture.update(placeTargets(label, [{ target, drive }], jointsOf));
        },
        letGo: gesture.commit,
      };
    },
  };
}

const finders = [wholeItem];

/** Lets a workspace say what "the selection" is. It is asked as each gesture begins, the latest first. */
export function registerMovable(find: (item?: ItemReference) => Movable | undefined): void {
  finders.unshift(find);
}

export function selectedMovable(): Movable | undefined {
  const { current } = useSelection();
  return finders.reduce<Movable | undefined>((found, find) => found ?? find(current), undefined);
}
