import { Triangle, Vector3 } from 'three';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import type { ContactModel } from '../haptics/contact-model';
import { patchOf, trianglesNear } from '../haptics/patch';
import { ContactSource, reachOf, type SourceReport } from '../haptics/source';
import type { Port } from '../platform';
import type { ClothEdit, ClothSnapshot, Press } from './solver';

/** N/m between stylus and cloth. The cloth's own give is in series with it, and comes from the solver. */
const STIFFNESS = 150;
/** Newtons below which a touch leaves the cloth asleep. */
const FAINTEST = 0.002;

interface Sheet extends TriangleMesh {
  id: string;
  friction: number;
}

/** The place on the sheets that is nearest to a point. */
function locate(sheets: Sheet[], point: Vector, within: number): Pick<Press, 'cloth' | 'shares'> | undefined {
  const [from, closest, triangle] = [new Vector3(...point), new Vector3(), new Triangle()];
  let found: ReturnType<typeof locate>;
  let least = within;
  for (const { mesh, first, distance } of trianglesNear(sheets, point, within)) {
    if (distance > least) break;
    const vertices = [...mesh.triangles.subarray(first, first + 3)];
    [triangle.a, triangle.b, triangle.c].forEach((corner, side) =>
      corner.fromArray(mesh.positions, 3 * vertices[side]),
    );
    const apart = triangle.closestPointToPoint(from, closest).distanceTo(from);
    const weights = apart < least && triangle.getBarycoord(closest, new Vector3());
    if (!weights) continue;
    least = apart;
    found = {
      cloth: mesh.id,
      shares: vertices.map((vertex, side) => ({ vertex, weight: weights.getComponent(side) })),
    };
  }
  return found;
}

/** Couples running cloth to the haptic thread: a patch goes out, and the force of each step comes back. */
export class ClothTouch {
  /** Off while the clothes are out of sight. */
  tangible = true;
  private sheets = new Map<string, Sheet>();
  /** As the thread last had them: its forces refer to these. */
  private published: Sheet[] = [];
  private source?: ContactSource;
  private pressed = false;

  /** `wake` asks for a step. */
  constructor(private readonly wake: () => void) {}

  join(port: Port, key: string): void {
    this.source = new ContactSource(port, key, 'cloth', {
      model: (report) => this.model(report),
      gone: () => void (this.pressed && this.wake()),
    });
  }

  follow(edit: ClothEdit): void {
    if (edit.type === 'setCloth') {
      const { id, mesh, positions, material } = edit.cloth;
      this.sheets.set(id, { id, positions, triangles: mesh.triangles, friction: material.friction });
    }
    if (edit.type === 'setMaterial' && this.sheets.has(edit.id)) {
      this.sheets.get(edit.id)!.friction = edit.material.friction;
    }
    if (edit.type === 'removeCloth') this.sheets.delete(edit.id);
    if (edit.type === 'restore') this.moved(edit.snapshot);
    if (edit.type === 'setCloth' || edit.type === 'removeCloth') this.published = [];
  }

  moved(snapshot: ClothSnapshot): void {
    for (const { id, positions } of snapshot) {
      const sheet = this.sheets.get(id);
      if (sheet?.positions.length !== positions.length) continue;
      this.sheets.set(id, { ...sheet, positions: positions.slice() });
    }
  }

  /** Call before each step. It gives the edit, if any, that puts the stylus's force on the cloth. */
  exchange(): ClothEdit | undefined {
    const { source, pressed } = this;
    const [report, load] = [source?.report, source?.takeLoad()];
    const felt = report && load && Math.hypot(...load.force) > FAINTEST;
    const place = felt ? locate(this.published, report.point, 2 * report.tipRadius) : undefined;
    source?.answer();
    if (report && !load) return undefined;
    this.pressed = place !== undefined;
    if (!place) return pressed ? { type: 'press', press: null } : undefined;
    const { point, stiffness } = report!;
    const force = load!.force.map((value) => -value) as Vector;
    return { type: 'press', press: { ...place, point, force, stiffness } };
  }

  private model(report: SourceReport): ContactModel {
    if (report.touching || this.pressed) this.wake();
    this.published = this.tangible ? [...this.sheets.values()] : [];
    const near = trianglesNear(this.published, report.proxy, reachOf(report));
    const friction = near[0]?.mesh.friction ?? 0;
    return { kind: 'cloth', stiffness: STIFFNESS, friction, ...patchOf(near, report.proxy, reachOf(report)) };
  }
}
