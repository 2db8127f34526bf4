import { Matrix3, Matrix4, Vector3 } from 'three';
import type { Pose } from '../body/body';
import { recipeCommand } from '../body/commands';
import { isRestPose } from '../body/pose';
import { bareSkin, type FramedSkin } from '../body/template/figure';
import type { LookPack } from '../body/template/look-pack';
import type { ShapePack } from '../body/template/pack';
import { skinLevel } from '../body/template/skin-levels';
import { displace, surfaceFrames } from '../body/template/surface-frames';
import { posePoints, type TemplateShape } from '../body/template/template-body';
import type { Command } from '../document/command';
import { joinPages, paginate } from '../document/paged';
import { gather } from '../geometry/normals';
import { evenFaceStarts } from '../geometry/polygon-mesh';
import { inverseOrder, spatialOrder } from '../geometry/spatial-order';
import type { Subdivision } from '../geometry/subdivision';
import { createLayer, resample, shapingLayers, sumOfLayers, verticesAt, type FigureSculpt } from './layers';
import { rangesOf, type Channel } from './marks';
import type { SculptTarget } from './target';
import { WorkingMesh, type PackedMesh } from './working-mesh';

/** A figure without its sculpt, at one level. It is plain data, made away from the window's thread. */
export interface SculptBasis {
  steps: Subdivision[];
  /** For each vertex of the working mesh, the level's. */
  order: Uint32Array;
  /** The skin at rest and, if there is one, in the pose. The target that is made of this takes them over. */
  meshes: PackedMesh[];
  /** In the level's order. */
  rest: FramedSkin;
  posed?: FramedSkin;
}

export function sculptBasis(
  pack: ShapePack,
  look: LookPack,
  shape: TemplateShape,
  pose: Pose,
  level: number,
): SculptBasis {
  const detail = skinLevel(look, level);
  const body = shape.sculpted ?? { base: shape.points, frames: surfaceFrames(pack, shape.points) };
  const inherited = shape.own?.inherited ?? [];
  const skinIn = (...posing: [pose?: Pose, lift?: number]): FramedSkin => {
    const skin = bareSkin(pack, look, body, level, ...posing);
    if (inherited.length) displace(skin.positions, skin.frames, sumOfLayers(inherited, detail.steps));
    return skin;
  };
  const rest = skinIn();
  const faceStarts = evenFaceStarts(detail.quads.length / 4, 4);
  const { vertexOrder, faceOrder } = spatialOrder({
    positions: rest.positions,
    corners: detail.quads,
    faceStarts,
  });
  const numbers = inverseOrder(vertexOrder);
  const corners = detail.quads.map(
    (_, corner) => numbers[detail.quads[faceOrder[corner >> 2] * 4 + (corner % 4)]],
  );
  const posed = isRestPose(pose) ? undefined : skinIn(pose, posePoints(pack, shape.points, pose).lift);
  const meshes = (posed ? [rest, posed] : [rest]).map(({ positions }) =>
    new WorkingMesh({ positions: gather(positions, vertexOrder, 3), corners, faceStarts }).pack(),
  );
  return { steps: detail.steps, order: vertexOrder, meshes, rest, posed };
}

const [frame, vector, other] = [new Matrix3(), new Vector3(), new Vector3()];

/**
 * A character's skin, sculpted into one layer. Brushes always work on the figure at rest, so a pose neither breaks the
 * symmetry nor lets a stroke on a hand reach the thigh that it lies on.
 */
export class FigureTarget implements SculptTarget {
  readonly mesh: WorkingMesh;
  readonly shown: WorkingMesh;
  readonly matrix = new Matrix4();
  readonly dynamicTopology = false;
  readonly keepsLayout = true;
  /** The layer that strokes go into, which is of this level. Without one, the first stroke makes it. */
  layerId?: string;
  private sculpt?: FigureSculpt;
  /** The positions that `sculpt` gives. */
  private settled: Float32Array;

  constructor(
    readonly character: string,
    readonly basis: SculptBasis,
    sculpt: FigureSculpt | undefined,
  ) {
    const meshes = basis.meshes.map(WorkingMesh.unpack);
    [this.mesh, this.shown] = [meshes[0], meshes.at(-1)!];
    this.settled = this.mesh.positions.slice();
    this.follow(sculpt);
  }

  get level(): number {
    return this.basis.steps.length;
  }

  private get coarse(): number {
    return this.basis.steps[0]?.vertices ?? this.basis.order.length;
  }

  /** Takes on the document's state, as after an undo or a change of a layer's strength. */
  follow(sculpt: FigureSculpt | undefined): void {
    const previous = this.sculpt;
    this.sculpt = sculpt;
    if (sculpt === previous) return;
    if (sculpt?.layers !== previous?.layers) this.settled = this.sculpted();
    this.revert();
  }

  revert(): void {
    this.load('positions', this.settled);
    this.load('mask', this.storedMask());
    this.mesh.unstored.clear();
  }

  unpose(vertex: number): Matrix3 {
    const { rest, posed = rest, order } = this.basis;
    frame.fromArray(posed.frames, order[vertex] * 9).invert();
    return new Matrix3().fromArray(rest.frames, order[vertex] * 9).multiply(frame);
  }

  repose(channel: Channel, vertices: ArrayLike<number>): void {
    const { mesh, shown } = this;
    const { rest, posed, order } = this.basis;
    if (!posed) return;
    shown.disturb(vertices);
    for (let i = 0; i < vertices.length; i++) {
      const [vertex, source] = [vertices[i], order[vertices[i]]];
      shown.mask[vertex] = mesh.mask[vertex];
      this.offsetOf(vertex, other.fromArray(rest.positions, source * 3))
        .applyMatrix3(frame.fromArray(posed.frames, source * 9))
        .add(other.fromArray(posed.positions, source * 3))
        .toArray(shown.positions, vertex * 3);
    }
    shown.touch(channel, vertices);
    shown.refresh();
  }

  store(label: string): Command | undefined {
    const { mesh, level } = this;
    const before = this.sculpt ?? { layers: [] };
    const next = { ...before };
    if (mesh.unstored.positions.size) next.layers = this.storeLayer(before.layers);
    if (mesh.unstored.mask.size) {
      const values = gather(mesh.mask, inverseOrder(this.basis.order), 1);
      next.mask = { level, values: paginate(values, before.mask?.values) };
      if (!values.some(Boolean)) delete next.mask;
    }
    mesh.unstored.clear();
    if (next.layers === before.layers && next.mask?.values === before.mask?.values) return undefined;
    this.sculpt = next;
    return recipeCommand(label, this.character, (recipe) => (recipe.sculpt = next));
  }

  /** What was seen is what stays: a layer at half strength takes twice the stroke. */
  private storeLayer(layers: FigureSculpt['layers']): FigureSculpt['layers'] {
    const { mesh, settled } = this;
    const layer =
      layers.find(({ id }) => id === this.layerId) ?? createLayer('Layer', this.level, this.coarse);
    const offsets = joinPages(layer.offsets);
    for (const { start, count } of rangesOf(mesh.unstored.positions, mesh.vertexCount)) {
      for (let vertex = start; vertex < start + count; vertex++) {
        const change = this.offsetOf(vertex, other.fromArray(settled, vertex * 3)).divideScalar(
          layer.strength,
        );
        const at = this.basis.order[vertex] * 3;
        change.add(other.fromArray(offsets, at)).toArray(offsets, at);
      }
      settled.set(mesh.positions.subarray(start * 3, (start + count) * 3), start * 3);
    }
    const changed = { ...layer, offsets: paginate(offsets, layer.offsets) };
    if (changed.offsets === layer.offsets) return layers;
    this.layerId = layer.id;
    return layers.includes(layer) ? layers.with(layers.indexOf(layer), changed) : [...layers, changed];
  }

  /** How far a vertex is from `origin`, in its frame. */
  private offsetOf(vertex: number, origin: Vector3): Vector3 {
    frame.fromArray(this.basis.rest.frames, this.basis.order[vertex] * 9).invert();
    return vector
      .fromArray(this.mesh.positions, vertex * 3)
      .sub(origin)
      .applyMatrix3(frame);
  }

  private sculpted(): Float32Array {
    const { rest, steps, order } = this.basis;
    const offsets = sumOfLayers(shapingLayers(this.sculpt, this.coarse), steps);
    return gather(displace(rest.positions.slice(), rest.frames, offsets), order, 3);
  }

  private storedMask(): Float32Array {
    const { order, steps } = this.basis;
    const mask = this.sculpt?.mask;
    return mask?.values.length === verticesAt(mask?.level ?? 0, this.coarse)
      ? gather(resample(joinPages(mask.values), 1, mask.level, steps), order, 1)
      : new Float32Array(order.length);
  }

  private load(channel: Channel, values: Float32Array): void {
    const changed = this.mesh.overwrite(channel, values);
    this.mesh.refresh();
    this.repose(channel, changed);
  }
}
