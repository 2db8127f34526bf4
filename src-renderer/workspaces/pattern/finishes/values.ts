import { tryValue } from '../../../../src-core/pattern/editing/solve';
import { interfacingWeights, type Interfacing } from '../../../../src-core/pattern/finishes';
import type { Dimension } from '../../../../src-core/pattern/pattern';
import { capitalised } from '../../../../src-core/wording';
import { usePatternEditor } from '../editor';

export const valueOrZero = (dimension: Dimension): number =>
  tryValue(usePatternEditor().scope!, dimension).value ?? 0;

export const interfacingOptions = (['none', ...interfacingWeights] as const).map((value) => ({
  value,
  label: capitalised(value),
}));

export const interfacingOf = (value: Interfacing | 'none'): Interfacing | undefined =>
  value === 'none' ? undefined : value;

export const threadColours = ['#f2efe6', '#1d1e22', '#c98a2b', '#b9bcc2', '#6b4a2b', '#a8323e'] as const;
