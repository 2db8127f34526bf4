import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { tapeNames } from '../../../src-core/body/body';
import { buildBody } from '../../../src-core/body/build-body';
import { appearanceParameters, faceShapes, shapeParameters } from '../../../src-core/body/parameters';
import {
  defaultRecipe,
  isScan,
  type FigureRecipe,
  type MetaballRecipe,
  type TemplateRecipe,
} from '../../../src-core/body/recipe';
import { sizeCharts } from '../../../src-core/body/sizing/charts';
import { personOf, sexOf, withPerson, type Person } from '../../../src-core/body/sizing/person';
import { sizeParameters } from '../../../src-core/body/tape-definitions';
import { tapeLabels } from '../../../src-core/body/tapes';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { unmetSizes } from '../../../src-core/body/template/template-body';
import { createCharacter, createScene, type Character } from '../../../src-core/document/scene';
import { formatQuantity } from '../../../src-core/document/units';
import { exportScene } from '../../../src-core/formats/export-scene';
import { stemOf } from '../../../src-core/formats/file-name';
import { isMeasurementFormat, measurementFormats } from '../../../src-core/formats/measurements/extensions';
import { writeMeasurements } from '../../../src-core/formats/measurements/file';
import { writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import { scalingParameters } from '../../../src-core/metaballs/design';
import { presetNames, presetRecipe, type PresetName } from '../../../src-core/metaballs/presets';
import { takePortrait } from '../../../src-core/photo/commands';
import { NO_FACE, readPortrait } from '../../../src-core/photo/portrait';
import type { Platform } from '../../../src-core/platform';
import { Stance } from '../../../src-core/scan/stance';
import { readBytes } from '../../host/disk';
import { createNodePlatform } from '../../platform';
import { readScan } from '../input';
import {
  measurementUnitOption,
  readPerson,
  rowOption,
  surveyOption,
  type PeopleOptions,
} from '../measurements';
import { jsonOption, outputOption, printResult, warn, writeOutputs } from '../output';
import { repeated } from '../parsers';
import { describeParameter, parseParameter, splitSetting } from '../settings';

interface Options extends PeopleOptions {
  sex?: 'female' | 'male';
  measurements?: string;
  size?: string;
  scan?: string;
  photo?: string;
  metaballs?: PresetName;
  set?: string[];
  output?: string[];
  json?: boolean;
}

const settable = [
  ...sizeParameters.map((parameter) => ({ parameter, section: 'size' as const })),
  ...shapeParameters.map((parameter) => ({ parameter, section: 'shape' as const })),
  ...appearanceParameters.map((parameter) => ({ parameter, section: 'appearance' as const })),
];

function applySetting(recipe: TemplateRecipe, setting: string): void {
  const { name, text, place } = splitSetting(setting);
  const found = settable.find(({ parameter }) => parameter.name === name);
  if (!found) {
    const tapes = sizeParameters.map((parameter) => parameter.name).join(', ');
    throw new InputError(place, `"${name}" cannot be set; use ${tapes}, or a slider that --help lists`);
  }
  const { parameter, section } = found;
  Object.assign(recipe[section], { [name]: parseParameter(parameter, text, place) });
}

/** A design's build comes from its metaballs, so it takes the five scalings in place of tapes and build sliders. */
function applyMetaballSetting(recipe: MetaballRecipe, setting: string): void {
  const { name, text, place } = splitSetting(setting);
  const sections = [
    [scalingParameters, recipe.design.scalings],
    [faceShapes, recipe.shape],
    [appearanceParameters, recipe.appearance],
  ] as const;
  for (const [parameters, section] of sections) {
    const parameter = parameters.find((each) => each.name === name);
    if (parameter) return void Object.assign(section, { [name]: parseParameter(parameter, text, place) });
  }
  const scalings = scalingParameters.map((parameter) => parameter.name).join(', ');
  throw new InputError(
    place,
    `"${name}" cannot be set with --metaballs; use ${scalings}, or a slider of the face or skin`,
  );
}

function chartSize(name: string, sex: Person['sex'] = 'female'): Person {
  const sizes = sizeCharts.flatMap((chart) => chart.sizes).filter((size) => size.sex === sex);
  const size = sizes.find((each) => each.name!.toLowerCase().split(' ')[0] === name.toLowerCase());
  if (!size)
    throw new InputError(
      `--size ${name}`,
      `a ${sex} figure comes in ${sizes.map((each) => each.name!.split(' ')[0]).join(', ')}`,
    );
  return size;
}

async function chosenPerson(options: Options): Promise<Person | undefined> {
  if (options.size) return chartSize(options.size, options.sex);
  if (!options.measurements) {
    if (options.row) throw new InputError('--row', 'it needs --measurements');
    return undefined;
  }
  const person = await readPerson(options.measurements, options);
  const sex = options.sex ?? sexOf(person);
  if (sex && !options.sex && !person.sex)
    warn(
      `${options.measurements} does not give a sex; the proportions suggest ${sex}, which --sex overrules`,
    );
  return { ...person, sex };
}

async function makeFigure(options: Options, platform: Platform): Promise<Character> {
  const person = await chosenPerson(options);
  const template = defaultRecipe(person?.sex ?? options.sex);
  const recipe: FigureRecipe = options.metaballs
    ? presetRecipe(await loadShapePack(platform), options.metaballs)
    : person
      ? withPerson(template, person)
      : template;
  if (options.photo && recipe.kind === 'template') {
    const portrait = await readPortrait(await readBytes(options.photo), basename(options.photo), platform);
    if (!portrait) throw new InputError(options.photo, NO_FACE);
    takePortrait(recipe, portrait);
  }
  for (const setting of options.set ?? []) {
    if (recipe.kind === 'template') applySetting(recipe, setting);
    else applyMetaballSetting(recipe, setting);
  }
  return createCharacter((options.measurements && person?.name) || 'Figure', recipe);
}

/** It stands as it was scanned, so that an export has the scan's own shape. */
async function makeScan(path: string): Promise<Character> {
  const { recipe } = await readScan(path);
  return {
    ...createCharacter(stemOf(basename(path)), recipe),
    pose: new Stance(recipe.rig.joints).asScanned(),
  };
}

async function makeBody(options: Options): Promise<void> {
  const platform = createNodePlatform();
  const character = await (options.scan ? makeScan(options.scan) : makeFigure(options, platform));
  const [recipe, scene] = [character.body, createScene([character])];
  const body = await buildBody(recipe, platform);
  await writeOutputs(options.output ?? [], (format) => {
    if (isMeasurementFormat(format))
      return writeMeasurements([personOf(scene.characters[0], body)], format, { survey: options.ansur });
    return format === 'galatea' ? writeProject(scene) : exportScene(scene, format as 'obj' | 'glb', platform);
  });

  const tapes = tapeNames
    .filter((name) => body.tapes![name])
    .map((name) => {
      const { value, height } = body.tapes![name]!;
      return { name, value, height, asked: recipe.kind === 'mesh' ? undefined : recipe.size[name] };
    });
  const length = (value: number): string => formatQuantity(value, 'length');
  const unmet: string[] = recipe.kind === 'template' ? unmetSizes(recipe, body.tapes) : [];
  for (const { name, value, asked } of tapes.filter((tape) => unmet.includes(tape.name))) {
    warn(`the figure cannot meet this set: its ${name} is ${length(value)} for ${length(asked!)}`);
  }
  const joints = (isScan(recipe) ? recipe.rig : body.skeleton!).joints.map(({ name, position }) => [
    name,
    position,
  ]);
  printResult(
    options,
    {
      tapes: Object.fromEntries(tapes.map(({ name, ...tape }) => [name, tape])),
      unmet,
      joints: Object.fromEntries(joints),
    },
    tapes.map(
      ({ name, value, asked }) =>
        tapeLabels[name].padEnd(16) + length(value).padStart(8) + (asked ? `  (asked ${length(asked)})` : ''),
    ),
  );
}

export const bodyCommand = new Command('body')
  .description('make a body, and print its tapes')
  .addOption(
    new Option(
      '--sex <sex>',
      'the figure to start from (default: the measured person’s, or else female)',
    ).choices(['female', 'male']),
  )
  .addOption(
    new Option('--metaballs <preset>', 'a design of skeleton, muscle and fat in place of the template')
      .choices(presetNames)
      .conflicts('sex'),
  )
  .addOption(
    new Option(
      '--measurements <file>',
      'a table, or a Seamly, Valentina or GarmentCode file, whose tapes to meet',
    ).conflicts('metaballs'),
  )
  .addOption(rowOption())
  .addOption(measurementUnitOption())
  .addOption(
    new Option('--size <size>', 'from a chart: such as 38, M or median').conflicts([
      'metaballs',
      'measurements',
    ]),
  )
  .addOption(
    new Option(
      '--scan <mesh>',
      'an .obj, .ply, .stl, .glb or .fbx of a standing person, to rig and measure',
    ).conflicts(['sex', 'metaballs', 'measurements', 'row', 'size', 'set']),
  )
  .addOption(
    new Option('--photo <file>', 'a PNG or JPEG portrait, whose face and skin tone to take').conflicts([
      'metaballs',
      'scan',
    ]),
  )
  .addOption(surveyOption())
  .option('--set <name=value>', 'a tape to meet or a slider; may repeat', repeated)
  .addOption(outputOption(['obj', 'glb', 'galatea', ...measurementFormats]))
  .addOption(jsonOption())
  .addHelpText('after', () =>
    [
      '\nNames for --set:',
      ...settable.map(({ parameter }) => describeParameter(parameter)),
      '\nWith --metaballs, the sliders of the face and skin, and:',
      ...scalingParameters.map(describeParameter),
    ].join('\n'),
  )
  .action(makeBody);
