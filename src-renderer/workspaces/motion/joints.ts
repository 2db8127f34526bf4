import { inWords } from '../../../src-core/wording';
import { useSelection } from '../../stores/selection';
import { useMotionTab } from './state';

export function selectedJoint(): string | undefined {
  const { current } = useSelection();
  return current?.kind === 'joint' ? current.id : undefined;
}

export const labelOf = (joint: string): string =>
  useMotionTab().rig?.joints.find(({ name }) => name === joint)?.label ?? inWords(joint);

export const jointOptions = (): { value: string; label: string }[] =>
  (useMotionTab().rig?.joints ?? []).map(({ name }) => ({ value: name, label: labelOf(name) }));
