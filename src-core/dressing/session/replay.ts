import type { History } from '../../document/history';
import type { Character, Scene } from '../../document/scene';
import { sameItems } from '../../same-items';
import { ClothCache, type CachedFrame } from './cloth-cache';
import type { RoomState } from './room-state';
import { fitKey } from './worn';

/** Keeps the frames that a fitting room simulates, and puts them back on when the playhead returns to them. */
export class Replay {
  readonly cache = new ClothCache();
  /** Whether the clothes are held as a cached frame has them. The solver then has nothing to do. */
  frozen = false;
  /** The frame that the solver itself is at, with its velocities. */
  private head?: CachedFrame;
  private causes: unknown[] = [];

  constructor(
    private readonly state: RoomState,
    private readonly document: Pick<History, 'scene'>,
  ) {}

  /** Whether the clothes are at a cached frame, or being simulated on from one. */
  get playsBack(): boolean {
    return this.frozen || this.head !== undefined;
  }

  /** Keeps the clothes as they are, for the moment that a scene shows. */
  record({ timeline: { time = 0 }, characters }: Scene): void {
    this.validate();
    const sewn = [...this.state.worn].filter(([, { stage }]) => stage === 'sewn');
    this.cache.record(
      time,
      new Map(characters.map(({ id, pose }) => [id, pose])),
      new Map(sewn.map(([id, { positions }]) => [id, positions])),
    );
    this.head = this.cache.at(time);
  }

  /** Empties the cache if anything that the frames depend on has changed. */
  validate(): void {
    const causes = this.causesOf(this.document.scene);
    if (!sameItems(causes, this.causes)) this.cache.clear();
    this.causes = causes;
  }

  /** The solver has gone on by itself. */
  leaveHead(): void {
    this.head = undefined;
  }

  /** Puts on the frame at the playhead. Gives false if there is none. */
  freeze(): boolean {
    const { scene } = this.document;
    const frame = this.cache.at(scene.timeline.time ?? 0);
    if (!frame) return false;
    this.frozen = true;
    if (frame === this.head) return true;
    this.head = undefined;
    for (const character of scene.characters) {
      const pose = frame.poses.get(character.id);
      for (const worn of this.state.wornBy(character)) {
        const positions = this.cache.positions(frame, worn.garment.id);
        if (!positions || !pose) continue;
        const wornOn = { ...worn.wornOn, pose };
        this.state.worn.set(worn.garment.id, { ...worn, positions, wornOn, loaded: false });
      }
      this.state.standing.delete(character.id);
    }
    this.state.restored = true;
    return true;
  }

  /** Gives whether the solver has to be told where the clothes are. */
  thaw(): boolean {
    const behind = this.frozen && !this.head;
    this.frozen = false;
    this.state.restored ||= behind;
    return behind;
  }

  private causesOf({ timeline, environment, pins, elastics, props, characters }: Scene): unknown[] {
    const ofCharacter = (character: Character): unknown[] => [
      character.body,
      character.hidden,
      this.state.isAnimated(character) || character.pose,
      ...this.state
        .wornBy(character)
        .flatMap(({ garment, mesh, home }) => [
          ...[garment.id, garment.inAir, garment.fabric, fitKey(garment, character)],
          ...[mesh, home?.positions],
        ]),
    ];
    return [
      ...[timeline.tracks, timeline.cloth, environment, pins, elastics],
      ...props.flatMap(({ shape, position, rotation, hidden }) => [shape, position, rotation, hidden]),
      ...characters.flatMap(ofCharacter),
    ];
  }
}
