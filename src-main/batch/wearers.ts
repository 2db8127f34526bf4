import { basename } from 'node:path';
import { defaultRecipe } from '../../src-core/body/recipe';
import { sexOf, withPerson } from '../../src-core/body/sizing/person';
import { extensionOf, stemOf } from '../../src-core/formats/file-name';
import { measurementExtensions } from '../../src-core/formats/measurements/extensions';
import { personAt, readMeasurements } from '../../src-core/formats/measurements/file';
import type { TapeUnit } from '../../src-core/formats/measurements/values';
import { InputError } from '../../src-core/input-error';
import { readScene } from '../cli/input';
import { warn } from '../cli/output';
import { readBytes } from '../host/disk';
import type { Wearer } from './plan';

/** Each person of a measurement file, each character of a project, or a mesh. A person who cannot be read fails alone. */
export async function readWearers(path: string | undefined, unit?: TapeUnit): Promise<Wearer[]> {
  if (!path || !measurementExtensions.includes(extensionOf(path)))
    return (await readScene(path)).characters.map(({ name, body }) => ({ name, body }));
  const imported = readMeasurements(await readBytes(path), path, unit);
  for (const warning of imported.warnings) warn(`${path}: ${warning}`);
  return imported.people.map((listed, index) => {
    const name = listed.name || `${stemOf(basename(path))} ${index + 1}`;
    try {
      const person = personAt(imported, index + 1, path);
      return { name, body: withPerson(defaultRecipe(sexOf(person)), person) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { name, error: error.message };
    }
  });
}
