import { Vector3 } from 'three';
import { shallowRef, watchEffect } from 'vue';
import { propMesh } from '../../src-core/document/prop';
import { hiddenIds } from '../../src-core/document/visibility';
import type { StylusState } from '../../src-core/haptics/channel';
import { reachOf } from '../../src-core/haptics/source';
import type { Solid, TouchService } from '../../src-core/haptics/worker';
import { connectWorker, type Remote } from '../../src-core/rpc';
import { sameItems } from '../../src-core/same-items';
import { regionOf } from '../../src-core/sculpt/region';
import type { SculptTarget } from '../../src-core/sculpt/target';
import { platform } from '../platform';
import { restartAllowance } from '../restarts';
import { useSimulation } from '../simulation/session';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useBodies } from '../viewport/bodies';
import { useViewport } from '../viewport/use-viewport';
import { useHaptics } from './haptics';

/** A mesh that brushes change may be vast, so only its part within this many of a model's radii is sent. */
const REGION = 2.5;
/** Seconds between two such parts during a stroke. */
const RESENDING = 0.04;

/** What the Sculpt tab changes in place and shows, while it is open. */
export const workbench = shallowRef<{ id?: string; target?: SculptTarget; alone: boolean }>();

/** Something to feel. It is sent again only when one of its causes has changed. */
interface Tangible {
  causes: unknown[];
  solid(): Solid;
}

/** Where regions were last cut. Another object whenever they must be cut again. */
let around: { centre: Vector3; radius: number; time: number } | undefined;

function follow(stylus: StylusState): typeof around {
  const { proxy, time } = stylus.contacts.solids;
  const [centre, reach] = [new Vector3(...proxy), reachOf(stylus)];
  const covered = around && centre.distanceTo(around.centre) + 2 * reach < around.radius;
  const changing = useDocument().openGesture() && Math.abs(time - (around?.time ?? 0)) > RESENDING;
  return covered && !changing ? around : (around = { centre, radius: REGION * reach, time });
}

function tangibles(stylus?: StylusState): Map<string, Tangible> {
  const [{ scene, revision }, { stage }] = [useDocument(), useViewport()];
  const found = new Map<string, Tangible>();
  for (const [id, { figure, posed }] of useBodies().bodies.value) {
    const { positions, triangles } = figure?.mesh ?? posed;
    found.set(id, { causes: [positions], solid: () => ({ positions, triangles, feel: 'skin' }) });
  }
  for (const prop of scene.props)
    found.set(prop.id, { causes: [prop], solid: () => ({ ...propMesh(prop), feel: 'hard' }) });

  const ball = stylus && follow(stylus);
  const { id: subject, target: worked, alone } = workbench.value ?? {};
  const targets = new Map(
    scene.meshes.map(({ id }) => [id, stage.freeTarget(id) as SculptTarget | undefined]),
  );
  if (subject && worked) targets.set(subject, worked);
  for (const [id, target] of targets) {
    if (!target || !ball) continue;
    const solid = (): Solid => ({ ...regionOf(target, ball.centre.toArray(), ball.radius), feel: 'clay' });
    found.set(id, { causes: [ball, target, revision], solid });
  }
  const hidden = hiddenIds(scene);
  return new Map([...found].filter(([id]) => !hidden.has(id) && (!alone || id === subject)));
}

/** Gives the touch worker the scene's solids while the stylus is in use. Until then, neither worker hears of it. */
export function offerSolids(): void {
  const haptics = useHaptics();
  const sent = new Map<string, unknown[]>();
  let worker: Remote<TouchService> | undefined;

  const mayRestart = restartAllowance();

  function forget(error: Error): void {
    if (!mayRestart()) return useNotices().warn('Solids can no longer be felt', error.message);
    worker = undefined;
    sent.clear();
  }

  watchEffect(() => {
    if (!haptics.status.held) return;
    if (!worker) {
      worker = connectWorker<TouchService>(platform.spawnWorker('haptics'), {}, forget).remote;
      void worker.join(haptics.key);
      void useSimulation().joinHaptics(haptics.key);
    }
    const wanted = tangibles(haptics.state);
    for (const id of [...sent.keys()].filter((each) => !wanted.has(each))) {
      sent.delete(id);
      void worker.setSolid(id, null);
    }
    for (const [id, { causes, solid }] of wanted) {
      if (!sameItems(causes, sent.get(id))) void worker.setSolid(id, solid());
      sent.set(id, causes);
    }
  });
}
