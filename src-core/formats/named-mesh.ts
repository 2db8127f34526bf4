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

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Not a number, unless the text is a decimal that a 32-bit float can hold. */
export const readDecimal = (text = ''): number =>
  DECIMAL.test(text) && Number.isFinite(Math.fround(Number(text))) ? Number(text) : NaN;

/** The shortest text that reads back as the same 32-bit float. */
export function writeDecimal(value: number): string {
  const short = Number(value.toPrecision(7));
  return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
}

/** A name that cannot break out of its line. */
export const oneWord = (name: string): string => name.replace(/[\s#\\\p{Cc}]+/gu, '_');

/** The words of a text file in turn, and the line that has been reached. */
export class Words {
  private readonly pattern = /\S+/g;
  private reached: number;

  constructor(
    private readonly text: string,
    start = 0,
  ) {
    this.pattern.lastIndex = this.reached = start;
  }

  get line(): number {
    return this.text.slice(0, this.reached).split(/\r\n|\n|\r/).length;
  }

  /** Nothing, once the text has ended. */
  next(): string | undefined {
    this.pattern.lastIndex = this.reached;
    const word = this.pattern.exec(this.text)?.[0];
    if (word) this.reached = this.pattern.lastIndex;
    return word;
  }

  restOfLine(): string {
    const rest = /[^\r\n]*/y;
    rest.lastIndex = this.reached;
    const [found] = rest.exec(this.text)!;
    this.reached += found.length;
    return found.trim();
  }
}
