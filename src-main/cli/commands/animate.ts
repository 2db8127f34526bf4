import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { boundsOf, distance } from '../../../src-core/body/vectors';
import type { Parameter } from '../../../src-core/document/parameter';
import { createCharacter, createScene, type Character, type Scene } from '../../../src-core/document/scene';
import { parseQuantity } from '../../../src-core/document/units';
import { exportScene } from '../../../src-core/formats/export-scene';
import { extensionOf } from '../../../src-core/formats/file-name';
import { writeBvh } from '../../../src-core/formats/motion/bvh-writer';
import { writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import { animate } from '../../../src-core/motion/animation';
import { upAxes } from '../../../src-core/motion/capture/schema';
import { clipDuration, frameCount } from '../../../src-core/motion/clip';
import { tracksOf } from '../../../src-core/motion/commands';
import { sceneAt } from '../../../src-core/motion/playhead';
import { LONGEST_TIMELINE } from '../../../src-core/motion/timeline';
import { walkSpeed } from '../../../src-core/motion/walking/schema';
import { rigScan } from '../../../src-core/scan/rig-scan';
import { Stance } from '../../../src-core/scan/stance';
import { createNodePlatform } from '../../platform';
import { readScan, readScene } from '../input';
import { checkedAnimation, clipOption, rigOf } from '../motion';
import {
  builtInMotions,
  firstTimeline,
  lasting,
  tracksFor,
  WALK_SECONDS,
  type SourceOptions,
} from '../motion-source';
import { jsonOption, outputOption, printResult, warn, writeOutputs } from '../output';
import { repeated } from '../parsers';

interface Options extends SourceOptions {
  body?: string;
  at?: number;
  output?: string[];
  json?: boolean;
}

const inRange =
  (flag: string, { quantity, minimum, maximum }: Pick<Parameter, 'quantity' | 'minimum' | 'maximum'>) =>
  (text: string): number => {
    const value = parseQuantity(text, quantity, { place: flag, bareScale: 1 });
    if (value >= minimum && value <= maximum) return value;
    throw new InputError(
      `${flag} ${text}`,
      `give ${minimum} to ${maximum} ${quantity === 'speed' ? 'm/s' : 'seconds'}`,
    );
  };

/** Cleaning may move a mesh's bounds by this many metres, and its clothes still fit. */
const UNMOVED = 0.005;

/** A plain mesh keeps its clothes on, unless it had to be moved or scaled. */
async function rigged(character: Character, place: string): Promise<Character> {
  const { body } = character;
  if (body.kind !== 'mesh' || body.rig) return character;
  const { recipe, changes } = await rigScan(body, place);
  warn(`${place} is a plain mesh, and was ${['rigged', ...changes].join(', ')}`);
  const [before, after] = [body, recipe].map(({ positions }) => boundsOf(positions));
  const moved = Math.max(distance(before.low, after.low), distance(before.high, after.high)) > UNMOVED;
  if (moved && character.garments.length) warn(`${place} has moved, so its clothes must be sewn anew`);
  const wornOn = { body: recipe, pose: new Stance(recipe.rig.joints).asScanned() };
  const garments = character.garments.map((garment) => ({
    ...garment,
    drape: moved ? undefined : garment.drape && { ...garment.drape, wornOn },
  }));
  return { ...character, body: recipe, pose: wornOn.pose, garments };
}

/** A plain mesh is rigged first. */
async function riggedScene(path?: string): Promise<Scene> {
  if (path && extensionOf(path) !== 'galatea')
    return createScene([createCharacter(basename(path), (await readScan(path)).recipe)]);
  const scene = await readScene(path);
  const [first, ...others] = scene.characters;
  return { ...scene, characters: [await rigged(first, `${path}: ${first.name}`), ...others] };
}

async function run(options: Options): Promise<void> {
  const [platform, given] = [createNodePlatform(), await riggedScene(options.body)];
  const isOwn = options.motion === undefined && options.walk === undefined;
  const id = (isOwn && firstTimeline(given)[0]?.character) || given.characters[0].id;
  const place = options.motion ?? (isOwn ? (options.body ?? 'animate') : `--walk ${options.walk}`);
  let tracks = isOwn ? tracksOf(given, id) : await tracksFor(id, options);
  if (!tracks.some(({ strips }) => strips.length))
    throw new InputError(
      place,
      'there is no motion to play; give --motion, --walk, or a project that has a timeline',
    );

  const rig = await rigOf(given, id, platform);
  if (options.seconds !== undefined) {
    const { strips } = animate(rig, tracks, given.props);
    tracks = lasting(tracks, options.seconds, (strip) => strips[strip.id].duration);
  }
  const others = given.timeline.tracks.filter(({ character }) => character !== id);
  const scene = { ...given, timeline: { tracks: [...others, ...tracks] } };
  const animation = checkedAnimation(rig, scene, id, place);
  const { clip } = animation;
  const [seconds, frames] = [clipDuration(clip), frameCount(clip)];
  const at = (time: number): Scene =>
    sceneAt(scene, new Map([[id, animation]]), Math.min(options.at ?? time, seconds));
  await writeOutputs(options.output ?? [], (format) => {
    if (format === 'bvh') return writeBvh(rig, clip);
    if (format === 'galatea') return writeProject(at(0));
    return format === 'glb' ? exportScene(scene, 'glb', platform) : exportScene(at(seconds), 'obj', platform);
  });

  const travel = Math.hypot(clip.shifts.at(-3)! - clip.shifts[0], clip.shifts.at(-1)! - clip.shifts[2]);
  const notes = Object.values(animation.strips).flatMap((strip) => strip.notes ?? []);
  const warnings = Object.values(animation.strips).flatMap((strip) => strip.warnings);
  printResult(
    options,
    {
      joints: clip.joints.length,
      frames,
      frameTime: clip.frameTime,
      seconds,
      distance: travel,
      notes,
      warnings,
    },
    [`${seconds.toFixed(2)} s in ${frames} frames, ending ${travel.toFixed(2)} m from the start`, ...notes],
  );
}

export const animateCommand = new Command('animate')
  .description('retarget a clip to a body, or generate motion for it')
  .addOption(
    new Option(
      '--motion <file>',
      `a .bvh, .glb or .gltf clip, a .galatea project’s timeline, or ${builtInMotions.join(', ')}`,
    ).conflicts('walk'),
  )
  .option(
    '--walk <speed>',
    'walk straight ahead, in m/s unless a unit is given',
    inRange('--walk', walkSpeed),
  )
  .option('--body <file>', 'a mesh to rig, or a .galatea project; alone, a project’s own timeline plays')
  .option(
    '--seconds <time>',
    `cut it short, or loop it, to last this long (a walk’s default: ${WALK_SECONDS})`,
    inRange('--seconds', { quantity: 'time', minimum: 0.1, maximum: LONGEST_TIMELINE }),
  )
  .option(
    '--at <time>',
    'the moment that an OBJ shows (default: the end), and a project’s playhead',
    inRange('--at', { quantity: 'time', minimum: 0, maximum: LONGEST_TIMELINE }),
  )
  .addOption(clipOption())
  .option('--map <joint=bone>', 'correct the bone mapping; may repeat', repeated)
  .addOption(new Option('--up <axis>', 'the clip’s vertical (default: guessed)').choices(upAxes))
  .option('--in-place', 'take the travel out of a clip')
  .option('--no-clear-arms', 'leave arms inside the trunk')
  .option('--no-plant-feet', 'leave foot skate')
  .option('--no-balance', 'do not lean')
  .addOption(outputOption(['bvh', 'glb', 'galatea', 'obj']))
  .addOption(jsonOption())
  .action(run);
