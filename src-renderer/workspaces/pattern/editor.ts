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
  const pieces = computed((): Piece[] =>
    pattern.value && (wearer.value || size.value) ? cache.value.pieces(pattern.value, inputs.value) : [],
  );

  function piece(panel: string, mirrored = false): Piece | undefined {
    return pieces.value.find((each) => each.panel.id === panel && each.mirrored === mirrored);
  }

  function replacing(label: string): (change: PatternChange) => Command {
    const [id, before, laidOut] = [garmentId.value!, pattern.value!, pieces.value];
    const placed = immer.produce(before, (draft) => keepPlaces(draft as Pattern, laidOut));
    return (change) =>
      garmentCommand(label, id, (draft) => {
        const after = immer.produce(placed, (next) => void change(next as Pattern));
        draft.pattern = after === placed ? before : after;
      });
  }

  /** For a control's `command`. */
  const command = (label: string, change: PatternChange): Command => replacing(label)(change);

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

  function begin(label: string): PatternGesture {
    const gesture = document.begin(label);
    const commandFor = replacing(label);
    let lastNotes: string[] = [];
    return {
      update: (change) => gesture.update(commandFor(change)),
      edit: (work) => gesture.update(commandFor(editing(work, (_, notes) => (lastNotes = notes)))),
      commit: () => (gesture.commit(), tell(lastNotes)),
      cancel: gesture.cancel,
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
    select,
  };
});
