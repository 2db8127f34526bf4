import { curveKind, setCurveKind, splitEdge } from '../../../src-core/pattern/editing/edges';
import { cutAlong } from '../../../src-core/pattern/editing/cutting';
import { openFold, setFold, setPair, unlinkPair } from '../../../src-core/pattern/editing/panels';
import type { Bench } from '../../../src-core/pattern/editing/bench';
import type { EdgeHit } from '../../../src-core/pattern/editing/picking';
import { findEdge, isStraight } from '../../../src-core/pattern/paths';
import type { Panel } from '../../../src-core/pattern/pattern';
import { isEnabled } from '../../shell/actions';
import type { Action } from '../../shell/workspace';
import { draftingActions } from './actions';
import { usePatternEditor } from './editor';
import type { PageEvent } from './page/tool';
import { curveKinds } from './tools/options';

function editAction(
  label: string,
  { id }: Panel,
  edit: (bench: Bench, panel: Panel) => unknown,
  more: Partial<Action> = {},
): Action {
  return {
    label,
    group: 'here',
    run: () => usePatternEditor().edit(label, (bench) => edit(bench, bench.panel(id))),
    ...more,
  };
}

function edgeActions({ piece: { panel: owner }, part: { edge: id }, fraction, path }: EdgeHit): Action[] {
  const { edge } = findEdge(owner, id)!;
  const folded = owner.fold === id;
  return [
    editAction('Add a point here', owner, (bench, panel) => splitEdge(bench, panel, id, fraction), {
      enabled: () => !folded,
    }),
    editAction('Split in the middle', owner, (bench, panel) => splitEdge(bench, panel, id, 0.5), {
      enabled: () => !folded,
    }),
    ...curveKinds.map(({ value, label }) =>
      editAction('Change curve', owner, (bench, panel) => setCurveKind(bench, panel, id, value), {
        label,
        submenu: 'Shape',
        checked: () => curveKind(edge) === value,
      }),
    ),
    editAction('Change fold', owner, (bench, panel) => setFold(bench, panel, folded ? undefined : id), {
      label: 'On the fold',
      checked: () => folded,
      enabled: () => path === 'outline' && isStraight(edge),
    }),
    editAction(
      'Cut along this line',
      owner,
      (bench, panel) => cutAlong(bench, panel, bench.site(panel, id).line!),
      { enabled: () => path === 'line' },
    ),
  ];
}

function panelActions(owner: Panel): Action[] {
  return [
    editAction('Change pair', owner, (bench, panel) => setPair(bench, panel, !panel.pair), {
      label: 'Mirrored pair',
      checked: () => owner.pair === true,
    }),
    editAction('Unlink the pair', owner, unlinkPair, { enabled: () => owner.pair === true }),
    editAction('Open the fold', owner, openFold, { enabled: () => owner.fold !== undefined }),
  ];
}

/** Selects what is under the pointer, unless it is selected already, and gives what can be done to it. */
export function contextActions({ pick }: PageEvent): Action[] {
  const editor = usePatternEditor();
  const [spot, edge, panel] = [pick.spot(), pick.edge(), pick.panel()];
  const part = (spot ?? edge ?? panel)?.part;
  if (!part || !editor.isSelected(part)) editor.select(part ? [part] : []);
  const own = spot ? [] : edge ? edgeActions(edge) : panel ? panelActions(panel.piece.panel) : [];
  return [...own, ...draftingActions().filter(({ menu }) => menu === 'Edit' || (!part && menu))].filter(
    isEnabled,
  );
}
