import { shallowRef } from 'vue';
import type { Character } from '../../../../src-core/document/scene';
import type { TriangleMesh } from '../../../../src-core/geometry/mesh';
import type { HeadPose } from '../../../../src-core/hair/rod-model';
import type { Scalp } from '../../../../src-core/hair/scalp';
import type { CardHair } from '../../../../src-core/hair/short/card-hair';
import type { CardMesh } from '../../../../src-core/hair/short/card-mesh';
import { InputError } from '../../../../src-core/input-error';
import { sameItems } from '../../../../src-core/same-items';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useStatus } from '../../../stores/status';
import { onBodies, useBodies } from '../../../viewport/bodies';
import { drawnHeadOf } from '../../../viewport/card-looks';
import type { CardLook } from '../../../viewport/card-view';
import { useViewport } from '../../../viewport/use-viewport';
import { cardWorker } from './worker';

/** What has been made of one hair, each part with what it was made from. A part that failed is not tried again. */
interface Made {
  mesh?: CardMesh;
  meshOf?: unknown[];
  atlas?: Uint8Array;
  atlasOf?: unknown[];
}

export const cardLooks = shallowRef<CardLook[]>([]);
const made = new Map<string, Made>();
const scalps = new WeakMap<TriangleMesh, Promise<Scalp>>();
let working = false;

export async function headOn({ id, name }: Character): Promise<{ scalp: Scalp; head: HeadPose }> {
  const built = useBodies().bodies.value.get(id);
  if (!built) throw new InputError(name, 'its body is not built yet');
  if (!scalps.has(built.rest)) scalps.set(built.rest, cardWorker().fitScalp(built.rest, name));
  return { scalp: await scalps.get(built.rest)!, head: drawnHeadOf(built) };
}

function worn() {
  const bodies = useBodies().bodies.value;
  return useDocument().scene.characters.flatMap((character) =>
    (bodies.has(character.id) ? (character.cardHair ?? []) : []).map((hair) => ({
      character,
      hair,
      built: bodies.get(character.id)!,
      parts: made.get(hair.id) ?? made.set(hair.id, {}).get(hair.id)!,
    })),
  );
}

function publish(): void {
  const all = worn();
  for (const id of made.keys()) if (!all.some(({ hair }) => hair.id === id)) made.delete(id);
  const looks = all.flatMap(({ character, hair, built, parts: { mesh, atlas } }) =>
    mesh && atlas ? { hair, mesh, atlas, character: character.id, head: drawnHeadOf(built) } : [],
  );
  const causes = (each: CardLook[]): unknown[] =>
    each.flatMap(({ hair, mesh, atlas, head }) => [hair, mesh, atlas, ...head.position, ...head.rotation]);
  if (sameItems(causes(looks), causes(cardLooks.value))) return;
  useViewport().stage.cards.show((cardLooks.value = looks));
}

/** The next thing to make. Shapes come first, and a new shape's picture waits until its slider is let go. */
function nextJob(): (() => Promise<void>) | undefined {
  const shown = worn().filter(({ hair }) => !hair.hidden);
  const job = (character: Character, make: (scalp: Scalp) => Promise<unknown>) => async () =>
    void (await make((await headOn(character)).scalp));
  const shapeOf = ({ source, cover }: CardHair): unknown[] => [source, cover];
  for (const { character, hair, built, parts } of shown) {
    if (sameItems([...shapeOf(hair), built.rest], parts.meshOf)) continue;
    parts.meshOf = [...shapeOf(hair), built.rest];
    return job(character, async (scalp) => (parts.mesh = await cardWorker().mesh(hair, scalp)));
  }
  for (const { character, hair, parts } of shown) {
    const waits = useDocument().openGesture() && parts.atlasOf?.[0] !== hair.source;
    if (waits || sameItems([...shapeOf(hair), hair.materials], parts.atlasOf)) continue;
    parts.atlasOf = [...shapeOf(hair), hair.materials];
    return job(character, async (scalp) => (parts.atlas = await cardWorker().atlas(hair, scalp)));
  }
  return undefined;
}

async function catchUp(): Promise<void> {
  publish();
  let job = working ? undefined : nextJob();
  if (!job) return;
  working = true;
  const task = useStatus().startTask('Making cards');
  for (; job; job = nextJob()) {
    await job().catch(useNotices().report);
    publish();
  }
  task.finish();
  working = false;
}

/** Keeps the stage's card hair in step with the document, on every tab. */
export function stageCards(): void {
  useDocument().onChange(() => void catchUp());
  onBodies(() => void catchUp());
}
