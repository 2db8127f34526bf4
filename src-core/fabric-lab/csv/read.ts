import {
  DEFAULT_FABRIC,
  E100_SHARE,
  FAST_LOAD,
  fabricSchema,
  findFabric,
  KES_LOAD,
  shearCurve,
  shearing,
  tensileCurve,
  USUAL_FRICTION,
  type Fabric,
} from '../../cloth/fabrics';
import type { StrainCurve } from '../../cloth/material';
import { newId } from '../../document/schema';
import { stemOf } from '../../formats/file-name';
import { GRAVITY } from '../../gravity';
import { InputError } from '../../input-error';
import { fitCurve, loadingPart, type Mode, type Thread } from '../curves';
import { readGrid } from './grid';
import { readReports, type Reading, type Report } from './report';
import { properties, scaleOf, type Instrument, type Property, type PropertyName } from './vocabulary';

export interface ImportedFabric {
  fabric: Fabric;
  /** What was assumed or left unused. */
  notes: string[];
}

/** FAST's shear rigidity in N/m is 123 over the bias extension in percent. */
const BIAS_CONSTANT = 1.23;
const WEAVE_WORDS = { jersey: /jersey|knit|interlock|\brib/i, twill: /twill|denim|serge|gabardine/i };
const OWN_SYMBOLS: Record<Instrument, PropertyName[]> = {
  'KES-F': ['EMT', 'LT', 'WT'],
  FAST: ['E5', 'E20', 'E100', 'EB5', 'C'],
};

const mean = (values: number[]): number | undefined =>
  values.length ? values.reduce((sum, value) => sum + value) / values.length : undefined;

/** Turns one report into SI, and then into a fabric. */
class Interpreter {
  readonly notes = new Set<string>();
  private readonly instruments: Instrument[];

  constructor(
    private readonly report: Report,
    private readonly fileName: string,
  ) {
    this.instruments = (['KES-F', 'FAST'] as const).filter((instrument) =>
      report.values.some(({ property }) => OWN_SYMBOLS[instrument].includes(property)),
    );
  }

  fabric(): Fabric {
    const { words, unused } = this.report;
    const like = findFabric(DEFAULT_FABRIC)!;
    const or = <Value>(value: Value | undefined, what: string, usual: Value): Value => {
      if (value === undefined)
        this.notes.add(`No ${what} is given, so that of ${like.label.toLowerCase()} is used.`);
      return value ?? usual;
    };
    const density = or(this.value('weight'), 'weight', like.material.density);
    const bias = this.value('EB5');
    const rigidity = this.value('G') ?? (bias && BIAS_CONSTANT / bias);
    const shear = shearing(
      or(
        this.measuredCurve('shear') ?? (rigidity ? shearCurve(rigidity) : undefined),
        'shear',
        like.material.shear,
      ),
    );
    const stretch = (thread: Thread): StrainCurve | undefined =>
      this.measuredCurve(thread, shear.compression) ?? this.readCurve(thread);
    const bending = (thread: Thread): number | undefined => {
      const length = this.value('C', thread);
      return this.value('B', thread) ?? (length && density * GRAVITY * length ** 3);
    };
    const [warp, weft] = this.pair('stretch', stretch);
    const [bendingWarp, bendingWeft] = this.pair('bending rigidity', bending);
    const label = words.label || stemOf(this.fileName);
    const weave = (['jersey', 'twill'] as const).find((each) => WEAVE_WORDS[each].test(words.weave ?? label));
    if (unused.size) this.notes.add(`The solver has no use for ${[...unused].join(', ')}.`);
    return {
      name: newId('fabric'),
      label,
      source: words.source ?? [...this.instruments, `Imported from ${stemOf(this.fileName)}`].join('. '),
      weave: weave ?? 'plain',
      sheen: this.value('sheen') ?? 0.15,
      roughness: this.value('SMD'),
      drapeCoefficient: this.value('DC'),
      material: {
        density,
        thickness: or(this.value('thickness'), 'thickness', like.material.thickness),
        warp: or(warp, 'stretch', like.material.warp),
        weft: weft ?? like.material.weft,
        ...shear,
        coupling: 0,
        bendingWarp: or(bendingWarp, 'bending rigidity', like.material.bendingWarp),
        bendingWeft: bendingWeft ?? like.material.bendingWeft,
        friction: this.value('friction') ?? USUAL_FRICTION,
      },
    };
  }

  /** Warp and weft, where one may stand for the other. */
  private pair<Value>(what: string, of: (thread: Thread) => Value | undefined): (Value | undefined)[] {
    const [warp, weft] = [of('warp'), of('weft')];
    if (!warp !== !weft) this.notes.add(`The ${what} is given for one direction only, and is used for both.`);
    return [warp ?? weft, weft ?? warp];
  }

  /** The mean of the readings for a direction, or else of those that have none. */
  private value(property: PropertyName, thread?: Thread): number | undefined {
    const all = this.report.values.filter((each) => each.property === property);
    const own = all.filter(({ mode }) => !thread || mode === thread);
    return mean(
      (own.length ? own : all.filter(({ mode }) => !mode)).map((each) => this.inSi(property, each)),
    );
  }

  private inSi(property: PropertyName, { value, unit, place }: Reading): number {
    const { dimension, usual, range }: Property = properties[property];
    if (!unit && typeof usual === 'object') {
      if (this.instruments.length !== 1)
        throw new InputError(place, `${property} needs its unit, such as ${usual.FAST} or ${usual['KES-F']}`);
      this.notes.add(
        `${property} has no unit, and is read in ${this.instruments[0]}’s ${usual[this.instruments[0]]}.`,
      );
    }
    const named = unit ?? (typeof usual === 'object' ? usual[this.instruments[0]] : usual);
    const scale = scaleOf(named, dimension);
    if (!scale) throw new InputError(place, `“${named}” is not a unit of ${property}`);
    if (value * scale < range[0] || value * scale > range[1]) {
      const [least, most] = range.map((end) => Number((end / scale).toPrecision(2)));
      const within = `${least} to ${most}${named === '1' ? '' : ` ${named}`}`;
      throw new InputError(
        place,
        `${property} is ${value}, but a cloth’s is ${within}; check the value and its unit`,
      );
    }
    return value * scale;
  }

  /** Through the instruments' readings of extension. */
  private readCurve(thread: Thread): StrainCurve | undefined {
    const [e5, e20, e100, emt, work] = (['E5', 'E20', 'E100', 'EMT', 'WT'] as const).map((each) =>
      this.value(each, thread),
    );
    const linearity = this.value('LT', thread) ?? (work && emt && (2 * work) / (emt * KES_LOAD));
    if (emt && linearity && !e100) {
      // LT is the area under the curve over that under its chord, which is 2 / (n + 1) for a power n.
      const power = Math.max(2 / linearity - 1, 0.3);
      return [0.02, 0.08, 0.2, 0.5, 1].map((share) => [emt * share ** (1 / power), share * KES_LOAD]);
    }
    if (!emt && !e100) return undefined;
    if (emt && e100 && emt <= e100)
      throw new InputError(
        this.fileName,
        `the ${thread}’s EMT must be more than its E100, which is read at a fifth of the load`,
      );
    const [toe, ...upper] = tensileCurve(100 * (emt ?? e100! / E100_SHARE), e100 && 100 * e100);
    const light = [
      [e5, FAST_LOAD / 20],
      [e20, FAST_LOAD / 5],
    ].filter(([strain]) => strain && strain < upper[0][0]) as StrainCurve;
    return loadingPart([...(light.length ? light : [toe]), ...upper]);
  }

  private measuredCurve(mode: Mode, firstSlope?: number): StrainCurve | undefined {
    const { points } = this.report;
    const own = points.filter((each) => each.mode === mode);
    const taken = own.length || mode === 'shear' ? own : points.filter((each) => !each.mode);
    if (!taken.length) return undefined;
    if (!own.length) this.notes.add('A curve with no direction is used for warp and weft alike.');
    const [gauge, width] = [this.value('gauge'), this.value('width')];
    const strainOf = ({ value, unit = '', place }: Reading): number => {
      const [share, length] = [
        scaleOf(unit, 'share') ?? (mode === 'shear' ? scaleOf(unit, 'angle') : undefined),
        scaleOf(unit, 'length'),
      ];
      if (share) return value * share;
      if (length && gauge) return (value * length) / gauge;
      throw new InputError(
        place,
        length
          ? `to turn ${unit} into strain, add a row such as “Gauge length (mm), 200”`
          : 'the strain needs its unit in its heading: (%), (mm), or for shear (deg)',
      );
    };
    const loadOf = ({ value, unit = '', place }: Reading): number => {
      const [tension, force] = [scaleOf(unit, 'tension'), scaleOf(unit, 'force')];
      if (tension) return value * tension;
      if (force && width) return (value * force) / width;
      throw new InputError(
        place,
        force
          ? `to turn ${unit} into N/m, add a row such as “Width (mm), 50”`
          : 'the force needs its unit in its heading, such as (N/m), (gf/cm) or (N)',
      );
    };
    const readings = taken.map(({ strain, load }): StrainCurve[number] => [strainOf(strain), loadOf(load)]);
    // A table that was sorted from its top down has the same curve.
    const falling = readings.every(([strain], index) => !index || strain < readings[index - 1][0]);
    const rising = loadingPart(falling ? readings.reverse() : readings);
    if (!rising.length)
      throw new InputError(taken[0].load.place, `the ${mode}’s force never rises with its strain`);
    const dropped = readings.filter(([strain, load]) => strain > 0 && load > 0).length - rising.length;
    if (dropped)
      this.notes.add(
        `${dropped} of the ${mode}’s points come after its peak or do not rise, and are left out.`,
      );
    return fitCurve(rising, firstSlope);
  }
}

function fabricReports(bytes: Uint8Array, fileName: string): Report[] {
  const mechanical: PropertyName[] = ['EMT', 'E100', 'G', 'EB5', 'B', 'C'];
  return readReports(readGrid(bytes, fileName)).filter(
    ({ values, points }) => points.length || values.some(({ property }) => mechanical.includes(property)),
  );
}

export const holdsFabric = (bytes: Uint8Array, fileName: string): boolean =>
  fabricReports(bytes, fileName).length > 0;

/** Every fabric in a table of KES-F or FAST values, or of measured curves. */
export function readFabrics(bytes: Uint8Array, fileName: string): ImportedFabric[] {
  const reports = fabricReports(bytes, fileName);
  if (!reports.length) {
    throw new InputError(
      fileName,
      'it holds no fabric: expected KES-F or FAST values (EMT, E100, G, B), or columns such as “Strain (%)” and “Force (N/m)”',
    );
  }
  return reports.map((report) => {
    const interpreter = new Interpreter(report, fileName);
    const fabric = interpreter.fabric();
    const [issue] = fabricSchema.safeParse(fabric).error?.issues ?? [];
    if (issue)
      throw new InputError(
        `${fileName}: ${issue.path.slice(1, 2).join()}`,
        `no cloth has such figures; check their units (${issue.message})`,
      );
    return { fabric, notes: [...interpreter.notes] };
  });
}
