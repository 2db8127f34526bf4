import type { TriangleMesh, Vector } from '../../geometry/mesh';
import { tapeNames, type Joint, type Tape, type TapeName } from '../body';
import { armTapes, footTape, girth, headTape, heightTape, legTapes, levelGirth, reachTape } from '../tapes';
import { shoulderTape, tapeAlong, TRUNK_REACH, waistTapes, type Limb, type Tapes } from '../tapes';
import { between, boundsOf, direction, vertexAt } from '../vectors';
import type { LandmarkName, ShapePack } from './pack';

export function jointsOf(pack: ShapePack, points: Float32Array): Joint[] {
  const first = points.length / 3 - pack.joints.length;
  return pack.joints.map((joint, index) => ({ ...joint, position: vertexAt(points, first + index) }));
}

/** The height of the rearmost point, eased over half a millimetre so that it never jumps between vertices. */
function seatHeight(pack: ShapePack, points: Float32Array): number {
  let rearmost = Infinity;
  for (const v of pack.patches.buttock) rearmost = Math.min(rearmost, points[v * 3 + 2]);
  let sum = 0;
  let total = 0;
  for (const v of pack.patches.buttock) {
    const weight = Math.exp((rearmost - points[v * 3 + 2]) / 0.0005);
    sum += weight * points[v * 3 + 1];
    total += weight;
  }
  return sum / total;
}

function lowestOf(patch: Uint16Array, points: Float32Array): Vector {
  return vertexAt(
    points,
    patch.reduce((best, v) => (points[v * 3 + 1] < points[best * 3 + 1] ? v : best)),
  );
}

/** Whether a level cut at that height joins arm and trunk, and if so the lowest at which one does. */
function armpitBelow(
  { armpitEdges, landmarks }: ShapePack,
  points: Float32Array,
  height: number,
): number | undefined {
  const parents = new Map<number, number>();
  const root = (vertex: number): number => {
    let top = vertex;
    while (parents.has(top)) top = parents.get(top)!;
    if (top !== vertex) parents.set(vertex, top);
    return top;
  };
  const edges: { a: number; b: number; top: number }[] = [];
  for (let end = 0; end < armpitEdges.length; end += 2) {
    const [a, b] = [armpitEdges[end], armpitEdges[end + 1]];
    const top = Math.max(points[a * 3 + 1], points[b * 3 + 1]);
    if (top < height) edges.push({ a, b, top });
  }
  // Edges are added from below until they connect.
  for (const { a, b, top } of edges.sort((one, other) => one.top - other.top)) {
    if (root(a) !== root(b)) parents.set(root(b), root(a));
    if (root(landmarks.flank) === root(landmarks.innerArm)) return top;
  }
  return undefined;
}

/** Cuts through the arms lie beyond the shoulder tips, and so outside the tape. */
function trunkTape(pack: ShapePack, points: Float32Array, height: number): Tape {
  const trunk = { positions: points, triangles: pack.regions.trunk };
  const reach = 0.9 * points[pack.landmarks.leftShoulderTip * 3];
  const depth = points[pack.landmarks.waist * 3 + 2];
  return levelGirth(trunk, [0, height, depth], reach) ?? { value: 0, height };
}

/** Takes the tapes of one figure as they are asked for. */
export class TemplateTapes {
  private readonly taken: Tapes = {};
  private readonly joints: Map<string, Vector>;

  constructor(
    private readonly pack: ShapePack,
    private readonly points: Float32Array,
  ) {
    this.joints = new Map(jointsOf(pack, points).map(({ name, position }) => [name, position]));
  }

  take(name: TapeName): Tape {
    if (!(name in this.taken)) Object.assign(this.taken, this.groupWith(name));
    return this.taken[name]!;
  }

  private at(name: LandmarkName): Vector {
    return vertexAt(this.points, this.pack.landmarks[name]);
  }

  private patch(name: keyof ShapePack['patches']): Vector[] {
    return Array.from(this.pack.patches[name], (vertex) => vertexAt(this.points, vertex));
  }

  private region(name: keyof ShapePack['regions']): TriangleMesh {
    return { positions: this.points, triangles: this.pack.regions[name] };
  }

  private limb(name: 'arm' | 'leg', ...joints: string[]): Limb {
    const [root, middle, end] = joints.map((joint) => this.joints.get(joint)!);
    return { mesh: this.region(name), root, middle, end };
  }

  private get stature(): number {
    return this.take('stature').value;
  }

  private get sole(): number {
    return this.take('stature').height - this.stature;
  }

  /** A tape, with those that come of the same cuts. */
  private groupWith(name: TapeName): Tapes {
    const { pack, points } = this;
    const level = (height: number): Tapes => ({ [name]: trunkTape(pack, points, height) });
    switch (name) {
      case 'stature': {
        const { low, high } = boundsOf(points, pack.skinVertices);
        return { stature: heightTape([high[0] + 0.04, high[1], 0], low[1]) };
      }
      case 'chest':
        // On a very heavy man the armpits hang below the nipples, and the tape passes just under them.
        return level(
          (armpitBelow(pack, points, this.at('nipple')[1] + 0.004) ?? this.at('nipple')[1] + 0.004) - 0.004,
        );
      case 'underbust':
        return level(
          Math.min(
            this.at('underbust')[1],
            this.take('chest').height - 0.02,
            lowestOf(pack.patches.breast, points)[1] - 0.004,
          ),
        );
      case 'waist':
        return level(this.at('waist')[1]);
      case 'navelWaist':
        return level(this.at('navel')[1]);
      case 'hip':
        return level(seatHeight(pack, points));
      case 'crotchHeight':
        return { crotchHeight: heightTape(lowestOf(pack.patches.midline, points), this.sole) };
      case 'waistHeight':
      case 'backLength':
      case 'crotchLength':
        return waistTapes(this.take('waist'), this.patch('profile'), this.at('nape'), this.sole);
      case 'armLength':
      case 'upperArm':
      case 'forearm':
      case 'wrist':
        return armTapes(
          this.limb('arm', 'leftUpperArm', 'leftLowerArm', 'leftHand'),
          this.at('leftShoulderTip'),
          this.stature,
        );
      case 'thigh':
      case 'knee':
      case 'kneeHeight':
      case 'calf':
      case 'ankle':
        return legTapes(
          this.limb('leg', 'leftUpperLeg', 'leftLowerLeg', 'leftFoot'),
          this.take('crotchHeight').height,
          this.sole,
          this.stature,
        );
      case 'neck':
      case 'midNeck':
      case 'head':
        return this.neckTapes();
      default:
        return this.landmarkTapes();
    }
  }

  private neckTapes(): Tapes {
    const [nape, throat, side] = [this.at('nape'), this.at('throat'), this.at('neckSide')];
    const [, rise, forward] = direction(nape, throat);
    const base = { origin: between(nape, throat, 0.5), normal: [0, forward, -rise] as Vector };
    base.origin[1] = Math.max(base.origin[1], side[1] - 0.012);
    const [head, eye, reach] = [
      this.joints.get('head')!,
      this.joints.get('leftEye')!,
      TRUNK_REACH * this.stature,
    ];
    const middle = { origin: between(base.origin, head, 0.3), normal: base.normal };
    const skull: Vector = [0, eye[1] + 0.2 * (this.take('stature').height - eye[1]), head[2]];
    return {
      neck: { value: 0, ...girth(this.region('neck'), base, reach), height: side[1] },
      midNeck: girth(this.region('neck'), middle, reach),
      head: headTape(this.region('head'), skull, this.stature),
    };
  }

  private landmarkTapes(): Tapes {
    const [tip, nipple, nape] = [this.at('leftShoulderTip'), this.at('nipple'), this.at('nape')];
    return {
      shoulderWidth: shoulderTape(tip, nape, this.at('rightShoulderTip')),
      shoulderLength: tapeAlong([this.at('neckSide'), tip], tip[1]),
      bustSpan: tapeAlong([nipple, [-nipple[0], nipple[1], nipple[2]]], nipple[1]),
      napeHeight: heightTape(nape, this.sole),
      handLength: reachTape(this.joints.get('leftHand')!, this.patch('fingertip')),
      footLength: footTape(this.patch('foot'), this.sole),
    };
  }
}

export function measureTemplate(pack: ShapePack, points: Float32Array): Record<TapeName, Tape> {
  const tapes = new TemplateTapes(pack, points);
  return Object.fromEntries(tapeNames.map((name) => [name, tapes.take(name)])) as Record<TapeName, Tape>;
}
