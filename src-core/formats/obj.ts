import { faceCount } from '../geometry/polygon-mesh';
import { wedgesOf } from '../geometry/wedges';
import { InputError } from '../input-error';
import { extractFaces } from '../modelling/parts';
import { counted } from '../wording';
import { checkLimit } from './limits';
import { asPolygons, oneWord, toLinear, toShown, type NamedMesh, type NamedTriangles } from './named-mesh';
import { readDecimal } from './text';

/** Each statement with the line on which it starts; a final backslash continues it on the next. */
function* statements(text: string): Generator<{ words: string[]; line: number }> {
  let [words, line]: [string[], number] = [[], 1];
  for (let [start, reached] = [0, 1]; start <= text.length; reached++) {
    const end = text.indexOf('\n', start) + 1 || text.length + 1;
    const written = text.slice(start, end).split('#', 1)[0].trim();
    const goesOn = written.endsWith('\\') && end <= text.length;
    for (const word of (goesOn ? written.slice(0, -1) : written).match(/\S+/g) ?? []) words.push(word);
    start = end;
    if (goesOn) continue;
    if (words.length) yield { words, line };
    [words, line] = [[], reached + 1];
  }
}

/** Counted from 1, or back from the latest. */
const indexOf = (written: string, count: number): number =>
  Number(written) < 0 ? count + Number(written) : Number(written) - 1;

interface Gathered {
  faces: number[];
  hasUvs?: boolean;
  /** The lines of corners whose UV is named but is not there. */
  lostUvs: number[];
}

/** Reads each `o` object's faces, UVs and vertex colours. Normals, groups and materials are passed over. */
export function readObjPolygons(text: string, fileName: string): NamedMesh[] {
  const [coordinates, colours, textureCoordinates, corners, uvs]: number[][] = [[], [], [], [], []];
  const faceStarts = [0];
  const objects = new Map<string, Gathered>();
  let name = '';
  for (const { words, line } of statements(text)) {
    const [keyword, values] = [words[0].toLowerCase(), words.slice(1)];
    const fail = (reason: string): never => {
      throw new InputError(`${fileName}: line ${line}`, reason);
    };
    if (keyword === 'v') {
      if (values.length < 3) fail(`a vertex needs three coordinates, and this has ${values.length}`);
      for (const value of values.slice(0, 3)) {
        coordinates.push(readDecimal(value));
        if (Number.isNaN(coordinates.at(-1))) fail(`"${value.slice(0, 24)}" is not a coordinate`);
      }
      checkLimit('vertices', coordinates.length / 3, fileName);
      for (let k = 3; k < 6; k++) colours.push(values.length < 6 ? NaN : readDecimal(values[k]));
    } else if (keyword === 'vt') {
      textureCoordinates.push(readDecimal(values[0]), readDecimal(values[1] ?? '0'));
      checkLimit('corners', textureCoordinates.length / 2, fileName);
    } else if (keyword === 'f') {
      if (values.length < 3) fail(`a face needs three corners, and this has ${values.length}`);
      const object = objects.get(name) ?? { faces: [], lostUvs: [] };
      checkLimit('objects', objects.set(name, object).size, fileName);
      checkLimit('faceCorners', values.length, fileName);
      checkLimit('corners', corners.length + values.length, fileName);
      const count = coordinates.length / 3;
      for (const corner of values) {
        const [written, writtenUv] = corner.split('/');
        if (!/^[+-]?\d+$/.test(written)) fail(`"${corner.slice(0, 24)}" is not a vertex number`);
        const vertex = indexOf(written, count);
        if (vertex < 0 || vertex >= count) {
          fail(`the face names vertex ${written}, but the vertices so far number ${count}`);
        }
        corners.push(vertex);
        const at = writtenUv ? 2 * indexOf(writtenUv, textureCoordinates.length / 2) : NaN;
        const hasUv = Number.isFinite(textureCoordinates[at] + textureCoordinates[at + 1]);
        uvs.push(hasUv ? textureCoordinates[at] : 0, hasUv ? textureCoordinates[at + 1] : 0);
        object.hasUvs ||= hasUv;
        if (writtenUv && !hasUv) object.lostUvs.push(line);
      }
      object.faces.push(faceStarts.push(corners.length) - 2);
    } else if (keyword === 'o') {
      name = values.join(' ');
    }
  }
  if (objects.size === 0) throw new InputError(fileName, 'it holds no faces, so it is not an OBJ mesh');

  const whole = {
    positions: Float32Array.from(coordinates),
    faceStarts: Uint32Array.from(faceStarts),
    corners: Uint32Array.from(corners),
    uvs: Float32Array.from(uvs),
    colours: Float32Array.from(colours),
  };
  // Some scanners count colours up to 255.
  const white = colours.some((value) => value > 2) ? 255 : 1;
  return [...objects].map(([name, { faces, hasUvs, lostUvs }]) => {
    const { colours: shown, ...mesh } = extractFaces(
      { ...whole, uvs: hasUvs ? whole.uvs : undefined },
      faces,
    );
    const object: NamedMesh = { name, ...mesh };
    if (shown!.some(Number.isFinite)) {
      object.colours = toLinear(shown!.map((value) => (Number.isNaN(value) ? 1 : value / white)));
    }
    if (lostUvs.length)
      object.note = `${counted(lostUvs.length, 'corner')} with no such UV, from line ${lostUvs[0]}`;
    return object;
  });
}

/** Writes metres to a tenth of a micrometre, which is all that 32-bit floats hold at a body's size. */
export function writeObj(objects: readonly (NamedMesh | NamedTriangles)[]): string {
  const lines = ['# Galatea: metres, Y up'];
  const decimals = (values: Float32Array, at: number, count: number, digits = 7): string =>
    Array.from(values.subarray(at, at + count), (value) => value.toFixed(digits)).join(' ');
  let vertexBase = 1;
  let uvBase = 1;
  for (const mesh of objects.map(asPolygons)) {
    const { positions, corners, faceStarts } = mesh;
    const colours = mesh.colours && toShown(mesh.colours);
    const wedges = mesh.uvs && wedgesOf(mesh, mesh.uvs);
    lines.push(`o ${oneWord(mesh.name)}`);
    for (let i = 0; i < positions.length; i += 3) {
      lines.push(`v ${decimals(positions, i, 3)}${colours ? ` ${decimals(colours, i, 3, 4)}` : ''}`);
    }
    for (let i = 0; wedges && i < wedges.uvs.length; i += 2) lines.push(`vt ${decimals(wedges.uvs, i, 2)}`);
    lines.push('s 1');
    for (let face = 0; face < faceCount(mesh); face++) {
      const words = ['f'];
      for (let at = faceStarts[face]; at < faceStarts[face + 1]; at++) {
        words.push(`${corners[at] + vertexBase}${wedges ? `/${wedges.ofCorner[at] + uvBase}` : ''}`);
      }
      lines.push(words.join(' '));
    }
    vertexBase += positions.length / 3;
    uvBase += wedges?.vertices.length ?? 0;
  }
  return `${lines.join('\n')}\n`;
}
