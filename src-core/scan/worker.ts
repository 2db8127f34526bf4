import type { Port } from '../platform';
import { connect } from '../rpc';
import { importScan } from './import-scan';
import { rigScan, type Progress, type RiggedScan } from './rig-scan';
import type { ScanMesh, ScanRecipe } from './schema';
import { rigAgain } from './edits';

export interface ScanService {
  importScan(bytes: Uint8Array, fileName: string): Promise<RiggedScan>;
  rigMesh(mesh: ScanMesh, name: string): Promise<RiggedScan>;
  rigAgain(recipe: ScanRecipe, name: string, turnRound: boolean): Promise<RiggedScan>;
}

/** What the window offers to the worker. */
export interface ScanListener {
  progress: Progress;
}

export function serve(port: Port): void {
  const report: Progress = (fraction, doing) => void listener.progress.asEvent(fraction, doing);
  const service: ScanService = {
    importScan: (bytes, fileName) => importScan(bytes, fileName, report),
    rigMesh: (mesh, name) => rigScan(mesh, name, report),
    rigAgain: async (recipe, name, turnRound) => ({ recipe: rigAgain(recipe, name, turnRound), changes: [] }),
  };
  const listener = connect<ScanListener>(port, service);
}
