import { byId, command, type Command } from '../document/command';
import type { Vector } from '../geometry/mesh';
import { InputError } from '../input-error';
import { tokensOf } from '../speech/tokens';
import { bareName, type Intensities } from './actions';
import {
  nameSchema,
  overlaid,
  type Deformation,
  type Face,
  type FaceAction,
  type Region,
  type SetUp,
  type Snapshot,
} from './face';
import { latticeFitter, shapeOf } from './fitting';
import type { Head } from './head';
import { controlPointCount, latticeOf } from './lattice';
import { spelt } from './names';
import { actionNamesOf } from './snapshots';

/** @param id A character's or a free mesh's. */
export function faceCommand(label: string, id: string, change: (draft: Face) => void): Command {
  return command(label, (scene) => {
    const owner = byId<{ id: string; face?: Face }>([...scene.characters, ...scene.meshes], id);
    owner.face ??= {};
    change(owner.face);
  });
}

export function setExpression(label: string, id: string, intensities: Intensities): Command {
  return faceCommand(label, id, (face) => {
    face.expression = Object.fromEntries(Object.entries(intensities).filter(([, intensity]) => intensity));
  });
}

const sameSnapshot = (a: Snapshot, b: Snapshot): boolean => a.kind === b.kind && a.name === b.name;

/** Each takes the place of any of its kind and name. */
export function keepSnapshots(label: string, id: string, snapshots: Snapshot[]): Command {
  return faceCommand(label, id, (face) => {
    for (const kept of snapshots)
      face.snapshots = [...(face.snapshots ?? []).filter((each) => !sameSnapshot(each, kept)), kept];
  });
}

export function removeSnapshot(id: string, snapshot: Snapshot): Command {
  return faceCommand(`Delete ${snapshot.name}`, id, (face) => {
    face.snapshots = face.snapshots?.filter((each) => !sameSnapshot(each, snapshot));
  });
}

/** Each region and action takes the place of any of its name, built in or not. */
export function keepSetUp(label: string, id: string, { regions, actions }: Partial<SetUp>): Command {
  return faceCommand(label, id, (face) => {
    if (regions?.length) face.regions = overlaid(face.regions ?? [], regions);
    if (actions?.length) face.actions = overlaid(face.actions ?? [], actions);
  });
}

/** Spaces become underscores. */
export function checkedName(typed: string, taken: readonly string[] = []): string {
  const name = typed.trim().replace(/\s+/g, '_');
  if (!nameSchema.safeParse(name).success)
    throw new InputError(`"${typed}"`, 'a name starts with a letter, and has only letters, digits, - and _');
  if (taken.includes(name)) throw new InputError(`"${name}"`, 'that name is taken');
  return name;
}

export function unusedWord(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted}_${count}`;
  return name;
}

/** The action with each of its deformations, in both directions, replaced by some. */
function withEach(action: FaceAction, change: (deformation: Deformation) => Deformation[]): FaceAction {
  const { name, deformations, opposite } = action;
  return {
    name,
    deformations: deformations.flatMap(change),
    ...(opposite && { opposite: opposite.flatMap(change) }),
  };
}

export const uses = ({ deformations, opposite = [] }: FaceAction, region: string): boolean =>
  [...deformations, ...opposite].some((each) => each.region === region);

/** Without a new name it is deleted, with all that pulls on it. */
export function renameRegion(id: string, from: string, to?: string): Command {
  return faceCommand(`${to ? 'Rename' : 'Delete'} region`, id, (face) => {
    face.regions = face.regions?.flatMap((each) =>
      each.name !== from ? [each] : to ? [{ ...each, name: to }] : [],
    );
    face.actions = face.actions?.map((action) =>
      withEach(action, (each) => (each.region !== from ? [each] : to ? [{ ...each, region: to }] : [])),
    );
  });
}

/** Passes the name after each `mpa` through `renamed`. It goes by tokens, since a script may have faults. */
function withActionsRenamed(script: string, renamed: (word: string) => string): string {
  const tokens = tokensOf(script).filter(({ kind }) => kind !== 'comment');
  return tokens
    .filter((_, index) => tokens[index - 1]?.text.toLowerCase() === 'mpa')
    .reduceRight(
      (result, { text, from, to }) => result.slice(0, from) + renamed(text) + result.slice(to),
      script,
    );
}

/** Without a new name it is deleted. Expressions and phonemes that use it follow, and the script follows a new name. */
export function renameAction(id: string, from: string, to?: string): Command {
  return faceCommand(`${to ? 'Rename' : 'Delete'} action`, id, (face) => {
    const namesBefore = actionNamesOf(face);
    const actions = (face.actions ?? []).flatMap((each) =>
      each.name !== from ? [each] : to ? [{ ...each, name: to }] : [],
    );
    face.actions = actions;
    const bare = bareName(from);
    for (const intensities of [
      face.expression ?? {},
      ...(face.snapshots ?? []).map((each) => each.intensities),
    ]) {
      const given = [from, bare].find((name) => Object.hasOwn(intensities, name));
      if (to && given) intensities[to] = intensities[given];
      delete intensities[from];
      if (!actions.some(({ name }) => bareName(name) === bare)) delete intensities[bare];
    }
    if (!to || !face.script) return;
    const lost = actionNamesOf(face).includes(bare) ? [from] : [from, bare];
    face.script = withActionsRenamed(face.script, (word) =>
      lost.includes(spelt(word, namesBefore) ?? '') ? to : word,
    );
  });
}

/** The region in another's place. If their lattices differ in size, every action on it is fitted to the new one. */
export function replacedRegion(head: Head, { actions }: SetUp, was: Region, region: Region): SetUp {
  if (was.points.join() === region.points.join()) return { regions: [region], actions: [] };
  const [before, after] = [latticeOf(head, was), latticeOf(head, region)];
  const fit = latticeFitter([after]);
  const refitted = (each: Deformation): Deformation[] =>
    each.region !== was.name || each.weights.length !== controlPointCount(was)
      ? [each]
      : [{ ...each, ...fit(shapeOf(before, { ...each, seal: undefined }))[0] }];
  return {
    regions: [region],
    actions: actions.filter((action) => uses(action, was.name)).map((action) => withEach(action, refitted)),
  };
}

const named = <Item extends { name: string }>(items: Item[], name: string): Item =>
  items.find((item) => item.name === name)!;

/** Takes a built-in region back to how it came. */
export function resetRegion(id: string, name: string, head: Head, setUp: SetUp, builtIn: SetUp): Command {
  const { actions } = replacedRegion(head, setUp, named(setUp.regions, name), named(builtIn.regions, name));
  return faceCommand(`Reset ${name}`, id, (face) => {
    face.regions = face.regions?.filter((region) => region.name !== name);
    face.actions = overlaid(face.actions ?? [], actions);
  });
}

/** Takes a built-in action back to how it came, fitted to any of its lattices that now have another size. */
export function resetAction(id: string, name: string, head: Head, setUp: SetUp, builtIn: SetUp): Command {
  const original = named(builtIn.actions, name);
  const fitted = builtIn.regions.reduce(
    (action, was) =>
      replacedRegion(head, { regions: [], actions: [action] }, was, named(setUp.regions, was.name))
        .actions[0] ?? action,
    original,
  );
  return faceCommand(`Reset ${name}`, id, (face) => {
    face.actions = overlaid(face.actions ?? [], [fitted]).filter((action) => action !== original);
  });
}

/** The deformation at an intensity of -1. */
export const reversed = ({ region, offsets, weights, turn }: Deformation): Deformation => ({
  region,
  offsets: offsets.map((offset) => -offset),
  weights,
  ...(turn && { turn: turn.map((angle) => -angle) as Vector }),
});
