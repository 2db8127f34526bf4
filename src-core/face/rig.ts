import { Matrix4, Vector3 } from 'three';
import { intensityOf, type Intensities } from './actions';
import type { Deformation, Region, SetUp } from './face';
import { HEAD_REGION, type Head } from './head';
import { controlPointCount, latticeOf, type Lattice } from './lattice';

/** An action at an intensity of 1 or -1, for just the vertices that it moves. */
interface Pull {
  vertices: Uint32Array;
  moves: Float32Array;
}

/** Metres. A fitted lattice stirs its whole region by less than this, and leaving that out halves the work. */
const LEAST_MOVE = 1e-5;

const displacements = new WeakMap<Lattice, WeakMap<Deformation, Float32Array>>();

/** Kept from one rig to the next, since an edit changes only one deformation. */
function displacementsOf(lattice: Lattice, deformation: Deformation): Float32Array {
  const known = displacements.get(lattice) ?? new WeakMap<Deformation, Float32Array>();
  displacements.set(lattice, known);
  if (!known.has(deformation)) known.set(deformation, lattice.displacements(deformation));
  return known.get(deformation)!;
}

function pullOf(head: Head, regions: ReadonlyMap<string, Region>, deformations: Deformation[]): Pull {
  const sums = new Map<number, Vector3>();
  for (const deformation of deformations) {
    const region = regions.get(deformation.region);
    if (!region || controlPointCount(region) !== deformation.weights.length) continue;
    const moves = displacementsOf(latticeOf(head, region), deformation);
    region.vertices.forEach((vertex, i) => {
      if (!moves[i * 3] && !moves[i * 3 + 1] && !moves[i * 3 + 2]) return;
      const move = new Vector3().fromArray(moves, i * 3);
      sums.set(vertex, sums.get(vertex)?.add(move) ?? move);
    });
  }
  const kept = [...sums].filter(([, move]) => move.lengthSq() > LEAST_MOVE ** 2).sort(([a], [b]) => a - b);
  const moves = new Float32Array(kept.length * 3);
  kept.forEach(([, move], i) => move.toArray(moves, i * 3));
  return { vertices: Uint32Array.from(kept, ([vertex]) => vertex), moves };
}

function addPull({ vertices, moves }: Pull, share: number, offsets: Float32Array): void {
  for (let i = 0; i < vertices.length; i++) {
    const at = vertices[i] * 3;
    offsets[at] += share * moves[i * 3];
    offsets[at + 1] += share * moves[i * 3 + 1];
    offsets[at + 2] += share * moves[i * 3 + 2];
  }
}

/** Rodrigues' formula, with each vertex turned by its own share of the angle. */
function addTurn({ head, region, mobility, pivot }: Lattice, turn: Vector3, offsets: Float32Array): void {
  const angle = turn.length();
  const { x: ax, y: ay, z: az } = turn.clone().normalize();
  const [wholeSine, wholeVersine] = [Math.sin(angle), 1 - Math.cos(angle)];
  const [{ positions }, { vertices }] = [head, region];
  for (let i = 0; i < vertices.length; i++) {
    const at = vertices[i] * 3;
    const sine = mobility[i] === 1 ? wholeSine : Math.sin(angle * mobility[i]);
    const versine = mobility[i] === 1 ? wholeVersine : 1 - Math.cos(angle * mobility[i]);
    const x = positions[at] + offsets[at] - pivot[0];
    const y = positions[at + 1] + offsets[at + 1] - pivot[1];
    const z = positions[at + 2] + offsets[at + 2] - pivot[2];
    const along = ax * x + ay * y + az * z;
    offsets[at] += sine * (ay * z - az * y) + versine * (ax * along - x);
    offsets[at + 1] += sine * (az * x - ax * z) + versine * (ay * along - y);
    offsets[at + 2] += sine * (ax * y - ay * x) + versine * (az * along - z);
  }
}

/** A set-up on one head. An action is worked out when it is first used, and is then a sum at each frame. */
export class Rig {
  /** How the last `deform` turned the whole head, in its own frame. */
  headTurn?: Matrix4;
  private readonly regions: Map<string, Region>;
  private readonly pulls = new Map<Deformation[], Pull>();
  private readonly offsets: Float32Array;

  constructor(
    readonly head: Head,
    readonly setUp: SetUp,
  ) {
    this.regions = new Map(setUp.regions.map((region) => [region.name, region]));
    this.offsets = new Float32Array(head.positions.length);
  }

  /** How far each vertex moves. The array is written over by the next call. */
  deform(intensities: Intensities): Float32Array {
    const { head, regions, pulls } = this;
    const offsets = this.offsets.fill(0);
    const turns = new Map<string, Vector3>();
    for (const { name, deformations, opposite } of this.setUp.actions) {
      const intensity = intensityOf(intensities, name);
      if (!intensity) continue;
      const [used, share] = intensity < 0 && opposite ? [opposite, -intensity] : [deformations, intensity];
      if (!pulls.has(used)) pulls.set(used, pullOf(head, regions, used));
      addPull(pulls.get(used)!, share, offsets);
      for (const { region, turn } of used) {
        if (!turn || !regions.has(region)) continue;
        turns.set(region, (turns.get(region) ?? new Vector3()).addScaledVector(new Vector3(...turn), share));
      }
    }
    this.headTurn = undefined;
    // The head turns last, and carries all the rest.
    for (const [name, turn] of [...turns].sort(([a], [b]) => +(a === HEAD_REGION) - +(b === HEAD_REGION))) {
      const lattice = latticeOf(head, regions.get(name)!);
      addTurn(lattice, turn, offsets);
      if (name !== HEAD_REGION) continue;
      const pivot = new Vector3(...lattice.pivot);
      const rotation = new Matrix4().makeRotationAxis(turn.clone().normalize(), turn.length());
      this.headTurn = rotation.setPosition(pivot.clone().sub(pivot.clone().applyMatrix4(rotation)));
    }
    return offsets;
  }

  /** A new array of where each vertex goes. */
  positionsFor(intensities: Intensities): Float32Array {
    return this.deform(intensities).map((offset, i) => this.head.positions[i] + offset);
  }
}
