import { reactive } from 'vue';

export const exportKinds = {
  pdf: 'Printed pattern (.pdf)',
  marker: 'Marker',
  dxf: 'Pattern CAD (.dxf)',
  svg: 'Drawing (.svg)',
  hpgl: 'Plotter file (.hpgl)',
  json: 'GarmentCode (.json)',
  csv: 'Measurements (.csv)',
};
export type ExportKind = keyof typeof exportKinds;

export const papersOffered = {
  a4: 'A4, tiled',
  letter: 'Letter, tiled',
  a3: 'A3, tiled',
  a0: 'A0, tiled',
  sheet: 'One sheet',
};

/** The export dialog opens as it was left. */
export const remembered = reactive({
  paper: 'a4' as keyof typeof papersOffered,
  dialect: 'aama' as 'aama' | 'astm',
  unit: 'mm' as 'mm' | 'in',
  ruleTable: false,
  unfold: false,
});
