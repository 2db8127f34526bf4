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

type Float = Node<'float'>;
type Vec3 = Node<'vec3'>;

/** The studio's key and its other sources, as hair is lit by them. Each points towards its light. */
export const hairLights = {
  key: uniform(new Vector3()),
  fill: uniform(new Vector3()),
  rim: uniform(new Vector3()),
};

/** The cuticle's tilt, as the sine of an angle. */
const SHIFT = 0.06;
/** Keratin's index of 1.55. */
const HEAD_ON = 0.0465;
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

/** Marschner's R, TT and TRT lobes in the fits of Karis 2016, and Kajiya and Kay's diffuse term for light scattered many times. */
function scattering(
  tangent: Vec3,
  toEye: Vec3,
  toLight: Vec3,
  colour: Vec3,
  roughness: Float,
  shift: Float,
  backlit: number,
): Vec3 {
  const [incoming, outgoing, between] = [tangent.dot(toLight), tangent.dot(toEye), toLight.dot(toEye)];
  const [acrossIn, acrossOut] = [incoming, outgoing].map((sine) => sine.pow2().oneMinus().max(1e-4).sqrt());
  const around = between.sub(incoming.mul(outgoing)).div(acrossIn.mul(acrossOut)).clamp(-1, 1);
  const half = around.mul(0.5).add(0.5).sqrt();
  const slant = acrossIn.mul(acrossOut).add(incoming.mul(outgoing)).mul(0.5).add(0.5).max(0.01).sqrt();
  const [cone, width] = [incoming.add(outgoing), roughness.pow2()];

  const glint = lobe(width.mul(1.4), cone.add(shift.mul(2)))
    .mul(half.mul(0.25))
    .mul(fresnel(between.mul(0.5).add(0.5).sqrt()));
  const inner = fresnel(slant.mul(0.5));
  const second = lobe(width.mul(2), cone.sub(shift.mul(4)))
    .mul(around.mul(5).sub(4.78).exp())
    .mul(inner.oneMinus().pow2().mul(inner));
  const through = lobe(width, cone.sub(shift)).mul(around.mul(-3.65).sub(3.98).exp()).mul(backlit);
  const scattered = acrossIn.mul(0.2).add(0.05);
  return colour
    .mul(scattered)
    .add(colour.pow(vec3(slant.reciprocal().mul(0.8))).mul(second.mul(2)))
    .add(colour.sqrt().mul(through))
    .add(glint.mul(1.15));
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
    const lit = (light: Vec3, backlit: number): Vec3 =>
      scattering(tangent, toEye, light, albedo, surface.x, shift, backlit);
    // Light that has passed other hairs has taken their colour.
    const filtered = mix(
      albedo.div(albedo.x.max(albedo.y).max(albedo.z).max(1e-4)).mul(0.12),
      vec3(1),
      openness,
    );
    const around = albedo
      .mul(0.42)
      .add(lit(hairLights.fill, 0).mul(0.75))
      .add(lit(hairLights.rim, 0.12).mul(openness.mul(0.9)))
      .add(lit(hairLights.key, 0).mul(0.35));
    this.model = new ShadowedModel(
      varying(lit(hairLights.key, 0.3).mul(mix(filtered, vec3(1), 0.4))),
      varying(around.mul(filtered)),
    );
  }

  override setupLightingModel(): LightingModel {
    return this.model;
  }

  override setupEnvironment(): null {
    return null;
  }
}
