import { watchEffect } from 'vue';
import { propMesh } from '../../src-core/document/prop';
import { hiddenIds } from '../../src-core/document/visibility';
import type { Solid, TouchService } from '../../src-core/haptics/worker';
import { connectWorker, type Remote } from '../../src-core/rpc';
import { platform } from '../platform';
import { useSimulation } from '../simulation/session';
import { useDocument } from '../stores/document';
import { useBodies } from '../viewport/bodies';
import { useHaptics } from './haptics';

/** Something to feel. It is sent again only when `cause` is another object. */
interface Tangible {
  cause: object;
  solid(): Solid;
}

function tangibles(): Map<string, Tangible> {
  const { scene } = useDocument();
  const found = new Map<string, Tangible>();
  for (const [id, { figure, posed }] of useBodies().bodies.value) {
    const { positions, triangles } = figure?.mesh ?? posed;
    found.set(id, { cause: positions, solid: () => ({ positions, triangles, feel: 'skin' }) });
  }
  for (const prop of scene.props)
    found.set(prop.id, { cause: prop, solid: () => ({ ...propMesh(prop), feel: 'hard' }) });
  for (const id of hiddenIds(scene)) found.delete(id);
  return found;
}

/** Gives the touch worker the scene's solids while the stylus is in use. Until then, neither worker hears of it. */
export function offerSolids(): void {
  const haptics = useHaptics();
  const sent = new Map<string, object>();
  let worker: Remote<TouchService> | undefined;

  watchEffect(() => {
    if (!haptics.status.held) return;
    if (!worker) {
      worker = connectWorker<TouchService>(platform.spawnWorker('haptics')).remote;
      void worker.join(haptics.key);
      void useSimulation().joinHaptics(haptics.key);
    }
    const wanted = tangibles();
    for (const id of [...sent.keys()].filter((each) => !wanted.has(each))) {
      sent.delete(id);
      void worker.setSolid(id, null);
    }
    for (const [id, { cause, solid }] of wanted) {
      if (sent.get(id) !== cause) void worker.setSolid(id, solid());
      sent.set(id, cause);
    }
  });
}
