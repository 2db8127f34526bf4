import { replaceBody } from '../../../../src-core/body/commands';
import { meshExtensions } from '../../../../src-core/formats/mesh-file';
import type { Remote } from '../../../../src-core/rpc';
import type { RiggedScan } from '../../../../src-core/scan/rig-scan';
import type { ScanService } from '../../../../src-core/scan/worker';
import type { Importer } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { taskRunner } from '../../../task-runner';
import { useBodyTab } from '../state';
import { useScanTab } from './state';

const runScanTask = taskRunner<ScanService>('scan');

/** The result becomes the body of the character that was selected when the work began, in one undo step. */
async function rigAs(
  label: string,
  name: string,
  work: (remote: Remote<ScanService>) => Promise<RiggedScan>,
): Promise<void> {
  const { id } = useBodyTab();
  const { recipe, changes } = await runScanTask(`Rigging ${name}`, work);
  useDocument().execute(replaceBody(label, id, recipe));
  if (changes.length) useNotices().warn(`${name} is rigged`, `It was ${changes.join(', ')}.`);
  else useNotices().inform(`${name} is rigged`, 'The Joints tool shows its parts.');
}

export const scanImporter: Importer = {
  label: 'Scan to rig',
  extensions: meshExtensions,
  read: ({ name, bytes }) => rigAs('Import scan', name, (remote) => remote.importScan(bytes, name)),
};

/** Makes a scan of the selected character's plain mesh. */
export async function rigMesh(): Promise<void> {
  const { name, body } = useSelection().character!;
  if (body.kind === 'mesh') await rigAs('Rig mesh', name, (remote) => remote.rigMesh(body, name));
}

/** @param turnRound For a scan that was taken to face the wrong way. */
export async function findJointsAgain(turnRound: boolean): Promise<void> {
  const [{ name }, recipe] = [useSelection().character!, useScanTab().recipe!];
  await rigAs(turnRound ? 'Turn scan round' : 'Find joints', name, (remote) =>
    remote.rigAgain(recipe, name, turnRound),
  );
}
