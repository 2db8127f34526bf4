import { Command } from 'commander';
import { Box3, Vector3 } from 'three';
import { printedFabric } from '../../../src-core/cloth/fabrics';
import { formatQuantity } from '../../../src-core/document/units';
import type { FileContents } from '../../../src-core/formats/any-file';
import type { ImportedStrands } from '../../../src-core/formats/hair/strand-file';
import { modelledObjects } from '../../../src-core/formats/mesh-file';
import type { NamedMesh } from '../../../src-core/formats/named-mesh';
import type { ImportedPattern } from '../../../src-core/formats/patterns/imported';
import type { Project } from '../../../src-core/formats/project';
import { oneLine } from '../../../src-core/formats/text';
import { faceCount, triangleCount, vertexCount } from '../../../src-core/geometry/polygon-mesh';
import { distancesAlong, strandCount } from '../../../src-core/hair/strands';
import { diagnose, findings } from '../../../src-core/modelling/diagnosis';
import { joinMeshes } from '../../../src-core/modelling/parts';
import { curveLength, polyline } from '../../../src-core/pattern/curve';
import { areaOf } from '../../../src-core/pattern/polylines';
import { cuttingPieces } from '../../../src-core/pattern/production/cutting-piece';
import { polygonMeshOf } from '../../../src-core/sculpt/free-mesh';
import { counted } from '../../../src-core/wording';
import { ANY_FILE, readInput, rulesOption, unitOption, upOption, type InputOptions } from '../input';
import { chooseClip, clipOption } from '../motion';
import { describeClip } from '../motion-facts';
import { describePeople } from '../measurements';
import { jsonOption, printResult, warn } from '../output';

interface Description {
  facts: object;
  lines: string[];
}

function describePattern({ pattern, unit, likelyUnit, warnings }: ImportedPattern): Description {
  const { sizes = [], sample = '' } = pattern.grading ?? {};
  const [whole, asDrawn] = [true, false].map((unfold) =>
    cuttingPieces(pattern, { name: sample, inputs: {} }, unfold, unfold ? warn : () => undefined),
  );
  const pieces = whole.map(({ name, cut, holes, quantity, pair, material, notches }, index) => ({
    name,
    area: holes.reduce((area, hole) => area - areaOf(hole), areaOf(cut)),
    outlineLength: curveLength(polyline(asDrawn[index].edges.flat())),
    onFold: asDrawn[index].fold !== undefined,
    quantity,
    pair,
    material,
    notches: notches.length,
  }));
  const width = Math.max(...pieces.map(({ name }) => name.length));
  const seams = pattern.seams.length;
  return {
    facts: { pieces, seams, sizes, sampleSize: sample || undefined, unit, likelyUnit, warnings },
    lines: [
      `Pattern: ${counted(pieces.length, 'piece')}, ${counted(seams, 'seam')}${sizes.length > 1 ? `, sizes ${sizes.join(' ')}` : ''}`,
      ...pieces.map(
        ({ name, area }) => `  ${oneLine(name).padEnd(width)} ${(area * 1e4).toFixed(0).padStart(6)} cm²`,
      ),
    ],
  };
}

function describeMesh(meshes: NamedMesh[], fileName: string): Description {
  const objects = meshes.map((mesh) => ({
    name: mesh.name,
    vertices: vertexCount(mesh),
    triangles: triangleCount(mesh),
  }));
  const faces = meshes.reduce((sum, mesh) => sum + faceCount(mesh), 0);
  const [uvs, colours] = (['uvs', 'colours'] as const).map((key) => meshes.some((mesh) => mesh[key]));
  const diagnosis = diagnose(joinMeshes(modelledObjects(meshes, fileName)));
  const found = [...findings(diagnosis).map(({ text }) => text), ...meshes.flatMap(({ note }) => note ?? [])];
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
    facts: { vertices, triangles, size, objects, faces, uvs, colours, diagnosis },
    lines: [
      `Mesh: ${counts({ vertices, triangles })}, ${size.map((side) => formatQuantity(side, 'length')).join(' × ')}`,
      ...objects.map((object) => `  ${object.name || '(unnamed)'}: ${counts(object)}`),
      [counted(faces, 'face'), uvs ? 'UVs' : 'no UVs', colours ? 'vertex colours' : 'no colours'].join(', '),
      found.length ? `Found: ${found.join(', ')}` : 'Closed, manifold and in one piece',
    ],
  };
}

function describeHair({ strands: hair, unit, up }: ImportedStrands): Description {
  const [strands, points] = [strandCount(hair), hair.positions.length / 3];
  const lengths = new Float64Array(strands).map((_, strand) => distancesAlong(hair, strand).at(-1)!).sort();
  const length = {
    least: lengths[0],
    mean: lengths.reduce((a, b) => a + b) / strands,
    most: lengths[strands - 1],
  };
  const size = new Box3().setFromArray(hair.positions).getSize(new Vector3()).toArray();
  const [least, mean, most, ...sides] = [...Object.values(length), ...size].map((each) =>
    formatQuantity(each, 'length'),
  );
  return {
    facts: { strands, points, length, size, unit, up, rootUvs: !!hair.rootUvs },
    lines: [
      `Hair: ${counted(strands, 'strand')}, ${counted(points, 'point')}, ${sides.join(' × ')}`,
      `Strands are from ${least} to ${most} long, and ${mean} on average`,
    ],
  };
}

function describeProject({ scene, formatVersion }: Project): Description {
  const characters = scene.characters.map(({ name, body, garments, grooms = [], cardHair = [] }) => ({
    name,
    body: body.kind,
    hair: [
      ...grooms.map(({ name }) => ({ name, kind: 'groom' })),
      ...cardHair.map(({ name }) => ({ name, kind: 'cards' })),
    ],
    garments: garments.map(({ name, fabric, drape }) => ({
      name,
      fabric: printedFabric(fabric),
      sewn: drape !== undefined,
    })),
  }));
  const props = scene.props.map(({ name, shape }) => ({ name, shape: shape.kind }));
  const meshes = scene.meshes.map((object) => {
    const mesh = polygonMeshOf(object);
    return { name: object.name, vertices: vertexCount(mesh), faces: faceCount(mesh) };
  });
  return {
    facts: { formatVersion, characters, props, meshes },
    lines: [
      `Project, format version ${formatVersion}`,
      ...characters.flatMap(({ name, body, hair, garments }) => [
        `  ${name}: ${body} body`,
        ...hair.map(({ name, kind }) => `    ${name}: ${kind}`),
        ...garments.map(({ name, fabric, sewn }) => `    ${name}: ${fabric}${sewn ? '' : ', not sewn yet'}`),
      ]),
      ...props.map(({ name, shape }) => `  ${name}: ${shape} prop`),
      ...meshes.map(({ name, faces }) => `  ${name}: mesh of ${counted(faces, 'face')}`),
    ],
  };
}

interface Options extends InputOptions {
  clip?: string;
  frame?: string;
  json?: boolean;
}

function describe(contents: FileContents, fileName: string, { clip, frame }: Options): Description {
  switch (contents.kind) {
    case 'pattern':
      return describePattern(contents);
    case 'mesh': {
      const { facts, lines } = describeMesh(contents.objects, fileName);
      const clips = (contents.clips ?? []).map((each) => describeClip(each, frame));
      return {
        facts: { ...facts, ...(clips.length && { clips: clips.map((each) => each.facts) }) },
        lines: [...lines, ...clips.flatMap((each) => each.lines)],
      };
    }
    case 'motion': {
      const { facts, lines } = describeClip(chooseClip(contents, fileName, clip), frame);
      return { facts: { ...facts, warnings: contents.warnings }, lines };
    }
    case 'measurements':
      return describePeople(contents);
    case 'hair':
      return describeHair(contents);
    case 'project':
      return describeProject(contents);
  }
}

export const inspectCommand = new Command('inspect')
  .description('say what a file holds')
  .argument('<file>', ANY_FILE)
  .addOption(unitOption())
  .addOption(upOption())
  .addOption(rulesOption())
  .addOption(clipOption())
  .option(
    '--frame <number>',
    'also give a motion’s joint positions in this frame, counted from 0, in its own unit',
  )
  .addOption(jsonOption())
  .action(async (file: string, options: Options) => {
    const contents = await readInput(file, options);
    const { facts, lines } = describe(contents, file, options);
    printResult(options, { kind: contents.kind, ...facts }, lines);
  });
