import { shallowRef } from 'vue';
import type { Quantity } from '../../../../src-core/document/parameter';
import type { Dimension } from '../../../../src-core/pattern/pattern';

/** Numbers or formulas typed at the pointer, to finish what a tool is doing exactly. */
export interface Entry {
  /** A field that is left empty gives its `value`. */
  fields: { label: string; quantity: Quantity; value: Dimension }[];
  /** Already typed into the first field. */
  first?: string;
  preview?(values: Dimension[]): void;
  enter(values: Dimension[]): void;
}

export const entry = shallowRef<Entry>();

/** Opens an entry if the key starts a number or a formula, and gives whether it did. */
export function askIfTyping(event: KeyboardEvent, wanted: () => Entry | undefined): boolean {
  const starts = /^[\d.,=(-]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  const asked = starts ? wanted() : undefined;
  if (asked) entry.value = { ...asked, first: event.key };
  return asked !== undefined;
}
