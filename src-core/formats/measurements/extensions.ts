// Apart from the readers, so that the window can name these without loading them.
export const measurementFormats = ['csv', 'tsv', 'vit', 'smis', 'yaml'] as const;
export type MeasurementFormat = (typeof measurementFormats)[number];
export const isMeasurementFormat = (format: string): format is MeasurementFormat =>
  measurementFormats.some((each) => each === format);
export const measurementExtensions = [...measurementFormats, 'txt', 'vst', 'smms', 'yml'];
