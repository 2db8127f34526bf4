import { Command } from 'commander';
import { Box3, Vector3 } from 'three';
import { formatQuantity } from '../../../src-core/document/units';
import { readAnyFile, type FileContents } from '../../../src-core/formats/any-file';
import type { ObjObject } from '../../../src-core/formats/obj';
import type { Project } from '../../../src-core/formats/project';
import { draftPattern, panelArea } from '../../../src-core/pattern/draft';
import type { Pattern } from '../../../src-core/pattern/pattern';
import { readBytes } from '../../host/disk';
import { jsonOption, printResult } from '../output';

interface Description {
  facts: object;
  lines: string[];
}

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

function describePattern(pattern: Pattern): Description {
  const { panels, seams } = draftPattern(pattern);
  const pieces = panels.map((panel) => ({ name: panel.name, area: panelArea(panel) }));
  const width = Math.max(...pieces.map(({ name }) => name.length));
  return {
    facts: { pieces, seams: seams.length },
    lines: [
      `Pattern: ${counted(pieces.length, 'piece')}, ${counted(seams.length, 'seam')}`,
      ...pieces.map(({ name, area }) => `  ${name.padEnd(width)} ${(area * 1e4).toFixed(0).padStart(6)} cm²`),
    ],
  };
}

function describeMesh(meshes: ObjObject[]): Description {
  const objects = meshes.map(({ name, positions, triangles }) => ({
    name,
    vertices: positions.length / 3,
    triangles: triangles.length / 3,
  }));
  const [vertices, triangles] = (['vertices', 'triangles'] as const).map((key) =>
    objects.reduce((sum, object) => sum + object[key], 0),
  );
  const bounds = meshes.reduce(
    (box, { positions }) => box.union(new Box3().setFromArray(positions)),
    new Box3(),
  );
  const size = bounds.getSize(new Vector3()).toArray();
  const counts = (mesh: { vertices: number; triangles: number }): string =>
    `${counted(mesh.vertices, 'vertex', 'vertices')}, ${counted(mesh.triangles, 'triangle')}`;
  return {
    facts: { vertices, triangles, size, objects },
    lines: [
      `Mesh: ${counts({ vertices, triangles })}, ${size.map((side) => formatQuantity(side, 'length')).join(' × ')}`,
      ...objects.map((object) => `  ${object.name || '(unnamed)'}: ${counts(object)}`),
    ],
  };
}

function describeProject({ scene, formatVersion }: Project): Description {
  const characters = scene.characters.map(({ name, body, garments }) => ({
    name,
    body: body.kind,
    garments: garments.map(({ name, fabric, drape }) => ({ name, fabric, sewn: drape !== undefined })),
  }));
  const props = scene.props.map(({ name, shape }) => ({ name, shape: shape.kind }));
  return {
    facts: { formatVersion, characters, props },
    lines: [
      `Project, format version ${formatVersion}`,
      ...characters.flatMap(({ name, body, garments }) => [
        `  ${name}: ${body} body`,
        ...garments.map(({ name, fabric, sewn }) => `    ${name}: ${fabric}${sewn ? '' : ', not sewn yet'}`),
      ]),
      ...props.map(({ name, shape }) => `  ${name}: ${shape} prop`),
    ],
  };
}

function describe(contents: FileContents): Description {
  switch (contents.kind) {
    case 'pattern':
      return describePattern(contents.pattern);
    case 'mesh':
      return describeMesh(contents.objects);
    case 'project':
      return describeProject(contents);
  }
}

export const inspectCommand = new Command('inspect')
  .description('say what a file holds')
  .argument('<file>', 'a .galatea project, a GarmentCode .json pattern, or an .obj or .glb mesh')
  .addOption(jsonOption())
  .action(async (file: string, options: { json?: boolean }) => {
    const contents = await readAnyFile(await readBytes(file), file);
    const { facts, lines } = describe(contents);
    printResult(options, { kind: contents.kind, ...facts }, lines);
  });
