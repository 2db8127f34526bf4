import type { TriangleMesh } from '../geometry/mesh';
import { InputError } from '../input-error';

export interface ObjObject extends TriangleMesh {
  name: string;
  /** Two texture coordinates a vertex; a garment's are its flat pattern in metres. */
  uvs?: Float32Array;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Each statement with the line on which it starts; a final backslash continues it on the next. */
function* statements(text: string): Generator<{ words: string[]; line: number }> {
  const lines = text.split(/\r\n|\n|\r/);
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let statement = lines[index].split('#', 1)[0].trim();
    while (statement.endsWith('\\') && index + 1 < lines.length) {
      statement = `${statement.slice(0, -1)} ${lines[++index].split('#', 1)[0].trim()}`;
    }
    if (statement) yield { words: statement.trim().split(/\s+/), line };
  }
}

/** Keeps the vertices that the triangles use, in the file's order. */
function compact(name: string, coordinates: number[], corners: number[]): ObjObject {
  const used = Uint32Array.from(new Set(corners)).sort();
  const renumbered = new Map<number, number>();
  const positions = new Float32Array(used.length * 3);
  used.forEach((vertex, index) => {
    renumbered.set(vertex, index);
    for (let axis = 0; axis < 3; axis++) positions[index * 3 + axis] = coordinates[vertex * 3 + axis];
  });
  return { name, positions, triangles: Uint32Array.from(corners, (vertex) => renumbered.get(vertex)!) };
}

/** Reads the shape of each `o` object. Polygons become fans; normals, UVs and materials are passed over. */
export function readObj(text: string, fileName: string): ObjObject[] {
  const coordinates: number[] = [];
  const cornersByObject = new Map<string, number[]>();
  let name = '';
  for (const { words, line } of statements(text)) {
    const [keyword, ...values] = words;
    const fail = (reason: string): never => {
      throw new InputError(`${fileName}: line ${line}`, reason);
    };
    if (keyword === 'v') {
      if (values.length < 3) fail(`a vertex needs three coordinates, and this has ${values.length}`);
      for (const value of values.slice(0, 3)) {
        if (!DECIMAL.test(value) || !Number.isFinite(Math.fround(Number(value)))) {
          fail(`"${value.slice(0, 24)}" is not a coordinate`);
        }
        coordinates.push(Number(value));
      }
    } else if (keyword === 'f') {
      if (values.length < 3) fail(`a face needs three corners, and this has ${values.length}`);
      const count = coordinates.length / 3;
      const polygon = values.map((corner) => {
        const written = corner.split('/', 1)[0];
        if (!/^[+-]?\d+$/.test(written)) fail(`"${corner.slice(0, 24)}" is not a vertex number`);
        const vertex = Number(written) < 0 ? count + Number(written) : Number(written) - 1;
        if (vertex < 0 || vertex >= count) {
          fail(`the face names vertex ${written}, but the vertices so far number ${count}`);
        }
        return vertex;
      });
      const corners = cornersByObject.get(name) ?? [];
      cornersByObject.set(name, corners);
      for (let k = 2; k < polygon.length; k++) corners.push(polygon[0], polygon[k - 1], polygon[k]);
    } else if (keyword === 'o') {
      name = values.join(' ');
    }
  }
  if (cornersByObject.size === 0)
    throw new InputError(fileName, 'it holds no faces, so it is not an OBJ mesh');
  return [...cornersByObject].map(([object, corners]) => compact(object, coordinates, corners));
}

/** Writes metres to a tenth of a micrometre, which is all that 32-bit floats hold at a body's size. */
export function writeObj(objects: readonly ObjObject[]): string {
  const lines = ['# Galatea: metres, Y up'];
  const decimal = (value: number): string => value.toFixed(7);
  let vertexBase = 1;
  let uvBase = 1;
  for (const { name, positions, triangles, uvs } of objects) {
    lines.push(`o ${name.replace(/[\s#\\\p{Cc}]+/gu, '_')}`);
    for (let i = 0; i < positions.length; i += 3) {
      lines.push(`v ${decimal(positions[i])} ${decimal(positions[i + 1])} ${decimal(positions[i + 2])}`);
    }
    for (let i = 0; uvs && i < uvs.length; i += 2) lines.push(`vt ${decimal(uvs[i])} ${decimal(uvs[i + 1])}`);
    const corner = (vertex: number): string =>
      uvs ? `${vertex + vertexBase}/${vertex + uvBase}` : `${vertex + vertexBase}`;
    lines.push('s 1');
    for (let i = 0; i < triangles.length; i += 3) {
      lines.push(`f ${corner(triangles[i])} ${corner(triangles[i + 1])} ${corner(triangles[i + 2])}`);
    }
    vertexBase += positions.length / 3;
    uvBase += (uvs?.length ?? 0) / 2;
  }
  return `${lines.join('\n')}\n`;
}
