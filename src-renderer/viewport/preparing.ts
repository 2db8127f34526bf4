import { ref } from 'vue';
import { connectWorker } from '../../src-core/rpc';
import type { SculptFunctions } from '../../src-core/sculpt/worker';
import { WorkingMesh } from '../../src-core/sculpt/working-mesh';
import { platform } from '../platform';
import { useNotices } from '../stores/notices';
import { useStatus } from '../stores/status';
import type { MeshPreparer } from './free-mesh-view';

/** How many meshes the picture is still waiting for. */
export const meshesInPreparation = ref(0);

export const prepareMesh: MeshPreparer = async (mesh) => {
  const { remote, close } = connectWorker<SculptFunctions>(platform.spawnWorker('sculpt'));
  const task = useStatus().startTask('Preparing the mesh');
  meshesInPreparation.value++;
  try {
    return WorkingMesh.unpack(await remote.workingMesh(mesh));
  } catch (error) {
    useNotices().report(error);
  } finally {
    meshesInPreparation.value--;
    task.finish();
    close();
  }
};
