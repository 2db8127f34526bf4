import type { Bone } from './schema';

/** Who hangs from whom in a file's skeleton. */
export class Hierarchy {
  readonly children: number[][];

  constructor(readonly bones: readonly Bone[]) {
    this.children = bones.map(() => []);
    bones.forEach(({ parent }, bone) => this.children[parent]?.push(bone));
  }

  /** From its root down to a bone. */
  lineage(bone: number): number[] {
    const line: number[] = [];
    for (let each = bone; each >= 0; each = this.bones[each].parent) line.push(each);
    return line.reverse();
  }

  /** All that hang from a bone, nearest first. */
  below(bone: number): number[] {
    const found = [...this.children[bone]];
    for (const each of found) found.push(...this.children[each]);
    return found;
  }

  /** The lowest bone that all of these are, or hang from. */
  fork(...bones: number[]): number | undefined {
    const [first = [], ...others] = bones.map((bone) => this.lineage(bone));
    return first.findLast((bone) => others.every((line) => line.includes(bone)));
  }

  /** After `top`, down to `bottom` itself. */
  between(top: number, bottom: number): number[] {
    const above = this.lineage(top);
    return this.lineage(bottom).filter((bone) => !above.includes(bone));
  }

  /** The chain from a bone downwards, always into its largest branch. */
  mainLine(bone: number): number[] {
    const line = [bone];
    for (let options = this.children[bone]; options.length; options = this.children[line.at(-1)!])
      line.push(options.reduce((a, b) => (this.below(b).length > this.below(a).length ? b : a)));
    return line;
  }
}
