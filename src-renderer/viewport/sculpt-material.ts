import { attribute, cameraProjectionMatrix, frontFacing, mix, modelViewMatrix, normalView } from 'three/tsl';
import {
  positionGeometry,
  positionView,
  positionViewDirection,
  texture,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LineBasicNodeMaterial,
  MeshBasicNodeMaterial,
} from 'three/webgpu';
import { SRGBColorSpace, type Mesh, type Node } from 'three/webgpu';
import { MATCAP_SIZE, matcaps, paintMatcap } from './matcaps';

const picture = new DataTexture(new Uint8Array(MATCAP_SIZE ** 2 * 4), MATCAP_SIZE, MATCAP_SIZE);
picture.colorSpace = SRGBColorSpace;
picture.minFilter = picture.magFilter = LinearFilter;

export function showMatcap(name: string): void {
  (picture.image.data as Uint8Array).set(
    paintMatcap(Object.hasOwn(matcaps, name) ? matcaps[name] : matcaps.clay),
  );
  picture.needsUpdate = true;
}

/** A mesh with no more triangles than this shows its facets, since smooth normals would hide its edges. */
export const facets = { mostTriangles: 0 };

const faceted = uniform(0).onObjectUpdate(({ object }) =>
  Number(
    !object!.userData.alwaysSmooth && (object as Mesh).geometry.drawRange.count <= 3 * facets.mostTriangles,
  ),
);
const facetNormal = positionView.dFdx().cross(positionView.dFdy()).normalize();
const normal = mix(normalView, facetNormal, faceted);
// Measured from the line of sight, so that the ball's rim lies on the outline in any part of the view.
const across = vec3(positionViewDirection.z, 0, positionViewDirection.x.negate()).normalize();
const onBall = vec2(across.dot(normal), positionViewDirection.cross(across).dot(normal));

/** The geometry has `position`, `normal`, `color` and `mask`. */
export function clayMaterial(tint: Node<'vec3'> = vec3(1)): MeshBasicNodeMaterial {
  const material = new MeshBasicNodeMaterial({ side: DoubleSide });
  material.colorNode = texture(picture, onBall.mul(0.495).add(0.5))
    .rgb.mul(tint)
    .mul(attribute<'vec3'>('color', 'vec3'))
    .mul(attribute<'float'>('mask', 'float').mul(-0.7).add(1))
    // The inside is darker and cooler, which shows holes and flipped faces at a glance.
    .mul(frontFacing.select(vec3(1), vec3(0.3, 0.36, 0.55)))
    // Neutral tone mapping takes this much off every channel, which would blacken and redden the shadows.
    .add(0.03);
  return material;
}

/** Shared by all that is being sculpted and has no texture. */
export const sculptMaterial = clayMaterial();

/**
 * Where a point is drawn, with the depth of one that is nearer by `lift` of the view's height. Lines and marks on a
 * surface then win over it at any zoom and in either projection.
 */
export function liftedToClip(point: Node<'vec3'>, lift: number): Node<'vec4'> {
  const inView = modelViewMatrix.mul(vec4(point, 1));
  const clip = cameraProjectionMatrix.mul(inView);
  const height = clip.w.mul(2).div(cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y);
  const nearer = cameraProjectionMatrix.mul(inView.add(vec4(0, 0, height.mul(lift), 0)));
  return vec4(clip.xy, nearer.z.div(nearer.w).mul(clip.w), clip.w);
}

/** For the faces' edges, which are kept up to date and drawn while this is `visible`. */
export const wireMaterial = new LineBasicNodeMaterial({
  color: '#15171a',
  visible: false,
  transparent: true,
  opacity: 0.4,
  depthWrite: false,
});
wireMaterial.vertexNode = liftedToClip(positionGeometry, 0.002);
