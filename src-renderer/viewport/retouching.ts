import { uniform, uv, vec4 } from 'three/tsl';
import { AlwaysDepth, Box2, Mesh, MeshBasicNodeMaterial, NoBlending, Plane } from 'three/webgpu';
import { PlaneGeometry, Vector2, Vector4 } from 'three/webgpu';
import type { Box3, Material, Matrix4, Object3D } from 'three/webgpu';

/** Windows are parts of the picture, which runs from -1 to 1 both ways. */
export const WHOLE_PICTURE = new Box2(new Vector2(-1, -1), new Vector2(1, 1));

/** The window in which a box appears. `toClip` takes the box's frame to the camera's clip space. */
export function windowOn(box: Box3, toClip: Matrix4): Box2 {
  const [{ min, max }, window] = [box, new Box2()];
  if (box.isEmpty()) return window;
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = [0, 1, 2].map((axis) => (corner & (1 << axis) ? max : min).getComponent(axis));
    const clip = new Vector4(x, y, z, 1).applyMatrix4(toClip);
    if (clip.w <= 0) return WHOLE_PICTURE.clone();
    window.expandByPoint(new Vector2(clip.x / clip.w, clip.y / clip.w));
  }
  return window.expandByScalar(0.005).intersect(WHOLE_PICTURE);
}

/** The four planes that bound what is seen through a window, facing inwards (Gribb and Hartmann 2001). */
export function sidesOf({ min, max }: Box2, { elements }: Matrix4): Plane[] {
  const side = (row: number, limit: number, sign: number): Plane => {
    const [x, y, z, w] = [0, 4, 8, 12].map(
      (column) => sign * (elements[column + row] - limit * elements[column + 3]),
    );
    return new Plane().setComponents(x, y, z, w);
  };
  return [side(0, min.x, 1), side(0, max.x, -1), side(1, min.y, 1), side(1, max.y, -1)];
}

/** Drawing an opaque thing over itself changes nothing, but each pass of a see-through one darkens it. */
export function isAllOpaque(scene: Object3D): boolean {
  let opaque = true;
  scene.traverseVisible((object) => {
    const materials: Material[] = [(object as Mesh).material ?? []].flat();
    opaque &&= !materials.some(({ visible, transparent }) => visible && transparent);
  });
  return opaque;
}

/** Clears colour and depth in a window of the last picture, before anything is drawn over it. */
export class Wiper {
  readonly mesh = new Mesh(
    new PlaneGeometry(),
    new MeshBasicNodeMaterial({ depthFunc: AlwaysDepth, blending: NoBlending }),
  );
  private readonly corners = uniform(new Vector4());

  constructor() {
    const { mesh, corners } = this;
    Object.assign(mesh, { frustumCulled: false, renderOrder: -1e9, visible: false });
    mesh.material.vertexNode = vec4(corners.xy.add(corners.zw.sub(corners.xy).mul(uv())), 1, 1);
    mesh.material.fragmentNode = vec4(0);
  }

  wipe({ min, max }: Box2, render: () => void): void {
    this.corners.value.set(min.x, min.y, max.x, max.y);
    this.mesh.visible = true;
    render();
    this.mesh.visible = false;
  }
}
