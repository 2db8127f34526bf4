import { attribute, mix, positionView, texture, uniform, vec3 } from 'three/tsl';
import { AddEquation, Color, CustomBlending, DoubleSide, MeshBasicNodeMaterial } from 'three/webgpu';
import {
  MeshStandardNodeMaterial,
  OneFactor,
  SrcAlphaFactor,
  ZeroFactor,
  type NodeMaterial,
  type Texture,
} from 'three/webgpu';
import type { PartName } from '../../src-core/body/template/look-pack';
import { resolved } from './shading';

const openness = attribute('openness', 'float');
const pixel = positionView.fwidth().length().mul(0.6);

/** Eyes, teeth and tongue lie in hollows too small for the shadow map, so their shade is baked. */
function moist(picture: Texture, roughness: number, darkest: number, light = new Color()): NodeMaterial {
  const material = new MeshStandardNodeMaterial({ roughness });
  material.colorNode = texture(picture)
    .rgb.mul(uniform(light))
    .mul(mix(vec3(darkest, darkest * 0.8, darkest * 0.75), vec3(1), openness));
  material.aoNode = openness.mul(1.5).saturate().mul(uniform(light).r);
  return material;
}

/** A clear shell: it only adds its reflections to the eye behind it. */
function cornea(): NodeMaterial {
  const material = new MeshStandardNodeMaterial({
    color: '#000000',
    roughness: 0.09,
    envMapIntensity: 2.2,
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendEquation: AddEquation,
    blendSrc: SrcAlphaFactor,
    blendDst: OneFactor,
    blendSrcAlpha: ZeroFactor,
    blendDstAlpha: OneFactor,
  });
  material.aoNode = openness.smoothstep(0.2, 0.7);
  // From afar a highlight smaller than a pixel would whiten the whole iris.
  material.opacityNode = resolved(0.0012, pixel).max(0.1);
  return material;
}

function hairCards(picture: Texture, colour: Color, brightness: number, density: number): NodeMaterial {
  const material = new MeshBasicNodeMaterial({ transparent: true, depthWrite: false, side: DoubleSide });
  material.forceSinglePass = true;
  material.colorNode = uniform(colour).mul(brightness);
  material.opacityNode = texture(picture)
    .a.mul(mix(1.55 * density, density, resolved(0.0012, pixel)))
    .saturate();
  return material;
}

/** The hair's colour, and the light that gets into the mouth. Both are read at every frame. */
export interface PartTints {
  hair: Color;
  mouth: Color;
}

export function partMaterial(name: PartName, picture: Texture, { hair, mouth }: PartTints): NodeMaterial {
  switch (name) {
    case 'eyes':
      return moist(picture, 0.6, 0.22);
    case 'corneas':
      return cornea();
    case 'brows':
      return hairCards(picture, hair, 0.65, 1.15);
    case 'lashes':
      return hairCards(picture, hair, 0.25, 0.9);
    case 'teeth':
      return moist(picture, 0.25, 0.06, mouth);
    case 'tongue':
      return moist(picture, 0.35, 0.06, mouth);
  }
}
