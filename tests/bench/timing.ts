export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds of the whole process's CPU time, which other programs disturb less than they do the clock. */
export function cpuTime(work: () => void): number {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}
