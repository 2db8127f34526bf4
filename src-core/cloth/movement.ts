import type { ClothSnapshot } from './solver';

/** The furthest that any vertex lies, in metres, from where it lay in an earlier snapshot of the same cloths. */
export function largestMovement(before: ClothSnapshot, after: ClothSnapshot): number {
  let largest = 0;
  after.forEach(({ positions }, cloth) => {
    const earlier = before[cloth].positions;
    for (let place = 0; place < positions.length; place += 3) {
      const square =
        (positions[place] - earlier[place]) ** 2 +
        (positions[place + 1] - earlier[place + 1]) ** 2 +
        (positions[place + 2] - earlier[place + 2]) ** 2;
      largest = Math.max(largest, square);
    }
  });
  return Math.sqrt(largest);
}
