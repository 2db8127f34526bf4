import { Command } from 'commander';
import { buildBody } from '../../../src-core/body/build-body';
import { defaultRecipe, meshRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene, type Scene } from '../../../src-core/document/scene';
import { layOutGarment } from '../../../src-core/dressing/cutting';
import { designGarment, designNames, isDesignName } from '../../../src-core/dressing/designs';
import { createGarment } from '../../../src-core/dressing/garment';
import type { FileContents } from '../../../src-core/formats/any-file';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { exportScene } from '../../../src-core/formats/export-scene';
import { extensionOf, stemOf } from '../../../src-core/formats/file-name';
import { sceneStrands } from '../../../src-core/formats/hair/scene-strands';
import { isStrandFormat, strandFormats, writeStrandFile } from '../../../src-core/formats/hair/strand-file';
import { isMeasurementFormat, measurementFormats } from '../../../src-core/formats/measurements/extensions';
import { writeMeasurements } from '../../../src-core/formats/measurements/file';
import { asTriangles, bodySurface, meshFormats, writeMeshFile } from '../../../src-core/formats/mesh-file';
import { sceneBvh } from '../../../src-core/formats/motion/scene-bvh';
import { asPolygons } from '../../../src-core/formats/named-mesh';
import { patternFormats } from '../../../src-core/formats/patterns/write';
import { FORMAT_VERSION, writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import { sceneAt } from '../../../src-core/motion/playhead';
import type { Platform } from '../../../src-core/platform';
import { writeAtomically } from '../../host/disk';
import { createNodePlatform } from '../../platform';
import { fittedGroom, trianglesOption } from '../hair';
import { ANY_FILE, readInput, rulesOption, unitOption, upOption, type InputOptions } from '../input';
import { peopleIn, rowOption, sceneOfPerson, surveyOption, type PeopleOptions } from '../measurements';
import { checkedAnimation, chooseClip, clipOption, rigOf } from '../motion';
import { soleTrack } from '../motion-source';
import { checkOutput, jsonOption, printResult, warn } from '../output';
import { patternOptions, writePatternOutput, type PatternOptions } from '../pattern-output';

const formats = ['galatea', 'bvh', ...meshFormats, ...strandFormats, ...measurementFormats] as const;
type Format = (typeof formats)[number];
const outputFormats = [...new Set([...formats, ...patternFormats])];

/** The default figure, playing a file's clip. */
async function performed(
  contents: FileContents,
  name: string,
  { clip }: Options,
  platform: Platform,
): Promise<Scene> {
  const figure = createCharacter('Figure', defaultRecipe());
  const chosen = chooseClip(contents, name, clip);
  const scene = {
    ...createScene([figure]),
    timeline: { tracks: [soleTrack(figure.id, chosen.name, chosen.capture)] },
  };
  const animation = checkedAnimation(await rigOf(scene, figure.id, platform), scene, figure.id, name);
  return sceneAt(scene, new Map([[figure.id, animation]]), 0);
}

async function encode(
  contents: FileContents,
  format: Format,
  name: string,
  options: Options,
): Promise<Uint8Array> {
  const platform = createNodePlatform();
  const { ascii, triangles } = options;
  if (isMeasurementFormat(format))
    return writeMeasurements(await peopleIn(contents, name, options, platform), format, {
      survey: options.ansur,
    });
  if (isStrandFormat(format)) {
    if (contents.kind === 'hair')
      return writeStrandFile([{ ...contents.strands, name: stemOf(name) }], format);
    if (contents.kind === 'project')
      return writeStrandFile(await sceneStrands(contents.scene, platform), format);
    throw new InputError(name, `a ${contents.kind} holds no strands to write`);
  }
  if (format === 'bvh') {
    const scene =
      contents.kind === 'project' ? contents.scene : await performed(contents, name, options, platform);
    return new TextEncoder().encode(await sceneBvh(scene, platform));
  }
  switch (contents.kind) {
    case 'motion':
      if (format === 'galatea') return writeProject(await performed(contents, name, options, platform));
      if (format === 'glb')
        return exportScene(await performed(contents, name, options, platform), format, platform);
      throw new InputError(name, `.${format} cannot hold motion; write .bvh, .glb or .galatea`);
    case 'measurements':
      return encode(
        { kind: 'project', scene: sceneOfPerson(contents, name, options), formatVersion: FORMAT_VERSION },
        format,
        name,
        options,
      );
    case 'hair': {
      if (format === 'ply' || format === 'stl')
        throw new InputError(
          name,
          `.${format} cannot hold hair; write strands as .hair, .tfx or .usda, or cards as .glb or .obj`,
        );
      const figure = createCharacter('Figure', defaultRecipe());
      const scene = createScene([{ ...figure, grooms: [await fittedGroom(contents, name, figure)] }]);
      return format === 'galatea'
        ? writeProject(scene)
        : exportScene(scene, format, platform, ascii, triangles);
    }
    case 'project':
      if (format === 'galatea') return writeProject(contents.scene);
      for (const garment of exhibitsOf(contents.scene).unsewn)
        warn(`${garment.name} is not sewn yet, and is left out`);
      return exportScene(contents.scene, format, platform, ascii, triangles);
    case 'mesh':
      if (format !== 'galatea') return writeMeshFile(contents.objects, format, ascii);
      return writeProject(
        createScene([
          createCharacter(stemOf(name), meshRecipe(bodySurface(contents.objects.map(asTriangles), name))),
        ]),
      );
    case 'pattern': {
      const figure = {
        ...createCharacter('Figure', defaultRecipe()),
        garments: [isDesignName(name) ? designGarment(name) : createGarment(contents.pattern)],
      };
      if (format === 'galatea') return writeProject(createScene([figure]));
      const { mesh, positions } = layOutGarment(figure.garments[0], await buildBody(figure.body, platform));
      const garment = asPolygons({ name: 'garment', positions, triangles: mesh.triangles, uvs: mesh.flat });
      return writeMeshFile([garment], format, ascii);
    }
  }
}

type Options = InputOptions &
  PatternOptions &
  PeopleOptions & { json?: boolean; ascii?: boolean; triangles?: number; clip?: string };

async function convert(input: string, output: string, options: Options): Promise<void> {
  const contents: FileContents = isDesignName(input)
    ? { kind: 'pattern', pattern: designGarment(input).pattern, warnings: [] }
    : await readInput(input, options);
  // Of whatever has a pattern, a .csv file is the sheet of its pieces' measurements.
  const patterned =
    contents.kind === 'pattern' ||
    (contents.kind === 'project' && contents.scene.characters.some(({ garments }) => garments.length));
  const format = formats.find((each) => each === extensionOf(output) && !(patterned && each === 'csv'));
  if (format) await writeAtomically({ path: output, bytes: await encode(contents, format, input, options) });
  const outputs = format ? [output] : await writePatternOutput(contents, input, output, options);
  printResult(
    options,
    { kind: contents.kind, outputs },
    outputs.map((path) => `Wrote ${path}`),
  );
}

export const convertCommand = patternOptions
  .reduce((command, option) => command.addOption(option), new Command('convert'))
  .description('write a file in another format')
  .argument('<input>', `${ANY_FILE}; or one of ${designNames.join(', ')}`)
  .argument('<output>', `a .${outputFormats.join(', .')} file`, (path) => checkOutput(path, outputFormats))
  .option('--ascii', 'write PLY or STL as text')
  .addOption(unitOption())
  .addOption(upOption())
  .addOption(trianglesOption())
  .addOption(rulesOption())
  .addOption(clipOption())
  .addOption(rowOption())
  .addOption(surveyOption())
  .addOption(jsonOption())
  .action(convert);
