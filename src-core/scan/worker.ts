import type { Port } from '../platform';
import type { Progress } from '../progress';
import { connect } from '../rpc';
import { importScan } from './import-scan';
import { rigScan, type RiggedScan } from './rig-scan';
import type { ScanMesh, ScanRecipe } from './schema';
import { rigAgain } from './edits';

export interface ScanService {
  importScan(bytes: Uint8Array, fileName: string): Promise<RiggedScan>;
  rigMesh(mesh: ScanMesh, name: string): Promise<RiggedScan>;
  rigAgain(recipe: ScanRecipe, name: string, turnRound: boolean): Promise<RiggedScan>;
}

export function serve(port: Port): void {
  const report: Progress = (fraction, doing) => void listener.progress.asEvent(fraction, doing);
  const service: ScanService = {
    importScan: (bytes, fileName) => importScan(bytes, fileName, report),
    rigMesh: (mesh, name) => rigScan(mesh, name, report),
    rigAgain: async (recipe, name, turnRound) => ({ recipe: rigAgain(recipe, name, turnRound), changes: [] }),
  };
  const listener = connect<{ progress: Progress }>(port, service);
}
