/** Whether two lists hold the very same things. Scenes share what did not change, so this tells what is up to date. */
export const sameParts = (now: readonly unknown[], before?: readonly unknown[]): boolean =>
  now.length === before?.length && now.every((part, index) => part === before[index]);
