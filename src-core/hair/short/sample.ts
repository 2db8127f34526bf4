import { Vector3 } from 'three';
import { withValue } from '../database';
import { countStrands, growStrands, type Lying } from '../grow';
import { pointsNeeded } from '../locks';
import { strandCount } from '../strands';
import { matrixOf } from '../surroundings';

/** Enough to tell locks apart, however many the groom has. */
const SAMPLED_STRANDS = 20_000;
/** Tighter curls than this are drawn on a card, and broader waves are bent into it. */
export const FINEST_WAVE = 0.06;

/** A sample of a groom's strands, in the head's frame. */
export interface Sample {
  count: number;
  points: number;
  positions: Float32Array;
  polygons: Uint16Array;
  openness: Uint8Array;
  lengths: number[];
}

export const pointOf = ({ positions, points }: Sample, strand: number, point: number): Vector3 =>
  new Vector3().fromArray(positions, 3 * (strand * points + point));

/** Without the curls that are drawn on cards. */
export function sampleOf(lying: Lying): Sample {
  const { style, head } = lying;
  const database =
    style.type.curlPitch < FINEST_WAVE
      ? withValue(style.database, lying.polygons, 'curl', -1)
      : style.database;
  const density = style.density * Math.max(1, SAMPLED_STRANDS / (countStrands(lying) || 1));
  const plain = { ...style, density, database };
  const grown = growStrands(
    { ...lying, style: plain },
    SAMPLED_STRANDS * pointsNeeded(plain, lying.polygons),
  );
  const toHead = matrixOf(head).invert();
  const [point, { positions }] = [new Vector3(), grown];
  for (let at = 0; at < positions.length; at += 3)
    point.fromArray(positions, at).applyMatrix4(toHead).toArray(positions, at);
  const sample = { ...grown, count: strandCount(grown), points: grown.starts[1], lengths: [] as number[] };
  for (let strand = 0; strand < sample.count; strand++) {
    let length = 0;
    for (let index = 1; index < sample.points; index++)
      length += pointOf(sample, strand, index).distanceTo(pointOf(sample, strand, index - 1));
    sample.lengths.push(length);
  }
  return sample;
}
