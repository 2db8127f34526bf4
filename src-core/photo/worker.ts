import type { Platform, Port } from '../platform';
import type { Progress } from '../progress';
import { connect } from '../rpc';
import type { Pixel } from './pictures';
import { markPortrait, previewPortrait, readPortrait, type Portrait } from './portrait';

export interface PhotoService {
  read(bytes: Uint8Array, name: string): Promise<Portrait | undefined>;
  preview(bytes: Uint8Array, name: string): Promise<Uint8Array>;
  mark(bytes: Uint8Array, name: string, marks: Pixel[]): Promise<Portrait>;
}

export function serve(port: Port, platform: Platform): void {
  const service: PhotoService = {
    read: (bytes, name) =>
      readPortrait(bytes, name, platform, (fraction) => void listener.progress(fraction, 'Finding the face')),
    preview: async (bytes, name) => previewPortrait(bytes, name),
    mark: (bytes, name, marks) => markPortrait(bytes, name, marks, platform),
  };
  const listener = connect<{ progress: Progress }>(port, service);
}
