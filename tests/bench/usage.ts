import { readdirSync, readFileSync } from 'node:fs';

const isStudio = (command: string) =>
  /cli\.js|type=(gpu-process|renderer)/.test(command) && !command.includes('top-chrome');

/**
 * The host and every process of the browser: their proportional memory in MB, and their CPU seconds so far. Linux only.
 * The share of the programs' own files rises when another Chromium ends, so a long run leaves them out.
 */
export function usage({ files = true } = {}) {
  const read = (path) => {
    try {
      return readFileSync(`/proc/${path}`, 'utf8');
    } catch {
      return '';
    }
  };
  const stats = readdirSync('/proc').flatMap((id) =>
    /^\d+$/.test(id) ? { id: Number(id), fields: read(`${id}/stat`).split(') ')[1]?.split(' ') ?? [] } : [],
  );
  const family = new Set([process.pid]);
  for (const parent of family)
    for (const { id, fields } of stats) if (Number(fields[1]) === parent) family.add(id);
  const own = stats.filter(
    ({ id }) => id !== process.pid && family.has(id) && !read(`${id}/cmdline`).includes('esbuild'),
  );
  const sum = (value) => own.reduce((total, each) => total + value(each), 0);
  const megabytes = ({ id }) => {
    const rollup = read(`${id}/smaps_rollup`);
    const kilobytes = (name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(rollup)?.[1] ?? 0);
    return (kilobytes('Pss') - (files ? 0 : kilobytes('Pss_File'))) / 1024;
  };
  return {
    memory: sum(megabytes),
    graphics: sum((each) => (read(`${each.id}/cmdline`).includes('gpu-process') ? megabytes(each) : 0)),
    host: sum((each) => (read(`${each.id}/cmdline`).includes('cli.js') ? megabytes(each) : 0)),
    // Without the browser's own window and services, which a blank page has too.
    studio: sum((each) => (isStudio(read(`${each.id}/cmdline`)) ? megabytes(each) : 0)),
    cpu: sum(({ fields }) => (Number(fields[11]) + Number(fields[12])) / 100),
  };
}
