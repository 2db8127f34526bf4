import {
  atan,
  attribute,
  diffuseColor,
  float,
  mix,
  normalLocal,
  normalViewGeometry,
  positionLocal,
} from 'three/tsl';
import { positionViewDirection, texture, uniform, uv, vec2, vec3 } from 'three/tsl';
import { Color, MeshPhysicalNodeMaterial, PhysicalLightingModel } from 'three/webgpu';
import type { Node, NodeBuilder, Texture } from 'three/webgpu';
import type { LightingModelDirectInput } from 'three/src/nodes/core/LightingModel.js';
import { BAND_WIDTH, FLUSH_TINT, type Colouring } from '../../src-core/body/template/colouring';
import type { Vector } from '../../src-core/geometry/mesh';
import { FACE_GAIN, FACE_WINDOW } from '../../src-core/photo/face-window';
import { behindCloth, bumped, fullDetail, inside, noise, resolved } from './shading';
import type { Overlay } from './texture-layers';

type Float = Node<'float'>;

// The look pack's marks, in the order of `markNames`.
const outlines = attribute('outlines', 'vec4');
const shares = attribute('shares', 'vec4');
const [shorts, top, scalp, lips] = [outlines.x, outlines.y, outlines.z, outlines.w];
const [openness, beard, oil, flush] = [shares.x, shares.y, shares.z, shares.w];
const place = attribute('place', 'vec3');
/** Metres of skin in a pixel. */
const pixel = place.fwidth().length().mul(0.6);

/** The whorl from which the hair is combed, on the unmorphed head. */
export const CROWN: Vector = [0.008, 0.825, -0.005];
const HAIR_DEPTH = 0.011;
const PRESSED_HAIR_DEPTH = 0.0008;

/** Light that enters skin comes out further on, red furthest: diffuse light wraps round by a share for each colour. */
class ScatteringModel extends PhysicalLightingModel {
  constructor(private readonly bare: Float) {
    super();
  }

  override direct(input: LightingModelDirectInput, builder: NodeBuilder): void {
    super.direct(input, builder);
    const facing = normalViewGeometry.dot(input.lightDirection as Node<'vec3'>);
    const wrap = vec3(0.5, 0.2, 0.12);
    const scattered = wrap
      .add(facing)
      .div(wrap.add(1))
      .saturate()
      .pow(wrap.mul(0.6).add(1))
      .sub(facing.saturate());
    const light = (input.lightColor as Node<'vec3'>).mul(diffuseColor.rgb).div(Math.PI);
    (input.reflectedLight.directDiffuse as Node<'vec3'>).addAssign(
      scattered.max(0).mul(light).mul(this.bare),
    );
  }
}

/** Skin, with what is drawn on it: lips, freckles, stubble, a close crop and the base layer. */
export class SkinMaterial extends MeshPhysicalNodeMaterial {
  private readonly given = {
    skin: uniform(new Color()),
    lips: uniform(new Color()),
    hair: uniform(new Color()),
    baseLayer: uniform(new Color()),
    top: uniform(0),
    scalpHair: uniform(0),
    stubble: uniform(0),
    freckles: uniform(0),
    roughness: uniform(0),
    age: uniform(0),
    photo: uniform(0),
  };
  private readonly hairDepth = uniform(HAIR_DEPTH);
  private readonly bare: Float;

  constructor(
    picture: Texture,
    readonly overlay?: Overlay,
    readonly face?: Texture,
  ) {
    super({ ior: 1.4 });
    const { given } = this;
    const pores = noise(place.div(0.00045)).mul(resolved(0.00045, pixel));
    const grain = noise(place.yzx.div(0.0016)).mul(resolved(0.0016, pixel));
    const mottle = noise(place.zxy.div(0.009));

    const onLips = inside(lips, pixel, 0.0016);
    const lipLines = noise(place.div(vec3(0.0006, 0.006, 0.006)))
      .x.mul(resolved(0.0006, pixel))
      .mul(onLips);
    const freckle = grain.w
      .add(noise(place.add(place.zxy).div(0.0027)).w)
      .mul(resolved(0.0016, pixel))
      .smoothstep(0.45, 1.15)
      .mul(flush.mul(1.6).add(0.25));
    const whiskers = beard.mul(given.stubble).mul(pores.w.mul(0.9).add(0.62)).saturate();
    let skin = texture(picture).rgb.mul(mix(vec3(1), vec3(FLUSH_TINT.r, FLUSH_TINT.g, FLUSH_TINT.b), flush));
    skin = skin.mul(
      mottle.x
        .mul(vec3(0.015, 0.04, 0.04))
        .mul(given.age.add(1))
        .add(grain.x.mul(0.03))
        .add(1),
    );
    skin = skin.mul(mix(vec3(1), vec3(0.5, 0.36, 0.26), freckle.mul(given.freckles).saturate()));
    skin = mix(skin, given.lips.mul(lipLines.mul(0.1).add(1)), onLips.mul(0.85));
    skin = mix(skin, given.hair, whiskers);
    if (face) {
      // Beyond its window, the picture's clear edge goes on.
      const photo = texture(face, uv().sub(vec2(FACE_WINDOW.left, FACE_WINDOW.top)).div(FACE_WINDOW.size));
      const colour = photo.rgb.mul(given.skin).mul(grain.x.mul(0.03).add(1).mul(FACE_GAIN));
      skin = mix(skin, colour, photo.a.mul(given.photo));
    }
    skin = overlay?.(skin) ?? skin;

    const hair = this.crop(grain);
    const cloth = this.baseLayer(pores);
    this.bare = hair.cover.max(cloth.cover).oneMinus();

    // Hollows are lit by light that has passed through skin, so they darken towards red.
    const hollow = mix(vec3(0.3, 0.17, 0.15), vec3(1), openness.smoothstep(0, 0.85));
    this.colorNode = mix(mix(skin.mul(hollow), hair.colour, hair.cover), cloth.colour, cloth.cover);
    // The shade of clothes and props is not kept up in drafts.
    const shade = attribute('occlusion', 'float').saturate().mul(fullDetail);
    this.aoNode = openness
      .mul(0.7)
      .add(0.3)
      .mul(mix(1, 0.2, shade));
    const skinRoughness = given.roughness.sub(oil.mul(0.11)).sub(onLips.mul(0.14)).add(grain.y.mul(0.06));
    this.roughnessNode = mix(mix(skinRoughness, float(0.58), hair.cover), float(0.85), cloth.cover);
    this.specularIntensityNode = mix(openness.pow2(), hair.gloss, hair.cover).mul(
      cloth.cover.mul(-0.6).add(1),
    );

    const relief = pores.xyz.mul(0.11).add(grain.xyz.mul(given.age.mul(0.09).add(0.035)));
    const tilt = relief.mul(onLips.mul(-0.6).add(1)).add(vec3(lipLines.mul(0.2), 0, 0));
    this.normalNode = bumped(normalViewGeometry, cloth.height)
      .add(mix(tilt, hair.tilt, hair.cover))
      .normalize();
    const volume = scalp.smoothstep(-0.004, 0.036).mul(place.y.smoothstep(0.68, 0.82).mul(0.75).add(0.25));
    this.positionNode = positionLocal.add(normalLocal.mul(volume.mul(given.scalpHair).mul(this.hairDepth)));
    // Not the head, whose eyes and teeth would come through it.
    this.vertexNode = behindCloth(place.y.smoothstep(0.56, 0.61).oneMinus());
  }

  show(colouring: Colouring): void {
    const { given } = this;
    for (const name of ['skin', 'lips', 'hair', 'baseLayer'] as const)
      given[name].value.copy(colouring[name]);
    for (const name of ['top', 'scalpHair', 'stubble', 'freckles', 'roughness', 'age', 'photo'] as const) {
      given[name].value = Number(colouring[name]);
    }
  }

  pressHair(pressed: boolean): void {
    this.hairDepth.value = pressed ? PRESSED_HAIR_DEPTH : HAIR_DEPTH;
  }

  override setupLightingModel(): PhysicalLightingModel {
    return new ScatteringModel(this.bare);
  }

  /** Short strands that run outwards from the crown, thinning at the hairline. */
  private crop(grain: Node<'vec4'>) {
    const { hair, scalpHair } = this.given;
    const fromCrown = place.sub(vec3(...CROWN));
    const across = vec2(fromCrown.x, fromCrown.dot(vec3(0, 0.62, 0.78)));
    const around = atan(across.x, across.y.negate()).div(2 * Math.PI);
    const along = fromCrown.length();
    // Whole multiples of the noise's period, so that the strands meet themselves behind.
    const sway = noise(place.div(0.014))
      .x.mul(0.006)
      .add(noise(place.div(0.005)).y.mul(0.0012));
    const strands = noise(vec3(around.add(sway).mul(1600), along.div(0.005), 0.5)).mul(
      resolved(0.0005, pixel),
    );
    const locks = noise(vec3(around.add(sway).mul(416), along.div(0.007), 9.5)).mul(resolved(0.0018, pixel));
    const texture = strands.mul(0.8).add(locks.mul(0.42)).add(grain.mul(0.1));
    const thinning = scalp.add(texture.x.mul(0.008)).smoothstep(-0.005, 0.012);
    const density = scalpHair
      .mul(1.15)
      .add(texture.x.mul(scalpHair.mul(scalpHair.oneMinus()).mul(2)))
      .saturate();
    return {
      cover: thinning.mul(density),
      colour: hair.mul(texture.y.mul(1.1).add(1).max(0.2)),
      gloss: texture.y.mul(0.6).add(0.42).saturate(),
      tilt: texture.wzy.mul(0.3),
    };
  }

  /** Drawn on the skin itself, so that it can never come through a garment. */
  private baseLayer(knit: Node<'vec4'>) {
    const depth = mix(shorts, shorts.max(top), this.given.top);
    const onBand = inside(float(BAND_WIDTH).sub(depth), pixel);
    const stitching = depth.sub(BAND_WIDTH).abs().div(pixel.max(0.0007)).oneMinus().saturate();
    const nap = normalViewGeometry.dot(positionViewDirection).saturate().oneMinus().pow3();
    const shade = knit.x.mul(0.16).add(1).sub(onBand.mul(0.18)).sub(stitching.mul(0.3));
    return {
      cover: inside(depth, pixel),
      colour: this.given.baseLayer.mul(shade).add(nap.mul(0.05)),
      height: depth.smoothstep(-0.002, 0.0015).mul(0.0009).sub(stitching.mul(0.0002)),
    };
  }
}
