import type { Scene } from '../document/scene';
import type { Port } from '../platform';
import { connect } from '../rpc';
import { readProject, writeProject } from './project';

export interface FormatFunctions {
  readProject(bytes: Uint8Array, fileName: string): Scene;
  writeProject(scene: Scene): Uint8Array;
}

/** Reads and writes files away from the window's thread. */
export function serve(port: Port): void {
  const functions: FormatFunctions = {
    readProject: (bytes, fileName) => readProject(bytes, fileName).scene,
    writeProject,
  };
  connect(port, functions);
}
