import { MathUtils, Vector3 } from 'three';
import { smoothSkin } from '../body/template/figure';
import { markNames, type LookPack } from '../body/template/look-pack';
import type { ShapePack } from '../body/template/pack';
import { subdivide } from '../geometry/subdivision';
import { anchorsOn, atAnchor } from './anchors';
import { FACE_WINDOW } from './face-window';
import { scatteredField } from './field';
import { keyLandmarks } from './landmarks';
import { likenessOf } from './likeness';

const { smoothstep } = MathUtils;

/** The lips touch, yet may be far apart in a photo. So the jaw counts as this many metres from the skull. */
const JAW_APART = 0.03;
/** Metres over which a landmark's correction fades. */
const REACH = 0.05;

/** Where the skin of the face lies in a photo. */
export interface Projection {
  /** Within `FACE_WINDOW`, for the vertices of the look pack's skin. */
  uvs: Float32Array;
  triangles: Uint32Array;
  /**
   * For each vertex: its pixel and how squarely the camera sees it; the same for its mirror image; and how much
   * of the photo it may take.
   */
  values: Float32Array;
  /** Pixels to the metre. */
  scale: number;
  /** From 0 to 1: how broadly the sitter smiles. */
  smile: number;
}

function jawShares({ joints, skinJoints, skinWeights, skinVertices }: ShapePack): Float32Array {
  const jaw = joints.findIndex(({ name }) => name === 'jaw');
  const shares = new Float32Array(skinVertices);
  for (let i = 0; i < 4 * skinVertices; i++) if (skinJoints[i] === jaw) shares[i >> 2] += skinWeights[i];
  return shares;
}

/**
 * Sees the fitted head through the fitted camera, then warps the view until each landmark is on its own pixel.
 * That takes up the sitter's expression too.
 */
export function projectFace(pack: ShapePack, look: LookPack, landmarks: Float32Array): Projection {
  const { fit, points } = likenessOf(pack, {}, landmarks);
  const { camera } = fit;
  const onJaw = jawShares(pack);
  const anchors = anchorsOn(points);
  const correction = scatteredField(
    anchors.map((anchor, landmark) => [...anchor, JAW_APART * atAnchor(landmark, (vertex) => onJaw[vertex])]),
    anchors.map((anchor, landmark) => {
      const { x, y } = camera.project(anchor);
      return [landmarks[3 * landmark] - x, landmarks[3 * landmark + 1] - y];
    }),
    // Matérn's kernel of order 3/2.
    (distance) => (1 + distance / REACH) * Math.exp(-distance / REACH),
    anchors.map(() => 1e-5),
  );

  const { positions, normals } = smoothSkin(look, points);
  const fineOnJaw = subdivide(look.subdivision, onJaw, 1);
  const { sources, places, marks } = look.skin;
  const uvs = look.skin.uvs.map(
    (value, i) => (value - (i % 2 ? FACE_WINDOW.top : FACE_WINDOW.left)) / FACE_WINDOW.size,
  );
  // On the unmorphed mesh: above the throat and in front of the ears.
  const onFace = sources.map((_, v) =>
    Number(
      places[3 * v + 1] > 0.59 &&
        places[3 * v + 2] > 0.06 &&
        uvs[2 * v] > 0 &&
        Math.abs(uvs[2 * v + 1] - 0.5) < 0.5,
    ),
  );
  const { facing } = camera;
  const values = new Float32Array(7 * sources.length);
  sources.forEach((source, v) => {
    if (!onFace[v]) return;
    const [point, normal] = [positions, normals].map((each) => new Vector3().fromArray(each, 3 * source));
    for (const at of [7 * v, 7 * v + 3]) {
      const { x, y } = camera.project(point);
      const [right, down] = correction([point.x, point.y, point.z, JAW_APART * fineOnJaw[source]]);
      // Skin that the front cannot see either, as within a nostril, has no better view to wait for.
      const inFront = smoothstep(places[3 * v + 2], 0.115, 0.135);
      const turnedAway = normal.x * facing.x + Math.sqrt(Math.max(0, 1 - normal.x ** 2)) * facing.z;
      values.set(
        [x + right, y + down, MathUtils.lerp(normal.dot(facing), Math.max(0.4, turnedAway), inFront)],
        at,
      );
      point.x *= -1;
      normal.x *= -1;
    }
    const scalp = marks[markNames.length * v + markNames.indexOf('scalp')];
    // The throat faces the camera too, from behind the chin.
    const beforeThroat = places[3 * v + 2] - 0.06 - Math.max(0, 0.655 - places[3 * v + 1]);
    const inWindow = 0.5 - Math.max(Math.abs(uvs[2 * v] - 0.5), Math.abs(uvs[2 * v + 1] - 0.5));
    values[7 * v + 6] =
      smoothstep(-scalp, 0, 0.01) * smoothstep(beforeThroat, 0, 0.015) * smoothstep(inWindow, 0.03, 0.08);
  });
  const smile = smoothstep(fit.expressed[keyLandmarks.leftMouthCorner].length(), 0.001, 0.007);
  const all = look.skin.triangles;
  const triangles = all.filter((_, i) => {
    const first = i - (i % 3);
    return onFace[all[first]] && onFace[all[first + 1]] && onFace[all[first + 2]];
  });
  return { uvs, triangles, values, scale: camera.scale, smile };
}
