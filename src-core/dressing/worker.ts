import type { Platform, Port } from '../platform';
import { connect } from '../rpc';
import { createDresser } from './dresser';

export function serve(port: Port, platform: Platform): void {
  connect(port, createDresser(platform));
}
