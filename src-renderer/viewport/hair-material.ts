import {
  attribute,
  cameraPosition,
  cameraProjectionMatrix,
  cameraWorldMatrix,
  float,
  mix,
  positionGeometry,
  uniform,
  varying,
  vec3,
  vec4,
  screenSize,
} from 'three/tsl';
import { DoubleSide, LightingModel, NodeMaterial, Vector3, type Node } from 'three/webgpu';
import { GAIN, hairLightsFrom, HEAD_ON, SHIFT } from '../../src-core/hair/lighting';

type Float = Node<'float'>;
type Vec3 = Node<'vec3'>;

/** The studio's key and its other sources, as hair is lit by them. Each points towards its light. */
export const hairLights = {
  key: uniform(new Vector3()),
  fill: uniform(new Vector3()),
  rim: uniform(new Vector3()),
};

export const KEY_INTENSITY = 1.95;
/** How deep into hair the key light gets. */
const SHADOW_DEPTH = 0.022;
const LEAST_PIXELS = 1.15;

const lobe = (width: Float, offset: Float): Float =>
  offset
    .div(width)
    .pow2()
    .mul(-0.5)
    .exp()
    .div(width.mul(Math.sqrt(2 * Math.PI)));
const fresnel = (cosine: Float): Float =>
  cosine
    .saturate()
    .oneMinus()
    .pow(5)
    .mul(1 - HEAD_ON)
    .add(HEAD_ON);

/** The terms of the strand painter's shader, which says what they are. */
function scattering(
  tangent: Vec3,
  toEye: Vec3,
  toLight: Vec3,
  colour: Vec3,
  roughness: Float,
  shift: Float,
): Vec3 {
  const [incoming, outgoing, between] = [tangent.dot(toLight), tangent.dot(toEye), toLight.dot(toEye)];
  const [acrossIn, acrossOut] = [incoming, outgoing].map((sine) => sine.pow2().oneMinus().max(1e-4).sqrt());
  const around = between.sub(incoming.mul(outgoing)).div(acrossIn.mul(acrossOut)).clamp(-1, 1);
  const [cone, width] = [incoming.add(outgoing), roughness.pow2()];
  const glint = lobe(width.mul(1.2), cone.add(shift.mul(2)))
    .mul(
      around
        .mul(0.5)
        .add(0.5)
        .sqrt()
        .mul(0.25 * GAIN.glint),
    )
    .mul(fresnel(between.mul(0.5).add(0.5).max(0).sqrt()));
  const second = lobe(width.mul(2), cone.sub(shift.mul(4))).mul(around.mul(2.5).sub(2.3).exp());
  return colour
    .mul(acrossIn.mul(0.8).add(0.2).mul(GAIN.scattered))
    .add(colour.pow(vec3(0.75)).mul(second.mul(0.07 * GAIN.second)))
    .add(glint);
}

/** All is worked out at the vertices. The lights' only part here is the key's shadow. */
class ShadowedModel extends LightingModel {
  constructor(
    private readonly fromKey: Vec3,
    private readonly fromAround: Vec3,
  ) {
    super();
  }

  override direct({ lightColor, reflectedLight }: Parameters<LightingModel['direct']>[0]): void {
    (reflectedLight.directDiffuse as Vec3).addAssign((lightColor as Vec3).mul(this.fromKey));
  }

  override indirect(builder: Parameters<LightingModel['indirect']>[0]): void {
    const { reflectedLight } = builder.context as { reflectedLight: { indirectDiffuse: Vec3 } };
    reflectedLight.indirectDiffuse.addAssign(this.fromAround);
  }
}

/** Ribbons that face the camera. One thinner than a pixel is drawn a pixel wide and as much fainter, so it does not shimmer. */
export class HairMaterial extends NodeMaterial {
  readonly width = uniform(1e-4);
  private readonly model: ShadowedModel;

  constructor() {
    super();
    this.setValues({
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      shadowSide: DoubleSide,
      forceSinglePass: true,
    });
    this.lights = true;
    const [direction, colour, surface] = ['direction', 'tint', 'surface'].map(
      (name) => attribute(name, 'vec4') as unknown as Node<'vec4'>,
    );
    const tangent = direction.xyz.add(vec3(0, 1e-4, 0)).normalize();

    // The projection of (0, 1, 0) has w = 1 in a parallel view, and else 0.
    const probe = cameraProjectionMatrix.mul(vec4(0, 1, 0, 1));
    const backwards = cameraWorldMatrix.mul(vec4(0, 0, 1, 0)).xyz;
    const away = cameraPosition.sub(positionGeometry);
    const toEye = mix(away.normalize(), backwards, probe.w);
    const pixel = mix(away.dot(backwards), float(1), probe.w).mul(2).div(probe.y.mul(screenSize.y));
    const across = tangent.cross(toEye).add(1e-5).normalize().mul(direction.w.sign().mul(0.5));
    const width = this.width.mul(direction.w.abs());
    const drawn = width.max(pixel.mul(LEAST_PIXELS));
    this.positionNode = positionGeometry.add(across.mul(drawn));
    this.opacityNode = varying(width.div(drawn));
    this.castShadowPositionNode = positionGeometry.add(
      tangent.cross(hairLights.key).add(1e-5).normalize().mul(direction.w).mul(this.width),
    );
    // Each strand looks for its shadow from a depth of its own, and together they give a deep, soft one.
    this.receivedShadowPositionNode = varying(
      positionGeometry.add(hairLights.key.mul(surface.y.pow2().mul(SHADOW_DEPTH).add(0.002))),
    );

    const [albedo, openness] = [colour.xyz.pow2(), colour.w];
    const shift = surface.y.mul(37).fract().sub(0.5).mul(0.07).add(SHIFT);
    // Only the key has a shadow map. For the others, the hair that lies outside a point stands in.
    const [key, fill, rim] = [hairLights.key, hairLights.fill, hairLights.rim].map((light, index) =>
      scattering(tangent, toEye, light, albedo, surface.x, shift).mul(
        vec3(...hairLightsFrom(0)[index].colour),
      ),
    );
    const around = albedo
      .mul(GAIN.around)
      .add(fill.mul(0.7))
      .add(rim.mul(0.2))
      .mul(mix(0.25, 1, openness));
    const lit = key.mul(mix(0.3, 0.8, openness));
    // What the tone mapping will take away: see the strand painter's canvas.
    const darkest = around.z.add(lit.z.mul(0.5)).min(0.04);
    this.model = new ShadowedModel(
      varying(lit.div(KEY_INTENSITY)),
      varying(around.add(darkest.div(6.25).sqrt().sub(darkest))),
    );
  }

  override setupLightingModel(): LightingModel {
    return this.model;
  }

  override setupEnvironment(): null {
    return null;
  }
}
