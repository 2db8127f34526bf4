import { MathUtils, Vector3 } from 'three';
import { toSrgbByte } from '../../body/template/colouring';
import type { Vector } from '../../geometry/mesh';
import { random } from '../../random';
import { hairColour, shadesOf } from '../colour';
import { directionIn, polygonAt } from '../grid';
import { entryOf, type HairMaterial } from '../groom';
import { SKULL_RADIUS } from '../scalp';
import { ATLAS_SIZE, CAP_CORNER, HALF, TILE_WIDTH, tileCorner } from './atlas-layout';
import { capChart, capPolygons } from './cap';
import type { CardHair, Locks, Tile } from './card-hair';
import { blendedAt, CELL, patchOf } from './on-scalp';

const { smoothstep, lerp, clamp } = MathUtils;

/** Of a drawn hair, which stands for a few. */
const HAIR_WIDTH = 0.00012;
/** On each polygon of the cap, and the most texels that one runs over. */
const [CAP_HAIRS, LONGEST_STROKE] = [20, 36];
const ENCODED = Uint8Array.from({ length: 8192 }, (_, level) => toSrgbByte(level / 8191));

/** A part of the atlas, in linear colour times coverage. */
class Sheet {
  private readonly texels: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.texels = new Float32Array(4 * width * height);
  }

  lay(x: number, y: number, colour: Vector, tone: number, coverage: number): void {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height || !(coverage > 0)) return;
    const { texels } = this;
    const at = 4 * (y * this.width + x);
    for (let channel = 0; channel < 3; channel++)
      texels[at + channel] += (colour[channel] * tone - texels[at + channel]) * coverage;
    texels[at + 3] += (1 - texels[at + 3]) * coverage;
  }

  /** A piece of a hair down some rows, which keeps clear of the sheet's sides. */
  descend(
    from: number,
    to: number,
    top: number,
    rows: number,
    thickness: number,
    colour: Vector,
    tone: number,
  ): void {
    const slope = (to - from) / rows;
    const reach = (thickness + Math.abs(slope)) / 2;
    for (let row = 0; row < rows; row++) {
      const left = Math.max(2, from + slope * (row + 0.5) - reach);
      const right = Math.min(this.width - 2, from + slope * (row + 0.5) + reach);
      for (let column = left | 0; column < right; column++)
        this.lay(
          column,
          top + row,
          colour,
          tone,
          0.92 * (Math.min(right, column + 1) - Math.max(left, column)),
        );
    }
  }

  /** A hair that fades towards its tip, smoothed as in Wu's lines. */
  stroke(x: number, y: number, right: number, down: number, colour: Vector, tone: number): void {
    const steep = +(Math.abs(down) > Math.abs(right));
    const run = Math.abs(steep ? down : right);
    const steps = Math.min(LONGEST_STROKE, run);
    for (let step = 0; step < steps; step++) {
      const u = x + (right * step) / run;
      const v = y + (down * step) / run;
      const [strength, beyond] = [0.75 * Math.min(1, 2.5 * (1 - step / steps)), (steep ? u : v) % 1];
      this.lay(u | 0, v | 0, colour, tone, strength * (1 - beyond));
      this.lay((u | 0) + steep, (v | 0) + 1 - steep, colour, tone, strength * beyond);
    }
  }

  /** Where there is no hair it still has hair's colour, or filtering would give the edges a fringe. */
  copyTo(atlas: Uint8Array, [left, top]: number[], bare: Vector): void {
    const { texels, width, height } = this;
    for (let y = 0, from = 0; y < height; y++) {
      for (let x = 0, to = 4 * ((top + y) * ATLAS_SIZE + left); x < width; x++, from += 4, to += 4) {
        const coverage = texels[from + 3];
        for (let channel = 0; channel < 3; channel++) {
          const linear = coverage > 0.02 ? texels[from + channel] / coverage : bare[channel];
          atlas[to + channel] = ENCODED[(8191 * Math.min(1, linear)) | 0];
        }
        atlas[to + 3] = 255 * coverage;
      }
    }
  }
}

/** A hair's colours at its root and its tip, by two dice. */
function paletteOf(material: HairMaterial, highlight: number): (first: number, second: number) => Vector[] {
  const kinds = shadesOf(material);
  return (first, second) => kinds[first < material.grey ? 2 : +(second < highlight)];
}

function drawTile(tile: Tile, material: HairMaterial, seed: number): Sheet {
  const { width, length, ragged, clump, frizz, curlRadius, curlPitch } = tile;
  const sheet = new Sheet(TILE_WIDTH, HALF);
  const palette = paletteOf(material, tile.highlight);
  const thickness = clamp((HAIR_WIDTH / width) * TILE_WIDTH, 1.1, 3);
  const coil = Math.min(0.3, curlRadius / width);
  const wisps = coil ? Math.max(1, Math.round(0.3 / coil)) : clamp(Math.round(width / 0.0035), 2, 7);
  const hairs = Math.round(((tile.fullness * TILE_WIDTH) / thickness) * (coil ? 0.45 : 1));
  const colour: Vector = [0, 0, 0];
  /** Of each straight piece of a hair. */
  const rows = coil ? clamp(Math.floor((HALF * curlPitch) / length / 12), 1, 8) : 12;
  for (let hair = 0; hair < hairs; hair++) {
    const dice = (die: number): number => random(seed, 16 * hair + die);
    // Thinner towards the edges, where cards overlap.
    const start = lerp(dice(0), dice(13), 0.2);
    const wisp = Math.floor(start * wisps);
    const ofWisp = (die: number): number => random(seed, -1 - 8 * wisp - die);
    const heart = (wisp + 0.25 + 0.5 * ofWisp(0)) / wisps;
    const stray = dice(1) < 0.04 + 0.15 * frizz;
    // Hairs end sooner and start later towards the edges, so that no corner of the card shows.
    const edge = (2 * start - 1) ** 2;
    const end = 0.985 - ragged * (0.65 * dice(2) ** 1.3 + 0.25 * ofWisp(1) + 0.3 * edge * dice(3));
    const begin = 0.004 + Math.min(0.25, 0.014 / length) * dice(4) * (0.8 + edge);
    const gather = stray ? 0 : coil ? 0.75 : Math.min(0.95, 0.2 + clump * (0.6 + 0.6 * dice(5)));
    const wander = Math.min(
      0.16,
      (((stray ? 0.0016 : 0.0004) + 0.0016 * frizz * dice(6)) / width) * Math.min(1, length / 0.03),
    );
    const [sway, swayPhase] = [(1.5 + length * 30) * (0.5 + dice(7)), 7 * dice(8)];
    const turns = (length / curlPitch) * (0.8 + 0.4 * ofWisp(2));
    const coilPhase = 7 * ofWisp(3) + (stray ? 7 : 1.6 + 2 * frizz) * dice(9);
    const [root, tip] = palette(dice(10), dice(11));
    // The first are the deepest.
    const tone = (0.55 + 0.9 * dice(12)) * (0.75 + 0.5 * ofWisp(4)) * lerp(0.7, 1.12, hair / hairs);

    const angleAt = (along: number): number => coilPhase + 2 * Math.PI * turns * along;
    const placeAt = (along: number): number => {
      const drawn =
        gather *
        (coil ? smoothstep(along * length, 0, 0.02) : along * (2 - along) * 0.55 + 0.45 * along ** 4);
      const across = lerp(start, heart, drawn) + wander * Math.sin(swayPhase + sway * along);
      const wound = coil && coil * Math.sin(angleAt(along));
      return TILE_WIDTH * (0.5 + 0.86 * ((across - 0.5) * (1 - 1.2 * coil) + wound));
    };
    for (let y = Math.ceil(begin * HALF), x = placeAt(y / HALF); y < end * HALF; y += rows) {
      const [along, next] = [y / HALF, placeAt((y + rows) / HALF)];
      const fine = Math.min(1, 0.25 + (end - along) * 7, 0.3 + (along - begin) * 30);
      for (let channel = 0; channel < 3; channel++)
        colour[channel] = lerp(root[channel], tip[channel], along * along);
      // The far side of a coil is in the shade of the near one.
      const shade = coil ? 0.85 + 0.68 * Math.cos(angleAt(along) + 0.6) : 1;
      sheet.descend(x, next, y, rows, thickness * fine, colour, tone * shade);
      x = next;
    }
  }
  return sheet;
}

/** Single hairs from every root, the way they leave the scalp, over a ground that fades out before the hairline. */
function drawCap({ cover, materials }: CardHair, roots: Float32Array): Sheet {
  const sheet = new Sheet(HALF, HALF);
  const chart = capChart(cover);
  const palettes = materials.map((material) => paletteOf(material, 0));
  const texelOf = (direction: Vector3): number[] => chart.place(direction).map((share) => share * HALF);
  const coverAt = (direction: Vector3): number => blendedAt(direction, (polygon) => cover[polygon]);
  const wayAt = (polygon: number): Vector3 => new Vector3().fromArray(roots, 4 * polygon);
  /** How many texels wide the cap's picture has a polygon. */
  const texels = (CELL / chart.span) * HALF;
  const polygons = capPolygons(cover);

  for (const polygon of polygons) {
    const [colour] = entryOf(palettes, roots[4 * polygon + 3])(1, 1);
    const steps = Math.ceil(1.5 * texels);
    const [a, b, c, d] = [0, 1, 2, 3].map((corner) => {
      const direction = new Vector3(...directionIn(polygon, corner % 2, corner >> 1));
      return [...texelOf(direction), coverAt(direction)];
    });
    // Stubble lets the skin show.
    const depth = lerp(0.2, 0.6, smoothstep(wayAt(polygon).length(), 0.002, 0.012));
    for (let step = 0; step < steps ** 2; step++) {
      const [across, up] = [((step % steps) + 0.5) / steps, (Math.floor(step / steps) + 0.5) / steps];
      const blend = (part: number): number =>
        lerp(lerp(a[part], b[part], across), lerp(c[part], d[part], across), up);
      sheet.lay(
        Math.floor(blend(0)),
        Math.floor(blend(1)),
        colour,
        0.7,
        depth * smoothstep(blend(2), 0.6, 1),
      );
    }
  }
  for (const polygon of polygons) {
    const nearest = patchOf(polygon).find((other) => wayAt(other).lengthSq()) ?? polygon;
    const inside = patchOf(polygon).every((other) => cover[other] === 1);
    for (let hair = 0; hair < CAP_HAIRS * Math.max(1, texels / 16) * (inside ? 1 : 1.6); hair++) {
      const dice = (die: number): number => random(polygon, 16 * hair + die);
      const root = new Vector3(...directionIn(polygon, dice(0), dice(1)));
      if (!inside && dice(2) > smoothstep(coverAt(root), 0.25, 1.15)) continue;
      const way = wayAt(nearest).multiplyScalar(0.4 + 0.6 * dice(3));
      way.addScaledVector(new Vector3(dice(4), dice(5), dice(6)).subScalar(0.5), 0.002 + 0.2 * way.length());
      const tip = way.divideScalar(SKULL_RADIUS).add(root);
      // Hair that crosses the hairline is the cards' to show.
      for (let tries = 0; tries < 4 && !cover[polygonAt(tip.toArray())]; tries++) tip.lerp(root, 0.5);
      const [[x, y], [toX, toY]] = [texelOf(root), texelOf(tip.normalize())];
      const [colour] = entryOf(palettes, roots[4 * nearest + 3])(dice(7), 1);
      sheet.stroke(x, y, toX - x, toY - y, colour, 0.55 + 0.7 * dice(8));
    }
  }
  return sheet;
}

/** Square sRGB pixels with coverage as alpha, from the top row. */
export function drawAtlas(hair: CardHair, { tiles, roots }: Locks): Uint8Array {
  const atlas = new Uint8Array(4 * ATLAS_SIZE ** 2);
  drawCap(hair, roots).copyTo(atlas, CAP_CORNER, hairColour(hair.materials[0]));
  tiles.forEach((tile, index) => {
    const material = entryOf(hair.materials, tile.material);
    drawTile(tile, material, index).copyTo(atlas, tileCorner(index), hairColour(material));
  });
  return atlas;
}
