import { Vector3 } from 'three';
import type { TapeName } from '../../../src-core/body/body';
import { between, middleOf, nearestVertex, vertexAt } from '../../../src-core/body/vectors';
import type { Vector } from '../../../src-core/geometry/mesh';
import { isRestPose, ROOT_SHIFT } from '../../../src-core/body/pose';
import type { BuiltBody } from '../../viewport/bodies';
import type { Viewport } from '../../viewport/viewport';

const LABEL_SPACING = 19;
const LABEL_WIDTH = 150;
/** These are drawn on the left arm or leg, or beside the figure; their labels stand on that side. */
const sided: readonly TapeName[] = [
  'stature',
  'armLength',
  'upperArm',
  'wrist',
  'thigh',
  'knee',
  'calf',
  'ankle',
  'forearm',
  'handLength',
  'footLength',
  'kneeHeight',
  'waistHeight',
  'shoulderLength',
  'head',
  'midNeck',
];

export interface DrawnTape {
  name: TapeName;
  /** SVG paths of the part that faces the camera, and of the part behind the body. */
  near: string;
  far: string;
  anchor: { x: number; y: number };
  label: { x: number; y: number; toRight: boolean };
}

/** A tape is taken at rest; in a pose, each point of it goes along with the skin beneath. */
export function posedPath({ body, rest, posed, pose }: BuiltBody, name: TapeName): Vector[] {
  const path = body.tapes?.[name]?.path ?? [];
  if (isRestPose(pose)) return path;
  const [across, , along] = pose[ROOT_SHIFT] ?? [0, 0, 0];
  if (name === 'stature' || name.endsWith('Height'))
    return path.map(([x, y, z]) => [x + across, y, z + along]);
  return path.map((point) => {
    const vertex = nearestVertex(rest.positions, point);
    const [from, to] = [vertexAt(rest.positions, vertex), vertexAt(posed.positions, vertex)];
    return point.map((value, axis) => value + to[axis] - from[axis]) as Vector;
  });
}

function drawTape(viewport: Viewport, name: TapeName, path: Vector[], leftIsOnRight: boolean): DrawnTape {
  const points = path.map((point) => viewport.project(point));
  const closed = path.length > 5;
  const centre = new Vector3(...middleOf(path));
  const towardsCamera = viewport.camera.position.clone().sub(centre);
  const strokes = { near: '', far: '' };
  for (let i = 1; i < path.length; i++) {
    if (!points[i - 1].inFront || !points[i].inFront) continue;
    const outwards = new Vector3(...between(path[i - 1], path[i], 0.5)).sub(centre);
    const behind =
      name === 'shoulderWidth' || name === 'backLength'
        ? towardsCamera.z > 0
        : closed && outwards.dot(towardsCamera) < 0;
    const side = behind ? 'far' : 'near';
    strokes[side] += `M${points[i - 1].x} ${points[i - 1].y}L${points[i].x} ${points[i].y}`;
  }
  const toRight = sided.includes(name) === leftIsOnRight;
  const outermost = points.reduce((best, point) => (point.x > best.x === toRight ? point : best));
  const alongRule = viewport.project(between(path[0], path[1], 0.92));
  const anchor =
    path.length === 2 && !name.endsWith('Span') ? alongRule : name === 'armLength' ? points[2] : outermost;
  return { name, ...strokes, anchor, label: { x: anchor.x, y: anchor.y, toRight } };
}

/** The tapes in client pixels, with their labels in a column on either side, none over another. */
export function drawTapes(viewport: Viewport, paths: [TapeName, Vector[]][]): DrawnTape[] {
  const leftIsOnRight = viewport.camera.matrixWorld.elements[0] > 0;
  const tapes = paths
    .filter(([, path]) => path.length)
    .map(([name, path]) => drawTape(viewport, name, path, leftIsOnRight))
    .sort((a, b) => a.anchor.y - b.anchor.y);
  const { left, right } = viewport.element.getBoundingClientRect();
  const offsets = tapes.map(({ anchor }) => anchor.x);
  for (const toRight of [true, false]) {
    const column = toRight ? Math.max(...offsets) + 28 : Math.min(...offsets) - (tapes.length > 1 ? 110 : 28);
    let lowest = -Infinity;
    for (const { label } of tapes.filter((tape) => tape.label.toRight === toRight)) {
      label.x = toRight ? Math.min(column, right - LABEL_WIDTH) : Math.max(column, left + LABEL_WIDTH);
      label.y = lowest = Math.max(label.y, lowest + LABEL_SPACING);
    }
  }
  return tapes;
}
