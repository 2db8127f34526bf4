import { Command } from 'commander';
import { buildBody } from '../../../src-core/body/build-body';
import { defaultRecipe, meshRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { layOutGarment } from '../../../src-core/dressing/cutting';
import { createGarment } from '../../../src-core/dressing/garment';
import { readAnyFile, type FileContents } from '../../../src-core/formats/any-file';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { exportScene } from '../../../src-core/formats/export-scene';
import { extensionOf, stemOf } from '../../../src-core/formats/file-name';
import { asTriangles, bodySurface, meshFormats, writeMeshFile } from '../../../src-core/formats/mesh-file';
import { asPolygons } from '../../../src-core/formats/named-mesh';
import { writeProject } from '../../../src-core/formats/project';
import { readBytes, writeAtomically } from '../../host/disk';
import { createNodePlatform } from '../../platform';
import { checkOutput, jsonOption, printResult, warn } from '../output';

const formats = ['galatea', ...meshFormats] as const;
type Format = (typeof formats)[number];

async function encode(
  contents: FileContents,
  format: Format,
  name: string,
  ascii?: boolean,
): Promise<Uint8Array> {
  const platform = createNodePlatform();
  switch (contents.kind) {
    case 'project':
      if (format === 'galatea') return writeProject(contents.scene);
      for (const garment of exhibitsOf(contents.scene).unsewn)
        warn(`${garment.name} is not sewn yet, and is left out`);
      return exportScene(contents.scene, format, platform, ascii);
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
        garments: [createGarment(contents.pattern)],
      };
      if (format === 'galatea') return writeProject(createScene([figure]));
      const { mesh, positions } = layOutGarment(figure.garments[0], await buildBody(figure.body, platform));
      const garment = asPolygons({ name: 'garment', positions, triangles: mesh.triangles, uvs: mesh.flat });
      return writeMeshFile([garment], format, ascii);
    }
  }
}

export const convertCommand = new Command('convert')
  .description('write a file in another format')
  .argument('<input>', 'a .galatea project, a GarmentCode .json pattern, or an .obj, .ply, .stl or .glb mesh')
  .argument('<output>', 'a .galatea, .obj, .ply, .stl or .glb file', (path) => checkOutput(path, formats))
  .option('--ascii', 'write PLY or STL as text')
  .addOption(jsonOption())
  .action(async (input: string, output: string, options: { json?: boolean; ascii?: boolean }) => {
    const contents = await readAnyFile(await readBytes(input), input);
    await writeAtomically({
      path: output,
      bytes: await encode(contents, extensionOf(output) as Format, input, options.ascii),
    });
    printResult(options, { kind: contents.kind, outputs: [output] }, [`Wrote ${output}`]);
  });
