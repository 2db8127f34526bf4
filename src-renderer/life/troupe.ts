import { Group } from 'three/webgpu';
import { InputError } from '../../src-core/input-error';
import type { WorldState } from '../../src-core/life/state';
import { ActorView } from './actor-view';
import { Likeness } from './likeness';
import { ThingView, type Media } from './thing-view';

/** Draws the actors and things of a `WorldState`. It needs nothing of the studio: add `group` to any lit scene. */
export class Troupe {
  readonly group = new Group();
  readonly actors = new Map<string, ActorView>();
  readonly things = new Map<string, ThingView>();
  /** Pictures and videos, by their things' ids. They count from the next `show`. */
  media: ReadonlyMap<string, Media> = new Map();
  /** Told of a picture or a video that cannot be shown. */
  onFault: (error: Error) => void = console.error;
  private readonly likenesses = new Map<string, Likeness>();
  private shown?: WorldState;

  /** @param onChange Something has finished loading, and the picture should be drawn again. */
  constructor(private readonly onChange: () => void) {}

  /** Gives a look to every actor whose `character` is this. */
  async setCharacter(character: string, glb: Uint8Array, name = 'The character'): Promise<Likeness> {
    const likeness = await Likeness.of(glb, name);
    this.replace(character, likeness);
    return likeness;
  }

  removeCharacter(character: string): void {
    this.replace(character);
  }

  show(state: WorldState): void {
    this.shown = state;
    for (const [views, present] of [
      [this.actors, state.actors],
      [this.things, state.things],
    ] as const) {
      const ids = new Set(present.map(({ id }) => id));
      for (const [id, view] of views) if (!ids.has(id) && views.delete(id)) view.dispose();
    }
    for (const actor of state.actors) {
      const likeness = this.likenesses.get(actor.character);
      let view = this.actors.get(actor.id);
      if (!view || view.likeness !== likeness) {
        view?.dispose();
        this.actors.set(actor.id, (view = new ActorView(likeness)));
        this.group.add(view.root);
      }
      view.show(actor, state.time);
    }
    for (const thing of state.things) {
      const media = this.media.get(thing.id);
      let view = this.things.get(thing.id);
      if (!view?.suits(thing, media)) {
        view?.dispose();
        this.things.set(thing.id, (view = new ThingView(thing, media)));
        this.group.add(view.mesh);
        view
          .loadMedia(this.onChange)
          .catch(() => this.onFault(new InputError(thing.name, 'its picture or video cannot be decoded')));
      }
      view.show(thing);
    }
  }

  /** For videos. */
  async keepTime(time: number, playing: boolean): Promise<void> {
    await Promise.all([...this.things.values()].map((view) => view.keepTime(time, playing)));
  }

  private replace(character: string, likeness?: Likeness): void {
    const before = this.likenesses.get(character);
    if (likeness) this.likenesses.set(character, likeness);
    else this.likenesses.delete(character);
    if (this.shown) this.show(this.shown);
    before?.dispose();
    this.onChange();
  }
}
