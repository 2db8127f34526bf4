import type { Command } from './command';

/** Several commands, in their order, as one undo step. */
export const inOneStep = (label: string, commands: Command[]): Command => ({
  label,
  apply: (scene) => commands.reduce((next, each) => each.apply(next), scene),
});
