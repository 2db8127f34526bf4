import { Color, SRGBColorSpace } from 'three';
import type { TriangleMesh } from '../geometry/mesh';
import { gather } from '../geometry/normals';
import { fromTriangles, type PolygonMesh } from '../geometry/polygon-mesh';

/** One object of a mesh file, in the file's own frame. */
export interface NamedMesh extends PolygonMesh {
  name: string;
  /** What was wrong with it, short of making it unreadable. */
  note?: string;
}

export interface NamedTriangles extends TriangleMesh {
  name: string;
  /** Two texture coordinates a vertex; a garment's are its flat pattern in metres. */
  uvs?: Float32Array;
  colours?: Float32Array;
}

export function asPolygons(object: NamedMesh | NamedTriangles): NamedMesh {
  if (!('triangles' in object)) return object;
  const { name, uvs, colours, triangles } = object;
  return {
    name,
    ...fromTriangles(object),
    ...(uvs && { uvs: gather(uvs, triangles, 2) }),
    ...(colours && { colours }),
  };
}

/** From glTF's texture coordinates, whose second runs down the picture, to those of OBJ and PLY, or back. */
export const flipUvs = (uvs: Float32Array): Float32Array =>
  uvs.map((value, at) => (at % 2 ? 1 - value : value));

function convertColours(values: Float32Array, convert: (colour: Color, at: number) => Color): Float32Array {
  const [colour, converted] = [new Color(), new Float32Array(values.length)];
  for (let at = 0; at < values.length; at += 3) convert(colour, at).toArray(converted, at);
  return converted.map((value) => Math.min(1, Math.max(0, value)) || 0);
}

/** OBJ and PLY hold colours as they are shown, in sRGB; ours are linear. */
export const toLinear = (shown: Float32Array): Float32Array =>
  convertColours(shown, (colour, at) =>
    colour.setRGB(shown[at], shown[at + 1], shown[at + 2], SRGBColorSpace),
  );

export const toShown = (linear: Float32Array): Float32Array =>
  convertColours(linear, (colour, at) => colour.fromArray(linear, at).convertLinearToSRGB());

/** The shortest text that reads back as the same 32-bit float. */
export function writeDecimal(value: number): string {
  const short = Number(value.toPrecision(7));
  return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
}

/** A name that cannot break out of its line. */
export const oneWord = (name: string): string => name.replace(/[\s#\\\p{Cc}]+/gu, '_');
