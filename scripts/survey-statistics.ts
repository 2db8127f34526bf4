/**
 * Writes assets/anthropometry.json from ANSUR II's public files: `tsx scripts/survey-statistics.ts FEMALE.csv MALE.csv`.
 * For each sex it holds the geometric means of the tapes, and the spreads and correlations of their logarithms.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import type { Variable } from '../src-core/body/sizing/survey';

type Columns = Record<string, number>;

/** How each tape follows from a person's columns. Where the survey did not take it, a stand-in gives its trend, and the share says how loosely. */
const SOURCES: Record<Variable, [from: (person: Columns) => number, looseness?: number]> = {
  stature: [(person) => person.stature],
  chest: [(person) => person.chestcircumference],
  underbust: [
    (person) =>
      0.45 * person.chestcircumference + 0.2 * person.waistcircumference + 0.8 * person.chestbreadth,
    0.025,
  ],
  waist: [(person) => 0.75 * person.waistcircumference + 0.15 * person.chestcircumference, 0.02],
  navelWaist: [(person) => person.waistcircumference],
  hip: [(person) => person.buttockcircumference],
  crotchHeight: [(person) => person.crotchheight],
  shoulderWidth: [(person) => person.biacromialbreadth, 0.01],
  armLength: [(person) => person.sleeveoutseam],
  upperArm: [(person) => person.bicepscircumferenceflexed, 0.02],
  wrist: [(person) => person.wristcircumference],
  neck: [(person) => person.neckcircumferencebase],
  thigh: [(person) => person.thighcircumference],
  knee: [(person) => 0.55 * person.lowerthighcircumference + 0.4 * person.calfcircumference, 0.02],
  calf: [(person) => person.calfcircumference],
  ankle: [(person) => person.anklecircumference],
  head: [(person) => person.headcircumference],
  midNeck: [(person) => person.neckcircumference],
  forearm: [(person) => person.forearmcircumferenceflexed, 0.015],
  napeHeight: [(person) => person.cervicaleheight],
  waistHeight: [(person) => (person.tenthribheight + person.iliocristaleheight) / 2, 0.004],
  kneeHeight: [(person) => person.kneeheightmidpatella],
  backLength: [
    (person) => person.cervicaleheight - (person.tenthribheight + person.iliocristaleheight) / 2,
    0.015,
  ],
  crotchLength: [(person) => person.crotchlengthomphalion + 80, 0.02],
  shoulderLength: [(person) => person.shoulderlength],
  bustSpan: [(person) => 0.1 * person.chestcircumference + 0.33 * person.chestbreadth, 0.06],
  handLength: [(person) => person.handlength],
  footLength: [(person) => person.footlength],
  // From tenths of a kilogram, since all the others are divided by a thousand.
  mass: [(person) => 100 * person.weightkg],
};

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

function statisticsOf(file: string): object {
  const [header, ...rows] = readFileSync(file, 'latin1')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const people = rows.map((row): Columns =>
    Object.fromEntries(header.map((name, column) => [name, Number(row[column])])),
  );
  const variables = Object.values(SOURCES).map(([from, looseness = 0]) => {
    const logarithms = people.map((person) => Math.log(from(person) / 1000));
    const middle = mean(logarithms);
    const departures = logarithms.map((value) => value - middle);
    return {
      middle,
      departures,
      spread: Math.hypot(Math.sqrt(mean(departures.map((value) => value ** 2))), looseness),
    };
  });
  return {
    people: people.length,
    means: variables.map(({ middle }) => rounded(Math.exp(middle), 3)),
    spreads: variables.map(({ spread }) => rounded(spread, 4)),
    correlations: variables.map((first, row) => [
      ...variables
        .slice(0, row)
        .map((second) =>
          rounded(
            mean(first.departures.map((value, i) => value * second.departures[i])) /
              (first.spread * second.spread),
            3,
          ),
        ),
      1,
    ]),
  };
}

const [female, male] = process.argv.slice(2).map(statisticsOf);
const source = 'Computed from ANSUR II (Gordon et al. 2014, NATICK/TR-15/007), a work of the US Government';
writeFileSync(
  'assets/anthropometry.json',
  JSON.stringify({ source, names: Object.keys(SOURCES), female, male }),
);
