import { MathUtils, Matrix4, Vector3 } from 'three';
import type { TriangleMesh } from '../../geometry/mesh';
import { taperAt, type GrownStrands, type Lying } from '../grow';
import { inWorld } from '../surroundings';
import type { HairLight } from '../lighting';
import { Canvas } from './canvas';
import { Projection } from './projection';
import { Shader } from './shading';
import { SHADOW_ROOM, shadowsOn } from './thrown-shadows';
import { extentOf, ShadowBuffer } from './shadow-buffer';

export interface Viewpoint {
  /** The camera's matrices, by columns. */
  view: number[];
  projection: number[];
  width: number;
  height: number;
  /** The key first. */
  lights: HairLight[];
}

/** A part of a picture, from its lower left corner, that is laid over the rest. */
export interface HairPicture {
  left: number;
  bottom: number;
  width: number;
  height: number;
  /** Linear RGBA, premultiplied. */
  colours: Float32Array;
  /** In metres from the camera. */
  depths: Float32Array;
  /** RGBA, by which the hair's shadows multiply what lies beneath. */
  shadows: Uint8Array;
}

/** Segments with less of the view left to them than this are never seen. */
const BURIED = 0.06;
/** With few, most of a strand stays together in one, and memory is read in order. */
const LEVELS = 48;
/** A segment is drawn in curved pieces of about this many pixels. */
const PIECE = 6;

/** Hairs are drawn at least this wide, in pixels, and as many fewer. More would only average out. */
const THINNEST = 0.3;

/** The share of a style's strands that a picture can tell apart. */
export function shareFor(
  { style, scalp, head }: Lying,
  { view, projection, width, height }: Viewpoint,
): number {
  const camera = Projection.ofCamera(view, projection, width, height);
  const { x, y, z } = inWorld(head, new Vector3(...scalp.centre));
  const pixel = camera.project(x, y, z) ? camera.cell * camera.w : 0;
  return 1 / MathUtils.clamp(Math.round((THINNEST * pixel) / (style.type.diameter * 1e-6)), 1, 10);
}

/** Strands, with a shadow buffer for each light. It needs no graphics adapter, and is the same on all. */
export function paintHair(
  all: GrownStrands[],
  solids: TriangleMesh[],
  viewpoint: Viewpoint,
  toneMapped = true,
): HairPicture | undefined {
  const hair = all.filter(({ positions }) => positions.length);
  const whole = Projection.ofCamera(viewpoint.view, viewpoint.projection, viewpoint.width, viewpoint.height);
  const { min, max } = extentOf(hair, whole);
  const room = SHADOW_ROOM / (whole.cell * Math.max(0.05, whole.w));
  const [left, bottom] = [min.x, min.y].map((edge) => Math.max(0, Math.floor(edge - room)));
  const width = Math.min(whole.width, Math.ceil(max.x + room)) - left;
  const height = Math.min(whole.height, Math.ceil(max.y + room)) - bottom;
  if (!(width > 0 && height > 0)) return undefined;

  const view = whole.cropped(left, bottom, width, height);
  const pixel = view.cell * Math.max(0.05, whole.w);
  const lights = viewpoint.lights.map((light, index) => ({
    ...light,
    shadows: new ShadowBuffer(
      hair,
      Projection.from(light.direction),
      Math.max(pixel, index ? 0.004 : 0.002),
      0.6,
    ).addSolids(solids),
  }));
  const solidDepths = view.depthsOf(solids);
  const canvas = new Canvas(width, height, solidDepths);
  const painter = new StrandPainter(canvas, view, new Shader(lights), viewpoint);
  const seen = new ShadowBuffer(hair, view, Math.max(pixel, 0.002), 0);
  const { grooms, points, levels } = outermostFirst(hair, seen);
  for (let at = 0; at < points.length; at++)
    painter.segment(hair[grooms[at]], points[at], levels[at] / LEVELS);
  return {
    left,
    bottom,
    width,
    height,
    ...canvas.finish(toneMapped),
    shadows: shadowsOn(solidDepths, view, lights),
  };
}

/**
 * Sorted by how much hair lies before them and not by depth, which changes more along one slanting segment than from
 * one layer to the next.
 */
function outermostFirst(hair: GrownStrands[], seen: ShadowBuffer) {
  const counts = new Uint32Array(LEVELS + 2);
  const found = hair.map(({ starts, positions }) => {
    const levels = new Uint16Array(positions.length / 3);
    for (let strand = 0; strand < starts.length - 1; strand++) {
      for (let point = starts[strand], at = 3 * point; point < starts[strand + 1] - 1; point++, at += 3) {
        const left = seen.leftAt(
          (positions[at] + positions[at + 3]) / 2,
          (positions[at + 1] + positions[at + 4]) / 2,
          (positions[at + 2] + positions[at + 5]) / 2,
        );
        if (left > BURIED) counts[LEVELS + 1 - (levels[point] = Math.floor(left * LEVELS))]++;
      }
    }
    return levels;
  });
  for (let level = 1; level < counts.length; level++) counts[level] += counts[level - 1];
  const total = counts[LEVELS + 1];
  const sorted = {
    grooms: new Uint8Array(total),
    points: new Uint32Array(total),
    levels: new Uint16Array(total),
  };
  found.forEach((levels, groom) => {
    for (let point = 0; point < levels.length; point++) {
      if (!levels[point]) continue;
      const at = counts[LEVELS - levels[point]]++;
      sorted.grooms[at] = groom;
      sorted.points[at] = point;
      sorted.levels[at] = levels[point];
    }
  });
  return sorted;
}

class StrandPainter {
  private readonly ends = new Float64Array(6);
  /** A cubic for each axis. */
  private readonly spline = new Float64Array(12);
  private readonly eye: Vector3;

  constructor(
    private readonly canvas: Canvas,
    private readonly view: Projection,
    private readonly shader: Shader,
    { view: matrix, projection }: Viewpoint,
  ) {
    const parallel = projection[15] === 1;
    this.eye = new Vector3(0, 0, parallel ? 1000 : 0).applyMatrix4(new Matrix4().fromArray(matrix).invert());
  }

  /** @param seen What the hair before it leaves of the view, which is a measure of the light from around too. */
  segment(hair: GrownStrands, point: number, seen: number): void {
    const { canvas, view, ends, spline, shader, eye } = this;
    const { positions } = hair;
    const at = 3 * point;
    if (!view.project(positions[at + 3], positions[at + 4], positions[at + 5])) return;
    const { x, y, depth } = view;
    if (!view.project(positions[at], positions[at + 1], positions[at + 2])) return;
    const pieces = Math.min(24, Math.ceil(Math.sqrt((view.x - x) ** 2 + (view.y - y) ** 2) / PIECE));
    const shows =
      canvas.shows(x, y, depth) ||
      canvas.shows(view.x, view.y, view.depth) ||
      canvas.shows((x + view.x) / 2, (y + view.y) / 2, (depth + view.depth) / 2);
    if (!shows) return;

    const count = hair.starts[1];
    const strand = Math.floor(point / count);
    const index = point - strand * count;
    for (let axis = 0; axis < 3; axis++) {
      // Catmull and Rom's spline.
      const b = positions[at + axis];
      const c = positions[at + 3 + axis];
      const a = index ? positions[at - 3 + axis] : 2 * b - c;
      const d = index < count - 2 ? positions[at + 6 + axis] : 2 * c - b;
      spline[axis] = b;
      spline[3 + axis] = (c - a) / 2;
      spline[6 + axis] = a - 2.5 * b + 2 * c - d / 2;
      spline[9 + axis] = (d - a) / 2 + 1.5 * (b - c);
    }
    const { point: end, tangent, toEye } = shader;
    end[0] = spline[0];
    end[1] = spline[1];
    end[2] = spline[2];
    const distance = Math.sqrt((eye.x - end[0]) ** 2 + (eye.y - end[1]) ** 2 + (eye.z - end[2]) ** 2);
    toEye[0] = (eye.x - end[0]) / distance;
    toEye[1] = (eye.y - end[1]) / distance;
    toEye[2] = (eye.z - end[2]) / distance;
    const openness = (hair.openness[point] / 255) * (0.25 + 0.75 * seen * seen);

    for (let piece = 1; piece <= pieces; piece++) {
      const t = piece / pieces;
      ends[0] = view.x;
      ends[1] = view.y;
      ends[2] = view.depth;
      for (let axis = 0; axis < 3; axis++) {
        const next = spline[axis] + t * (spline[3 + axis] + t * (spline[6 + axis] + t * spline[9 + axis]));
        tangent[axis] = next - end[axis];
        end[axis] = next;
      }
      view.project(end[0], end[1], end[2]);
      ends[3] = view.x;
      ends[4] = view.y;
      ends[5] = view.depth;
      if (!canvas.shows(ends[0], ends[1], ends[2]) && !canvas.shows(ends[3], ends[4], ends[5])) continue;
      const length = Math.sqrt(tangent[0] ** 2 + tangent[1] ** 2 + tangent[2] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) tangent[axis] /= length;
      const along = (index + t - 0.5 / pieces) / (count - 1);
      shader.shade(hair.looks, strand, along, openness);
      canvas.line(ends, (hair.width * taperAt(along)) / (view.cell * view.w), shader.colour);
    }
  }
}
