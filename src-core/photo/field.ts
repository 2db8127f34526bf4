import { factorise, solveFactored } from '../metaballs/least-squares';

/** A place has any number of coordinates. */
type Place = ArrayLike<number>;

/**
 * A smooth field through scattered values that dies away far from them: the mean of a Gaussian process (Rasmussen
 * and Williams 2006, equation 2.25).
 * @param likeness Of the values at two places so far apart; 1 at no distance.
 * @param doubts For each value, its variance as a share of the field's. At 0, the field passes through it.
 */
export function scatteredField(
  places: Place[],
  values: number[][],
  likeness: (distance: number) => number,
  doubts: number[],
): (place: Place) => number[] {
  const count = places.length;
  const between = (a: Place, b: Place): number => {
    let squared = 0;
    for (let k = 0; k < a.length; k++) squared += (a[k] - b[k]) * (a[k] - b[k]);
    return likeness(Math.sqrt(squared));
  };
  const matrix = new Float64Array(count * count);
  for (let i = 0; i < count; i++)
    for (let j = 0; j <= i; j++)
      matrix[i * count + j] = between(places[i], places[j]) + (i === j ? doubts[i] : 0);
  factorise(matrix, count);
  const weights = values[0].map((_, k) =>
    solveFactored(
      matrix,
      Float64Array.from(values, (value) => value[k]),
    ),
  );
  const shares = new Float64Array(count);
  return (place) => {
    for (let i = 0; i < count; i++) shares[i] = between(place, places[i]);
    return weights.map((each) => {
      let sum = 0;
      for (let i = 0; i < count; i++) sum += shares[i] * each[i];
      return sum;
    });
  };
}
