import { Command, Option } from 'commander';
import { buildBody } from '../../../src-core/body/build-body';
import { boundsOf } from '../../../src-core/body/vectors';
import { unusedName } from '../../../src-core/document/items';
import type { Scene } from '../../../src-core/document/scene';
import { newId } from '../../../src-core/document/schema';
import { writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import type { Behaviour } from '../../../src-core/life/behaviour';
import { addTake, setReadyMade, stageCommand as change } from '../../../src-core/life/commands';
import { readyMade, type ReadyMadeName } from '../../../src-core/life/ready-made';
import { LONGEST_TAKE, Recorder, Replay } from '../../../src-core/life/recording';
import type { Actor } from '../../../src-core/life/schema';
import { setupOf } from '../../../src-core/life/setup';
import { audienceOf, soundtrackOf, speakLine } from '../../../src-core/life/soundtrack';
import { TICKS_A_SECOND } from '../../../src-core/life/state';
import { summaryOf, traceOf } from '../../../src-core/life/trace';
import { World } from '../../../src-core/life/world';
import type { Platform } from '../../../src-core/platform';
import { writeWav } from '../../../src-core/speech/sound';
import { Synthesiser } from '../../../src-core/speech/synthesiser';
import { createNodePlatform } from '../../platform';
import { loadBehaviours } from '../behaviour-module';
import { readScene } from '../input';
import { jsonOption, outputOption, printResult, writeOutputs } from '../output';
import { repeated } from '../parsers';

interface Options {
  scene?: ReadyMadeName;
  seed?: string;
  seconds: string;
  behaviours?: string[];
  task?: string[];
  blind?: string[];
  listener?: string;
  output?: string[];
  json?: boolean;
}

function actorNamed(actors: readonly Actor[], name: string, flag: string): Actor {
  const actor = actors.find(({ id }) => id === name) ?? actors.find((each) => each.name === name);
  if (actor) return actor;
  throw new InputError(
    `${flag} ${name}`,
    `there is no such actor; the stage has ${actors.map((each) => each.name).join(', ')}`,
  );
}

async function readStage(path: string | undefined, options: Options): Promise<Scene> {
  if (!path && !options.scene)
    throw new InputError('stage', 'give a project, or a ready-made scene with --scene');
  if (options.seed !== undefined && !/^\d{1,9}$/.test(options.seed))
    throw new InputError(`--seed ${options.seed}`, 'it must be a whole number of up to nine digits');
  let scene = await readScene(path);
  if (options.seed) scene = change('Seed', (stage) => (stage.seed = Number(options.seed))).apply(scene);
  if (options.scene) scene = setReadyMade(options.scene).apply(scene);
  if (!scene.stage?.actors.length)
    throw new InputError(path!, 'its stage has no actor; add one, or give --scene');
  return change('Direct', ({ actors }) => {
    for (const name of options.blind ?? []) actorNamed(actors, name, '--blind').blind = true;
    const tasks = (options.task ?? []).map((text) => {
      const [, name, behaviour] = /^(.+)=([^=]+)$/.exec(text) ?? [];
      if (!name) throw new InputError(`--task ${text}`, 'write it as ACTOR=BEHAVIOUR');
      return { actor: actorNamed(actors, name, '--task'), behaviour };
    });
    for (const { actor } of tasks) actor.tasks = [];
    for (const { actor, behaviour } of tasks) actor.tasks.push({ behaviour, settings: {} });
  }).apply(scene);
}

async function staturesOf({ characters }: Scene, platform: Platform): Promise<Map<string, number>> {
  const statures = new Map<string, number>();
  for (const { id, body } of characters) {
    const { low, high } = boundsOf((await buildBody(body, platform)).surface().positions);
    statures.set(id, high[1] - low[1]);
  }
  return statures;
}

async function play(path: string | undefined, options: Options): Promise<void> {
  const seconds = Number(options.seconds);
  if (!(seconds > 0 && seconds <= LONGEST_TAKE))
    throw new InputError(`--seconds ${options.seconds}`, `it must be above 0 and at most ${LONGEST_TAKE}`);
  const [scene, platform] = [await readStage(path, options), createNodePlatform()];
  const { actors, takes, seed } = scene.stage!;
  const ears = options.listener && actorNamed(actors, options.listener, '--listener').id;
  const behaviours: Behaviour[] = [];
  for (const module of options.behaviours ?? []) behaviours.push(...(await loadBehaviours(module)));

  const setup = setupOf(scene, await staturesOf(scene, platform));
  const [world, recorder] = [new World({ ...setup, behaviours }), new Recorder(setup.things)];
  const listener = ears || audienceOf(world.state);
  recorder.add(world.state);
  while (recorder.ticks <= Math.round(seconds * TICKS_A_SECOND)) recorder.add(world.tick());
  const replay = new Replay(recorder.take(newId('take'), unusedName('Take', takes)));

  const synthesiser = new Synthesiser(platform);
  await writeOutputs(options.output ?? [], async (format) => {
    if (format === 'json') return traceOf(replay);
    if (format === 'galatea') return writeProject(addTake(replay.take).apply(scene));
    return writeWav(
      await soundtrackOf(replay, listener, (text, voice) => speakLine(synthesiser, text, voice)),
    );
  });
  const summary = summaryOf(world, replay);
  printResult(options, { seed, ...summary }, [
    ...summary.actors.map(({ name, x, z, doing, outcomes }) => {
      const done = outcomes.map(
        (each) => `${each.behaviour} ${each.succeeded ? 'done' : 'given up'} at ${each.time.toFixed(1)} s`,
      );
      return `${name}, at ${x.toFixed(2)}, ${z.toFixed(2)} m: ${done.join('; ') || doing.toLowerCase() || 'idle'}`;
    }),
    ...(summary.longestRally ? [`Longest rally: ${summary.longestRally} strokes`] : []),
  ]);
}

export const stageCommand = new Command('stage')
  .description('let a stage’s actors play, without a window')
  .argument('[project]', 'a .galatea project')
  .addOption(
    new Option('--scene <name>', 'a ready-made scene, in place of the project’s').choices(
      Object.keys(readyMade),
    ),
  )
  .option('--seed <number>', 'in place of the stage’s own')
  .option('--seconds <number>', 'how long to play', '60')
  .option('--behaviours <module>', 'a .ts or .mjs module of your own, which is run; may repeat', repeated)
  .option('--task <actor=behaviour>', 'what an actor does in place of its own tasks; may repeat', repeated)
  .option('--blind <actor>', 'take its sight away; may repeat', repeated)
  .option('--listener <actor>', 'hear the soundtrack through its ears (default: from in front of the stage)')
  .addOption(outputOption(['json', 'wav', 'galatea']))
  .addOption(jsonOption())
  .action(play);
