import { ref, shallowRef, type Ref } from 'vue';
import type { Character, Scene } from '../../src-core/document/scene';
import { hasSkeleton } from '../../src-core/body/recipe';
import type { Animation } from '../../src-core/motion/animation';
import { tracksOf } from '../../src-core/motion/commands';
import { uncarried, type Animations } from '../../src-core/motion/playhead';
import type { MotionFunctions } from '../../src-core/motion/worker';
import { lastingWorker, type Calls } from '../../src-core/rpc';
import { sameItems } from '../../src-core/same-items';
import { platform } from '../platform';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';

let worker: Calls<MotionFunctions> | undefined;
export const motionWorker = (): Calls<MotionFunctions> =>
  (worker ??= lastingWorker<MotionFunctions>(() => platform.spawnWorker('motion')));

/** All that a character's animation comes from; nothing if it has no tracks. */
function causesOf(scene: Scene, { id, body }: Character): unknown[] {
  const tracks = tracksOf(scene, id);
  const props = scene.props.flatMap((prop) => Object.values(uncarried(prop)));
  return tracks.length ? [body, ...tracks, ...props] : [];
}

export interface LiveAnimations {
  /** By character. They lag the document while `working`. */
  animations: Ref<Animations>;
  working: Ref<boolean>;
  start(): void;
}

/**
 * Has the motion worker keep each character's animation in step with the document.
 * @param onArrival Gets the character's id, the animation that it had before, and whether the document's pose already
 *   belongs to the new one, as it does after an undo or an opening.
 */
export function liveAnimations(
  onArrival: (id: string, before: Animation | undefined, restored: boolean) => void,
): LiveAnimations {
  const document = useDocument();
  const animations = shallowRef<Animations>(new Map());
  const working = ref(false);
  const known = new Map<string, unknown[]>();
  let restored = true;

  const isStale = (character: Character): boolean =>
    !sameItems(causesOf(document.scene, character), known.get(character.id) ?? []);

  async function update(character: Character): Promise<void> {
    const [{ scene }, { id, name, body }] = [document, character];
    const [tracks, causes] = [tracksOf(scene, id), causesOf(scene, character)];
    known.set(id, causes);
    const animation =
      tracks.length && hasSkeleton(body)
        ? await motionWorker()
            .animate({ name, body }, tracks, scene.props.map(uncarried))
            .catch(useNotices().report)
        : undefined;
    const now = document.scene.characters.find((each) => each.id === id);
    if (!now || known.get(id) !== causes) return;
    // What an undo has overtaken must not be shown, whereas each step of a drag should be.
    if (restored && isStale(now)) return;
    const [before, next] = [animations.value.get(id), new Map(animations.value)];
    if (animation) next.set(id, animation);
    else next.delete(id);
    animations.value = next;
    onArrival(id, before, restored);
  }

  async function catchUp(): Promise<void> {
    if (working.value) return;
    for (let stale; (stale = document.scene.characters.find(isStale));) {
      working.value = true;
      await update(stale);
    }
    working.value = false;
  }

  function start(): void {
    document.onChange(({ scene, cause }) => {
      if (cause === 'amend') return;
      restored = ['undo', 'redo', 'cancel', 'load'].includes(cause);
      const gone = [...known.keys()].filter(
        (id) => cause === 'load' || !scene.characters.some((each) => each.id === id),
      );
      for (const id of gone) known.delete(id);
      if (gone.length) animations.value = new Map([...animations.value].filter(([id]) => known.has(id)));
      // Afterwards, so that all who listen have heard of this change before they hear of the next.
      queueMicrotask(() => void catchUp());
    });
    void catchUp();
  }

  return { animations, working, start };
}
