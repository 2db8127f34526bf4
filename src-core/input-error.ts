/** A fault in what the user gave us. Its message is fit to show as it is. */
export class InputError extends Error {
  /**
   * @param place Where the fault is, outermost first: `shirt.json: panel "front", edge 3`.
   * @param reason What is wrong there, and how to mend it where that is known.
   */
  constructor(
    readonly place: string,
    readonly reason: string,
  ) {
    super(`${place}: ${reason}`);
    this.name = 'InputError';
  }
}
