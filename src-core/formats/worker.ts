import { strToU8 } from 'fflate';
import { markerSheet, type MarkerPaper } from '../augmented/sheet';
import { buildBody } from '../body/build-body';
import type { FigureRecipe } from '../body/recipe';
import type { Recording } from '../devices/sensor-schema';
import type { Person } from '../body/sizing/person';
import type { Prop } from '../document/prop';
import type { Scene } from '../document/scene';
import { holdsFabric } from '../fabric-lab/csv/read';
import type { Lying } from '../hair/grow';
import { recordedCapture } from '../motion/capture/recorded';
import type { Capture } from '../motion/capture/schema';
import { Rig } from '../motion/rig';
import type { Performer } from '../motion/worker';
import type { Pattern } from '../pattern/pattern';
import type { Platform, Port } from '../platform';
import { connect, transfer } from '../rpc';
import { exportTexture } from '../texture/export-texture';
import type { SurfaceTexture } from '../texture/texture';
import { exportScene } from './export-scene';
import { strandsOf } from './hair/scene-strands';
import { writeStrandFile, type StrandFormat } from './hair/strand-file';
import type { MeshFormat } from './mesh-file';
import { readMotionFile, type ImportedMotion } from './motion/motion-file';
import { sceneBvh } from './motion/scene-bvh';
import { type MeasurementFormat } from './measurements/extensions';
import {
  readMeasurements,
  writeMeasurements,
  type ImportedPeople,
  type TableOptions,
} from './measurements/file';
import type { ImportedPattern, ReadOptions } from './patterns/imported';
import { readPatternFile } from './patterns/read';
import {
  previewPattern,
  writePatternFile,
  type PatternPreview,
  type WriteOptions,
  type WrittenPattern,
} from './patterns/write';
import { readPicture } from './picture';
import { readProject, writeProject } from './project';
import { readProp } from './prop-file';

export interface FormatFunctions {
  readProject(bytes: Uint8Array, fileName: string): Scene;
  writeProject(scene: Scene): Uint8Array;
  readProp(bytes: Uint8Array, fileName: string): Promise<Prop>;
  exportScene(scene: Scene, format: MeshFormat): Promise<Uint8Array>;
  exportStrands(name: string, lying: Lying, format: StrandFormat): Uint8Array;
  readMotion(bytes: Uint8Array, fileName: string): Promise<ImportedMotion>;
  exportBvh(scene: Scene, character: string): Promise<Uint8Array>;
  recordedCapture(performer: Performer, recording: Recording, character: string): Promise<Capture>;
  holdsFabric(bytes: Uint8Array, fileName: string): boolean;
  readMeasurements(bytes: Uint8Array, fileName: string): ImportedPeople;
  writeMeasurements(people: Person[], format: MeasurementFormat, options: TableOptions): Uint8Array;
  readPattern(bytes: Uint8Array, fileName: string, options: ReadOptions): Promise<ImportedPattern>;
  previewPattern(pattern: Pattern, options: WriteOptions): PatternPreview;
  writePattern(pattern: Pattern, options: WriteOptions): Promise<WrittenPattern>;
  markerSheet(paper: MarkerPaper): Promise<Uint8Array>;
  /** Throws an InputError if it cannot be read. */
  checkPicture(bytes: Uint8Array, fileName: string): void;
  exportTexture(texture: SurfaceTexture, recipe?: FigureRecipe): Promise<Uint8Array>;
}

/** Reads and writes files away from the window's thread. */
export function serve(port: Port, platform: Platform): void {
  const functions: FormatFunctions = {
    readProject: (bytes, fileName) => readProject(bytes, fileName).scene,
    writeProject(scene) {
      const bytes = writeProject(scene);
      return transfer(bytes, [bytes.buffer]);
    },
    readProp,
    readMotion: readMotionFile,
    exportBvh: async (scene, character) => strToU8(await sceneBvh(scene, platform, character)),
    recordedCapture: async ({ name, body }, recording, character) =>
      recordedCapture(new Rig(await buildBody(body, platform), name), recording, character),
    holdsFabric,
    readMeasurements,
    writeMeasurements,
    readPattern: readPatternFile,
    previewPattern,
    markerSheet,
    writePattern: (pattern, options) => writePatternFile(pattern, options, platform),
    checkPicture: (bytes, fileName) => void readPicture(bytes, fileName),
    exportTexture: (texture, recipe) => exportTexture(texture, recipe, platform),
    exportScene: (scene, format) => exportScene(scene, format, platform),
    exportStrands(name, lying, format) {
      const bytes = writeStrandFile([strandsOf(name, lying)], format);
      return transfer(bytes, [bytes.buffer]);
    },
  };
  connect(port, functions);
}
