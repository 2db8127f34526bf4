const CELL = 0.05;

/** For each point, a vertex of the skin that is nearest or nearly so. */
export function bindToSkin(points: Float32Array, skin: Float32Array): Uint32Array {
  const cells = new Map<number, number[]>();
  for (let offset = 0; offset < skin.length; offset += 3) {
    let key = 0;
    for (let axis = 0; axis < 3; axis++) key = key * 1024 + Math.floor(skin[offset + axis] / CELL);
    const members = cells.get(key) ?? [];
    cells.set(key, members);
    members.push(offset);
  }
  const groups = [...cells.values()];
  const leaders = groups.map(([first]) => first);
  const nearestOf = (candidates: number[], at: number): number => {
    let nearest = 0;
    let least = Infinity;
    for (let index = 0; index < candidates.length; index++) {
      const dx = skin[candidates[index]] - points[at];
      const dy = skin[candidates[index] + 1] - points[at + 1];
      const dz = skin[candidates[index] + 2] - points[at + 2];
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared >= least) continue;
      nearest = index;
      least = squared;
    }
    return nearest;
  };
  return Uint32Array.from({ length: points.length / 3 }, (_, vertex) => {
    const group = groups[nearestOf(leaders, vertex * 3)];
    return group[nearestOf(group, vertex * 3)] / 3;
  });
}

/** Moves each point as its vertex of the skin moved: rough, but quick enough for every frame that is drawn. */
export function cling(
  points: Float32Array,
  binding: Uint32Array,
  before: Float32Array,
  after: Float32Array,
): Float32Array {
  return points.map((value, index) => {
    const place = binding[Math.floor(index / 3)] * 3 + (index % 3);
    return value + after[place] - before[place];
  });
}
