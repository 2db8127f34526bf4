import { Option } from 'commander';
import { buildBody } from '../../src-core/body/build-body';
import type { Character } from '../../src-core/document/scene';
import { stemOf } from '../../src-core/formats/file-name';
import type { ImportedStrands } from '../../src-core/formats/hair/strand-file';
import { fitStrands } from '../../src-core/hair/exchange/placement';
import { groomFromStrands } from '../../src-core/hair/exchange/to-groom';
import type { Groom } from '../../src-core/hair/groom';
import { fitScalp } from '../../src-core/hair/scalp';
import { budgetParameter } from '../../src-core/hair/short/card-hair';
import { createNodePlatform } from '../platform';
import { parseParameter } from './settings';

/** Gives `options.triangles`, a number. */
export function trianglesOption(): Option {
  const { minimum, maximum, default: usual } = budgetParameter;
  return new Option(
    '--triangles <count>',
    `the most that each groom’s cards may have in a .glb or .obj file, from ${minimum} to ${maximum} (default: ${usual})`,
  ).argParser((text) => parseParameter(budgetParameter, text, '--triangles'));
}

/** A strand file, fitted to a character's head. */
export async function fittedGroom(
  { strands }: ImportedStrands,
  path: string,
  { body, name }: Character,
): Promise<Groom> {
  const scalp = fitScalp((await buildBody(body, createNodePlatform())).surface(), name);
  return groomFromStrands(stemOf(path), strands, scalp, fitStrands(strands, scalp), true);
}
