import type { BufferGeometry, WebGPURenderer } from 'three/webgpu';
import type { Residence } from '../../src-core/cloth/gpu/residence';
import { placesByKey } from '../../src-core/cloth/physics/lists';
import type { Trims } from '../../src-core/dressing/looks/trims';
import type { Sharpened } from '../../src-core/geometry/sharpen';
import { storageBuffer } from '../../src-core/gpu/buffers';
import { compileProgram, oncePerDevice, type Program } from '../../src-core/gpu/program';
import { sameItems } from '../../src-core/same-items';
import { MOST_BULGE, type SplitCloth } from './split-cloth';

/** What a garment is drawn as. Vertices with the same number in `joined` share a normal. */
export interface DrawnShape {
  shell: Sharpened;
  split: SplitCloth;
  trims: Trims;
  joined?: Uint32Array;
}

const GROUP = 64;
const sections = ['sources', 'joined', 'fanStarts', 'fans', 'triangles', 'ends', 'spots', 'shares'] as const;

// `sewnNormals`, `curvedPositions` and `trimPositions`. The plan begins with three counts and the place of each section.
const code = /* wgsl */ `
@group(0) @binding(0) var<storage, read> solved: array<vec4f>;
@group(0) @binding(1) var<storage, read> plan: array<i32>;
/** Positions, normals, and the trims' positions, three floats each. */
@group(0) @binding(2) var<storage, read_write> drawn: array<f32>;

${sections.map((name, place) => `fn ${name}(item: i32) -> i32 { return plan[plan[${3 + place}] + item]; }`).join('\n')}
fn normals() -> i32 { return plan[0] + plan[1]; }
fn positionOf(vertex: i32) -> vec3f { return solved[sources(vertex)].xyz; }
fn normalOf(vertex: i32) -> vec3f {
  let place = 3 * (normals() + vertex);
  return vec3f(drawn[place], drawn[place + 1], drawn[place + 2]);
}
fn put(place: i32, vector: vec3f) { for (var axis = 0; axis < 3; axis++) { drawn[3 * place + axis] = vector[axis]; } }
fn unit(vector: vec3f) -> vec3f { return vector * inverseSqrt(dot(vector, vector) + 1e-30); }

@compute @workgroup_size(${GROUP}) fn placeVertices(@builtin(global_invocation_id) id: vec3u) {
  let vertex = i32(id.x);
  if (vertex >= plan[0]) { return; }
  var normal = vec3f();
  for (var place = fanStarts(joined(vertex)); place < fanStarts(joined(vertex) + 1); place++) {
    let first = fans(place) / 3 * 3;
    let origin = positionOf(triangles(first));
    normal += cross(positionOf(triangles(first + 1)) - origin, positionOf(triangles(first + 2)) - origin);
  }
  put(vertex, positionOf(vertex));
  put(normals() + vertex, unit(normal));
}

@compute @workgroup_size(${GROUP}) fn placeDetails(@builtin(global_invocation_id) id: vec3u) {
  let item = i32(id.x);
  if (item < plan[1]) {
    let a = ends(2 * item);
    let b = ends(2 * item + 1);
    let edge = positionOf(b) - positionOf(a);
    let bulge = (dot(edge, normalOf(b)) * normalOf(b) - dot(edge, normalOf(a)) * normalOf(a)) / 8;
    put(plan[0] + item, positionOf(a) + edge / 2 + bulge * min(1, ${MOST_BULGE} / (length(bulge) + 1e-20)));
    put(normals() + plan[0] + item, (normalOf(a) + normalOf(b)) / 2);
  }
  if (item < plan[2]) {
    var position = vec3f();
    var normal = vec3f();
    for (var corner = 0; corner < 3; corner++) {
      let share = bitcast<f32>(shares(4 * item + corner));
      position += positionOf(spots(3 * item + corner)) * share;
      normal += normalOf(spots(3 * item + corner)) * share;
    }
    put(2 * normals() + item, position + unit(normal) * bitcast<f32>(shares(4 * item + 3)));
  }
}`;

type Placing = Program<'placeVertices' | 'placeDetails'>;

/** Its `program` is there once it has compiled. */
const compiling = oncePerDevice((device) => {
  const made: { program?: Placing } = {};
  const bindings = ['read-only-storage', 'read-only-storage', 'storage'] as const;
  void compileProgram(device, code, bindings, ['placeVertices', 'placeDetails']).then(
    (program) => (made.program = program),
  );
  return made;
});

function planOf({ shell, split, trims, joined }: DrawnShape, { offset, vertexMap }: Residence): Int32Array {
  const groups = joined ?? shell.sources.map((_, vertex) => vertex);
  const fans = placesByKey(
    shell.triangles.map((vertex) => groups[vertex]),
    groups.length,
  );
  const shares = new Float32Array(
    trims.spots.flatMap((spot, place) => [...spot.shares, trims.heights[place]]),
  );
  const parts: Record<(typeof sections)[number], ArrayLike<number>> = {
    sources: shell.sources.map((vertex) => offset / 16 + vertexMap[vertex]),
    joined: groups,
    fanStarts: fans.starts,
    fans: fans.items,
    triangles: shell.triangles,
    ends: split.ends,
    spots: trims.spots.flatMap(({ corners }) => corners),
    shares: new Int32Array(shares.buffer),
  };
  let end = 3 + sections.length;
  const plan = new Int32Array(sections.reduce((sum, name) => sum + parts[name].length, end));
  plan.set([groups.length, split.ends.length / 2, trims.spots.length]);
  sections.forEach((name, place) => {
    plan.set(parts[name], (plan[3 + place] = end));
    end += parts[name].length;
  });
  return plan;
}

/** Three makes an attribute's buffer when it first draws it. */
function bufferOf(
  { backend }: WebGPURenderer,
  geometry: BufferGeometry,
  name: string,
): GPUBuffer | undefined {
  const attribute = geometry.getAttribute(name);
  return (
    attribute && (backend as unknown as { get(of: object): { buffer?: GPUBuffer } }).get(attribute).buffer
  );
}

/** Fills a garment's vertex buffers from those of a solver on the same device. */
export class ResidentCloth {
  private made?: { causes: unknown[]; plan: GPUBuffer; drawn: GPUBuffer; group: GPUBindGroup };

  /** False, with nothing done, while the shader or the buffers are not there yet. */
  fill(
    renderer: WebGPURenderer,
    residence: Residence,
    shape: DrawnShape,
    cloth: BufferGeometry,
    trims: BufferGeometry,
  ): boolean {
    const { device } = residence;
    const { program } = compiling(device);
    const [vertices, edges, spots] = [
      shape.shell.sources.length,
      shape.split.ends.length / 2,
      shape.trims.spots.length,
    ];
    const targets = [bufferOf(renderer, cloth, 'position'), bufferOf(renderer, cloth, 'normal')];
    if (spots) targets.push(bufferOf(renderer, trims, 'position'));
    if (!program || targets.includes(undefined)) return false;

    const bytes = 12 * (vertices + edges);
    const causes = [residence.buffer, residence.vertexMap, ...Object.values(shape)];
    if (!this.made || !sameItems(causes, this.made.causes)) {
      this.dispose();
      const [plan, drawn] = [
        storageBuffer(device, planOf(shape, residence)),
        storageBuffer(device, 2 * bytes + 12 * spots),
      ];
      this.made = { causes, plan, drawn, group: program.bind([residence.buffer, plan, drawn]) };
    }
    const { group, drawn } = this.made;
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass({ label: 'resident cloth' });
    pass.setBindGroup(0, group);
    pass.setPipeline(program.pipelines.placeVertices);
    pass.dispatchWorkgroups(Math.ceil(vertices / GROUP));
    pass.setPipeline(program.pipelines.placeDetails);
    pass.dispatchWorkgroups(Math.ceil(Math.max(edges, spots) / GROUP));
    pass.end();
    targets.forEach((target, place) =>
      encoder.copyBufferToBuffer(drawn, place * bytes, target!, 0, place < 2 ? bytes : 12 * spots),
    );
    device.queue.submit([encoder.finish()]);
    return true;
  }

  dispose(): void {
    this.made?.plan.destroy();
    this.made?.drawn.destroy();
    this.made = undefined;
  }
}
