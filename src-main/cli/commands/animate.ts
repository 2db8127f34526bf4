import { basename } from 'node:path';
import { Command, Option } from 'commander';
import type { Parameter } from '../../../src-core/document/parameter';
import { createCharacter, createScene, type Scene } from '../../../src-core/document/scene';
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

/** A plain mesh is rigged first. */
async function riggedScene(path?: string): Promise<Scene> {
  if (path && extensionOf(path) !== 'galatea')
    return createScene([createCharacter(basename(path), (await readScan(path)).recipe)]);
  const scene = await readScene(path);
  const [first, ...others] = scene.characters;
  if (first.body.kind !== 'mesh' || first.body.rig) return scene;
  const { recipe, changes } = await rigScan(first.body, `${path}: ${first.name}`);
  warn(`${path}: ${first.name} is a plain mesh, and was ${['rigged', ...changes].join(', ')}`);
  // Its clothes were sewn on the mesh as it stood before.
  const garments = first.garments.map((garment) => ({ ...garment, drape: undefined }));
  return { ...scene, characters: [{ ...first, body: recipe, garments }, ...others] };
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

  const distance = Math.hypot(clip.shifts.at(-3)! - clip.shifts[0], clip.shifts.at(-1)! - clip.shifts[2]);
  const notes = Object.values(animation.strips).flatMap((strip) => strip.notes ?? []);
  const warnings = Object.values(animation.strips).flatMap((strip) => strip.warnings);
  printResult(
    options,
    { joints: clip.joints.length, frames, frameTime: clip.frameTime, seconds, distance, notes, warnings },
    [`${seconds.toFixed(2)} s in ${frames} frames, ending ${distance.toFixed(2)} m from the start`, ...notes],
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
  .option('--map <joint=bone>', 'correct the bone mapping; may repeat', (pair, earlier: string[] = []) => [
    ...earlier,
    pair,
  ])
  .addOption(new Option('--up <axis>', 'the clip’s vertical (default: guessed)').choices(upAxes))
  .option('--in-place', 'take the travel out of a clip')
  .option('--no-clear-arms', 'leave arms inside the trunk')
  .option('--no-plant-feet', 'leave foot skate')
  .option('--no-balance', 'do not lean')
  .addOption(outputOption(['bvh', 'glb', 'galatea', 'obj']))
  .addOption(jsonOption())
  .action(run);
