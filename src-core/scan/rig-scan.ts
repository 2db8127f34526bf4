import type { Matrix4 } from 'three';
import { boundsOf } from '../body/vectors';
import { transformed } from '../geometry/placement';
import type { Progress } from '../progress';
import { counted } from '../wording';
import { withoutFloor, withoutSpecks } from './debris';
import { lighten } from './detail';
import { findJoints } from './find-joints';
import { withoutHoles } from './holes';
import { withTriangles } from './mesh-graph';
import { withoutNoise } from './noise';
import type { ScanMesh, ScanRecipe } from './schema';
import { findBearing, standing } from './upright';
import { withLimbsParted } from './webs';

export interface RiggedScan {
  recipe: ScanRecipe;
  /** Each follows "It was…". */
  changes: string[];
}

/** As a share of stature. */
const WIDEST_HOLE = 0.35;

export function stood(mesh: ScanMesh, matrix: Matrix4, insideOut: boolean): ScanMesh {
  const triangles = insideOut ? mesh.triangles.toReversed() : mesh.triangles;
  return { ...mesh, positions: transformed(mesh.positions, matrix), triangles };
}

/** Cleans a welded mesh, stands it up, and finds its joints. */
export async function rigScan(
  given: ScanMesh,
  name: string,
  onProgress: Progress = () => {},
): Promise<RiggedScan> {
  onProgress(0.3, 'Cleaning');
  const whole = withTriangles(given, given.triangles).mesh;
  const { positions, noise } = withoutNoise(whole);
  const raised = withoutFloor({ ...whole, positions });
  const { mesh: clean, specks } = withoutSpecks(raised);
  const { matrix, unit, insideOut, changes } = standing(clean, findBearing(clean));
  const upright = stood(clean, matrix, insideOut);
  const widest = WIDEST_HOLE * boundsOf(upright.positions).high[1];

  onProgress(0.55, 'Closing holes');
  const { mesh: closed, holes } = withoutHoles(upright, widest);
  onProgress(0.65, 'Finding joints');
  const joints = findJoints(closed, name);
  const parted = withLimbsParted(closed, joints);
  onProgress(0.8, 'Skinning');
  const { light, detail } = await lighten(parted === closed ? closed : withoutHoles(parted, widest).mesh);

  if (raised.triangles !== whole.triangles) changes.push('taken off its floor');
  if (specks) changes.push(`rid of ${counted(specks, 'loose speck')}`);
  if (holes) changes.push(`closed at ${counted(holes, 'hole')}`);
  if (noise) changes.push(`smoothed of ${(1000 * noise * unit).toFixed(1)} mm of noise`);
  if (parted !== closed) changes.push('parted where its limbs had grown together');
  return { recipe: { kind: 'mesh', ...light, ...(detail && { detail }), rig: { joints, unit } }, changes };
}
