import type { ClothSnapshot } from './solver';

/** How far each vertex lies, in metres, from where it lay in an earlier snapshot of the same cloths. */
export function movements(before: ClothSnapshot, after: ClothSnapshot): number[] {
  const distances: number[] = [];
  after.forEach(({ positions }, cloth) => {
    const earlier = before[cloth].positions;
    for (let place = 0; place < positions.length; place += 3) {
      const square =
        (positions[place] - earlier[place]) ** 2 +
        (positions[place + 1] - earlier[place + 1]) ** 2 +
        (positions[place + 2] - earlier[place + 2]) ** 2;
      distances.push(Math.sqrt(square));
    }
  });
  return distances;
}

export function largestMovement(before: ClothSnapshot, after: ClothSnapshot): number {
  return movements(before, after).reduce((largest, distance) => Math.max(largest, distance), 0);
}
