/** A pixel that lets less than this through is done. */
const OPAQUE = 0.02;
/** Roots lie on the skin, which is not known so exactly. */
const SKIN_GIVE = 0.0012;
/** A greater step in depth between pixels is an outline. */
const OUTLINE = 0.012;

/** What the neutral tone mapping will take from every channel. It expects 4% of grey gloss, and without that turns brown to ochre. */
const toeLift = (least: number): number =>
  least < 0.04 ? Math.sqrt(Math.max(0, least) / 6.25) - least : 0.04;

/** Blends thin lines by the share of each pixel that they cover, nearest first, among solids. */
export class Canvas {
  /** Red, green and blue times the cover, and then what is still let through. */
  private readonly colours: Float32Array;
  private readonly depths: Float32Array;
  /** Of the solids around each pixel. Hair is kept up to the furthest, and the adapter trims it at the true outline. */
  private readonly furthest: Float32Array;
  private readonly nearest: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
    solids: Float32Array,
  ) {
    this.colours = new Float32Array(4 * solids.length);
    for (let at = 3; at < this.colours.length; at += 4) this.colours[at] = 1;
    this.depths = new Float32Array(solids.length);
    [this.furthest, this.nearest] = [solids.slice(), solids.slice()];
    for (let at = width; at < solids.length - width; at++) {
      const left = solids[at - 1];
      const right = solids[at + 1];
      this.furthest[at] = Math.max(solids[at], left, right, solids[at - width], solids[at + width]);
      this.nearest[at] = Math.min(solids[at], left, right, solids[at - width], solids[at + width]);
    }
  }

  /** Whether anything drawn here could still show. */
  shows(x: number, y: number, depth: number): boolean {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return false;
    const pixel = (y | 0) * this.width + (x | 0);
    return this.colours[4 * pixel + 3] > OPAQUE && depth < this.furthest[pixel] + SKIN_GIVE;
  }

  /** @param ends The x, y and depth of each end. */
  line(ends: Float64Array, width: number, colour: Float64Array): void {
    const { colours, depths, furthest } = this;
    // It is walked along its longer side.
    const long = Math.abs(ends[4] - ends[1]) > Math.abs(ends[3] - ends[0]) ? 1 : 0;
    const run = ends[3 + long] - ends[long];
    const slope = (ends[4 - long] - ends[1 - long]) / run;
    const thickness = width * Math.sqrt(1 + slope * slope);
    const reach = Math.max(1, thickness) / 2 + 0.5;
    const strength = Math.min(1, thickness);
    const first = Math.max(0, Math.ceil(Math.min(ends[long], ends[3 + long]) - 0.5));
    const end = Math.min(long ? this.height : this.width, Math.max(ends[long], ends[3 + long]) - 0.5);
    const breadth = long ? this.width : this.height;
    for (let step = first; step < end; step++) {
      const gone = step + 0.5 - ends[long];
      const middle = ends[1 - long] + slope * gone - 0.5;
      const depth = ends[2] + ((ends[5] - ends[2]) * gone) / run;
      const last = Math.min(breadth, middle + reach);
      for (let side = Math.max(0, Math.ceil(middle - reach)); side < last; side++) {
        const pixel = long ? step * this.width + side : side * this.width + step;
        if (depth > furthest[pixel] + SKIN_GIVE) continue;
        const share = colours[4 * pixel + 3] * strength * Math.min(1, reach - Math.abs(side - middle));
        colours[4 * pixel] += share * colour[0];
        colours[4 * pixel + 1] += share * colour[1];
        colours[4 * pixel + 2] += share * colour[2];
        colours[4 * pixel + 3] -= share;
        depths[pixel] += share * depth;
      }
    }
  }

  /** Colours times their cover, with that cover; and the depth at which each pixel is to be tested. */
  finish(toneMapped: boolean): { colours: Float32Array; depths: Float32Array } {
    const { colours, depths, nearest, furthest } = this;
    for (let pixel = 0; pixel < depths.length; pixel++) {
      const drawn = 1 - colours[4 * pixel + 3];
      const cover = Math.min(1, drawn / (1 - OPAQUE));
      colours[4 * pixel + 3] = cover;
      if (!drawn) continue;
      const lift = toneMapped
        ? toeLift(Math.min(colours[4 * pixel], colours[4 * pixel + 1], colours[4 * pixel + 2]) / drawn)
        : 0;
      for (let channel = 0; channel < 3; channel++)
        colours[4 * pixel + channel] = (colours[4 * pixel + channel] / drawn + lift) * cover;
      const depth = depths[pixel] / drawn;
      const behindOutline = depth > nearest[pixel] + OUTLINE && furthest[pixel] > nearest[pixel] + OUTLINE;
      depths[pixel] =
        (behindOutline ? Math.min(depth, furthest[pixel]) : Math.min(depth, nearest[pixel])) - 0.004;
    }
    return { colours, depths };
  }
}
