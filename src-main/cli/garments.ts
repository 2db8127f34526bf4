import { Option } from 'commander';
import { designGarment, designNames, isDesignName } from '../../src-core/dressing/designs';
import { createGarment, spacingParameter, type Garment } from '../../src-core/dressing/garment';
import { extensionOf } from '../../src-core/formats/file-name';
import { readGarmentCodeFile } from '../../src-core/formats/garment-code';
import { InputError } from '../../src-core/input-error';
import { readBytes } from '../host/disk';
import { FABRIC_HELP, readFabric } from './fabric';
import { repeated } from './parsers';
import { parseParameter, splitSetting } from './settings';

export interface GarmentOptions {
  fabric?: string;
  spacing?: string;
  set?: string[];
}

export const garmentOptions = (): Option[] => [
  new Option('--fabric <name>', `instead of the garment’s own: ${FABRIC_HELP}`),
  new Option('--set <name=value>', 'a slider of a design; may repeat').argParser(repeated),
  new Option('--spacing <length>', 'the side of a triangle, from 8mm to 25mm (default: 15mm)'),
];

export async function readGarment(name: string): Promise<Garment> {
  if (isDesignName(name)) return designGarment(name);
  if (['dxf', 'svg'].includes(extensionOf(name))) {
    throw new InputError(
      name,
      'DXF and SVG hold no seams and no places on a body; sew and arrange it on the studio’s Pattern tab, and export it as GarmentCode .json',
    );
  }
  if (extensionOf(name) !== 'json') {
    throw new InputError(name, `a pattern is a GarmentCode .json file, or one of ${designNames.join(', ')}`);
  }
  return createGarment(readGarmentCodeFile(await readBytes(name), name));
}

/** A setting goes to every garment that has a slider of its name. */
function applySetting(garments: Garment[], setting: string): void {
  const { name, text, place } = splitSetting(setting, 'ease=6cm');
  const sliders = garments.flatMap((garment) =>
    garment.pattern.parameters.map((parameter) => ({ garment, parameter })),
  );
  const named = sliders.filter(({ parameter }) => parameter.name === name);
  if (!named.length) {
    const known = sliders.map(({ parameter }) => parameter.name).join(', ');
    throw new InputError(
      place,
      known ? `"${name}" cannot be set; use ${known}` : 'this pattern has no sliders',
    );
  }
  for (const { garment, parameter } of named) garment.values[name] = parseParameter(parameter, text, place);
}

export async function applyChoices(
  garments: Garment[],
  { fabric, spacing, set = [] }: GarmentOptions,
): Promise<void> {
  const chosen = fabric === undefined ? undefined : await readFabric(fabric);
  for (const setting of set) applySetting(garments, setting);
  for (const garment of garments) {
    garment.fabric = chosen ?? garment.fabric;
    if (spacing) garment.spacing = parseParameter(spacingParameter, spacing, '--spacing');
  }
}
