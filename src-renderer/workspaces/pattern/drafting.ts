import type { Contribution } from './contribution';

export const drafting: Contribution = {};
