/**
 * Drapes the sample patterns on their own bodies and our designs to measure and in their extreme sizes, and has an independent check judge
 * each. `npm run verify -- tee trousers-large` runs only those, and `motion` the walks' foot skate; `--keep FOLDER` keeps the files.
 * With no arguments it first checks the installed package and runs the long browser tests.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { galatea, walksPass } from './verify-motion';

interface Case {
  name: string;
  pattern: string;
  options?: string[];
  body: () => string;
  check: string[];
}

const MOST_MOVEMENT = 0.002;

const shared = resolve('../shared');
const samples = join(shared, 'samples/garments');
const checker = join(shared, 'checks/drape.py');
const { values, positionals } = parseArgs({ allowPositionals: true, options: { keep: { type: 'string' } } });

if (process.argv.length === 2) {
  await import('./verify-install');
  if (spawnSync('tsx scripts/test.ts --long', { shell: true, stdio: 'inherit' }).status !== 0)
    process.exitCode = 1;
}

if (!existsSync(checker) || !existsSync(samples)) {
  console.log(`Skipped: the samples and their check are not in ${shared}.`);
  process.exit();
}
const python = ['python3', '/usr/bin/python3'].find(
  (command) => spawnSync(command, ['-c', 'import numpy, scipy']).status === 0,
);
if (!python) {
  console.error('The check needs Python 3 with numpy and scipy.');
  process.exit(1);
}

const folder = values.keep ?? mkdtempSync(join(tmpdir(), 'galatea-verify-'));
mkdirSync(folder, { recursive: true });

/** The check's options for each sample are the last table of the samples' own page. */
function sampleCases(): Case[] {
  const rows = [
    ...readFileSync(join(samples, 'SOURCES.md'), 'utf8').matchAll(
      /^\| (\w+) \| ([\d.]+) \| (\d+) \| ([\d.]+) \| ([\d.]+) \|/gm,
    ),
  ];
  const bodies = { garmentcode: 'mean_all.obj', 'legacy-2021': 'f_smpl_template.obj' };
  if (!rows.length) throw new Error('The samples’ page has no table of options for the check.');
  return rows.map(([, name, area, openings, top, strain]) => {
    const [[generation, body, file]] = Object.entries(bodies).flatMap(([each, mesh]) =>
      readdirSync(join(samples, each))
        .filter((entry) => entry.replace('_specification', '') === `${name}.json`)
        .map((entry) => [each, mesh, entry]),
    );
    return {
      name,
      pattern: join(samples, generation, file),
      body: () => join(samples, generation, body),
      check: ['--area', area, '--openings', openings, '--min-top', top, '--max-mean-strain', strain],
    };
  });
}

function designCases(): Case[] {
  const bodies = {
    small: ['female', 'stature=152cm', 'chest=80cm', 'waist=62cm', 'hip=86cm'],
    average: ['female', 'stature=166cm', 'chest=94cm', 'waist=77cm', 'hip=101cm'],
    large: ['male', 'stature=190cm', 'chest=120cm', 'waist=108cm', 'hip=118cm'],
    full: ['female', 'stature=172cm', 'chest=120cm', 'waist=102cm', 'hip=127cm'],
  };
  type Figure = keyof typeof bodies;
  // Openings (a pocket's count), the least height of the top, and who wears the largest size.
  const designs: Record<string, [string, string, Figure]> = {
    't-shirt': ['4', '0.8', 'large'],
    shirt: ['4', '0.8', 'large'],
    hoodie: ['6', '0.8', 'large'],
    trousers: ['3', '0.55', 'large'],
    'circle-skirt': ['2', '0.55', 'full'],
    'pleated-skirt': ['2', '0.55', 'full'],
    dress: ['4', '0.8', 'full'],
  };
  return Object.entries(designs).flatMap(([pattern, [openings, top, largest]]) => {
    const fittings: [Figure, string?][] = [
      ['small'],
      ['average'],
      ['large'],
      ['small', 'XS'],
      [largest, 'XXL'],
    ];
    return fittings.map(([figure, size]) => ({
      name: `${pattern}-${size ?? figure}`,
      pattern,
      options: size ? ['--size', size] : [],
      body() {
        const [sex, ...tapes] = bodies[figure];
        const path = join(folder, `${figure}.galatea`);
        const made = galatea('body', '--sex', sex, ...tapes.flatMap((tape) => ['--set', tape]), '-o', path);
        if (made.status !== 0) throw new Error(made.stderr);
        return path;
      },
      check: ['--openings', openings, '--min-top', top],
    }));
  });
}

function passes({ name, pattern, options = [], body, check }: Case): boolean {
  const output = join(folder, `${name}.obj`);
  const bodyPath = body();
  const started = performance.now();
  const draped = galatea('drape', pattern, ...options, '--body', bodyPath, '-o', output, '--json');
  const seconds = (performance.now() - started) / 1000;
  if (draped.status !== 0) {
    console.log(`FAIL ${name}: ${draped.stderr.trim().split('\n').at(-1)}`);
    return false;
  }
  const { furtherMovement } = JSON.parse(draped.stdout) as { furtherMovement: number };
  const judged = spawnSync(python!, ['-B', checker, output, ...check], { encoding: 'utf8' });
  const passed = judged.status === 0 && furtherMovement < MOST_MOVEMENT;
  const rest = `${seconds.toFixed(1)} s, then moves ${(furtherMovement * 1000).toFixed(2)} mm`;
  console.log(`${passed ? 'pass' : 'FAIL'} ${name}: ${rest}; ${(judged.stdout || judged.stderr).trim()}`);
  return passed;
}

const all = [...sampleCases(), ...designCases()];
const unknown = positionals.filter(
  (wanted) => wanted !== 'motion' && !all.some(({ name }) => name === wanted),
);
if (unknown.length) {
  console.error(
    `No case is named ${unknown.join(', ')}. They are: motion ${all.map(({ name }) => name).join(' ')}`,
  );
  process.exit(1);
}
const chosen = all.filter(({ name }) => !positionals.length || positionals.includes(name));
const passed = chosen.filter(passes).length;
if ((!positionals.length || positionals.includes('motion')) && !walksPass(python, shared, folder))
  process.exitCode = 1;
if (!values.keep) rmSync(folder, { recursive: true });
if (chosen.length) console.log(`${passed} of ${chosen.length} drapes passed.`);
if (passed < chosen.length) process.exitCode = 1;
