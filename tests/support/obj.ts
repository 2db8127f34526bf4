import { asTriangles } from '../../src-core/formats/mesh-file';
import { readObjPolygons } from '../../src-core/formats/obj';

/** The shape alone of each object, in triangles. */
export const readObj = (text: string, fileName: string) => readObjPolygons(text, fileName).map(asTriangles);
