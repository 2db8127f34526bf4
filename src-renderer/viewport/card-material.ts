import { attribute, cameraPosition, mix, modelNormalMatrix, normalLocal, positionWorld } from 'three/tsl';
import { texture, uniform, varying, vec3, vec4 } from 'three/tsl';
import { DoubleSide, MeshBasicNodeMaterial, NodeMaterial, type Node, type Texture } from 'three/webgpu';
import { hairLights } from './hair-material';

type Float = Node<'float'>;
type Vec3 = Node<'vec3'>;

/** From this coverage up a card hides what is behind it. Its thinner parts are blended over that. */
const SOLID = 0.8;
const BOTH_SIDES = { side: DoubleSide, transparent: true, forceSinglePass: true } as const;

/** A card that is seen edge on fades out, or it would show as a line or a tab. The cap's `face` is zero, and it does not. */
function coverageOf(texel: Node<'vec4'>): Float {
  const face = modelNormalMatrix.mul(attribute('face', 'vec3') as unknown as Vec3);
  const facing = varying(
    face.dot(cameraPosition.sub(positionWorld).normalize()).add(face.length().oneMinus()),
  );
  return texel.a.div(SOLID).mul(facing.abs().smoothstep(0.04, 0.34));
}

/** The first of two passes: it writes the depth of the solid parts, and casts their shadow. */
export function cardDepthMaterial(atlas: Texture): MeshBasicNodeMaterial {
  const material = new MeshBasicNodeMaterial({ ...BOTH_SIDES, colorWrite: false, shadowSide: DoubleSide });
  material.maskNode = coverageOf(texture(atlas)).greaterThan(1);
  return Object.assign(material, {
    lights: false,
    polygonOffset: true,
    polygonOffsetFactor: 0.5,
    polygonOffsetUnits: 2,
  });
}

/**
 * Kajiya and Kay's two highlights, each hair's shifted by its own tone (Scheuermann 2004). Cards lie many deep, so
 * they look up no shadow: their shade is in their vertices, and the head's comes from the normal of the whole mass.
 */
export class CardMaterial extends NodeMaterial {
  readonly roughness = uniform(0.3);
  /** The hair's mean brightness in the atlas. */
  readonly brightness = uniform(0.1);

  constructor(atlas: Texture) {
    super();
    this.setValues({ ...BOTH_SIDES, depthWrite: false });
    const shade = attribute('shade', 'float') as unknown as Float;
    const [normal, along] = [normalLocal, attribute('along', 'vec3') as unknown as Vec3].map((way) =>
      modelNormalMatrix.mul(way),
    );
    const toEye = cameraPosition.sub(positionWorld).normalize();
    const lights = [hairLights.key, hairLights.fill, hairLights.rim];
    const forEachLight = (value: (light: Vec3) => Float): Vec3 =>
      vec3(value(lights[0]), value(lights[1]), value(lights[2]));
    const facing = forEachLight((light) => normal.dot(light));
    const slants = varying(forEachLight((light) => along.dot(light.add(toEye).normalize())));
    const strengths = varying(
      facing
        .smoothstep(-0.25, 0.6)
        .mul(vec3(2.1, 1.1, 0.8))
        .mul(shade.pow2()),
    );
    const diffuse = varying(
      mix(0.36, 0.68, facing.y.mul(0.5).add(0.5))
        .add(facing.x.smoothstep(-0.45, 1).mul(0.62).mul(shade))
        .mul(shade),
    );

    const texel = texture(atlas);
    const tone = texel.r.div(this.brightness).min(1.8);
    const lobe = (shift: number, narrowness: number): Float => {
      const offsets = slants.add(tone.sub(1).mul(0.12).add(shift));
      return offsets
        .mul(offsets)
        .mul(this.roughness.pow2().reciprocal().mul(-narrowness))
        .exp()
        .dot(strengths);
    };
    // The cuticle reflects uncoloured: the lights, and a little of the whole room.
    const white = lobe(0.05, 10)
      .mul(tone)
      .mul(0.05)
      .add(diffuse.mul(0.012))
      .mul(tone)
      .add(diffuse.mul(0.016));
    this.colorNode = vec4(
      texel.rgb.mul(diffuse.add(lobe(-0.1, 2.6).mul(0.3))).add(white),
      coverageOf(texel).min(1),
    );
  }
}
