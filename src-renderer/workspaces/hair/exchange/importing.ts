import { characterCommand } from '../../../../src-core/document/command';
import { unusedName } from '../../../../src-core/document/items';
import { stemOf } from '../../../../src-core/formats/file-name';
import {
  strandExtensions,
  type ImportedStrands,
  type StrandFrame,
} from '../../../../src-core/formats/hair/strand-file';
import { regionOf } from '../../../../src-core/hair/edits';
import type { Placement } from '../../../../src-core/hair/exchange/placement';
import type { Groom } from '../../../../src-core/hair/groom';
import { hideHair, scalpHairOf } from '../../../../src-core/hair/short/commands';
import { strandCount } from '../../../../src-core/hair/strands';
import { InputError } from '../../../../src-core/input-error';
import { counted } from '../../../../src-core/wording';
import type { Importer, PickedFile } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { headOn } from '../short/staging';
import { runCardTask } from '../short/worker';

/** A strand file, and how it was put on a head. */
export interface Fitting {
  file: PickedFile;
  read: ImportedStrands;
  placement: Placement;
  filled: boolean;
}

/** By the groom's list of curves, which grooming leaves alone, so that undo brings the fields' values back too. */
const fittings = new WeakMap<Groom['curves'], Fitting>();

export const fittingOf = (groom: Groom | undefined): Fitting | undefined =>
  groom && fittings.get(groom.curves);

/** Works out whatever `given` leaves out, and makes the groom. It takes the place of `old`. */
export async function fit(
  given: Pick<Fitting, 'file' | 'filled'> & Partial<Fitting>,
  old?: Groom,
  frame: Partial<StrandFrame> = {},
): Promise<Fitting> {
  const { file, filled } = given;
  const { character } = useSelection();
  if (!character) throw new InputError(file.name, 'hair needs a character to grow on');
  const { scalp } = await headOn(character);
  const name = old?.name ?? unusedName(stemOf(file.name), character.grooms ?? []);
  const { groom, ...fitting } = await runCardTask('Fitting strands', async (worker) => {
    const read = given.read ?? (await worker.readStrandFile(file.bytes, file.name, frame));
    const placement = given.placement ?? (await worker.fitStrands(read.strands, scalp));
    return {
      file,
      filled,
      read,
      placement,
      groom: await worker.groomFromStrands(name, read.strands, scalp, placement, filled),
    };
  });
  fittings.set(groom.curves, fitting);
  useDocument().execute(
    characterCommand(old ? 'Fit strands' : 'Import strands', character.id, (wearer) => {
      if (regionOf(groom) === 'scalp') hideHair(wearer, scalpHairOf(character));
      wearer.grooms = [
        ...(wearer.grooms ?? []).filter(({ id }) => id !== old?.id),
        old ? { ...groom, materials: old.materials, versions: old.versions } : groom,
      ];
    }),
  );
  useSelection().select({ kind: 'groom', id: groom.id });
  return fitting;
}

export const strandImporter: Importer = {
  label: 'Hair strands',
  extensions: strandExtensions,
  async read(file) {
    const { strands } = (await fit({ file, filled: true })).read;
    useWorkspaces().open('hair');
    useNotices().inform(
      `${file.name}: ${counted(strandCount(strands), 'strand')}, ${counted(strands.positions.length / 3, 'point')}`,
      'They were fitted to the head, and regrown from guides.',
    );
  },
};
