import { Vector3 } from 'three';
import { brushes, smoother, type Brush } from './brushes';
import { remeshUnder } from './dynamic-topology';
import { channelWidths, IndexSet } from './marks';
import { mirrorDab, Patch, type Dab } from './patch';
import { falloffs, strokeParameters, type StrokeSettings } from './settings';
import type { SculptTarget, Spot } from './target';

/** Gets each dab, mirrored ones too, in place of the vertices. This is how a brush paints into a picture. */
export type DabPainter = (dab: Dab, weigh: (distance: number) => number) => void;

/** The longest step of a pull, in radii, and of a turn, in radians. */
const STEP = 0.15;

/** Shared, since one stroke is made at a time and these grow with the mesh. */
const patches = [new Patch(), new Patch()];
const changed = new IndexSet();
let sums = new Float64Array(0);

/**
 * The pipeline behind every brush: pressure, falloff, mask, symmetry, dynamic topology, normals and index. It is fed by
 * a `PointerStroke` or a `StylusStroke`, in the scene's frame, and changes the target in place.
 */
export class Stroke {
  readonly brush: Brush;
  private last?: Vector3;
  private anchor?: { spot: Spot; dab: Dab };

  constructor(
    readonly target: SculptTarget,
    readonly settings: StrokeSettings,
    private readonly painter?: DabPainter,
  ) {
    const brush = brushes[settings.brush];
    this.brush = settings.smoothing ? smoother(brush.channel) : brush;
  }

  /** In the scene. A light touch makes it smaller if pressure sets the radius. */
  radiusAt(pressure: number): number {
    const { radius, pressure: scales } = this.settings;
    return scales === 'radius' || scales === 'both' ? radius * (0.15 + 0.85 * pressure) : radius;
  }

  /** One dab of a trailing brush. `facing` points at the viewer or along the stylus. */
  dab(spot: Spot, facing: Vector3, pressure: number): void {
    const { strength, spacing, invert, pressure: scales } = this.settings;
    const dab = this.dabAt(spot, facing, this.radiusAt(pressure));
    // Closer dabs are weaker, so that spacing changes how even a line is and not how deep.
    const density = Math.min(spacing, 0.6) / strokeParameters.spacing.default;
    dab.flow =
      strength * density * (scales === 'strength' || scales === 'both' ? pressure : 1) * (invert ? -1 : 1);
    if (this.last) dab.motion.subVectors(dab.centre, this.last);
    this.last = dab.centre;
    this.apply(dab, true);
  }

  /** Breaks the line: the next dab does not continue from the last. */
  lift(): void {
    this.last = undefined;
  }

  /** Takes hold of the surface, for `drag` and `turn`. */
  hold(spot: Spot, facing: Vector3): void {
    const dab = { ...this.dabAt(spot, facing, this.settings.radius), flow: this.settings.strength };
    this.anchor = { spot, dab };
    this.sidesOf(dab).forEach((side, index) => this.gather(patches[index], side));
  }

  drag(motion: Vector3): void {
    const { spot, dab } = this.anchor!;
    const whole = motion.clone().applyMatrix3(spot.toMesh);
    if (!whole.lengthSq()) return;
    if (this.brush.handling === 'hold') return this.apply({ ...dab, motion: whole }, false);
    const steps = Math.ceil(whole.length() / (STEP * dab.radius));
    const step = whole.divideScalar(steps);
    for (let count = 0; count < steps; count++) {
      this.apply({ ...dab, motion: step }, true);
      dab.centre.addScaledVector(step, dab.flow);
    }
  }

  /** Anticlockwise, as seen from where the surface was taken hold of. */
  turn(angle: number): void {
    const steps = Math.ceil(Math.abs(angle) / STEP);
    for (let count = 0; count < steps; count++)
      this.apply({ ...this.anchor!.dab, angle: angle / steps }, false);
  }

  private dabAt({ point, toMesh }: Spot, facing: Vector3, radius: number): Dab {
    return {
      centre: point.clone(),
      facing: facing.clone().applyMatrix3(toMesh).normalize(),
      radius: radius / this.target.matrix.getMaxScaleOnAxis(),
      flow: 0,
      motion: new Vector3(),
      angle: 0,
    };
  }

  private sidesOf(dab: Dab): Dab[] {
    return this.settings.symmetry ? [dab, mirrorDab(dab)] : [dab];
  }

  /** Where a dab and its mirror image overlap they share the work, so that the middle gets no more than the sides. */
  private weigher({ centre, radius }: Dab): (distance: number) => number {
    const [falloff, plateau] = [falloffs[this.settings.falloff], this.brush.plateau ?? 0];
    const shape = (distance: number): number =>
      distance >= 1 ? 0 : falloff(Math.max(0, distance - plateau) / (1 - plateau));
    const share = 1 / (1 + (this.settings.symmetry ? shape((2 * Math.abs(centre.x)) / radius) : 0));
    return (distance) => share * shape(distance);
  }

  private gather(patch: Patch, dab: Dab): void {
    const { frontFacesOnly } = this.settings;
    patch.gather(this.target.mesh, dab, this.weigher(dab), {
      throughMask: this.brush.channel === 'mask',
      frontFacesOnly,
    });
  }

  private apply(dab: Dab, gathers: boolean): void {
    const { target, brush, settings, painter } = this;
    const { mesh } = target;
    const sides = this.sidesOf(dab);
    if (!dab.flow) return;
    if (painter) return sides.forEach((side) => painter(side, this.weigher(side)));
    if (brush.remeshes && target.dynamicTopology) for (const side of sides) remeshUnder(mesh, side, settings);
    if (gathers) sides.forEach((side, index) => this.gather(patches[index], side));
    const passes = Math.round(brush.passes?.(patches[0].vertices.size) ?? 1);
    changed.clear();
    for (let pass = 0; pass < passes; pass++) {
      this.sumChanges(sides);
      if (!pass) mesh.disturb(changed.list());
      this.addChanges();
    }
    mesh.touch(brush.channel, changed.list());
    mesh.refresh();
    target.repose?.(brush.channel, changed.list());
  }

  /** Both sides see the mesh as it was, so neither goes first and the result is symmetric. */
  private sumChanges(sides: Dab[]): void {
    const { mesh, keepsLayout } = this.target;
    const most = 3 * sides.reduce((count, _, index) => count + patches[index].vertices.size, 0);
    if (sums.length < most) sums = new Float64Array(2 * most);
    sums.fill(0, 0, most);
    const change = new Vector3();
    sides.forEach((dab, index) => {
      const patch = patches[index];
      const rule = this.brush.rule({ mesh, dab, patch, settings: this.settings, keepsLayout });
      const { vertices, weights } = patch;
      for (let i = 0; i < vertices.size; i++) {
        const weight = weights[i];
        if (weight <= 0) continue;
        rule(vertices.members[i], change, weight);
        if (!change.x && !change.y && !change.z) continue;
        const at = changed.add(vertices.members[i]) * 3;
        sums[at] += change.x * weight;
        sums[at + 1] += change.y * weight;
        sums[at + 2] += change.z * weight;
      }
    });
  }

  private addChanges(): void {
    const { channel } = this.brush;
    const [values, width] = [this.target.mesh[channel], channelWidths[channel]];
    const { members, size } = changed;
    const [totals, clamps] = [sums, channel !== 'positions'];
    for (let i = 0; i < size; i++) {
      for (let k = 0, at = members[i] * width; k < width; k++, at++) {
        const value = values[at] + totals[i * 3 + k];
        values[at] = clamps ? Math.min(1, Math.max(0, value)) : value;
      }
    }
  }
}

/** Gives every vertex a new mask value, to be stored like a stroke. */
export function changeMask(target: SculptTarget, change: (value: number) => number): void {
  const { mesh } = target;
  changed.clear();
  for (let vertex = 0; vertex < mesh.vertexCount; vertex++) {
    const value = change(mesh.mask[vertex]);
    if (value !== mesh.mask[vertex]) changed.add(vertex);
    mesh.mask[vertex] = value;
  }
  mesh.touch('mask', changed.list());
  target.repose?.('mask', changed.list());
}
