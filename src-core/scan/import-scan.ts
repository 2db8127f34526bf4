import { readScanFile } from '../formats/scan-file';
import type { Progress } from '../progress';
import { keepRig } from './own-rig';
import { rigScan, type RiggedScan } from './rig-scan';

/** A mesh file as a body that moves: with its own rig if it has a humanoid's, and otherwise with one that is found. */
export async function importScan(
  bytes: Uint8Array,
  fileName: string,
  onProgress?: Progress,
): Promise<RiggedScan> {
  onProgress?.(0.05, 'Reading');
  const { skeleton, ...mesh } = await readScanFile(bytes, fileName);
  const kept = skeleton && (await keepRig(mesh, skeleton));
  if (kept) return kept;
  const rigged = await rigScan(mesh, fileName, onProgress);
  if (skeleton) rigged.changes.push('rigged anew, as its own skeleton is not a humanoid’s');
  return rigged;
}
