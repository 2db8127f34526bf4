import type { Person, Sex } from './person';

export interface SizeChart {
  label: string;
  sizes: Person[];
}

/** Each row is a size's name and its tapes in centimetres. */
function chart(
  label: string,
  sex: Sex,
  names: (keyof Person['tapes'])[],
  rows: [string, ...number[]][],
): SizeChart {
  const sizes = rows.map(([name, ...values]) => ({
    name,
    sex,
    tapes: Object.fromEntries(names.map((tape, index) => [tape, values[index] / 100])),
  }));
  return { label, sizes };
}

const SURVEYED = ['stature', 'crotchHeight', 'chest', 'navelWaist', 'hip'] as const;

/** Letter sizes are the middles of EN 13402-3's ranges. A percentile is that of each tape on its own. */
// prettier-ignore
export const sizeCharts: SizeChart[] = [
  chart('Women, EN 13402', 'female', ['stature', 'chest', 'waist', 'hip'], [
    ['32', 168, 76, 60, 84], ['34', 168, 80, 64, 88], ['36', 168, 84, 68, 92], ['38', 168, 88, 72, 96],
    ['40', 168, 92, 76, 100], ['42', 168, 96, 80, 104], ['44', 168, 100, 84, 108], ['46', 168, 104, 88, 112],
    ['48', 168, 110, 94, 117], ['50', 168, 116, 100, 122], ['52', 168, 122, 106, 127],
  ]),
  chart('Men, EN 13402', 'male', ['stature', 'chest', 'waist'], [
    ['42', 176, 84, 72], ['44', 176, 88, 76], ['46', 176, 92, 80], ['48', 176, 96, 84], ['50', 176, 100, 88],
    ['52', 176, 104, 92], ['54', 176, 108, 96], ['56', 176, 112, 100], ['58', 176, 116, 104], ['60', 176, 120, 108],
  ]),
  chart('Women, letters', 'female', ['stature', 'chest'], [
    ['XS', 168, 78], ['S', 168, 86], ['M', 168, 94], ['L', 168, 102], ['XL', 168, 113], ['XXL', 168, 125],
  ]),
  chart('Men, letters', 'male', ['stature', 'chest'], [
    ['XS', 176, 82], ['S', 176, 90], ['M', 176, 98], ['L', 176, 106], ['XL', 176, 114], ['XXL', 176, 123.5],
  ]),
  chart('Women, ANSUR II', 'female', [...SURVEYED], [
    ['5th percentile', 152.5, 71.2, 82.4, 71, 90.1], ['Median', 162.6, 78, 94, 85.2, 101.9], ['95th percentile', 174, 85.7, 109.4, 104, 115.6],
  ]),
  chart('Men, ANSUR II', 'male', [...SURVEYED], [
    ['5th percentile', 164.8, 77.1, 92.2, 76.8, 89.9], ['Median', 175.5, 84.5, 105.6, 93.7, 101.7], ['95th percentile', 187, 92.5, 120.7, 113.1, 114.9],
  ]),
];
