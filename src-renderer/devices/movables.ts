import { Quaternion, Vector3 } from 'three';
import type { Motion } from '../../src-core/devices/navigation';
import type { SensorTarget } from '../../src-core/devices/sensor-schema';
import { placeTargets, presentDrive, type JointsOf } from '../../src-core/devices/targets';
import type { Command } from '../../src-core/document/command';
import type { ItemReference } from '../../src-core/document/items';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { useBodies } from '../viewport/bodies';

/** What a six-axis device holds when it moves the selection. */
export interface Movable {
  /** `motion` is all of it since the gesture began. */
  moved(motion: Motion): Command;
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
  return {
    moved({ translation, rotation }) {
      const turned = rotation.clone().multiply(new Quaternion().fromArray(start)).toArray();
      if (target.kind === 'joint') return placeTargets('Turn joint', [{ target, drive: turned }], jointsOf);
      const position = new Vector3().fromArray(start, 4).add(translation).toArray();
      return placeTargets(`Move ${item!.kind}`, [{ target, drive: [...turned, ...position] }], jointsOf);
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
