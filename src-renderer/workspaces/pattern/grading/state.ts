import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import type { Point } from '../../../../src-core/pattern/curve';
import { PieceCache } from '../../../../src-core/pattern/editing/pieces';
import type { GradePoint } from '../../../../src-core/pattern/grade-edits';
import { gradePattern } from '../../../../src-core/pattern/grading';
import { sizeRange } from '../../../../src-core/pattern/production/sizes';
import { usePatternEditor } from '../editor';

export interface NestedSize {
  name: string;
  colour: string;
  /** Each panel's outline and holes, in its own coordinates. */
  polygons: Map<string, Point[][]>;
}

export const useGrading = defineStore('grading', () => {
  const editor = usePatternEditor();
  const nested = ref(false);
  const range = computed(
    () => editor.pattern && sizeRange(editor.pattern, editor.measurements, editor.garment!.values),
  );
  const points = computed(() => [...editor.selected('point'), ...editor.selected('drill')] as GradePoint[]);

  /** From blue for the smallest to red for the largest. */
  const colourOf = (size: number): string =>
    `hsl(${215 - (215 * size) / Math.max(1, range.value!.sizes.length - 1)} 62% 52%)`;

  const caches = new Map<string, PieceCache>();
  /** Every size but the one that is drawn. They show while a point is being graded, too. */
  const others = computed((): NestedSize[] => {
    if (!range.value || !(nested.value || (points.value.length && editor.pattern!.grading))) return [];
    const { sizes, sample } = range.value;
    return sizes.flatMap(({ name, inputs }, size) => {
      if (size === sample) return [];
      const cache = caches.get(name) ?? caches.set(name, new PieceCache()).get(name)!;
      const panels = nested.value ? editor.pattern!.panels : editor.touchedPanels;
      const graded = gradePattern(editor.pattern!, name, inputs);
      const pieces = cache
        .pieces(graded, inputs)
        .filter(({ panel }) => panels.some(({ id }) => id === panel.id));
      return {
        name,
        colour: colourOf(size),
        polygons: new Map(pieces.map(({ panel, polygons }) => [panel.id, polygons])),
      };
    });
  });

  return { nested, range, points, others, colourOf };
});
