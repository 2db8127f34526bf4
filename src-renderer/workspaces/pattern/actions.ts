import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  FilePlus2,
  FlipHorizontal2,
  FlipVertical2,
  RotateCcw,
  RotateCw,
  Scissors,
  SquaresUnite,
  Trash2,
} from '@lucide/vue';
import { shallowRef } from 'vue';
import { between, type Point } from '../../../src-core/pattern/curve';
import { Bench } from '../../../src-core/pattern/editing/bench';
import { joinPanels } from '../../../src-core/pattern/editing/cutting';
import { joinAt } from '../../../src-core/pattern/editing/edges';
import { clip, mirrorPanel, paste, type Clipping } from '../../../src-core/pattern/editing/panels';
import { endsOf, type Part } from '../../../src-core/pattern/editing/parts';
import { boxOf, keepPlaces, PAGE_GAP, type Piece } from '../../../src-core/pattern/editing/pieces';
import { removeParts } from '../../../src-core/pattern/editing/removing';
import { copy } from '../../../src-core/pattern/editing/solve';
import { reflection, rotation, plus, scaled, through } from '../../../src-core/pattern/plane';
import { capitalised } from '../../../src-core/wording';
import type { Action } from '../../shell/workspace';
import { useSettings } from '../../stores/settings';
import { usePatternEditor } from './editor';
import { ensurePattern, startPattern } from './garments';
import { frameAll, frameSelection, revealSelection } from './page/framing';
import { panelPart } from './page/pieces';
import { usePage } from './page/view';
import { carryPanels, placing } from './placing';
import { moveSelection } from './tools/select';

/** It outlasts the document, so that panels can go from one project to another. */
const clipboard = shallowRef<Clipping & { box: Piece['box'] }>();

export const newPatternAction: Action = {
  label: 'New pattern',
  menu: 'Add',
  group: 'pattern',
  icon: FilePlus2,
  run: () => startPattern(),
};

function selectedPieces(): Piece[] {
  const editor = usePatternEditor();
  return editor.pieces.filter((piece) => editor.isSelected(panelPart(piece)));
}

const hasPanels = (): boolean => usePatternEditor().selected('panel').length > 0;

function copied(): NonNullable<typeof clipboard.value> {
  const { pattern, pieces, inputs, selected } = usePatternEditor();
  const ids = selected('panel').map(({ panel }) => panel);
  const bench = new Bench(copy(pattern!), inputs);
  keepPlaces(bench.pattern, pieces);
  return { ...clip(bench, ids), box: boxOf(pieces.filter(({ panel }) => ids.includes(panel.id))) };
}

/** To the right of all that is on the page. */
function pasteBeside(label: string, clipping: NonNullable<typeof clipboard.value>): void {
  const editor = usePatternEditor();
  ensurePattern();
  const { low, high } = clipping.box;
  const all = boxOf(editor.pieces);
  const by: Point = editor.pieces.length
    ? [all.high[0] + PAGE_GAP - low[0], Math.min(0, all.high[1] - high[1])]
    : [0, 0];
  const panels = editor.edit(label, (bench) => paste(bench, clipping, by));
  editor.select(panels.map(({ id }) => ({ kind: 'panel', panel: id })));
  revealSelection();
}

function remove(label: string): void {
  const editor = usePatternEditor();
  const { selection } = editor;
  // A box around part of an outline selects edges with their points, and means the points.
  const points = selection.some(({ kind }) => kind === 'point');
  editor.edit(label, (bench) =>
    removeParts(
      bench,
      selection.filter(({ kind }) => !points || kind !== 'edge'),
    ),
  );
  editor.select([]);
}

function rotate(angle: number): void {
  const pieces = selectedPieces();
  const { low, high } = boxOf(pieces);
  usePatternEditor().change('Rotate panel', (pattern) =>
    carryPanels(pattern, placing(pieces), rotation(angle, between(low, high, 0.5))),
  );
}

/** Each about its own middle on the page. */
function mirror(axis: Point): void {
  const editor = usePatternEditor();
  const ids = new Set(editor.selected('panel').map(({ panel }) => panel));
  const pieces = editor.pieces.filter(({ panel }) => ids.has(panel.id));
  editor.edit('Mirror panel', (bench) => {
    for (const id of ids) mirrorPanel(bench, bench.panel(id));
    for (const { panel, key, place } of placing(pieces)) {
      const { low, high } = boxOf(pieces.filter((piece) => piece.place === place));
      const middle = between(low, high, 0.5);
      const position = through(reflection(middle, plus(middle, axis)), place.position);
      bench.panel(panel)[key] = { position, angle: (axis[0] ? Math.PI : 0) - place.angle };
    }
  });
}

/** Two neighbouring edges become one; an edge of each of two panels makes them one panel. */
function join(): void {
  const editor = usePatternEditor();
  const edges = editor.selected('edge');
  const [first, second] = edges;
  const kept = editor.edit('Join', (bench): Part => {
    const [panel, other] = [first, second].map((part) => bench.panel(part.panel));
    if (panel !== other)
      return { kind: 'panel', panel: joinPanels(bench, [panel, first.edge], [other, second.edge]).id };
    const pair =
      [edges, edges.toReversed()].find(([a, b]) => endsOf(panel, a.edge)[1].edge === b.edge) ??
      bench.refuse(panel, 'these two edges do not meet');
    joinAt(bench, panel, pair[1].edge);
    return pair[0];
  });
  editor.select([kept]);
}

export function moveBy(by: Point): void {
  const move = moveSelection();
  usePatternEditor().edit('Move', (bench) => move(bench, by));
}

export const panelActions: Action[] = [
  {
    label: 'Duplicate',
    icon: CopyPlus,
    shortcut: 'Mod+D',
    run: () => pasteBeside('Duplicate panel', copied()),
  },
  { label: 'Mirror left to right', icon: FlipHorizontal2, shortcut: 'Shift+M', run: () => mirror([0, 1]) },
  { label: 'Mirror top to bottom', icon: FlipVertical2, run: () => mirror([1, 0]) },
  { label: 'Rotate a quarter left', icon: RotateCcw, run: () => rotate(Math.PI / 2) },
  { label: 'Rotate a quarter right', icon: RotateCw, shortcut: 'Shift+R', run: () => rotate(-Math.PI / 2) },
].map((action) => ({ ...action, menu: 'Edit', group: 'panels', enabled: hasPanels }));

export const joinAction: Action = {
  label: 'Join edges or panels',
  icon: SquaresUnite,
  menu: 'Edit',
  group: 'panels',
  shortcut: 'Shift+J',
  enabled: () => usePatternEditor().selected('edge').length === 2,
  run: join,
};

const ARROWS: Record<string, Point> = { left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] };

export function draftingActions(): Action[] {
  const [editor, page] = [usePatternEditor(), usePage()];
  const any = editor.selection.length > 0;
  const inches = useSettings().lengthUnit === 'in';
  const toggle = (label: string, flags: Record<string, boolean>, key: string, shortcut?: string): Action => ({
    label,
    shortcut,
    menu: 'View',
    group: 'page',
    submenu: 'Page',
    checked: () => flags[key],
    run: () => (flags[key] = !flags[key]),
  });
  const clipboardActions: Action[] = [
    {
      label: 'Cut to the clipboard',
      icon: Scissors,
      shortcut: 'Mod+X',
      enabled: hasPanels,
      run: () => ((clipboard.value = copied()), remove('Cut to the clipboard')),
    },
    {
      label: 'Copy panels',
      icon: Copy,
      shortcut: 'Mod+C',
      enabled: hasPanels,
      run: () => (clipboard.value = copied()),
    },
    {
      label: 'Paste panels',
      icon: ClipboardPaste,
      shortcut: 'Mod+V',
      enabled: () => clipboard.value !== undefined,
      run: () => pasteBeside('Paste panels', clipboard.value!),
    },
    // With nothing selected on the page, the key is the studio's, unless a slip of it would take the garment off.
    {
      label: 'Delete from the pattern',
      icon: Trash2,
      shortcut: any || page.hovered ? ['Delete', 'Backspace'] : undefined,
      enabled: () => any,
      run: () => remove('Delete'),
    },
  ];
  // Over the 3D view, the keys that frame are its own.
  const overPage = (shortcut: string): string | undefined => (page.hovered ? shortcut : undefined);
  return [
    ...clipboardActions.map((action): Action => ({ ...action, menu: 'Edit', group: 'clipboard' })),
    ...panelActions,
    joinAction,
    {
      label: 'Select all panels',
      menu: 'Select',
      shortcut: 'Mod+A',
      run: () => editor.select(editor.pieces.map(panelPart)),
    },
    {
      label: 'Select none',
      menu: 'Select',
      shortcut: ['Alt+A', 'Mod+Shift+A'],
      run: () => editor.select([]),
    },
    {
      label: 'Frame the pattern',
      menu: 'View',
      group: 'page',
      shortcut: overPage('Home'),
      run: () => frameAll(),
    },
    {
      label: 'Frame the selected panels',
      menu: 'View',
      group: 'page',
      shortcut: overPage('F'),
      run: frameSelection,
    },
    toggle('Grid', page.shows, 'grid'),
    toggle('Edge lengths', page.shows, 'lengths', 'Shift+L'),
    toggle('Seam allowances', page.shows, 'allowances'),
    toggle('Panel names', page.shows, 'names'),
    toggle('Snap to points, edges and guides', page.snaps, 'points'),
    toggle('Snap to the grid', page.snaps, 'grid'),
    {
      label: 'Remove all guides',
      menu: 'View',
      group: 'page',
      submenu: 'Page',
      enabled: () => Boolean(editor.pattern?.guides?.length),
      run: () => editor.change('Remove guides', (pattern) => delete pattern.guides),
    },
    ...Object.entries(any && page.hovered ? ARROWS : {}).flatMap(([name, way]) =>
      [false, true].map((far) => ({
        label: `Nudge ${name}${far ? ' further' : ''}`,
        shortcut: `${far ? 'Shift+' : ''}Arrow${capitalised(name)}`,
        run: () => moveBy(scaled(way, inches ? 0.0254 / (far ? 2 : 16) : far ? 0.01 : 0.001)),
      })),
    ),
  ];
}
