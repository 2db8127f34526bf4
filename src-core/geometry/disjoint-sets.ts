/** Sets that can be joined; each is named by its lowest member. */
export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count).map((_, member) => member);
  }

  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(first: number, second: number): void {
    const a = this.find(first);
    const b = this.find(second);
    this.parents[Math.max(a, b)] = Math.min(a, b);
  }
}
