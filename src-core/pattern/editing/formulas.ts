import { edgesOf, placesOf } from '../paths';
import type { Dimension, Panel, Pattern } from '../pattern';

type Rewrite = (formula: string) => string;

function rewriteKeys(owner: object | undefined, keys: (string | number)[], rewrite: Rewrite): void {
  const values = owner as Record<string | number, Dimension | undefined> | undefined;
  for (const key of keys) {
    const value = values?.[key];
    if (typeof value !== 'string') continue;
    const next = rewrite(value);
    if (next !== value) values![key] = next;
  }
}

/** Passes each of a panel's formulas through `rewrite`, and stores those that it changes. */
export function rewritePanel(panel: Panel, rewrite: Rewrite): void {
  for (const place of placesOf(panel)) rewriteKeys(place, [0, 1], rewrite);
  for (const edge of edgesOf(panel)) rewriteKeys(edge, ['bulge', 'allowance'], rewrite);
  rewriteKeys(panel, ['grain', 'allowance'], rewrite);
  rewriteKeys(panel.placement?.position, [0, 1, 2], rewrite);
  rewriteKeys(panel.placement?.rotation, [0, 1, 2], rewrite);
}

export function rewritePattern(pattern: Pattern, rewrite: Rewrite): void {
  rewriteKeys(pattern.variables, Object.keys(pattern.variables), rewrite);
  for (const panel of pattern.panels) rewritePanel(panel, rewrite);
}
