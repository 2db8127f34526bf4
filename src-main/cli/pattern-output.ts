import { Option } from 'commander';
import { buildBody } from '../../src-core/body/build-body';
import { defaultRecipe, type BodyRecipe } from '../../src-core/body/recipe';
import { lengthUnits, parseQuantity, type LengthUnit } from '../../src-core/document/units';
import { measurementsOf } from '../../src-core/dressing/cutting';
import { isDesignName } from '../../src-core/dressing/designs';
import { createGarment, type Garment } from '../../src-core/dressing/garment';
import type { FileContents } from '../../src-core/formats/any-file';
import { extensionOf } from '../../src-core/formats/file-name';
import { papers, type Paper } from '../../src-core/formats/patterns/pdf/tiles';
import { writePatternFile, type PatternFormat } from '../../src-core/formats/patterns/write';
import { InputError } from '../../src-core/input-error';
import { materialOf, TO_MEASURE } from '../../src-core/pattern/production/cutting-piece';
import { boltOf } from '../../src-core/pattern/production/marker';
import { sizeRange } from '../../src-core/pattern/production/sizes';
import { writeAtomically } from '../host/disk';
import { createNodePlatform } from '../platform';
import { warn } from './output';

export interface PatternOptions {
  garment?: string;
  size?: string;
  paper: Paper | 'sheet';
  marker?: true | string;
  width?: string;
  nap?: boolean;
  unfold?: boolean;
  dialect: 'aama' | 'astm';
  ruleTable?: boolean;
  writeUnit?: LengthUnit;
}

export const patternOptions = [
  new Option('--garment <name>', 'whose pattern to write, in a project with several'),
  new Option('--size <names>', 'sizes of the pattern, with commas between, or "all"'),
  new Option('--paper <paper>', 'tile a PDF on this paper, or put it on one sheet')
    .choices([...Object.keys(papers), 'sheet'])
    .default('a4'),
  new Option('--marker [material]', 'lay the pieces on cloth, in a PDF, SVG or HPGL file'),
  new Option('--width <length>', 'the marker’s cloth (default: the pattern’s own, or 140cm)'),
  new Option('--nap', 'lay every piece of the marker the same way'),
  new Option('--unfold', 'draw whole the pieces that are cut on the fold'),
  new Option('--dialect <dialect>', 'of DXF').choices(['aama', 'astm']).default('aama'),
  new Option('--rule-table', 'write a DXF file’s sizes as a .rul file beside it'),
  new Option('--write-unit <unit>', 'of a measurement sheet; "in" also makes DXF imperial').choices(
    lengthUnits,
  ),
];

function garmentIn(
  contents: FileContents,
  input: string,
  name?: string,
): { garment: Garment; body?: BodyRecipe } {
  if (contents.kind === 'motion') throw new InputError(input, 'a motion holds no pattern to write');
  if (contents.kind === 'mesh') throw new InputError(input, 'a mesh holds no pattern to write');
  if (contents.kind === 'hair') throw new InputError(input, 'strands hold no pattern to write');
  if (contents.kind === 'measurements') throw new InputError(input, 'measurements hold no pattern to write');
  if (contents.kind === 'pattern')
    return {
      garment: createGarment(contents.pattern),
      body: isDesignName(input) ? defaultRecipe() : undefined,
    };
  const worn = contents.scene.characters.flatMap(({ garments, body }) =>
    garments.map((garment) => ({ garment, body })),
  );
  const chosen = worn.filter(({ garment }) => name === undefined || garment.name === name);
  if (chosen.length === 1) return chosen[0];
  const names = worn.map(({ garment }) => garment.name).join(', ');
  throw new InputError(
    input,
    names ? `choose one garment with --garment: ${names}` : 'nobody in it wears a garment',
  );
}

/** Gives the paths that it wrote. */
export async function writePatternOutput(
  contents: FileContents,
  input: string,
  output: string,
  options: PatternOptions,
): Promise<string[]> {
  const platform = createNodePlatform();
  const format = extensionOf(output) as PatternFormat;
  const { garment, body } = garmentIn(contents, input, options.garment);
  const measurements = garment.size ?? (body ? measurementsOf(await buildBody(body, platform)) : {});
  const range = sizeRange(garment.pattern, measurements, garment.values);
  const own = range.sizes.find(({ name }) => name === garment.grade) ?? range.sizes[range.sample];
  const graded = range.sizes.filter(({ name }) => name !== TO_MEASURE);
  const everySize =
    options.size === 'all' ||
    (!options.size && (format === 'csv' || (format === 'dxf' && garment.pattern.grading)));
  const wanted = options.size?.split(',').map((name) => name.trim()) ?? [own.name];
  const unknown = everySize
    ? undefined
    : wanted.find((size) => range.sizes.every(({ name }) => name !== size));
  if (unknown !== undefined) {
    throw new InputError(
      '--size',
      graded.length > 1
        ? `there is no size "${unknown}"; use ${graded.map(({ name }) => name).join(', ')}`
        : `${garment.name} comes in one size only`,
    );
  }
  const sizes = everySize ? graded : range.sizes.filter(({ name }) => wanted.includes(name));

  const width =
    options.width === undefined ? undefined : parseQuantity(options.width, 'length', { place: '--width' });
  if (width !== undefined && !(width >= 0.1 && width <= 5))
    throw new InputError('--width', 'cloth is between 10cm and 5m wide');
  const bolts = garment.pattern.panels.map(materialOf).map((material) => {
    const bolt = boltOf(garment.pattern, material);
    return [material, { width: width ?? bolt.width, nap: options.nap ?? bolt.nap }] as const;
  });
  const { bytes, rules, warnings } = await writePatternFile(
    { ...garment.pattern, name: garment.name, bolts: Object.fromEntries(bolts) },
    {
      ...options,
      format,
      sizes,
      sample: sizes.includes(own) ? sizes.indexOf(own) : (sizes.length - 1) >> 1,
      paper: options.paper === 'sheet' ? undefined : options.paper,
      unit: options.writeUnit,
    },
    platform,
  );
  warnings.forEach(warn);
  const files = [
    { path: output, bytes },
    ...(rules ? [{ path: output.replace(/\.dxf$/i, '.rul'), bytes: rules }] : []),
  ];
  await writeAtomically(...files);
  return files.map(({ path }) => path);
}
