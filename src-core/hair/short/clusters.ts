/** Rows of numbers that are near each other. */
export interface Cluster {
  members: number[];
  mean: Float64Array;
  /** The members' summed squared distance from the mean. */
  scatter: number;
}

function distanceSquared(features: Float32Array, member: number, from: ArrayLike<number>): number {
  let sum = 0;
  for (let part = 0; part < from.length; part++)
    sum += (features[member * from.length + part] - from[part]) ** 2;
  return sum;
}

function clusterOf(features: Float32Array, width: number, members: number[]): Cluster {
  const mean = new Float64Array(width);
  for (const member of members)
    for (let part = 0; part < width; part++) mean[part] += features[member * width + part] / members.length;
  return {
    members,
    mean,
    scatter: members.reduce((sum, member) => sum + distanceSquared(features, member, mean), 0),
  };
}

/** Two-means, started from two members that are far apart. */
function halvesOf(features: Float32Array, { members, mean }: Cluster): Cluster[] {
  const furthestFrom = (from: ArrayLike<number>): ArrayLike<number> => {
    const distances = members.map((member) => distanceSquared(features, member, from));
    const member =
      members[distances.reduce((best, each, index) => (each > distances[best] ? index : best), 0)];
    return features.subarray(member * mean.length, (member + 1) * mean.length);
  };
  let means = [furthestFrom(mean), furthestFrom(furthestFrom(mean))];
  let halves: Cluster[] = [];
  for (let round = 0; round < 4; round++) {
    const sides: number[][] = [[], []];
    for (const member of members)
      sides[
        +(distanceSquared(features, member, means[1]) < distanceSquared(features, member, means[0]))
      ].push(member);
    if (!sides[0].length || !sides[1].length) break;
    halves = sides.map((side) => clusterOf(features, mean.length, side));
    means = halves.map((half) => half.mean);
  }
  return halves;
}

/** Halves the most urgent cluster again and again, for as long as their costs together stay within the budget. One with no urgency stays whole. */
export function clustersOf(
  features: Float32Array,
  width: number,
  budget: number,
  costOf: (cluster: Cluster) => number = () => 1,
  urgencyOf: (cluster: Cluster) => number = ({ scatter }) => scatter,
): Cluster[] {
  const entryOf = (cluster: Cluster) => ({ cluster, cost: costOf(cluster), urgency: urgencyOf(cluster) });
  const everything = Array.from({ length: features.length / width }, (_, member) => member);
  if (!everything.length) return [];
  /** The most urgent last. */
  const queue = [entryOf(clusterOf(features, width, everything))];
  const whole: Cluster[] = [];
  let spent = queue[0].cost;
  while (queue.length) {
    const { cluster, cost, urgency } = queue.pop()!;
    const halves = urgency ? halvesOf(features, cluster).map(entryOf) : [];
    const after = halves.reduce((sum, half) => sum + half.cost, spent - cost);
    if (!halves.length) whole.push(cluster);
    else if (after > budget) return [...whole, cluster, ...queue.map((entry) => entry.cluster)];
    else spent = after;
    for (const half of halves)
      queue.splice(queue.findLastIndex((entry) => entry.urgency < half.urgency) + 1, 0, half);
  }
  return whole;
}
