import { reactive, ref } from 'vue';
import type { CurveKind } from '../../../../src-core/pattern/editing/edges';
import type { PleatKind } from '../../../../src-core/pattern/editing/spreading';
import type { Dimension, Edge } from '../../../../src-core/pattern/pattern';

/** What the tools are set to. They keep it while the window is open. */
export const options = reactive({
  inside: 'line' as 'line' | 'hole' | 'panel',
  curve: 'bezier' as CurveKind,
  guide: 'parallel' as 'parallel' | 'perpendicular',
  dartWidth: 0.025 as Dimension,
  pivotShare: 1,
  pivotInto: 'dart' as 'dart' | 'flare',
  spreadWidth: 0.05 as Dimension,
  spreadEvenly: false,
  pleatDepth: 0.03 as Dimension,
  pleat: 'knife' as PleatKind,
  fullness: 1.5,
  notch: 'slit' as NonNullable<Edge['notchKind']>,
  label: 'Note',
});

/** Each new label takes the keyboard, for its text. */
export const labelsAdded = ref(0);

export const curveKinds: { value: CurveKind; label: string }[] = [
  { value: 'line', label: 'Straight' },
  { value: 'bezier', label: 'Bézier' },
  { value: 'arc', label: 'Arc' },
  { value: 'smooth', label: 'Curve points' },
];

export const notchKinds: { value: typeof options.notch; label: string }[] = [
  { value: 'slit', label: 'Slit' },
  { value: 'v', label: 'V' },
  { value: 't', label: 'T' },
  { value: 'castle', label: 'Castle' },
  { value: 'check', label: 'Check' },
  { value: 'u', label: 'U' },
];
