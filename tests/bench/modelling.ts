import { Matrix4 } from 'three';
import { faceCount } from '../../src-core/geometry/polygon-mesh';
import { loopCut } from '../../src-core/modelling/cut';
import { decimate } from '../../src-core/modelling/decimate';
import { joinMeshes, transformMesh } from '../../src-core/modelling/parts';
import { quadSphere, torus } from '../../src-core/modelling/primitives';
import { voxelRemesh } from '../../src-core/modelling/remesh';
import { subdivideMesh } from '../../src-core/modelling/subdivide';
import { unwrap } from '../../src-core/modelling/unwrap';
import { uvAreaOf } from '../support/meshes';

/** CPU time of the whole-mesh operations, on a ball with a handle that is remeshed to about 50,000 quads. */
export async function modelling() {
  const figures = {};
  async function timed(name, work) {
    const before = process.cpuUsage();
    const result = await work();
    const { user, system } = process.cpuUsage(before);
    figures[`${name}Ms`] = (user + system) / 1000;
    return result;
  }
  const parts = joinMeshes([
    quadSphere(0.1),
    transformMesh(torus(0.07, 0.02), new Matrix4().makeTranslation(0.12, 0, 0)),
  ]);
  const mesh = await timed('remesh', () => voxelRemesh(parts, 0.0022));
  await timed('loopCut', () => loopCut(mesh, 0));
  await timed('subdivide', () => subdivideMesh(mesh, true));
  await timed('decimate', () => decimate(mesh, 0.1));
  const unwrapped = await timed('unwrap', () => unwrap(mesh));
  return {
    quads: faceCount(mesh),
    ...figures,
    islands: unwrapped.islands,
    uvCoverage: uvAreaOf(unwrapped.mesh),
  };
}
