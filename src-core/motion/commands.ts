import { byId, command, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { Scene } from '../document/scene';
import { newId } from '../document/schema';
import { bodyParts } from './body-parts';
import type { MotionTrack, Source, Strip } from './timeline';

export function createStrip<Kind extends Source>(
  name: string,
  source: Kind,
  settings: Partial<Omit<Strip, 'source'>> = {},
): Strip<Kind> {
  return {
    id: newId('strip'),
    name,
    source,
    start: 0,
    from: 0,
    speed: 1,
    repeats: 1,
    fadeIn: 0.3,
    fadeOut: 0.3,
    hold: false,
    ...settings,
  };
}

export function createTrack(character: string, name: string, strips: Strip[] = []): MotionTrack {
  return { id: newId('track'), character, name, parts: [...bodyParts], weight: 1, strips };
}

export const tracksOf = ({ timeline }: Scene, character: string): MotionTrack[] =>
  timeline.tracks.filter((track) => track.character === character);

export const stripsOf = ({ timeline }: Scene): Strip[] => timeline.tracks.flatMap(({ strips }) => strips);

/**
 * Puts a strip on the character's track of that name, which is made on top of the others if there is none. The track
 * Body goes beneath any grasp, so that a figure can walk off with what it holds.
 */
export function addStrip(character: string, trackName: string, strip: Strip): Command {
  const fresh = createTrack(character, trackName);
  return command(`Add ${strip.name.toLowerCase()}`, (scene) => {
    const named = { ...strip, name: unusedName(strip.name, stripsOf(scene)) };
    const track = tracksOf(scene, character).find(({ name }) => name === trackName);
    if (track) track.strips.push(named);
    else {
      const { tracks } = scene.timeline;
      const grasping = tracks.findIndex(({ strips }) => strips.some(({ source }) => source.kind === 'grasp'));
      const level = trackName === 'Body' && grasping >= 0 ? grasping : tracks.length;
      tracks.splice(level, 0, { ...fresh, strips: [named] });
    }
  });
}

export function stripCommand<Kind extends Source = Source>(
  label: string,
  id: string,
  change: (draft: Strip<Kind>) => void,
): Command {
  return command(label, (scene) => change(byId(stripsOf(scene), id) as Strip<Kind>));
}

export const changeSource = <Kind extends Source>(
  label: string,
  { id }: Strip<Kind>,
  values: Partial<Kind>,
): Command => stripCommand(label, id, ({ source }) => Object.assign(source, values));

export function trackCommand(label: string, id: string, change: (draft: MotionTrack) => void): Command {
  return command(label, (scene) => change(byId(scene.timeline.tracks, id)));
}
