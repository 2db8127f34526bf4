/** Offsets of named fields that lie one after another, from their lengths. */
export function layout<Name extends string>(lengths: Record<Name, number>): Record<Name | 'size', number> {
  let size = 0;
  const offsets = Object.entries<number>(lengths).map(([name, length]) => [name, (size += length) - length]);
  return Object.fromEntries([...offsets, ['size', size]]);
}
