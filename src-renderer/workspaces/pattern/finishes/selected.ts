import type { Command } from '../../../../src-core/document/command';
import { findEdge, type EdgeSite } from '../../../../src-core/pattern/paths';
import type { Panel, Pattern, Seam } from '../../../../src-core/pattern/pattern';
import { usePatternEditor } from '../editor';

/** A key that is set to nothing is left out of the file. */
export function put<Item extends object, Key extends keyof Item>(
  item: Item,
  key: Key,
  value: Item[Key] | undefined,
): void {
  if (value === undefined) delete item[key];
  else item[key] = value;
}

export function selectedPanels(pattern = usePatternEditor().pattern): Panel[] {
  const ids = new Set(
    usePatternEditor()
      .selected('panel')
      .map(({ panel }) => panel),
  );
  return pattern?.panels.filter(({ id }) => ids.has(id)) ?? [];
}

export function selectedEdges(pattern = usePatternEditor().pattern): (EdgeSite & { panel: Panel })[] {
  return usePatternEditor()
    .selected('edge')
    .flatMap((part) => {
      const panel = pattern?.panels.find(({ id }) => id === part.panel);
      const site = panel && findEdge(panel, part.edge);
      return site ? [{ ...site, panel }] : [];
    });
}

export function selectedSeams(pattern = usePatternEditor().pattern): Seam[] {
  return pattern?.seams.filter(({ id }) => usePatternEditor().isSelected({ kind: 'seam', id })) ?? [];
}

const changeEach =
  <Item>(itemsOf: (pattern: Pattern) => Item[]) =>
  (label: string, change: (item: Item, pattern: Pattern) => unknown): Command =>
    usePatternEditor().command(label, (pattern) => itemsOf(pattern).forEach((item) => change(item, pattern)));

export const changePanels = changeEach(selectedPanels);
export const changeEdges = changeEach(selectedEdges);
export const changeSeams = changeEach(selectedSeams);

export function setOnPanels<Key extends keyof Panel>(
  label: string,
  key: Key,
  value: Panel[Key] | undefined,
): Command {
  return changePanels(label, (panel) => put(panel, key, value));
}
