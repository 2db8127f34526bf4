import { Box3, Vector3 } from 'three';
import type { Body, Pose } from '../body/body';
import { buildBody } from '../body/build-body';
import { headBox } from '../body/head-box';
import type { Prop } from '../document/prop';
import type { Character, Scene } from '../document/scene';
import { FRAME_RATE, type PictureRequest } from '../document/views';
import type { Drape } from '../dressing/garment';
import { Rehearsal } from '../dressing/session/rehearsal';
import type { Intensities } from '../face/actions';
import type { Lying } from '../hair/grow';
import { settledHair } from '../hair/on-character';
import type { Salon } from '../hair/salon';
import { headPoseOf } from '../hair/surroundings';
import { InputError } from '../input-error';
import { animationsOf, poseAt, type Animations } from '../motion/playhead';
import { performancesOf, timelineDuration, timelineFaults, type Performances } from '../motion/running-order';
import type { Platform } from '../platform';
import { mixed, resampled, type Sound } from '../speech/sound';
import { followSubject, type Camerawork } from './camerawork';
import { LONGEST_MOVIE, MOVIE_SOUND_RATE, type Stretch } from './settings';

/** What is known of a movie before its first frame. */
export interface Screenplay {
  /** At the first frame, with the clothes that have been sewn and settled there. */
  scene: Scene;
  frames: number;
  camera: Camerawork;
  /** Absent if nobody speaks. */
  sound?: Sound;
}

/** All that changes from one frame to the next, by the ids of characters, garments and grooms. */
export interface Moment {
  poses: Map<string, Pose>;
  faces: Map<string, Intensities>;
  /** A drape comes whole only where its mesh is new. */
  cloths: Map<string, Drape | Pick<Drape, 'positions'>>;
  hair: Map<string, { character: string; lying: Lying }>;
  props: Prop[];
}

interface Actor {
  character: Character;
  body: Body;
  hair: { id: string; salon: Salon }[];
}

/** Seconds that are played before a movie that starts in mid-motion, so that cloth and hair are in their swing. */
const RUN_UP = 0.75;
/** Metres that are left around a figure for its clothes and hair, and around a head for its hair. */
const [FIGURE_ROOM, HAIR_ROOM] = [new Vector3(0.1, 0.03, 0.1), new Vector3(0.07, 0.07, 0.07)];

function frameTimes({ from = 0, seconds }: Stretch, duration: number): number[] {
  if (!duration) throw new InputError('The movie', 'nobody moves or speaks on the timeline');
  if (from >= duration)
    throw new InputError(`The time ${from} s`, `the timeline ends at ${duration.toFixed(2)} s`);
  const length = Math.min(seconds ?? Infinity, duration - from);
  if (length > LONGEST_MOVIE)
    throw new InputError('The movie', `it would last ${Math.round(length)} s; the most is ${LONGEST_MOVIE}`);
  const frames = Math.max(1, Math.round(length * FRAME_RATE));
  return Array.from({ length: frames }, (_, frame) => from + frame / FRAME_RATE);
}

/** Plays a timeline for the camera, a frame at a time: motion, simulated clothes and hair, faces and voices. */
export class Filming {
  private readonly meshes = new Map<string, Drape['mesh']>();
  private readonly actors: Actor[] = [];
  private frame = 0;

  private constructor(
    private readonly rehearsal: Rehearsal,
    private readonly animations: Animations,
    private readonly performances: Performances,
    private readonly times: number[],
  ) {}

  static async open(scene: Scene, stretch: Stretch, platform: Platform): Promise<Filming> {
    const shown = { ...scene, characters: scene.characters.filter(({ hidden }) => !hidden) };
    const animations = await animationsOf(shown, platform);
    const performances = await performancesOf(shown, platform);
    const times = frameTimes(stretch, timelineDuration(animations, performances));
    const rehearsal = await Rehearsal.open(scene, animations, platform);
    const filming = new Filming(rehearsal, animations, performances, times);
    try {
      await rehearsal.seek(Math.max(0, times[0] - RUN_UP));
      for (const character of rehearsal.scene.characters.filter(({ hidden }) => !hidden)) {
        const hair = (await settledHair(character, platform)).map(({ groom, salon }) => {
          salon.setWeather(scene.environment.wind, true);
          return { id: groom.id, salon };
        });
        filming.actors.push({ character, body: await buildBody(character.body, platform), hair });
      }
      while (rehearsal.time < times[0] - 1e-9)
        await filming.playTo(Math.min(times[0], rehearsal.time + 1 / FRAME_RATE));
      return filming;
    } catch (error) {
      filming.dispose();
      throw error;
    }
  }

  /** What could not be played, and what the solver has had to say so far. */
  get warnings(): string[] {
    return [...new Set([...timelineFaults(this.animations), ...this.rehearsal.notices])];
  }

  screenplay(subject: PictureRequest['frame']): Screenplay {
    const whole = subject === 'all';
    const camera = followSubject((time) => this.boxAt(subject, time), this.times, {
      steadiness: whole ? 0.6 : 0.25,
      level: whole,
    });
    return { scene: this.rehearsal.scene, frames: this.times.length, camera, sound: this.sound() };
  }

  async nextFrame(): Promise<Moment> {
    const time = this.times[this.frame++];
    const { characters, props } = await this.playTo(time);
    const moment: Moment = { poses: new Map(), faces: new Map(), cloths: new Map(), hair: new Map(), props };
    for (const { id, pose, garments } of characters.filter(({ hidden }) => !hidden)) {
      moment.poses.set(id, pose);
      const speaker = this.performances.get(id);
      if (speaker && time < speaker.performance.duration) moment.faces.set(id, speaker.faceAt(time));
      for (const { id: garment, drape, hidden } of garments) {
        if (!drape || hidden) continue;
        const known = this.meshes.get(garment)?.triangles === drape.mesh.triangles;
        moment.cloths.set(garment, known ? { positions: drape.positions } : drape);
        this.meshes.set(garment, drape.mesh);
      }
    }
    for (const { character, hair } of this.actors)
      for (const { id, salon } of hair)
        moment.hair.set(id, { character: character.id, lying: salon.lying() });
    return moment;
  }

  dispose(): void {
    this.rehearsal.dispose();
  }

  private async playTo(time: number): Promise<Scene> {
    const seconds = time - this.rehearsal.time;
    await this.rehearsal.playTo(time);
    for (const actor of this.actors.filter(({ hair }) => hair.length && seconds > 1e-9)) {
      const head = headPoseOf(actor.body, this.poseOf(actor, time));
      for (const { salon } of actor.hair) salon.play(head, seconds);
    }
    return this.rehearsal.scene;
  }

  private poseOf({ character }: Actor, time: number): Pose {
    const animation = this.animations.get(character.id);
    return animation ? poseAt(animation, time) : character.pose;
  }

  /** Around every figure, or around the first one's head. */
  private boxAt(subject: PictureRequest['frame'], time: number): Box3 {
    const skinOf = (actor: Actor) => actor.body.surface(this.poseOf(actor, time));
    const [first] = this.actors;
    if (subject !== 'all') {
      const head = headBox({ rest: first.body.surface(), posed: skinOf(first) });
      return subject === 'hair' ? head.expandByVector(HAIR_ROOM) : head;
    }
    const box = new Box3();
    for (const actor of this.actors) box.union(new Box3().setFromArray(skinOf(actor).positions));
    return box.expandByVector(FIGURE_ROOM);
  }

  private sound(): Sound | undefined {
    const [from, length] = [this.times[0], this.times.length / FRAME_RATE];
    const voices = [...this.performances.values()]
      .map(({ performance: { sound } }) => sound)
      .filter(({ samples }) => samples.some((sample) => sample !== 0))
      .map(({ rate, samples }) => ({ rate, samples: samples.subarray(Math.round(from * rate)) }));
    if (!voices.length) return undefined;
    const parts = voices.map((sound) => ({ sound, start: 0, end: length }));
    return resampled(mixed(parts, length), MOVIE_SOUND_RATE);
  }
}
