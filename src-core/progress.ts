/** How long work tells how far it has come, from 0 to 1, and what it is doing. */
export type Progress = (fraction: number, doing: string) => void;
