import type { ClothMaterial, StrainCurve } from './material';
import presets from '../../assets/fabrics.json';

export interface Fabric {
  /** The name on the command line and in saved files. */
  name: string;
  label: string;
  /** Which instrument measured it, and who published the figures. */
  source: string;
  /** How to draw it. */
  weave: 'plain' | 'twill' | 'jersey';
  sheen: number;
  material: ClothMaterial;
}

/** Loads in N/m at which the FAST (E100) and KES-F (EMT) instruments read extension. */
const FAST_LOAD = 98.07;
const KES_LOAD = 490.3;
/** Where only EMT is published: E100 over EMT, the mean of the nine wovens that have both. */
const E100_SHARE = 0.5;
/** Cloth under compression buckles in folds smaller than a triangle, so it resists far less than in tension. */
const COMPRESSION_OVER_SHEAR = 6;

/** The toe of the curve, where crimp straightens, is not measured: a tenth of the load at a third of E100. */
function tensileCurve(emtPercent: number, e100Percent = emtPercent * E100_SHARE): StrainCurve {
  return [
    [e100Percent / 300, FAST_LOAD / 10],
    [e100Percent / 100, FAST_LOAD],
    [emtPercent / 100, KES_LOAD],
  ];
}

/** Linear over the instruments' range of 8 degrees; beyond it the yarns jam and the cloth stiffens. */
function shearCurve(rigidity: number): StrainCurve {
  return [
    [0.14, 0.14 * rigidity],
    [0.35, 0.6 * rigidity],
    [0.7, 5 * rigidity],
  ];
}

export const fabrics: readonly Fabric[] = presets.fabrics.map((preset) => ({
  name: preset.name,
  label: preset.label,
  source: presets.sources[preset.source as keyof typeof presets.sources],
  weave: preset.weave as Fabric['weave'],
  sheen: preset.sheen,
  material: {
    density: preset.gramsPerSquareMetre / 1000,
    thickness: preset.thicknessMm / 1000,
    warp: tensileCurve(preset.emtPercent[0], preset.e100Percent?.[0]),
    weft: tensileCurve(preset.emtPercent[1], preset.e100Percent?.[1]),
    shear: shearCurve(preset.shearRigidity),
    compression: COMPRESSION_OVER_SHEAR * preset.shearRigidity,
    coupling: 0,
    bendingWarp: preset.bendingMicronewtonMetres[0] * 1e-6,
    bendingWeft: preset.bendingMicronewtonMetres[1] * 1e-6,
    friction: 0.45,
  },
}));

export const DEFAULT_FABRIC = 'cotton-jersey';

export function findFabric(name: string): Fabric | undefined {
  return fabrics.find((fabric) => fabric.name === name);
}
