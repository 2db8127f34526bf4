import { Color, Vector3 } from 'three';
import type { Sharpened } from '../../geometry/sharpen';
import { valueAt, type ClothMap, type Spot } from '../../pattern/cloth-map';
import { curveLength, encloses, pointAt, tangentAt, type Point } from '../../pattern/curve';
import { alongSide, buttonShares } from '../../pattern/divide';
import { loopPolygon, rangesLength, type Draft, type DraftEdge, type DraftSeam } from '../../pattern/draft';
import { inwardSide } from '../../pattern/facing';
import { leftOf, plus, scaled } from '../../pattern/plane';

/** Thread, buttons and zips: a mesh whose every vertex rides at a height over a spot of the cloth's shell. */
export interface Trims {
  spots: Spot[];
  heights: number[];
  /** Linear, three a vertex. */
  colours: Float32Array;
  triangles: Uint32Array;
}

export const BUTTON_RADIUS = 0.006;
export const USUAL_TRIM_COLOURS = { buttons: '#f2efe6', zip: '#b9bcc2' };
export const ROW_GAP = 0.0064;
const STITCH = { pitch: 0.004, length: 0.0031, width: 0.0008 };
const TOOTH_PITCH = 0.004;
/** Drawn cloth bulges by up to 0.9 mm. */
const CLEAR = 0.001;

/** A place on an edge, with the ways along it and into the cloth. */
interface Station {
  at: Point;
  along: Point;
  inward: Point;
}

/** @param draft Says where they go. It may be newer than the map's, whose panels are found by id. */
export function trimsOf(
  draft: Draft,
  map: ClothMap,
  shell: Sharpened,
  colourOf: (panel: string) => string,
): Trims {
  const spots: Spot[] = [];
  const [heights, colours, triangles]: number[][] = [[], [], []];
  const meshed = draft.panels.map(({ id }) => map.draft.panels.findIndex((panel) => panel.id === id));
  const sides = new Map<DraftEdge, number>();

  function station({ panel, edge, fraction }: ReturnType<typeof alongSide>): Station {
    if (!sides.has(edge)) sides.set(edge, inwardSide(draft.panels[panel], edge));
    const along = tangentAt(edge.curve, fraction);
    return { at: pointAt(edge.curve, fraction), along, inward: scaled(leftOf(along), sides.get(edge)!) };
  }

  /** Rings of points about a station, each joined to the one before, with the last filled in. */
  function solid(
    panel: number,
    { at, along, inward }: Station,
    rings: [Point[], number][],
    colour: Color,
  ): void {
    if (meshed[panel] < 0) return;
    rings.forEach(([ring, height], level) => {
      const first = spots.length;
      ring.forEach(([x, y], corner) => {
        const spot = map.spotAt(meshed[panel], plus(plus(at, along, x), inward, y));
        const [a, b, c] = shell.triangles.subarray(spot.triangle * 3);
        spots.push({ ...spot, corners: [a, b, c] });
        heights.push(height);
        colours.push(colour.r, colour.g, colour.b);
        const [here, next] = [first + corner, first + ((corner + 1) % ring.length)];
        if (level > 0)
          triangles.push(here - ring.length, next - ring.length, next, here - ring.length, next, here);
        if (level === rings.length - 1 && corner > 1) triangles.push(first, here - 1, here);
      });
    });
  }
  const oblong = (length: number, from: number, to: number): Point[] => [
    [-length / 2, from],
    [length / 2, from],
    [length / 2, to],
    [-length / 2, to],
  ];
  const circle = (radius: number, corners = 14, [x, y]: Point = [0, 0]): Point[] =>
    Array.from({ length: corners }, (_, step) => [
      x + radius * Math.cos((2 * Math.PI * step) / corners),
      y + radius * Math.sin((2 * Math.PI * step) / corners),
    ]);
  const shade = (panel: number, times: number): Color =>
    new Color(colourOf(draft.panels[panel].id)).multiplyScalar(times);

  function topstitch(panel: number, edge: DraftEdge): void {
    const { offset, rows = 1, colour } = edge.topstitch!;
    const count = Math.ceil(curveLength(edge.curve) / STITCH.pitch);
    const cloth = draft.panels[panel].loops.map(loopPolygon);
    // A panel that is folded, as a collar is, shows its other side too.
    const faces = draft.panels[panel].lines.some(([{ foldAngle }]) => foldAngle) ? [1, -1] : [1];
    for (let stitch = 0; stitch < count * rows; stitch++) {
      const place = station({ panel, edge, fraction: ((stitch % count) + 0.5) / count });
      const away = offset + ROW_GAP * Math.floor(stitch / count);
      if (!encloses(cloth, ...plus(place.at, place.inward, away + 1e-5))) continue;
      const thread = oblong(STITCH.length, away - STITCH.width / 2, away + STITCH.width / 2);
      for (const face of faces)
        solid(panel, place, [[thread, face * CLEAR]], colour ? new Color(colour) : shade(panel, 0.45));
    }
  }

  function buttons({ sides: [top, under], fastening }: DraftSeam, colour: Color): void {
    for (const share of buttonShares(fastening!)) {
      const [hole, button] = [alongSide(top, share), alongSide(fastening!.open ? under : top, share)];
      solid(
        hole.panel,
        station(hole),
        [[oblong(2.7 * BUTTON_RADIUS, -0.0011, 0.0011), CLEAR]],
        shade(hole.panel, 0.5),
      );
      const profile = [
        [1, 0.0005],
        [1, 0.0028],
        [0.9, 0.0034],
        [0.72, 0.0034],
        [0.62, 0.0028],
      ];
      solid(
        button.panel,
        station(button),
        profile.map(([radius, height]) => [circle(radius * BUTTON_RADIUS), height]),
        colour,
      );
      for (const eye of circle(0.3 * BUTTON_RADIUS, 4))
        solid(button.panel, station(button), [[circle(0.0007, 6, eye), 0.0031]], shade(button.panel, 0.3));
    }
  }

  function zip(seam: DraftSeam, colour: Color): void {
    const count = Math.ceil(rangesLength(seam.sides[0]) / TOOTH_PITCH);
    const block = (length: number, from: number, to: number, height: number): [Point[], number][] => [
      [oblong(length, from, to), CLEAR],
      [oblong(length * 0.7, from + 0.0003, to - 0.0003), height],
    ];
    seam.sides.forEach((side, index) => {
      for (let tooth = 0; tooth < count; tooth++) {
        const [tape, place] = [0.5, 0.25 + index / 2].map((within) =>
          alongSide(side, (tooth + within) / count),
        );
        solid(
          tape.panel,
          station(tape),
          [[oblong(TOOTH_PITCH * 1.05, 0, 0.006), CLEAR]],
          shade(tape.panel, 0.35),
        );
        solid(place.panel, station(place), block(0.002, -0.0012, 0.0028, 0.0022), colour);
      }
    });
    // The seam starts where the zip is pulled shut to.
    const pull = alongSide(seam.sides[0], seam.fastening!.open ? 1 - 4 / count : 4 / count);
    solid(pull.panel, station(pull), block(0.026, -0.004, 0.004, 0.004), colour);
  }

  draft.panels.forEach(({ loops, lines }, panel) => {
    for (const edge of [...loops, ...lines].flat()) if (edge.topstitch) topstitch(panel, edge);
  });
  for (const seam of draft.seams) {
    if (!seam.fastening) continue;
    const { kind, colour = USUAL_TRIM_COLOURS[kind] } = seam.fastening;
    (kind === 'zip' ? zip : buttons)(seam, new Color(colour));
  }
  return { spots, heights, colours: Float32Array.from(colours), triangles: Uint32Array.from(triangles) };
}

export function trimPositions(
  { spots, heights }: Trims,
  positions: Float32Array,
  normals: Float32Array,
): Float32Array {
  const placed = new Float32Array(spots.length * 3);
  const [point, normal] = [new Vector3(), new Vector3()];
  spots.forEach((spot, vertex) =>
    valueAt(spot, positions, point)
      .add(valueAt(spot, normals, normal).setLength(heights[vertex]))
      .toArray(placed, vertex * 3),
  );
  return placed;
}
