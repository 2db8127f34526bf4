import type { Tissue } from '../../../src-core/metaballs/design';

export const tissueColours: Record<Tissue, string> = { bone: '#e6e0cf', muscle: '#c2524c', fat: '#e3b45c' };
export const CARVING_COLOUR = '#4f9bf5';
export const SELECTED_COLOUR = '#7fe3ff';
export const FAULT_COLOUR = '#ff3b30';

const groupColours = ['#7fd1ff', '#9be37a', '#ffd166', '#ff9ad0', '#b9a2ff', '#6fe8d0', '#ffa36b'];

export const groupColour = (index: number): string => groupColours[index % groupColours.length];
