import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { InputError } from '../../../../src-core/input-error';
import type { EdgeRange } from '../../../../src-core/pattern/pattern';
import { makeSeam, unusedSeamId } from '../../../../src-core/pattern/sewing/make-seam';
import { reviewSeams, type SeamReview } from '../../../../src-core/pattern/sewing/review';
import { backwards, Stretches, type Stretch } from '../../../../src-core/pattern/sewing/stretches';
import type { Suggestion } from '../../../../src-core/pattern/sewing/matching';
import { suggestSeams } from '../../../../src-core/pattern/sewing/suggest';
import { capitalised } from '../../../../src-core/wording';
import { useNotices } from '../../../stores/notices';
import { usePatternEditor } from '../editor';

/** Mid-tones that show on both themes' paper, without the red of a fault. */
const THREADS = [
  '#3aa3d8',
  '#d99a2b',
  '#4fb477',
  '#b279e0',
  '#e0709f',
  '#2db7b0',
  '#8f9f2f',
  '#7489ee',
  '#d97f4a',
];

export const threadColour = (index: number): string => THREADS[index % THREADS.length];

export function sideName(side: Stretch[]): string {
  return [...new Set(side.map(({ piece }) => piece.panel.name))].join(' + ');
}

/** `Front to Back`, after its own id where a designer chose that: `Shoulder: Front to Back`. */
export function seamName(sides: Stretch[][], id = ''): string {
  const [first, second] = sides.map(sideName);
  const dart = sides.flat().every(({ edge }) => edge.dart);
  const own = /^(seam)?\d*$/.test(id)
    ? dart
      ? 'dart'
      : ''
    : id.replace(/(?<=[a-z])[A-Z\d]/g, (letter) => ` ${letter.toLowerCase()}`);
  const joined = first !== second ? `${first} to ${second}` : own ? first : `${first} to itself`;
  return own ? `${capitalised(own)}: ${joined}` : joined;
}

export const isFaulty = ({ twisted, uneven, shares }: SeamReview): boolean =>
  twisted || uneven || shares.length > 0;

/** The seams of the pattern on the page, the one that is being made, and those that are suggested. */
export const useSewing = defineStore('sewing', () => {
  const editor = usePatternEditor();
  const stretches = computed(() => new Stretches(editor.pieces));
  const reviews = computed(() => reviewSeams(editor.pattern?.seams ?? [], stretches.value));
  /** Those that are selected, or else those on the selected edges. */
  const chosen = computed(() => {
    const selected = reviews.value.filter(({ seam }) => editor.isSelected({ kind: 'seam', id: seam.id }));
    if (selected.length || !editor.selected('edge').length) return selected;
    return reviews.value.filter(({ seam }) =>
      seam.sides.flat().some(({ panel, edge }) => editor.isSelected({ kind: 'edge', panel, edge })),
    );
  });

  /** The sides picked so far. The last is still being picked. */
  const picked = shallowRef<EdgeRange[][]>([[]]);
  /** What a click would add. */
  const hovered = shallowRef<EdgeRange[]>([]);
  const suggestions = shallowRef<Suggestion[]>([]);
  /** The sides of the row of a list that the pointer is on. */
  const pointedAt = shallowRef<EdgeRange[][]>();
  const active = shallowRef(false);

  function forget(): void {
    [picked.value, hovered.value] = [[[]], []];
  }

  let accepting = false;
  watch(
    () => editor.pattern,
    () => {
      forget();
      pointedAt.value = undefined;
      if (!accepting) suggestions.value = [];
    },
    { flush: 'sync' },
  );

  /** The seam that a click on what is hovered would make, or else the one side so far. */
  const pending = computed((): EdgeRange[][] => {
    const [first, second] = picked.value.with(-1, [...picked.value.at(-1)!, ...hovered.value]);
    try {
      return second?.length ? makeSeam(editor.pattern!, stretches.value, [first, second]).sides : [first];
    } catch (error) {
      if (error instanceof InputError) return [first];
      throw error;
    }
  });

  /** Adds to the side that is being picked, and unless `more` will follow, ends it. The second side ends the seam. */
  function pick(ranges: EdgeRange[], more: boolean): void {
    const fresh = ranges.filter((range) =>
      picked.value.at(-1)!.every((other) => JSON.stringify(other) !== JSON.stringify(range)),
    );
    const sides = picked.value.with(-1, [...picked.value.at(-1)!, ...fresh]);
    hovered.value = [];
    if (more || !sides.at(-1)!.length) picked.value = sides;
    else if (sides.length === 1) picked.value = [...sides, []];
    else {
      const seam = makeSeam(editor.pattern!, stretches.value, [sides[0], sides[1]]);
      editor.change('Sew', ({ seams }) => seams.push(seam));
      editor.select([{ kind: 'seam', id: seam.id }]);
    }
  }

  function changeChosen(
    label: string,
    change: (side: EdgeRange[]) => EdgeRange[],
    which: (sides: EdgeRange[][]) => number,
  ): void {
    const ids = chosen.value.map(({ seam }) => seam.id);
    editor.change(label, ({ seams }) => {
      for (const { id, sides } of seams) {
        if (ids.includes(id)) sides[which(sides)] = change(sides[which(sides)]);
      }
    });
  }

  function suggest(): void {
    suggestions.value = suggestSeams(editor.pattern!, stretches.value);
    if (!suggestions.value.length)
      useNotices().inform('No seams to suggest', 'No two free edges match in length and facing.');
  }

  function dismiss(dismissed: Suggestion[]): void {
    suggestions.value = suggestions.value.filter((each) => !dismissed.includes(each));
    pointedAt.value = undefined;
  }

  function accept(accepted: Suggestion[]): void {
    accepting = true;
    editor.change(accepted.length > 1 ? 'Sew suggested seams' : 'Sew', (pattern) => {
      for (const { sides, symmetric } of accepted)
        pattern.seams.push({ id: unusedSeamId(pattern), sides, ...(symmetric && { symmetric }) });
    });
    accepting = false;
    dismiss(accepted);
  }

  return {
    stretches,
    reviews,
    chosen,
    active,
    picked,
    hovered,
    pending,
    pointedAt,
    suggestions,
    pick,
    forget,
    flip: () => changeChosen('Flip seam', backwards, () => 1),
    /** For a side of several edges that were picked in the wrong order. */
    reorder: () =>
      changeChosen(
        'Reverse order of edges',
        (side) => side.toReversed(),
        (sides) => +(sides[1].length >= sides[0].length),
      ),
    suggest,
    accept,
    dismiss,
  };
});
