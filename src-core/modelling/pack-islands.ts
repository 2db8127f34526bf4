import { InputError } from '../input-error';

/** A flat piece of surface, in metres. */
export interface Island {
  /** Two numbers a vertex. */
  uvs: Float64Array;
  /** Two vertices for each edge of its outline. */
  outline: number[];
  area: number;
}

/** The unit square is this many columns wide, and islands keep a margin of one all round. */
const COLUMNS = 512;

interface Stance {
  cosine: number;
  sine: number;
  left: number;
  bottom: number;
  width: number;
  height: number;
}

function stanceAt({ uvs, outline }: Island, angle: number): Stance {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const vertex of outline) {
    const x = cosine * uvs[vertex * 2] - sine * uvs[vertex * 2 + 1];
    const y = sine * uvs[vertex * 2] + cosine * uvs[vertex * 2 + 1];
    [left, bottom, right, top] = [
      Math.min(left, x),
      Math.min(bottom, y),
      Math.max(right, x),
      Math.max(top, y),
    ];
  }
  return { cosine, sine, left, bottom, width: right - left, height: top - bottom };
}

/** The four quarter turns from the angle that gives the smallest box. */
function stancesOf(island: Island): Stance[] {
  const boxes = Array.from({ length: 30 }, (_, step) => stanceAt(island, (step * Math.PI) / 60));
  const best = boxes.reduce((a, b) => (b.width * b.height < a.width * a.height ? b : a));
  return [0, 1, 2, 3].map((turn) =>
    stanceAt(island, Math.atan2(best.sine, best.cosine) + (turn * Math.PI) / 2),
  );
}

/** A vertex's place in columns, from the corner of the island's box. */
function placeOf(
  { uvs }: Island,
  { cosine, sine, left, bottom }: Stance,
  scale: number,
  vertex: number,
): number[] {
  const [u, v] = [uvs[vertex * 2], uvs[vertex * 2 + 1]];
  return [1 + scale * (cosine * u - sine * v - left), scale * (sine * u + cosine * v - bottom)];
}

/** The island's lowest and highest point in each column, margin included. */
function profileOf(
  island: Island,
  stance: Stance,
  scale: number,
): { lows: Float32Array; highs: Float32Array } {
  const columns = Math.floor(stance.width * scale) + 3;
  const [lows, highs] = [Infinity, -Infinity].map((value) => new Float32Array(columns).fill(value));
  for (let at = 0; at < island.outline.length; at += 2) {
    const [[x0, y0], [x1, y1]] = [at, at + 1]
      .map((end) => placeOf(island, stance, scale, island.outline[end]))
      .sort((a, b) => a[0] - b[0]);
    const heightAt = (x: number): number =>
      x <= x0 ? y0 : x >= x1 ? y1 : y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
    for (let column = Math.max(0, Math.floor(x0) - 1); column <= Math.min(columns - 1, x1 + 1); column++) {
      const [from, to] = [heightAt(column - 1), heightAt(column + 2)];
      lows[column] = Math.min(lows[column], from - 1, to - 1);
      highs[column] = Math.max(highs[column], from + 1, to + 1);
    }
  }
  return { lows, highs };
}

interface Place {
  stance: Stance;
  x: number;
  y: number;
}

/** Drops each island onto those before it where it wastes least (Lévy et al. 2002). Nothing if they overflow. */
function stack(islands: Island[], stances: Stance[][], scale: number): Place[] | undefined {
  const horizon = new Float32Array(COLUMNS);
  const places: Place[] = [];
  for (const [index, island] of islands.entries()) {
    let best: (Place & { cost: number; highs: Float32Array }) | undefined;
    for (const stance of stances[index].filter(({ width }) => width * scale < COLUMNS)) {
      const { lows, highs } = profileOf(island, stance, scale);
      for (let x = 0; x + lows.length <= COLUMNS; x += 1 + (lows.length >> 6)) {
        let [y, sum, count] = [-Infinity, 0, 0];
        for (let column = 0; column < lows.length; column++) {
          if (lows[column] === Infinity) continue;
          y = Math.max(y, horizon[x + column] - lows[column]);
          sum += highs[column] - horizon[x + column];
          count++;
        }
        const top = y + stance.height * scale + 1;
        const cost = (sum + count * y) / Math.sqrt(island.area * scale ** 2 + 1) + 0.5 * top;
        if (top <= COLUMNS && !(best && best.cost <= cost)) best = { stance, x, y, cost, highs };
      }
    }
    if (!best) return undefined;
    const { x, y, highs } = best;
    highs.forEach((high, column) => (horizon[x + column] = Math.max(horizon[x + column], y + high)));
    places.push(best);
  }
  return places;
}

/** Moves and turns islands into the unit square, all at one scale and as large as will fit. */
export function packIslands(unsorted: Island[]): void {
  const islands = unsorted.toSorted((a, b) => b.area - a.area);
  const stances = islands.map(stancesOf);
  const filling = COLUMNS / Math.sqrt(islands.reduce((sum, { area }) => sum + area, 0));
  for (let scale = 0.95 * filling; scale > 1e-3 * filling; scale *= scale > 0.6 * filling ? 0.98 : 0.8) {
    const places = stack(islands, stances, scale);
    if (!places) continue;
    return places.forEach(({ stance, x, y }, index) => {
      const island = islands[index];
      for (let vertex = 0; vertex < island.uvs.length / 2; vertex++) {
        const [across, up] = placeOf(island, stance, scale, vertex);
        island.uvs.set([(x + across) / COLUMNS, (y + up) / COLUMNS], vertex * 2);
      }
    });
  }
  throw new InputError(
    'Unwrap',
    `its ${islands.length} islands do not fit one picture. Weld or remesh it first`,
  );
}
