import {
  attribute,
  cameraProjectionMatrix,
  modelScale,
  positionGeometry,
  screenSize,
  uniform,
  vec2,
  vec4,
} from 'three/tsl';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshBasicNodeMaterial,
} from 'three/webgpu';
import type { LineSegments, Material, Node } from 'three/webgpu';
import { setValues } from '../../../viewport/drawable';
import { liftedToClip } from '../../../viewport/sculpt-material';

export const SELECTED = new Color('#ff8a1e');
export const HOVERED = new Color('#ffe9a8');
export const UNSELECTED = new Color('#101114');

/** The viewport's height in client pixels, in which marks are measured whatever the picture's resolution. */
export const viewportHeight = uniform(1);

/** How many pixels apart a vertex and its neighbours are on the screen, from the `spacing` attribute. */
export const pixelsApart = (clip: Node<'vec4'>): Node<'float'> =>
  attribute<'float'>('spacing', 'float')
    .mul(modelScale.x)
    .mul(cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y)
    .mul(viewportHeight)
    .div(clip.w.mul(2));

/** Gives an object other vertices or indices. Its buffers are kept while their sizes and the indices stay. */
export function reshape(
  object: Mesh | LineSegments,
  index: Uint32Array,
  attributes: Record<string, [Float32Array, number]>,
): void {
  const old = object.geometry;
  const fits = Object.entries(attributes).every(
    ([name, [values]]) => old.getAttribute(name)?.array.length === values.length,
  );
  if (!fits || old.index?.array !== index) {
    old.dispose();
    object.geometry = new BufferGeometry().setIndex(new BufferAttribute(index, 1));
  }
  object.visible = index.length > 0;
  if (!object.visible) return;
  for (const [name, [values, width]] of Object.entries(attributes))
    setValues(object.geometry, name, values, width);
}

export function asOverlay<Kind extends Mesh | LineSegments>(object: Kind, renderOrder: number): Kind {
  (object.material as Material).setValues({
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  return Object.assign(object, { frustumCulled: false, visible: false, renderOrder });
}

export function seeThrough({ material }: Mesh | LineSegments, through: boolean): void {
  if ((material as Material).depthTest === through)
    Object.assign(material, { depthTest: !through, needsUpdate: true });
}

/** Dots and lines of a width in pixels, which WebGPU's own points and lines do not have. */
export class Marks {
  readonly object: Mesh;
  private index = new Uint32Array();

  constructor(colour: Color, pixels: number, renderOrder: number) {
    const material = new MeshBasicNodeMaterial({ color: colour });
    const corner = attribute<'vec2'>('corner', 'vec2');
    const [from, to] = [positionGeometry, attribute<'vec3'>('end', 'vec3')].map((end) =>
      liftedToClip(end, 0.006),
    );
    const clip = corner.x.greaterThan(0).select(to, from);
    const aspect = vec2(screenSize.x.div(screenSize.y), 1);
    // A dot's two ends are one, and the nudge gives it a direction.
    const along = to.xy.div(to.w).sub(from.xy.div(from.w)).mul(aspect).add(vec2(1e-6, 0)).normalize();
    const offset = along.mul(corner.x).add(vec2(along.y.negate(), along.x).mul(corner.y));
    // Where vertices crowd, marks shrink, or they would hide the surface.
    const size = pixelsApart(clip).div(16).clamp(0.3, 1).mul(pixels);
    material.vertexNode = vec4(
      clip.xy.add(offset.div(aspect).mul(size).div(viewportHeight).mul(clip.w)),
      clip.zw,
    );
    this.object = asOverlay(new Mesh(new BufferGeometry(), material), renderOrder);
  }

  /** Draws a line between each two of `ends`, or with `stride` 1 a dot at each. */
  show(positions: ArrayLike<number>, ends: ArrayLike<number>, stride: 1 | 2, spacings?: Float32Array): void {
    const count = ends.length / stride;
    const [from, to, corner, spacing] = [12, 12, 8, 4].map((width) => new Float32Array(count * width));
    for (let at = 0; at < count * 4; at++) {
      for (let axis = 0; axis < 3; axis++) {
        from[at * 3 + axis] = positions[ends[(at >> 2) * stride] * 3 + axis];
        to[at * 3 + axis] = positions[ends[(at >> 2) * stride + stride - 1] * 3 + axis];
      }
      spacing[at] = spacings?.[ends[(at >> 2) * stride]] || FAR_APART;
      corner[at * 2] = at & 1 ? 1 : -1;
      corner[at * 2 + 1] = at & 2 ? 1 : -1;
    }
    if (this.index.length !== count * 6) {
      this.index = new Uint32Array(count * 6).map((_, at) => 4 * Math.floor(at / 6) + QUAD[at % 6]);
    }
    reshape(this.object, this.index, {
      position: [from, 3],
      end: [to, 3],
      corner: [corner, 2],
      spacing: [spacing, 1],
    });
  }
}

const FAR_APART = 1e6;
const QUAD = [0, 1, 3, 0, 3, 2];
