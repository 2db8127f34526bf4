import {
  attribute,
  cameraPosition,
  mix,
  modelNormalMatrix,
  normalLocal,
  positionWorld,
  texture,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import { uniform } from 'three/tsl';
import {
  DoubleSide,
  LightingModel,
  MeshBasicNodeMaterial,
  NodeMaterial,
  type Node,
  type Texture,
} from 'three/webgpu';
import { hairLights } from './hair-material';

type Vec3 = Node<'vec3'>;

/** From this coverage up a card hides what is behind it. Its thinner parts are blended over that. */
const SOLID = 0.8;
/** How deep into the cards the key light gets. */
const SHADOW_DEPTH = 0.012;

class CardLighting extends LightingModel {
  constructor(
    private readonly fromKey: Vec3,
    private readonly fromAround: Vec3,
  ) {
    super();
  }

  override direct({ lightColor, reflectedLight }: Parameters<LightingModel['direct']>[0]): void {
    (reflectedLight.directDiffuse as Vec3).addAssign(
      this.fromKey.mul(lightColor as Vec3).add(this.fromAround),
    );
  }
}

/** The first of two passes: it writes the depth of the solid parts, and casts their shadow. */
export function cardDepthMaterial(atlas: Texture): MeshBasicNodeMaterial {
  const material = new MeshBasicNodeMaterial({
    colorWrite: false,
    side: DoubleSide,
    shadowSide: DoubleSide,
    transparent: true,
    forceSinglePass: true,
  });
  material.maskNode = texture(atlas).a.greaterThan(SOLID);
  return Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 0.5, polygonOffsetUnits: 2 });
}

/** Kajiya and Kay's two highlights, each hair's shifted by its own tone (Scheuermann 2004). */
export class CardMaterial extends NodeMaterial {
  readonly roughness = uniform(0.3);
  /** The hair's mean brightness in the atlas. */
  readonly brightness = uniform(0.1);
  private readonly lighting: CardLighting;

  constructor(atlas: Texture) {
    super();
    this.setValues({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
    this.lights = true;
    const texel = texture(atlas);
    const shade = attribute('shade', 'float') as unknown as Node<'float'>;
    const [normal, along] = [normalLocal, attribute('along', 'vec3') as unknown as Vec3].map((way) =>
      varying(modelNormalMatrix.mul(way)).normalize(),
    );
    const toEye = cameraPosition.sub(positionWorld).normalize();
    const tone = texel.r.div(this.brightness).min(1.8);
    const sharpness = this.roughness.pow2().reciprocal();

    const gloss = (light: Vec3): Vec3 => {
      const slant = along.dot(light.add(toEye).normalize()).add(tone.sub(1).mul(0.16));
      const lobe = (shift: number, narrowness: number) =>
        slant.add(shift).pow2().mul(sharpness).mul(-narrowness).exp();
      return vec3(lobe(0.06, 11).mul(tone.pow2()).mul(0.03))
        .add(texel.rgb.mul(lobe(-0.1, 2.6)).mul(0.3))
        .mul(normal.dot(light).smoothstep(-0.3, 0.6))
        .mul(shade.pow2());
    };
    const wrapped = (light: Vec3) => normal.dot(light).mul(0.5).add(0.5);
    const albedo = texel.rgb.mul(shade);
    const { key, fill, rim } = hairLights;
    this.lighting = new CardLighting(
      albedo.mul(wrapped(key).mul(0.3)).add(gloss(key)),
      // The cuticle reflects a little of the whole room, uncoloured.
      albedo
        .mul(mix(0.42, 0.9, wrapped(fill)))
        .add(tone.mul(shade).mul(0.016))
        .add(gloss(fill).mul(0.6))
        .add(gloss(rim).mul(0.6))
        .add(gloss(key).mul(0.3)),
    );
    this.colorNode = vec4(1, 1, 1, texel.a.div(SOLID).min(1));
    this.receivedShadowPositionNode = positionWorld.add(key.mul(tone.mul(SHADOW_DEPTH)));
  }

  override setupLightingModel(): LightingModel {
    return this.lighting;
  }

  override setupEnvironment(): null {
    return null;
  }
}
