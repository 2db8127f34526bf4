import { Vector3 } from 'three';
import { readBuffer, storageBuffer, uniformBuffer, Usage, writeBuffer } from '../../gpu/buffers';
import type { SelfCheck } from '../../gpu/gpu';
import { compileProgram, oncePerDevice, watchErrors, type Program } from '../../gpu/program';
import { GRAVITY } from '../../gravity';
import { SEGMENTS } from '../groom';
import type { GrownStrands, Lying } from '../grow';
import { chainThrough } from '../joints';
import type { HeadPose, RodMove } from '../rod-model';
import { inHead } from '../surroundings';
import { GpuRods } from './gpu-rods';
import { packRods, STRAND, type RodSet } from './rod-set';
import { ribbonShader, WORKGROUP } from './shaders';

/** Grown strands with the same number of points, and one or two vertices for each point. */
export interface Drawn {
  points: number;
  positions: Float32Array;
  tangents?: Int8Array;
}

/** A `RodSet`'s strands for all that were grown from its guides. */
export function strandsFor({ polygons, head }: Lying, grown: GrownStrands): Float32Array {
  const guideOf = new Map(polygons.map((polygon, guide) => [polygon, guide]));
  const counts = new Uint32Array(polygons.length);
  for (const polygon of grown.polygons) counts[guideOf.get(polygon)!]++;
  const strands = new Float32Array(STRAND * grown.polygons.length);
  grown.polygons.forEach((polygon, strand) => {
    const guide = guideOf.get(polygon)!;
    const root = inHead(head, new Vector3().fromArray(grown.positions, 3 * grown.starts[strand]));
    strands.set([root.x, root.y, root.z, guide, grown.reaches[strand], 1 / counts[guide]], STRAND * strand);
  });
  return strands;
}

const programOf = oncePerDevice((device) =>
  compileProgram(
    device,
    ribbonShader(SEGMENTS),
    ['uniform', 'read-only-storage', 'read-only-storage', 'storage', 'storage', 'storage'],
    ['mount', 'ride'],
  ),
);

/** A groom with each of its strands a rod of its own. It repeats what happens to the guides' head, and stays on the adapter. */
export class EveryStrand {
  readonly positions: GPUBuffer;
  readonly tangents: GPUBuffer;
  private readonly settings: GPUBuffer;
  private readonly riders: GPUBuffer;
  private readonly group: GPUBindGroup;
  private readonly shape: [count: number, points: number, sides: number];

  /** The strands must have been drawn with the head in `drawnHead`, from the guides as the set has them. */
  static async create(
    device: GPUDevice,
    set: RodSet,
    drawn: Drawn,
    drawnHead: HeadPose,
  ): Promise<EveryStrand> {
    const [program, rods] = await Promise.all([programOf(device), GpuRods.create(device, set)]);
    let made!: EveryStrand;
    await watchErrors(device, () => (made = new EveryStrand(rods, program, drawn)).run('mount', drawnHead));
    return made;
  }

  private constructor(
    readonly rods: GpuRods,
    private readonly program: Program<'mount' | 'ride'>,
    { points, positions, tangents }: Drawn,
  ) {
    const { device, count, buffers } = rods;
    this.shape = [count, points, positions.length / 3 / (count * points)];
    this.settings = uniformBuffer(device, 4 * 20);
    this.riders = storageBuffer(device, 16 * count * points);
    this.positions = storageBuffer(device, positions, Usage.vertex);
    this.tangents = storageBuffer(
      device,
      tangents ? new Int32Array(tangents.buffer) : (4 * positions.length) / 3,
      Usage.vertex,
    );
    this.group = program.bind([
      this.settings,
      buffers.strands,
      buffers.points,
      this.riders,
      this.positions,
      this.tangents,
    ]);
  }

  /** Makes the moves, and then the vertices for a head that is drawn in this pose. */
  follow(moves: RodMove[], drawnHead: HeadPose): void {
    for (const move of moves) {
      if (move.duration === undefined) this.rods.putAt(move.head);
      else {
        Object.assign(this.rods.settings, move.settings);
        this.rods.step(move.duration, move.head);
      }
    }
    this.run('ride', drawnHead);
  }

  async read(): Promise<Float32Array> {
    const [count, points, sides] = this.shape;
    return new Float32Array(
      await readBuffer(this.rods.device, this.positions, 0, 12 * count * points * sides),
    );
  }

  dispose(): void {
    this.rods.dispose();
    for (const buffer of [this.settings, this.riders, this.positions, this.tangents]) buffer.destroy();
  }

  private run(entry: 'mount' | 'ride', drawnHead: HeadPose): void {
    const { device, head } = this.rods;
    const poses = [head, drawnHead].flatMap(({ rotation, position }) => [...rotation, ...position, 0]);
    writeBuffer(device, this.settings, new Float32Array([...poses, ...this.shape]));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setBindGroup(0, this.group);
    pass.setPipeline(this.program.pipelines[entry]);
    pass.dispatchWorkgroups(Math.ceil((this.shape[0] * this.shape[1]) / WORKGROUP));
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
}

/** A level strand with m g L³ / EI = 1 droops by 0.1235 of its length. */
export const hairSelfCheck: SelfCheck = async ({ device }) => {
  const length = 0.05;
  const rigidity = GRAVITY * length ** 3;
  const points = Array.from(
    { length: SEGMENTS + 1 },
    (_, point) => new Vector3(0, 0, (length * point) / SEGMENTS),
  );
  const rod = { ...chainThrough(points), root: points[0].toArray() };
  const rods = await GpuRods.create(
    device,
    packRods([{ ...rod, rigidities: [rigidity, rigidity, rigidity] }]),
  );
  try {
    rods.settings.drag = 50;
    rods.step(0.5);
    return Math.abs((await rods.snapshot()).positions.at(-2)! / length + 0.1235) < 0.005;
  } finally {
    rods.dispose();
  }
};
