import type { Contribution } from './contribution';

export const contributions: Contribution[] = [];
