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
import { GlbBuilder } from '../../../src-core/formats/glb-builder';
import { bodySurface } from '../../../src-core/formats/mesh-file';
import { writeObj, type ObjObject } from '../../../src-core/formats/obj';
import { writeProject } from '../../../src-core/formats/project';
import { readBytes, writeAtomically } from '../../host/disk';
import { createNodePlatform } from '../../platform';
import { checkOutput, jsonOption, printResult, warn } from '../output';

const formats = ['galatea', 'obj', 'glb'] as const;
type Format = (typeof formats)[number];

async function writeMeshes(objects: ObjObject[], format: 'obj' | 'glb'): Promise<Uint8Array | string> {
  if (format === 'obj') return writeObj(objects);
  const glb = new GlbBuilder();
  const material = glb.material({ name: 'plain', roughness: 0.6, twoSided: true });
  for (const object of objects) glb.mesh({ ...object, material });
  return glb.write();
}

async function encode(contents: FileContents, format: Format, name: string): Promise<Uint8Array | string> {
  const platform = createNodePlatform();
  switch (contents.kind) {
    case 'project':
      if (format === 'galatea') return writeProject(contents.scene);
      for (const garment of exhibitsOf(contents.scene).unsewn)
        warn(`${garment.name} is not sewn yet, and is left out`);
      return exportScene(contents.scene, format, platform);
    case 'mesh':
      if (format !== 'galatea') return writeMeshes(contents.objects, format);
      return writeProject(
        createScene([createCharacter(stemOf(name), meshRecipe(bodySurface(contents.objects, name)))]),
      );
    case 'pattern': {
      const figure = {
        ...createCharacter('Figure', defaultRecipe()),
        garments: [createGarment(contents.pattern)],
      };
      if (format === 'galatea') return writeProject(createScene([figure]));
      const { mesh, positions } = layOutGarment(figure.garments[0], await buildBody(figure.body, platform));
      return writeMeshes([{ name: 'garment', positions, triangles: mesh.triangles, uvs: mesh.flat }], format);
    }
  }
}

export const convertCommand = new Command('convert')
  .description('write a file in another format')
  .argument('<input>', 'a .galatea project, a GarmentCode .json pattern, or an .obj or .glb mesh')
  .argument('<output>', 'a .galatea, .obj or .glb file', (path) => checkOutput(path, formats))
  .addOption(jsonOption())
  .action(async (input: string, output: string, options: { json?: boolean }) => {
    const contents = await readAnyFile(await readBytes(input), input);
    await writeAtomically({
      path: output,
      bytes: await encode(contents, extensionOf(output) as Format, input),
    });
    printResult(options, { kind: contents.kind, outputs: [output] }, [`Wrote ${output}`]);
  });
