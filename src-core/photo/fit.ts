import { Quaternion, Vector3 } from 'three';
import { faceShapes, type LocalShape } from '../body/parameters';
import { addBlend, type Blend } from '../body/template/morph';
import type { ShapePack } from '../body/template/pack';
import { NormalEquations, solveSymmetric } from '../metaballs/least-squares';
import { anchorsOn, expressions } from './anchors';
import { Camera } from './camera';
import { featureOf, features, LANDMARK_COUNT, lineOf, meanPixel, span, type Feature } from './landmarks';

/** A portrait cannot tell these. */
const UNSEEN = ['forehead', 'earSize', 'chinDepth', 'noseBridge'];
const sliders = faceShapes.filter(({ name }) => !UNSEEN.includes(name));

/** Metres by which a feature's landmarks may be expected to err. */
// prettier-ignore
const ERRORS: Record<Feature, number> = {
  outline: 0.002, rightEye: 0.001, leftEye: 0.001, rightBrow: 0.003, leftBrow: 0.003,
  bridge: 0.0015, nose: 0.0012, lips: 0.0015, mouth: 0.0015,
};
/** Depth is only the network's guess. It helps to tell a nod from a short face. */
const DEPTH_ERROR = 0.012;
/** The usual size of a slider among sitters. */
const SLIDER_SPREAD = 0.33;
const STRONGEST_EXPRESSION = 1.3;
const ITERATIONS = 12;
/** Three turns, three shifts and the scale. */
const CAMERA_UNKNOWNS = 7;

export const errorOf = Array.from({ length: LANDMARK_COUNT }, (_, landmark) => ERRORS[featureOf(landmark)]);

export interface HeadFit {
  camera: Camera;
  /** The face sliders' targets. The sitter's expression is no part of it. */
  blend: Blend;
  /** How far the expression had moved each landmark. */
  expressed: Vector3[];
  /** The landmarks on the fitted head, with the expression. */
  anchors: Vector3[];
}

const targetsOf = ({ less, more }: LocalShape, value: number): Blend =>
  (value < 0 ? less : more).map((target) => [target, Math.abs(value)]);

const slopes = new WeakMap<ShapePack, Vector3[][][]>();

/** For each slider, how the landmarks move as it rises: below 0, and above. */
function sliderMoves(pack: ShapePack): Vector3[][][] {
  const movesOf = (slider: LocalShape, end: number): Vector3[] =>
    anchorsOn(addBlend(new Float32Array(pack.points.length), pack, targetsOf(slider, end), end));
  if (!slopes.has(pack))
    slopes.set(
      pack,
      sliders.map((slider) => [movesOf(slider, -1), movesOf(slider, 1)]),
    );
  return slopes.get(pack)!;
}

/** Faces the head squarely, with its eyes on the picture's. */
function roughCamera(anchors: Vector3[], landmarks: Float32Array): Camera {
  const eyes = ['rightEye', 'leftEye'] as const;
  const [right, left] = eyes.map((eye) => meanPixel(lineOf(landmarks, eye)));
  const [ownRight, ownLeft] = eyes.map((eye) =>
    features[eye]
      .reduce((sum, each) => sum.add(anchors[each]), new Vector3())
      .divideScalar(features[eye].length),
  );
  const camera = new Camera(ownRight.clone().lerp(ownLeft, 0.5));
  camera.scale = Math.max(1, span(right, left)) / ownRight.distanceTo(ownLeft);
  camera.offset.set(...meanPixel([right, left]), 0);
  camera.rotation.setFromAxisAngle(new Vector3(0, 0, -1), Math.atan2(left[1] - right[1], left[0] - right[0]));
  return camera;
}

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
/** From the camera's frame to the picture's. */
const FLIP = new Vector3(1, -1, -1);

/**
 * The camera, sliders and expression that are likeliest for these landmarks, as in Blanz and Vetter 1999, section 4.
 * It takes Gauss-Newton steps, and a landmark that is far off counts for less.
 */
export function fitHead(pack: ShapePack, points: Float32Array, landmarks: Float32Array): HeadFit {
  const neutral = anchorsOn(points);
  const camera = roughCamera(neutral, landmarks);
  const values = new Float64Array(sliders.length + expressions.length);
  const isSlider = (unknown: number): boolean => unknown < sliders.length;
  const lowest = (unknown: number): number => (isSlider(unknown) ? -1 : 0);
  // The template smiles a little as it is. Any more is the sitter's expression.
  const highest = (unknown: number): number =>
    isSlider(unknown) ? Number(sliders[unknown].name !== 'mouthCorners') : STRONGEST_EXPRESSION;
  const movesOf = (unknown: number): Vector3[] =>
    isSlider(unknown)
      ? sliderMoves(pack)[unknown][Number(values[unknown] >= 0 && highest(unknown) > 0)]
      : expressions[unknown - sliders.length].moves;
  const moved = (landmark: number, from = 0): Vector3 =>
    values.reduce(
      (sum, value, unknown) =>
        unknown < from ? sum : sum.addScaledVector(movesOf(unknown)[landmark], value),
      new Vector3(),
    );
  const anchorAt = (landmark: number): Vector3 => moved(landmark).add(neutral[landmark]);

  const size = CAMERA_UNKNOWNS + values.length;
  const row = new Float32Array(size);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const equations = new NormalEquations(size);
    for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
      const anchor = anchorAt(landmark);
      const seen = camera.view(anchor);
      const miss = new Vector3().fromArray(landmarks, 3 * landmark).sub(camera.project(anchor));
      miss.multiply(FLIP).divideScalar(camera.scale);
      const columns = [
        ...AXES.map((axis) => axis.clone().cross(seen)),
        ...AXES,
        seen,
        ...Array.from(values, (_, unknown) =>
          movesOf(unknown)[landmark].clone().applyQuaternion(camera.rotation),
        ),
      ];
      // Huber's weight.
      const trust = Math.min(1, (2 * errorOf[landmark]) / Math.hypot(miss.x, miss.y));
      for (let axis = 0; axis < 3; axis++) {
        columns.forEach((column, k) => (row[k] = column.getComponent(axis)));
        equations.add(
          row,
          miss.getComponent(axis),
          trust / (axis < 2 ? errorOf[landmark] : DEPTH_ERROR) ** 2,
        );
      }
    }
    values.forEach((value, unknown) => {
      const k = CAMERA_UNKNOWNS + unknown;
      const stiffness =
        1 / (isSlider(unknown) ? SLIDER_SPREAD : expressions[unknown - sliders.length].spread) ** 2;
      const pull = (equations.gradient[k] -= stiffness * value);
      // The camera is found first, and a value that presses on its limit is held there.
      const held = iteration < 3 || value === (pull < 0 ? lowest(unknown) : highest(unknown));
      equations.matrix[k * size + k] += held ? 1e12 : stiffness;
    });
    const step = solveSymmetric(equations.matrix, equations.gradient);
    const turn = new Vector3().fromArray(step);
    camera.rotation.premultiply(new Quaternion().setFromAxisAngle(turn.clone().normalize(), turn.length()));
    camera.offset.addScaledVector(new Vector3().fromArray(step, 3).multiply(FLIP), camera.scale);
    camera.scale *= Math.exp(Math.max(-0.5, Math.min(0.5, step[6])));
    values.forEach((value, unknown) => {
      values[unknown] = Math.max(
        lowest(unknown),
        Math.min(highest(unknown), value + step[CAMERA_UNKNOWNS + unknown]),
      );
    });
  }
  return {
    camera,
    blend: sliders.flatMap((slider, unknown) => targetsOf(slider, values[unknown])),
    expressed: neutral.map((_, landmark) => moved(landmark, sliders.length)),
    anchors: neutral.map((_, landmark) => anchorAt(landmark)),
  };
}
