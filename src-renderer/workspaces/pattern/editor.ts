import { Immer, original } from 'immer';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { garmentCommand } from '../../../src-core/dressing/commands';
import { measurementsOf } from '../../../src-core/dressing/cutting';
import { cutPanels } from '../../../src-core/pattern/draft';
import { editPattern, type Bench } from '../../../src-core/pattern/editing/bench';
import { partExists, partKey, type Part, type PartOf } from '../../../src-core/pattern/editing/parts';
import { keepPlaces, PieceCache, type Piece } from '../../../src-core/pattern/editing/pieces';
import type { Panel, Pattern } from '../../../src-core/pattern/pattern';
import { Scope, type Inputs } from '../../../src-core/pattern/scope';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import { useBodies } from '../../viewport/bodies';

/** Changes a draft of the pattern in place. One that throws changes nothing. */
export type PatternChange = (pattern: Pattern) => unknown;

export interface PatternGesture {
  /** Each update starts from the pattern as it was when the gesture began. */
  update(change: PatternChange): void;
  edit(edit: (bench: Bench) => unknown): void;
  commit(): void;
  cancel(): void;
}

const STILL_MS = 150;

const immer = new Immer({ autoFreeze: false });

/** The garment whose pattern is on the page, and the selection that the page and the 3D view share. */
export const usePatternEditor = defineStore('pattern editor', () => {
  const [document, shell] = [useDocument(), useSelection()];
  const { bodies } = useBodies();

  const lastChosen = shallowRef<string>();
  watch(
    () => shell.garment?.id,
    (id) => (lastChosen.value = id ?? lastChosen.value),
    { immediate: true, flush: 'sync' },
  );
  const garment = computed(() => {
    const worn = shell.character?.garments;
    return shell.garment ?? worn?.find(({ id }) => id === lastChosen.value) ?? worn?.at(-1);
  });
  const garmentId = computed(() => garment.value?.id);
  const pattern = computed(() => garment.value?.pattern);

  const wearer = computed(() => bodies.value.get(shell.character?.id ?? '')?.body);
  const size = computed(() => garment.value?.size);
  const values = computed(() => garment.value?.values);
  const measurements = computed(
    (): Inputs => size.value ?? (wearer.value ? measurementsOf(wearer.value) : {}),
  );
  const inputs = computed((): Inputs => ({ ...measurements.value, ...values.value }));
  const scope = computed(() => pattern.value && new Scope(pattern.value, inputs.value));

  const cache = computed(() => (void garmentId.value, new PieceCache()));
  /** The pattern under the pointer in mid-drag, which runs ahead of the document's. */
  const ahead = shallowRef<Pattern>();
  const shown = computed(() => ahead.value ?? pattern.value);
  const pieces = computed((): Piece[] =>
    shown.value && (wearer.value || size.value) ? cache.value.pieces(shown.value, inputs.value) : [],
  );

  function piece(panel: string, mirrored = false): Piece | undefined {
    return pieces.value.find((each) => each.panel.id === panel && each.mirrored === mirrored);
  }

  /** Gives what each change makes of the pattern as it is now. */
  function changing(): (change: PatternChange) => Pattern {
    const [before, laidOut] = [pattern.value!, pieces.value];
    const placed = immer.produce(before, (draft) => keepPlaces(draft as Pattern, laidOut));
    return (change) => {
      const after = immer.produce(placed, (draft) => void change(draft as Pattern));
      return after === placed ? before : after;
    };
  }

  const replacing = (label: string, next: () => Pattern): Command =>
    garmentCommand(label, garmentId.value!, (draft) => (draft.pattern = next()));

  /** For a control's `command`. */
  function command(label: string, change: PatternChange): Command {
    const changed = changing();
    return replacing(label, () => changed(change));
  }

  /** Runs one of the edits in `pattern/editing`, which keep seams and formulas whole. */
  function editing<Result>(
    edit: (bench: Bench) => Result,
    told?: (result: Result, notes: string[]) => void,
  ): PatternChange {
    return (draft) => {
      const { pattern: next, result, notes } = editPattern(original(draft)!, inputs.value, edit);
      Object.assign(draft, next);
      told?.(result, notes);
    };
  }

  const tell = (notes: string[]): void => notes.slice(0, 2).forEach((note) => useNotices().warn(note));

  function edit<Result>(label: string, work: (bench: Bench) => Result): Result {
    let made: Result;
    document.execute(
      command(
        label,
        editing(work, (result, notes) => ((made = result), tell(notes))),
      ),
    );
    return made!;
  }

  /** With `whenStill`, the page follows every update, but the document and the drape only once they pause. */
  function begin(label: string, whenStill = false): PatternGesture {
    const gesture = document.begin(label);
    const changed = changing();
    let lastNotes: string[] = [];
    let waiting: ReturnType<typeof setTimeout> | undefined;
    function catchUp(): void {
      const next = ahead.value;
      clearTimeout(waiting);
      if (next) gesture.update(replacing(label, () => next));
      ahead.value = undefined;
    }
    function update(change: PatternChange): void {
      if (document.openGesture() !== gesture) return;
      ahead.value = changed(change);
      clearTimeout(waiting);
      const next = ahead.value;
      // A slow frame is no pause: the moves that came meanwhile arrive before the next one is drawn.
      const ifStill = (): unknown =>
        requestAnimationFrame(() => setTimeout(() => ahead.value === next && catchUp()));
      if (whenStill) waiting = setTimeout(ifStill, STILL_MS);
      else catchUp();
    }
    return {
      update,
      edit: (work) => update(editing(work, (_, notes) => (lastNotes = notes))),
      commit: () => (catchUp(), gesture.commit(), tell(lastNotes)),
      cancel: () => ((ahead.value = undefined), gesture.cancel()),
    };
  }

  const chosen = shallowRef<Part[]>([]);
  /** Leaves out what is not in the pattern; undoing its removal selects it again. */
  const selection = computed(() =>
    chosen.value.filter((part) => pattern.value && partExists(pattern.value, part)),
  );
  const keys = computed(() => new Set(selection.value.map(partKey)));
  const isSelected = (part: Part): boolean => keys.value.has(partKey(part));

  function selected<Kind extends Part['kind']>(kind: Kind): PartOf<Kind>[] {
    return selection.value.filter((part): part is PartOf<Kind> => part.kind === kind);
  }

  /** Those that are selected, or have a part that is. */
  const touchedPanels = computed((): Panel[] => {
    const ids = new Set(selection.value.map((part) => ('panel' in part ? part.panel : undefined)));
    return pattern.value?.panels.filter(({ id }) => ids.has(id)) ?? [];
  });

  const isTouched = ({ id }: Panel): boolean => touchedPanels.value.some((panel) => panel.id === id);

  let telling = false;

  function select(parts: Part[], how: 'replace' | 'add' | 'toggle' = 'replace'): void {
    const given = new Map(parts.map((part) => [partKey(part), part]));
    const kept = how === 'replace' ? [] : selection.value.filter((part) => !given.has(partKey(part)));
    chosen.value = [...kept, ...[...given.values()].filter((part) => how !== 'toggle' || !isSelected(part))];

    const last = selection.value.findLast((part) => 'panel' in part);
    const panel = pattern.value?.panels.find(({ id }) => id === last?.panel);
    const cut = panel && cutPanels({ ...pattern.value!, panels: [panel] });
    const id = cut?.at(last?.kind === 'panel' && last.mirrored ? -1 : 0)?.id;
    telling = true;
    shell.select(id === undefined ? undefined : { kind: 'panel', id, garment: garmentId.value! });
    telling = false;
  }

  watch(
    () => shell.current,
    (item, before) => {
      if (telling || (!item && before?.kind !== 'panel')) return;
      chosen.value = (pattern.value?.panels ?? []).flatMap((panel): Part[] => {
        const side = cutPanels({ ...pattern.value!, panels: [panel] }).findIndex(({ id }) => id === item?.id);
        return item?.kind === 'panel' && side >= 0
          ? [{ kind: 'panel', panel: panel.id, mirrored: side > 0 }]
          : [];
      });
    },
    { immediate: true, flush: 'sync' },
  );

  return {
    garment,
    pattern,
    shown,
    measurements,
    inputs,
    scope,
    pieces,
    piece,
    command,
    /** One undo step. */
    change: (label: string, change: PatternChange): void => document.execute(command(label, change)),
    edit,
    begin,
    selection,
    selected,
    isSelected,
    touchedPanels,
    isTouched,
    select,
  };
});
