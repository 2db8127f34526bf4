import { namesIn, replaceNames } from '../formula';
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
  for (const edge of edgesOf(panel)) {
    rewriteKeys(edge, ['bulge', 'allowance', 'elastic', 'facing'], rewrite);
    rewriteKeys(edge.topstitch, ['offset'], rewrite);
  }
  for (const line of panel.lines ?? []) rewriteKeys(line, ['foldAngle'], rewrite);
  rewriteKeys(panel, ['grain', 'allowance'], rewrite);
  rewriteKeys(panel.placement?.position, [0, 1, 2], rewrite);
  rewriteKeys(panel.placement?.rotation, [0, 1, 2], rewrite);
}

export function rewritePattern(pattern: Pattern, rewrite: Rewrite): void {
  rewriteKeys(pattern.variables, Object.keys(pattern.variables), rewrite);
  for (const panel of pattern.panels) rewritePanel(panel, rewrite);
  for (const seam of pattern.seams) rewriteKeys(seam, ['foldAngle'], rewrite);
}

export function formulasOf(pattern: Pattern): string[] {
  const formulas: string[] = [];
  rewritePattern(pattern, (formula) => (formulas.push(formula), formula));
  return formulas;
}

export function namesUsed(pattern: Pattern): Set<string> {
  return new Set(formulasOf(pattern).flatMap(namesIn));
}

/** Puts a formula in the place of each name that `replacement` gives one for. */
export function substitute(pattern: Pattern, replacement: (name: string) => Dimension | undefined): void {
  const enclosed = (name: string): string | undefined => {
    const given = replacement(name);
    if (given === undefined) return undefined;
    const text = typeof given === 'number' ? given.toFixed(9).replace(/\.?0+$/, '') : given;
    return /^[\w.]+$/.test(text) ? text : `(${text})`;
  };
  rewritePattern(pattern, (formula) => replaceNames(formula, enclosed));
}

/** The panel, the edge and what is asked of it, in a name such as `front.hem.length`. */
export function edgeName(name: string): [panel: string, edge: string, property: string] | undefined {
  const parts = name.split('.');
  return parts.length === 3 ? (parts as [string, string, string]) : undefined;
}
