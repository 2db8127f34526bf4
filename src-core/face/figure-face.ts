import { Matrix4, Vector3 } from 'three';
import type { Pose } from '../body/body';
import { poseJoints } from '../body/pose';
import { partPoints, type FigureSurfaces, type Surface } from '../body/template/figure';
import { partNames, partsOf, type LookPack } from '../body/template/look-pack';
import { jointsOf } from '../body/template/measure';
import type { ShapePack } from '../body/template/pack';
import type { SkinLevel } from '../body/template/skin-levels';
import { posePoints, type TemplateShape } from '../body/template/template-body';
import type { Region } from './face';
import type { Head } from './head';
import { MovingPart } from './moving-part';
import { MovingSkin } from './moving-skin';

const heads = new WeakMap<TemplateShape, Head>();

/** With its sculpt, and the same object for as long as the shape is. */
export function figureHead(pack: ShapePack, look: LookPack, shape: TemplateShape): Head {
  if (!heads.has(shape))
    heads.set(shape, { positions: partPoints(pack, look, shape), triangles: pack.triangles });
  return heads.get(shape)!;
}

/** All points in a pose, and what takes the head from its place at rest to there. */
export function posedHead(
  pack: ShapePack,
  { positions }: Head,
  pose: Pose,
): { points: Float32Array; matrix: Matrix4 } {
  const joints = jointsOf(pack, positions);
  const { points, lift } = posePoints(pack, positions, pose);
  const index = joints.findIndex(({ name }) => name === 'head');
  if (index < 0) return { points, matrix: new Matrix4() };
  const { position, rotation } = poseJoints(joints, pose)[index];
  position.sub(new Vector3(...joints[index].position).applyQuaternion(rotation)).y += lift;
  return { points, matrix: new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position) };
}

/** A figure as it is drawn or exported, with its face at rest. */
export interface StillFigure {
  pack: ShapePack;
  look: LookPack;
  head: Head;
  level: SkinLevel;
  pose: Pose;
  browStyle: number;
  surfaces: FigureSurfaces;
  /** From `loadFaceKernel`. */
  kernel: WebAssembly.Module;
}

const skins = new WeakMap<SkinLevel, { moving: Uint8Array; skin: MovingSkin }>();

/** One that moves at least these regions. It is made anew only when they reach further than before. */
function skinFor(
  { level, head: { positions }, kernel }: StillFigure,
  regions: Region[],
): { moving: Uint8Array; skin: MovingSkin } {
  const known = skins.get(level);
  if (known && regions.every(({ vertices }) => vertices.every((vertex) => known.moving[vertex])))
    return known;
  const moving = new Uint8Array(positions.length / 3);
  for (const { vertices } of regions) for (const vertex of vertices) moving[vertex] = 1;
  skins.set(level, { moving, skin: new MovingSkin(level, moving, kernel) });
  return skins.get(level)!;
}

const copyOf = ({ positions, normals }: Surface): Surface => ({
  positions: positions.slice(),
  normals: normals.slice(),
});

/** Puts a rig's offsets on a figure's skin, eyes, brows, lashes, teeth and tongue, in whatever pose it has. */
export class FigureFace {
  /** Written over by each `move`. */
  readonly surfaces: FigureSurfaces;
  readonly posed: ReturnType<typeof posedHead>;
  private readonly skin: MovingSkin;
  private readonly moving: Uint32Array;
  private readonly parts: MovingPart[];
  private readonly turned: Float32Array;
  private readonly points: Float32Array;

  constructor(
    private readonly still: StillFigure,
    regions: Region[],
  ) {
    const { pack, look, head, pose, browStyle, surfaces } = still;
    const { moving, skin } = skinFor(still, regions);
    this.skin = skin;
    this.moving = Uint32Array.from(moving.keys()).filter((vertex) => moving[vertex]);
    this.posed = posedHead(pack, head, pose);
    this.points = this.posed.points.slice();
    this.turned = new Float32Array(head.positions.length);
    const parts = partsOf(look, browStyle);
    this.parts = partNames.map((name) => new MovingPart(parts[name], this.posed.points, surfaces[name]));
    this.surfaces = Object.fromEntries(
      Object.entries(surfaces).map(([name, surface]) => [name, copyOf(surface)]),
    ) as FigureSurfaces;
  }

  /** Whether it can show these regions too. */
  serves(regions: Region[]): boolean {
    return skinFor(this.still, regions).skin === this.skin;
  }

  /** @param offsets In the frame of the head at rest. */
  move(offsets: Float32Array): FigureSurfaces {
    const { turned, points, moving, surfaces } = this;
    const [{ elements }, posed] = [this.posed.matrix, this.posed.points];
    for (let axis = 0; axis < 3; axis++) {
      const x = elements[axis];
      const y = elements[axis + 4];
      const z = elements[axis + 8];
      for (let i = 0; i < moving.length; i++) {
        const at = moving[i] * 3;
        const offset = x * offsets[at] + y * offsets[at + 1] + z * offsets[at + 2];
        turned[at + axis] = offset;
        points[at + axis] = posed[at + axis] + offset;
      }
    }
    this.skin.move(turned, this.still.surfaces.skin, surfaces.skin);
    this.parts.forEach((part, k) => part.move(points, surfaces[partNames[k]]));
    return surfaces;
  }
}
