import { Command } from 'commander';
import { buildBody } from '../../../src-core/body/build-body';

import { newId } from '../../../src-core/document/schema';
import { createScene, type Character } from '../../../src-core/document/scene';
import { exportScene } from '../../../src-core/formats/export-scene';
import { extensionOf } from '../../../src-core/formats/file-name';
import { strandsOf } from '../../../src-core/formats/hair/scene-strands';
import {
  isStrandFormat,
  strandExtensions,
  strandFormats,
  writeStrandFile,
} from '../../../src-core/formats/hair/strand-file';
import type { NamedStrands } from '../../../src-core/formats/hair/usd-curves';
import { writeProject } from '../../../src-core/formats/project';
import { strandsOn, withStrandCount } from '../../../src-core/hair/exchange/strand-count';
import { settledStrands } from '../../../src-core/hair/gpu/settling';
import type { Groom } from '../../../src-core/hair/groom';
import { countStrands } from '../../../src-core/hair/grow';
import { settledHair } from '../../../src-core/hair/on-character';
import { doubtAboutSize, fitScalp, type Scalp } from '../../../src-core/hair/scalp';
import { libraryGroom, styleNames } from '../../../src-core/hair/styles';
import { InputError } from '../../../src-core/input-error';
import { counted } from '../../../src-core/wording';
import { createNodePlatform } from '../../platform';
import { fittedGroom, trianglesOption } from '../hair';
import { readInput, readScene, unitOption, upOption, type InputOptions } from '../input';
import { jsonOption, outputOption, printResult, progressReporter, warn, writeOutputs } from '../output';
import { solverOption } from '../solver-option';

interface Options extends InputOptions {
  body?: string;
  strands?: number;
  triangles?: number;
  output?: string[];
  json?: boolean;
}

async function readStyle(style: string, character: Character, options: Options): Promise<Groom[]> {
  if (styleNames.includes(style)) return [libraryGroom(style)];
  if (!['galatea', ...strandExtensions].includes(extensionOf(style)))
    throw new InputError(
      style,
      `a style is a .galatea, .hair or .tfx file, or one of ${styleNames.join(', ')}`,
    );
  const contents = await readInput(style, options);
  if (contents.kind === 'hair') return [await fittedGroom(contents, style, character)];
  const { characters, hairstyles = [] } = contents.kind === 'project' ? contents.scene : createScene();
  const grooms = [
    ...characters.map((wearer) => (wearer.grooms ?? []).filter(({ hidden }) => !hidden)),
    hairstyles,
  ].find(({ length }) => length);
  if (!grooms) throw new InputError(style, 'it holds no groom that shows, and no kept style');
  return grooms.map((groom) => ({ ...groom, id: newId('groom') }));
}

/** Each groom keeps its share of the whole. */
function withStrands(grooms: Groom[], scalp: Scalp, total: number): Groom[] {
  let sum = 0;
  const ends = [0, ...grooms.map((groom) => (sum += strandsOn(groom, scalp) || 1))].map((end) =>
    Math.round((total * end) / sum),
  );
  return grooms.map((groom, index) =>
    withStrandCount(groom, scalp, ends[index + 1] - ends[index], `--strands ${total}`),
  );
}

function parseCount(text: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(text))
    throw new InputError(`--strands ${text}`, 'give a whole number, 1 or more');
  return Number(text);
}

async function groom(styles: string[], options: Options): Promise<void> {
  const platform = createNodePlatform();
  const given = await readScene(options.body);
  const [character, ...others] = given.characters;
  const scalp = fitScalp((await buildBody(character.body, platform)).surface(), options.body);
  const doubt = doubtAboutSize(scalp);
  if (doubt) warn(`${options.body}: ${doubt}`);
  const grooms = (await Promise.all(styles.map((style) => readStyle(style, character, options)))).flat();
  character.grooms = options.strands ? withStrands(grooms, scalp, options.strands) : grooms;
  delete character.cardHair;

  const progress = progressReporter();
  progress.report('Growing and settling');
  const settled = await settledHair(character, platform);
  progress.done();
  const scene = {
    ...given,
    characters: [
      { ...character, grooms: settled.map(({ groom, salon }) => ({ ...groom, guides: salon.pack() })) },
      ...others,
    ],
  };
  let strands: Promise<NamedStrands[]> | undefined;
  await writeOutputs(options.output ?? [], async (format) => {
    if (format === 'galatea') return writeProject(scene);
    if (!isStrandFormat(format))
      return exportScene(scene, format as 'obj' | 'glb', platform, false, options.triangles);
    strands ??= Promise.all(
      settled.map(async ({ groom, salon }) =>
        strandsOf(groom.name, salon.lying(), await settledStrands(salon, platform)),
      ),
    );
    return writeStrandFile(await strands, format);
  });

  const facts = settled.map(({ groom: { name }, salon }) => {
    const lying = salon.lying();
    return { name, strands: countStrands(lying), guides: lying.polygons.length };
  });
  const total = (key: 'strands' | 'guides'): number => facts.reduce((sum, each) => sum + each[key], 0);
  printResult(
    options,
    { strands: total('strands'), guides: total('guides'), grooms: facts },
    facts.map(
      ({ name, strands, guides }) => `${name}: ${counted(strands, 'strand')} on ${counted(guides, 'guide')}`,
    ),
  );
}

export const groomCommand = new Command('groom')
  .description('grow hair on a head and let it settle')
  .argument(
    '<style...>',
    `a .galatea project or saved style, a .hair or .tfx file, or ${styleNames.join(', ')}`,
  )
  .option(
    '--body <file>',
    'a .galatea project, or an .obj, .ply, .stl, .glb or .fbx mesh, which stays in its own frame',
  )
  .option('--strands <count>', 'grow exactly this many', parseCount)
  .addOption(trianglesOption())
  .addOption(solverOption())
  .addOption(unitOption())
  .addOption(upOption())
  .addOption(outputOption(['galatea', ...strandFormats, 'glb', 'obj']))
  .addOption(jsonOption())
  .action(groom);
