import type { TriangleMesh, Vector } from '../geometry/mesh';
import { sectionPieces } from '../geometry/section';
import type { Body, Tape } from './body';
import { armTapes, extreme, girth, heightTape, legTapes, levelGirth, shoulderTape } from './tapes';
import { footTape, headTape, reachTape, tapeAlong, waistTapes } from './tapes';
import { LIMB_REACH, TRUNK_REACH, withoutMissing, type Limb, type Tapes } from './tapes';
import { between, boundsOf, direction, distance, middleOf, vertexAt } from './vectors';

/** What the shape of a plain mesh gives away, as plain data that can cross to another thread. */
export interface MeshSurvey {
  tapes: Tapes;
  landmarks: Partial<Record<string, Vector>>;
}

/** What a rig tells of a mesh, so that it need not be guessed. The left limbs come first. */
export interface KnownParts {
  /** All but the arms. */
  trunk: TriangleMesh;
  arms: (Limb | undefined)[];
  legs: (Limb | undefined)[];
}

/** An upright figure facing +Z. Landmarks are looked for near their usual shares of stature. */
interface Figure {
  mesh: TriangleMesh;
  sole: number;
  stature: number;
  /** A point on the trunk's upright axis, at a share of stature. */
  axis(share: number): Vector;
}

const steps = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

function most(points: Vector[], score: (point: Vector) => number): Vector | undefined {
  return points.length
    ? points.reduce((best, point) => (score(point) > score(best) ? point : best))
    : undefined;
}

const coordinates = (tape: Tape, axis: number): number[] => tape.path!.map((point) => point[axis]);
const widthOf = (tape: Tape): number => Math.max(...coordinates(tape, 0)) - Math.min(...coordinates(tape, 0));

/** A scan's breasts and buttocks are flat to within this where they stand out most, and what is left of noise is as large. */
const FLAT = 0.001;

function trunkTapes({ mesh, stature, axis }: Figure, armless?: TriangleMesh): Tapes {
  const rings = (from: number, to: number, count: number): Tape[] =>
    steps(from, to, count)
      .map((share) => levelGirth(armless ?? mesh, axis(share), TRUNK_REACH * stature))
      .filter((ring) => ring !== undefined);
  /** The lowest ring that is within `slack` of standing out furthest. */
  const furthest = (tapes: Tape[], towards: 1 | -1, slack = 0): Tape | undefined => {
    const reach = (tape: Tape): number => Math.max(...coordinates(tape, 2).map((z) => z * towards));
    const most = Math.max(...tapes.map(reach));
    return tapes.find((tape) => reach(tape) >= most - slack);
  };
  const others = {
    underbust: rings(0.68, 0.68, 2)[0],
    navelWaist: rings(0.6, 0.6, 2)[0],
    hip: furthest(rings(0.49, 0.55, 9), -1, armless && FLAT),
  };
  if (armless) {
    // The narrowest place is often over the ribs, so the waist is kept near where it lies on the template.
    const waist = extreme(rings(0.62, 0.632, 3), 'smallest');
    return { ...others, waist, chest: furthest(rings(0.715, 0.74, 11), 1, FLAT) };
  }
  // Above the armpits the cut takes in the arms, and its width jumps.
  const upper = rings(0.69, 0.75, 9);
  const joined = upper.findIndex((ring, i) => i > 0 && widthOf(ring) > 1.08 * widthOf(upper[i - 1]));
  return {
    ...others,
    chest: extreme(joined < 0 ? upper : upper.slice(0, joined), 'largest'),
    waist: extreme(rings(0.61, 0.66, 6), 'smallest'),
  };
}

/** Where the skin is highest on a plane parallel to the midline, below the head. */
function shoulderTop({ mesh, axis }: Figure, x: number): Vector | undefined {
  const cut = sectionPieces(mesh, { origin: [x, 0, 0], normal: [1, 0, 0] }).flat();
  return most(
    cut.filter(([, y]) => y < axis(0.87)[1] && y > axis(0.74)[1]),
    ([, y]) => y,
  );
}

function findArm(figure: Figure, side: 1 | -1, chest: Tape): (Limb & { tip: Vector }) | undefined {
  const { mesh, stature, axis } = figure;
  const [centre, , depth] = axis(0.8);
  const halfSpan = Math.min(Math.max(0.48 * widthOf(chest), 0.098 * stature), 0.115 * stature);
  const tip = shoulderTop(figure, centre + side * halfSpan * 1.06);
  if (!tip) return undefined;
  const root: Vector = [
    centre + side * halfSpan,
    tip[1] - 0.027 * stature,
    between(tip, [0, 0, depth], 0.2)[2],
  ];

  let fingertip = root;
  for (let v = 0; v < mesh.positions.length / 3; v++) {
    const point = vertexAt(mesh.positions, v);
    const outside = side * (point[0] - centre) > 0.16 * stature && point[1] > axis(0.36)[1];
    if (outside && distance(point, root) > distance(fingertip, root)) fingertip = point;
  }
  if (distance(root, fingertip) < 0.28 * stature) return undefined;
  const centreAt = (share: number): Vector | undefined => {
    const origin = between(root, fingertip, share);
    const middles = sectionPieces(mesh, { origin, normal: direction(root, fingertip) }).map(middleOf);
    const nearest = most(middles, (point) => -distance(point, origin));
    return nearest && distance(nearest, origin) < 2 * LIMB_REACH * stature ? nearest : undefined;
  };
  const [middle, end] = [centreAt(0.39), centreAt(0.74)];
  return middle && end && { mesh, root, middle, end, tip };
}

function withTip(figure: Figure, arm: Limb | undefined): (Limb & { tip: Vector }) | undefined {
  const [centre] = figure.axis(0);
  const tip = arm && shoulderTop(figure, centre + 1.06 * (arm.root[0] - centre));
  return tip && { ...arm, tip };
}

function findLeg({ mesh, stature, axis }: Figure, side: 1 | -1, hip: Tape): Limb | undefined {
  const [centre, hipHeight] = axis(0.52);
  // One side only, so that thighs which touch are still measured apart.
  const onSide = (v: number): boolean => side * (mesh.positions[v * 3] - centre) >= 0;
  const triangles = mesh.triangles.filter((_, i, all) => {
    const first = i - (i % 3);
    return onSide(all[first]) && onSide(all[first + 1]) && onSide(all[first + 2]);
  });
  const half = { positions: mesh.positions, triangles };
  const centreAt = (share: number): Vector | undefined => {
    const pieces = sectionPieces(half, { origin: axis(share), normal: [0, 1, 0] });
    const nearest = most(pieces.map(middleOf), ([x]) => -Math.abs(x - centre));
    return nearest && Math.abs(nearest[0] - centre) > 0.02 * stature ? nearest : undefined;
  };
  const [middle, end] = [centreAt(0.28), centreAt(0.05)];
  const root: Vector = [centre + side * 0.25 * widthOf(hip), hipHeight, middleOf(hip.path!)[2]];
  return middle && end && { mesh: half, root, middle, end };
}

/** Where the two legs' cuts become one. Thighs that merely overlap on the midline are still two. */
function findCrotch({ mesh, stature, axis }: Figure): Vector | undefined {
  const [centre] = axis(0);
  const isJoined = (share: number): boolean =>
    sectionPieces(mesh, { origin: axis(share), normal: [0, 1, 0] }).some((piece) =>
      [1, -1].every((side) => piece.some(([x]) => side * (x - centre) > 0.03 * stature)),
    );
  let [apart, joined] = [0.38, 0.56];
  // Joined lower than this, it wears a skirt or has no legs.
  if (isJoined(apart) || !isJoined(joined)) return undefined;
  while (joined - apart > 1e-4) {
    const middle = (apart + joined) / 2;
    if (isJoined(middle)) joined = middle;
    else apart = middle;
  }
  return axis(joined);
}

function findNeck({ mesh, stature, axis }: Figure): Tape | undefined {
  const rings = steps(0.82, 0.876, 29).map((share) =>
    girth(mesh, { origin: axis(share), normal: [0, 0.94, 0.34] }, 0.06 * stature),
  );
  const narrowest = extreme(rings, 'smallest');
  if (!narrowest || narrowest.value > 0.35 * stature) return undefined;
  const base = rings.find((ring) => ring && ring.value < 1.18 * narrowest.value)!;
  return { ...base, height: most(base.path!, ([x]) => x)![1] };
}

/** The tapes that need a neck, an arm and legs to have been found. */
function furtherTapes(
  { mesh, sole, stature, axis }: Figure,
  { neck, waist, chest }: Tapes,
  arm: Limb & { tip: Vector },
): Tapes {
  const [centre, , depth] = middleOf(neck!.path!);
  const [nape, side] = [most(neck!.path!, ([, , z]) => -z)!, most(neck!.path!, ([x]) => x)!];
  const profile = sectionPieces(mesh, { origin: [axis(0)[0] + 1e-4, 0, 0], normal: [1, 0, 0] }).flat();
  const [foot, hand]: Vector[][] = [[], []];
  for (let v = 0; v < mesh.positions.length / 3; v++) {
    const point = vertexAt(mesh.positions, v);
    if (point[0] > centre && point[1] < sole + 0.025 * stature) foot.push(point);
    if (
      distance(point, arm.end) < 0.14 * stature &&
      distance(point, arm.middle) > distance(arm.end, arm.middle) &&
      point[0] > arm.end[0] - 0.04 * stature
    )
      hand.push(point);
  }
  const nipple = most(chest!.path!, ([x, , z]) => z + 0.4 * x)!;
  const necks = steps(0.84, 0.876, 10).map((share) =>
    girth(mesh, { origin: axis(share), normal: [0, 0.94, 0.34] }, 0.06 * stature),
  );
  return {
    ...(waist && waistTapes(waist, profile, nape, sole)),
    head: headTape(mesh, [centre, sole + 0.952 * stature, depth], stature),
    midNeck: extreme(necks, 'smallest'),
    napeHeight: heightTape(nape, sole),
    shoulderLength: tapeAlong([side, arm.tip], arm.tip[1]),
    bustSpan: tapeAlong([nipple, [2 * centre - nipple[0], nipple[1], nipple[2]]], nipple[1]),
    handLength: hand.length ? reachTape(arm.end, hand) : undefined,
    footLength: foot.length ? footTape(foot, sole) : undefined,
  };
}

/** Measures a mesh as a standing person. Whatever cannot be found is left out. */
export function surveyMesh(mesh: TriangleMesh, known?: KnownParts): MeshSurvey {
  const { low, high } = boundsOf(mesh.positions);
  const [sole, stature] = [low[1], high[1] - low[1]];
  const boxMiddle = between(low, high, 0.5);
  const waistCut = sectionPieces(known?.trunk ?? mesh, {
    origin: [0, sole + 0.62 * stature, 0],
    normal: [0, 1, 0],
  });
  const [x, , z] = most(waistCut.map(middleOf), (point) => -Math.abs(point[0] - boxMiddle[0])) ?? boxMiddle;
  const figure: Figure = { mesh, sole, stature, axis: (share) => [x, sole + share * stature, z] };

  const tapes: Tapes = {
    stature: heightTape([high[0] + 0.04, high[1], z], sole),
    ...trunkTapes(figure, known?.trunk),
  };
  const landmarks: MeshSurvey['landmarks'] = {};
  const mark = (names: string[], limbs: (Limb | undefined)[]): void =>
    limbs.forEach((limb, side) =>
      (limb ? [limb.root, limb.middle, limb.end] : []).forEach((position, i) => {
        landmarks[`${side ? 'right' : 'left'}${names[i]}`] = position;
      }),
    );
  const sides = [1, -1] as const;

  const neck = (tapes.neck = findNeck(figure));
  const arms =
    known?.arms.map((arm) => withTip(figure, arm)) ??
    sides.map((side) => tapes.chest && findArm(figure, side, tapes.chest));
  mark(['UpperArm', 'LowerArm', 'Hand'], arms);
  if (arms[0]) Object.assign(tapes, armTapes(arms[0], arms[0].tip, stature));
  if (neck) {
    landmarks.neck = middleOf(neck.path!);
    landmarks.head = between(landmarks.neck, [x, high[1], landmarks.neck[2]], 0.4);
    const nape = most(neck.path!, ([, , depth]) => -depth)!;
    if (arms[0] && arms[1]) tapes.shoulderWidth = shoulderTape(arms[0].tip, nape, arms[1].tip);
  }

  const crotch = findCrotch(figure);
  if (crotch && tapes.hip) {
    tapes.crotchHeight = heightTape(crotch, sole);
    landmarks.hips = middleOf(tapes.hip.path!);
    const legs = known?.legs ?? sides.map((side) => findLeg(figure, side, tapes.hip!));
    mark(['UpperLeg', 'LowerLeg', 'Foot'], legs);
    if (legs[0]) Object.assign(tapes, legTapes(legs[0], crotch[1], sole, stature));
  }
  if (neck && arms[0] && crotch && tapes.chest) Object.assign(tapes, furtherTapes(figure, tapes, arms[0]));
  return { tapes: withoutMissing(tapes), landmarks };
}

/** A plain mesh stays in its own frame, and has no skeleton to pose. */
export function meshBody({ positions, triangles }: TriangleMesh, survey?: MeshSurvey): Body {
  const mesh = { positions, triangles };
  return { surface: () => mesh, ...(survey ?? surveyMesh(mesh)) };
}
