import { markNames, MEAN_LEVEL, PICTURE_SIZE } from '../../body/template/look-pack';
import type { LookPack, Part, SkinLayout } from '../../body/template/look-pack';
import { gather } from '../../geometry/normals';
import { planSubdivision, quadsOf, subdivide, triangulateQuads } from '../../geometry/subdivision';
import type { Net } from './net';

/** What decides how a net is tessellated and mapped. */
export interface NetLayout extends Pick<Net, 'quads' | 'uvs' | 'charts' | 'places'> {
  /** Equal for nets with the same quads. */
  key: string;
  human: boolean;
}

/** Left, top, width and height of the corner of the template's picture that its skin leaves free. */
const FREE_CORNER = [0.79, 0.005, 0.205, 0.115];
const WHOLE_PICTURE = [0, 0, 1, 1];
const CHART_MARGIN = 0.02;

const MARKS = markNames.length;
const bareMarks = markNames.map((name) =>
  name === 'openness' ? 1 : markNames.indexOf(name) < 4 ? -0.05 : 0,
);

/** Each tube's chart gets one cell of a grid. */
function packCharts({ uvs, charts, human }: NetLayout): Float32Array {
  const tubes = [...new Set(charts)].filter((tube) => tube >= 0).sort((a, b) => a - b);
  const [left, top, width, height] = human ? FREE_CORNER : WHOLE_PICTURE;
  const columns = Math.min(tubes.length, Math.ceil(Math.sqrt((tubes.length * width) / height)));
  const rows = Math.ceil(tubes.length / columns);
  return uvs.map((value, i) => {
    const cell = tubes.indexOf(charts[i >> 3]);
    const within = CHART_MARGIN + (1 - 2 * CHART_MARGIN) * value;
    return i % 2
      ? top + (height * (Math.floor(cell / columns) + within)) / rows
      : left + (width * ((cell % columns) + within)) / columns;
  });
}

function layOutSkin(
  template: SkinLayout,
  net: NetLayout,
  fineQuads: Uint32Array,
  places: Float32Array,
): SkinLayout {
  const chartUvs = packCharts(net);
  // Each vertex has a list of its copies, which differ in their coordinates.
  const room = 3 * (places.length / 3);
  const [sources, uvs, marks] = [
    new Uint32Array(room),
    new Float32Array(room * 2),
    new Float32Array(room * MARKS),
  ];
  const [latestCopy, earlierCopy] = [new Int32Array(places.length / 3).fill(-1), new Int32Array(room)];
  let count = 0;
  /** `inherited` is the template's vertex, where this is one of its own. */
  const split = (source: number, u: number, v: number, inherited = -1): number => {
    for (let copy = latestCopy[source]; copy >= 0; copy = earlierCopy[copy])
      if (Math.abs(uvs[copy * 2] - u) + Math.abs(uvs[copy * 2 + 1] - v) < 1e-6) return copy;
    earlierCopy[count] = latestCopy[source];
    latestCopy[source] = count;
    sources[count] = source;
    uvs[count * 2] = u;
    uvs[count * 2 + 1] = v;
    for (let k = 0; k < MARKS; k++)
      marks[count * MARKS + k] = inherited < 0 ? bareMarks[k] : template.marks[inherited * MARKS + k];
    return count++;
  };
  const inherit = (source: number, vertex: number): number =>
    split(source, template.uvs[vertex * 2], template.uvs[vertex * 2 + 1], vertex);

  const [ownCoarse, ownFine] = [quadsOf(template.coarseTriangles), quadsOf(template.triangles)];
  const coarse = net.quads.map((source, corner) =>
    net.charts[corner >> 2] < 0
      ? inherit(source, ownCoarse[corner])
      : split(source, chartUvs[corner * 2], chartUvs[corner * 2 + 1]),
  );
  const coarseVertices = count;
  // A fine quad's corners are the means of these corners of its coarse quad, counted from its own.
  const means = [[0], [0, 1], [0, 1, 2, 3], [0, 3]];
  const fine = fineQuads.map((source, i) => {
    if (net.charts[i >> 4] < 0) return inherit(source, ownFine[i]);
    const steps = means[i % 4];
    let u = 0;
    let v = 0;
    for (const step of steps) {
      const corner = ((i >> 2) & ~3) | (((i >> 2) + step) & 3);
      u += chartUvs[corner * 2] / steps.length;
      v += chartUvs[corner * 2 + 1] / steps.length;
    }
    return split(source, u, v);
  });
  const coarseTriangles = triangulateQuads(coarse);
  return {
    sources: sources.slice(0, count),
    uvs: uvs.slice(0, count * 2),
    places: gather(places, sources.subarray(0, count), 3),
    marks: marks.slice(0, count * MARKS),
    triangles: triangulateQuads(fine),
    coarseTriangles,
    draftTriangles: coarseTriangles,
    coarseVertices,
  };
}

/** The template's look pack, laid out again for a net that has tubes. A creature has no eyes, brows or teeth. */
export function netLook(template: LookPack, net: NetLayout): LookPack {
  const vertices = net.places.length / 3;
  const { subdivision, fineQuads } = planSubdivision(net.quads, vertices);
  const before = template.subdivision.vertices;
  const none = new Float32Array();
  const carry = (part: Part): Part =>
    net.human
      ? {
          ...part,
          carriers: Uint32Array.from(part.carriers, (point) =>
            point < before ? point : point + vertices - before,
          ),
        }
      : {
          ...part,
          carriers: new Uint32Array(),
          triangles: new Uint32Array(),
          weights: none,
          offsets: none,
          uvs: none,
          openness: none,
        };
  const even = new Uint8Array(new Uint32Array(PICTURE_SIZE ** 2).fill(MEAN_LEVEL * 0x010101).buffer);
  return {
    subdivision,
    weldedTriangles: triangulateQuads(fineQuads),
    skin: layOutSkin(template.skin, net, fineQuads, subdivide(subdivision, net.places, 3)),
    parts: Object.fromEntries(
      Object.entries(template.parts).map(([name, part]) => [name, carry(part)]),
    ) as LookPack['parts'],
    brows: template.brows.map(carry),
    complexions: net.human
      ? template.complexions
      : { female: { young: even, old: even }, male: { young: even, old: even } },
    interpolating: !net.human,
  };
}
