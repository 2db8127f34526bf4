import { Ray, Vector3 } from 'three';
import { History } from '../../src-core/document/history';
import { createScene } from '../../src-core/document/scene';
import { evenFaceStarts, type PolygonMesh } from '../../src-core/geometry/polygon-mesh';
import { createFreeMesh } from '../../src-core/sculpt/free-mesh';
import { FreeTarget } from '../../src-core/sculpt/free-target';
import { rangesOf } from '../../src-core/sculpt/marks';
import { strokeSettings } from '../../src-core/sculpt/settings';
import { Stroke } from '../../src-core/sculpt/stroke';
import { pickSpot } from '../../src-core/sculpt/target';
import { cpuTime, median } from './timing';

const MOVED = 5000;
const [RING, TUBE] = [0.2, 0.1];
const [STROKES, DABS, WARM_STROKES] = [24, 10, 4];

/** A closed torus whose vertices and triangles come in random order, as a scanner's might. */
function shuffledTorus(triangleCount: number): PolygonMesh {
  const sides = Math.ceil(Math.sqrt(triangleCount / 5));
  const segments = Math.ceil(triangleCount / 2 / sides);
  let seed = 1;
  const shuffled = (count: number) => {
    const order = new Uint32Array(count).map((_, index) => index);
    for (let i = count - 1; i > 0; i--) {
      const j = (seed = (seed * 48271) % 2147483647) % (i + 1);
      [order[i], order[j]] = [order[j], order[i]];
    }
    return order;
  };
  const [vertices, faces] = [shuffled(segments * sides), shuffled(2 * segments * sides)];
  const [positions, corners] = [new Float32Array(vertices.length * 3), new Uint32Array(faces.length * 3)];
  const at = (i: number, j: number) => vertices[(i % segments) * sides + (j % sides)];
  for (let i = 0; i < segments; i++) {
    for (let j = 0; j < sides; j++) {
      const [around, over] = [(2 * Math.PI * i) / segments, (2 * Math.PI * j) / sides];
      const reach = RING + TUBE * Math.cos(over);
      positions.set(
        [reach * Math.sin(around), TUBE * Math.sin(over), reach * Math.cos(around)],
        at(i, j) * 3,
      );
      corners.set([at(i, j), at(i + 1, j), at(i + 1, j + 1)], faces[2 * (i * sides + j)] * 3);
      corners.set([at(i, j), at(i + 1, j + 1), at(i, j + 1)], faces[2 * (i * sides + j) + 1] * 3);
    }
  }
  return { positions, corners, faceStarts: evenFaceStarts(faces.length, 3) };
}

function countMoved(before: Float32Array, after: Float32Array): number {
  let moved = 0;
  for (let at = 0; at < before.length; at += 3)
    if (before[at] !== after[at] || before[at + 1] !== after[at + 1] || before[at + 2] !== after[at + 2])
      moved++;
  return moved;
}

/** Strokes round a torus, each undone before the next, so that every one meets the same surface. */
function rig(triangleCount: number) {
  const object = createFreeMesh('Torus', shuffledTorus(triangleCount));
  const history = new History({ ...createScene(), meshes: [object] });
  let target!: FreeTarget;
  const prepareMs = cpuTime(() => (target = new FreeTarget(object)));
  history.onChange(({ scene }) => target.follow(scene.meshes[0]));
  const figures = { dab: [], dabWall: [], moved: [], upload: [], store: [], undo: [], undoBytes: [] };
  const before = target.mesh.positions.slice();
  let radius = Math.sqrt((MOVED * 4 * Math.PI * RING * TUBE) / target.mesh.vertexCount);

  function dabs(index: number, each: (dab: () => void) => void) {
    const stroke = new Stroke(target, strokeSettings('clay', radius, { symmetry: false }));
    for (let dab = 0; dab < DABS; dab++) {
      const angle = index + (dab * 0.15 * radius) / (RING + TUBE);
      const facing = new Vector3(Math.sin(angle), 0, Math.cos(angle));
      each(() => stroke.dab(pickSpot(target, new Ray(facing, facing.clone().negate()))!, facing, 1));
    }
  }

  function stroke(index: number, counts: boolean) {
    const note = (name: keyof typeof figures, value: number) => counts && figures[name].push(value);
    dabs(index, (dab) => {
      const started = performance.now();
      note('dab', cpuTime(dab));
      note('dabWall', performance.now() - started);
    });
    note(
      'store',
      cpuTime(() => history.execute(target.store('Clay')!)),
    );
    const pages = history.scene.meshes[0].mesh.positions.pages.filter(
      (page, i) => page !== object.mesh.positions.pages[i],
    );
    note(
      'undoBytes',
      pages.reduce((sum, page) => sum + page.byteLength, 0),
    );
    note(
      'undo',
      cpuTime(() => history.undo()),
    );

    // The same stroke again, untimed, to count what each dab did.
    const { positions, undrawn, vertexCount } = target.mesh;
    let fewest = Infinity;
    dabs(index, (dab) => {
      before.set(positions);
      undrawn.clear();
      dab();
      const moved = countMoved(before, positions);
      note('moved', moved);
      fewest = Math.min(fewest, moved);
      const ranges = [undrawn.positions, undrawn.normals].flatMap((blocks) => rangesOf(blocks, vertexCount));
      note('upload', 12 * ranges.reduce((sum, { count }) => sum + count, 0));
    });
    target.revert();
    // The warming strokes find the radius at which every dab really moves that many.
    if (!counts) radius *= Math.sqrt((1.01 * MOVED) / fewest);
  }
  return { stroke, figures, prepareMs, triangles: target.mesh.triangleCount };
}

/** A clay dab with its pick, normals and index update. The two meshes take turns, and each figure is a median. */
export async function sculpt() {
  const [large, small] = [rig(1_000_000), rig(100_000)];
  for (let index = 0; index < WARM_STROKES + STROKES; index++)
    for (const each of [large, small]) each.stroke(index, index >= WARM_STROKES);
  return {
    dabMs: median(large.figures.dab),
    dabMsSmallMesh: median(small.figures.dab),
    dabWallMs: median(large.figures.dabWall),
    triangles: large.triangles,
    trianglesSmallMesh: small.triangles,
    movedVertices: median(large.figures.moved),
    movedVerticesSmallMesh: median(small.figures.moved),
    uploadBytesPerDab: median(large.figures.upload),
    undoBytesPerStroke: median(large.figures.undoBytes),
    storeMs: median(large.figures.store),
    undoMs: median(large.figures.undo),
    prepareMs: large.prepareMs,
  };
}
