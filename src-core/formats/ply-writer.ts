import { faceCount, vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { wedgesOf } from '../geometry/wedges';
import { toShown, writeDecimal } from './named-mesh';

type PlyType = 'float' | 'uchar' | 'int';

/** UVs go on the vertices, which is where Blender reads them, so vertices are doubled along seams. */
export function writePly(mesh: PolygonMesh, ascii: boolean): Uint8Array {
  const { positions, faceStarts } = mesh;
  const wedges = mesh.uvs && wedgesOf(mesh, mesh.uvs);
  const colours = mesh.colours && toShown(mesh.colours);
  const vertices = wedges?.vertices.length ?? vertexCount(mesh);
  const countType = faceStarts.some((start, face) => start - faceStarts[face - 1] > 255) ? 'int' : 'uchar';
  const header = [
    'ply',
    `format ${ascii ? 'ascii' : 'binary_little_endian'} 1.0`,
    'comment Galatea: metres, Y up',
    `element vertex ${vertices}`,
    ...['x', 'y', 'z', ...(wedges ? ['s', 't'] : [])].map((name) => `property float ${name}`),
    ...(colours ? ['red', 'green', 'blue'] : []).map((name) => `property uchar ${name}`),
    `element face ${faceCount(mesh)}`,
    `property list ${countType} int vertex_indices`,
    'end_header\n',
  ].join('\n');

  const writeRecords = (put: (type: PlyType, value: number) => void, endRecord?: () => void): void => {
    for (let written = 0; written < vertices; written++) {
      const vertex = wedges?.vertices[written] ?? written;
      for (let k = 0; k < 3; k++) put('float', positions[vertex * 3 + k]);
      for (let k = 0; wedges && k < 2; k++) put('float', wedges.uvs[written * 2 + k]);
      for (let k = 0; colours && k < 3; k++) put('uchar', Math.round(255 * colours[vertex * 3 + k]));
      endRecord?.();
    }
    for (let face = 0; face < faceCount(mesh); face++) {
      put(countType, faceStarts[face + 1] - faceStarts[face]);
      for (let at = faceStarts[face]; at < faceStarts[face + 1]; at++)
        put('int', (wedges?.ofCorner ?? mesh.corners)[at]);
      endRecord?.();
    }
  };

  if (ascii) {
    const [lines, record]: string[][] = [[], []];
    writeRecords(
      (type, value) => record.push(type === 'float' ? writeDecimal(value) : String(value)),
      () => lines.push(`${record.splice(0).join(' ')}\n`),
    );
    return new TextEncoder().encode(header + lines.join(''));
  }
  const bytes = new Uint8Array(header.length + 23 * vertices + 4 * (faceCount(mesh) + mesh.corners.length));
  const view = new DataView(bytes.buffer);
  let offset = new TextEncoder().encodeInto(header, bytes).written;
  writeRecords((type, value) => {
    if (type === 'uchar') view.setUint8(offset, value);
    else view[type === 'float' ? 'setFloat32' : 'setInt32'](offset, value, true);
    offset += type === 'uchar' ? 1 : 4;
  });
  return bytes.slice(0, offset);
}
