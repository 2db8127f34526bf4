import type { TriangleMesh } from '../geometry/mesh';
import type { Platform, Port } from '../platform';
import { connect } from '../rpc';
import { patchOf, trianglesNear } from './patch';
import { ContactSource, reachOf } from './source';

export interface Solid extends TriangleMesh {
  feel: keyof typeof feels;
}

/** N/m and Coulomb's coefficient under a stylus. These are chosen for how they feel, not measured. */
const feels = {
  skin: { stiffness: 600, friction: 0.45 },
  clay: { stiffness: 1500, friction: 0.3 },
  hard: { stiffness: 1e5, friction: 0.2 },
};

export interface TouchService {
  join(key: string): void;
  /** Null takes it away. */
  setSolid(id: string, solid: Solid | null): void;
}

/** Tells the haptic thread of the bodies and props near the stylus, whatever the window and the cloth are busy with. */
export function serve(port: Port, platform: Platform): void {
  const solids = new Map<string, Solid>();
  const service: TouchService = {
    join(key) {
      new ContactSource(platform.openHapticChannel!(), key, 'solids', {
        model(report) {
          const near = trianglesNear(solids.values(), report.proxy, reachOf(report));
          const feel = feels[near[0]?.mesh.feel ?? 'hard'];
          return { kind: 'surface', ...feel, ...patchOf(near, report.proxy, reachOf(report)) };
        },
      });
    },
    setSolid: (id, solid) => void (solid ? solids.set(id, solid) : solids.delete(id)),
  };
  connect(port, service);
}
