/** Whether two lists hold the very same items in the same order. One that is absent matches none. */
export function sameItems(one: ArrayLike<unknown>, other: ArrayLike<unknown> | undefined): boolean {
  if (one.length !== other?.length) return false;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}
