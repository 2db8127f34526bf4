import { Box3, Vector3 } from 'three';
import { createProp, type Prop } from '../document/prop';
import { stemOf } from './file-name';
import { readMeshObjects, weldMeshes } from './mesh-file';

/** Mesh files do not give their unit. Nothing that cloth touches is larger than this, in metres. */
const LARGEST_PROP = 10;

/** A mesh file as a prop that stands where the file has it, and turns about its own centre. */
export async function readProp(bytes: Uint8Array, fileName: string): Promise<Prop> {
  const { positions, triangles } = weldMeshes(await readMeshObjects(bytes, fileName));
  const bounds = new Box3().setFromArray(positions);
  const centre = bounds.getCenter(new Vector3());
  const largest = Math.max(...bounds.getSize(new Vector3()));
  const scale = [1, 0.01].find((unit) => largest * unit <= LARGEST_PROP) ?? 0.001;
  const mesh = {
    positions: positions.map((value, index) => value - centre.getComponent(index % 3)),
    triangles,
  };
  return createProp(stemOf(fileName), { kind: 'mesh', mesh, scale }, centre.multiplyScalar(scale).toArray());
}
