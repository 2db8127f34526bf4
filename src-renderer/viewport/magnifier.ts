import { positionGeometry, texture, uniform, uv, vec2, vec4 } from 'three/tsl';
import {
  CircleGeometry,
  Color,
  HalfFloatType,
  Mesh,
  MeshBasicNodeMaterial,
  RenderTarget,
  Vector2,
} from 'three/webgpu';
import type { WebGPURenderer } from 'three/webgpu';
import { shallowRef } from 'vue';
import type { ViewCamera } from './views';

/** In the window's client pixels. The lens at `centre` shows what lies around `source`, `zoom` times as large. */
export interface Lens {
  centre: Vector2;
  source: Vector2;
  radius: number;
  zoom: number;
}

/** The pointer pushes the lens along from this share of its radius. */
const RIM = 0.72;

/**
 * A lens over the viewport. The pointer moves freely inside it and pushes it at the rim. Tools get the place that the
 * pointer is over in the enlarged picture, so a pixel of the hand is a fraction of one on the surface.
 */
export class Magnifier {
  /** Absent while it is off. */
  readonly lens = shallowRef<Lens>();
  readonly backdrop = uniform(new Color());
  private readonly picture = new RenderTarget(1, 1, { type: HalfFloatType, samples: 4 });
  private readonly middle = uniform(new Vector2());
  private readonly extent = uniform(new Vector2());
  readonly disc = new Mesh(
    new CircleGeometry(1, 96),
    new MeshBasicNodeMaterial({ depthTest: false, depthWrite: false, transparent: true }),
  );
  private pointer?: Vector2;

  constructor(
    private readonly element: HTMLElement,
    private readonly onChange: () => void,
  ) {
    const { material } = Object.assign(this.disc, {
      visible: false,
      frustumCulled: false,
      renderOrder: Infinity,
    });
    const seen = texture(this.picture.texture, vec2(uv().x, uv().y.oneMinus()));
    material.vertexNode = vec4(positionGeometry.xy.mul(this.extent).add(this.middle), 0.5, 1);
    material.colorNode = seen.rgb.add(this.backdrop.mul(seen.a.oneMinus()));
  }

  /** It opens under the pointer. No zoom switches it off. */
  setZoom(zoom: number | undefined): void {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const centre = this.lens.value?.centre ?? this.pointer ?? new Vector2(left + width / 2, top + height / 2);
    this.lens.value = zoom
      ? { centre, source: centre, radius: 0.3 * Math.min(width, height), zoom }
      : undefined;
    this.onChange();
  }

  /** In a drag the lens slides over a picture that stays still, so that pushing it does not jolt the tool. */
  follow({ clientX, clientY }: PointerEvent, dragging: boolean): void {
    this.pointer = new Vector2(clientX, clientY);
    const lens = this.lens.value;
    const excess = lens ? this.pointer.distanceTo(lens.centre) - RIM * lens.radius : 0;
    if (!lens || excess <= 0) return;
    const push = this.pointer.clone().sub(lens.centre).setLength(excess);
    const centre = lens.centre.clone().add(push);
    const source = lens.source.clone().addScaledVector(push, dragging ? 1 / lens.zoom : 1);
    if (!dragging) source.lerp(centre, Math.min(1, excess / lens.radius));
    this.lens.value = { ...lens, centre, source };
    this.onChange();
  }

  /** The place in the plain view that a place in the lens shows. */
  fromLens(pixel: Vector2): Vector2 {
    const lens = this.lens.value;
    return lens ? pixel.clone().sub(lens.centre).divideScalar(lens.zoom).add(lens.source) : pixel;
  }

  toLens(pixel: Vector2): Vector2 {
    const lens = this.lens.value;
    return lens ? pixel.clone().sub(lens.source).multiplyScalar(lens.zoom).add(lens.centre) : pixel;
  }

  /** Draws the lens's own picture, with its own pixels: it shows detail that the plain view has too few for. */
  draw(renderer: WebGPURenderer, camera: ViewCamera, render: () => void): void {
    const lens = this.lens.value;
    this.disc.visible = false;
    if (!lens) return;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const [side, reach] = [Math.ceil(2 * lens.radius * renderer.getPixelRatio()), lens.radius / lens.zoom];
    this.picture.setSize(side, side);
    camera.setViewOffset(
      width,
      height,
      lens.source.x - left - reach,
      lens.source.y - top - reach,
      2 * reach,
      2 * reach,
    );
    renderer.setRenderTarget(this.picture);
    render();
    renderer.setRenderTarget(null);
    camera.clearViewOffset();
    this.middle.value.set((2 * (lens.centre.x - left)) / width - 1, 1 - (2 * (lens.centre.y - top)) / height);
    this.extent.value.set((2 * lens.radius) / width, (2 * lens.radius) / height);
    this.disc.visible = true;
  }
}
