import { markNames, MEAN_LEVEL, PICTURE_SIZE } from '../../body/template/look-pack';
import type { LookPack, Part, SkinLayout } from '../../body/template/look-pack';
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
  const layout = {
    sources: [] as number[],
    uvs: [] as number[],
    places: [] as number[],
    marks: [] as number[],
  };
  const known = new Map<number, number>();
  /** `inherited` is the template's vertex, where this is one of its own. */
  const split = (source: number, u: number, v: number, inherited?: number): number => {
    const key = (source * 65536 + Math.round(u * 65535)) * 65536 + Math.round(v * 65535);
    if (known.has(key)) return known.get(key)!;
    known.set(key, layout.sources.length);
    layout.uvs.push(u, v);
    layout.places.push(...places.subarray(source * 3, source * 3 + 3));
    layout.marks.push(
      ...(inherited === undefined
        ? bareMarks
        : template.marks.subarray(inherited * markNames.length, (inherited + 1) * markNames.length)),
    );
    return layout.sources.push(source) - 1;
  };
  const inherit = (source: number, vertex: number): number =>
    split(source, template.uvs[vertex * 2], template.uvs[vertex * 2 + 1], vertex);

  const [ownCoarse, ownFine] = [quadsOf(template.coarseTriangles), quadsOf(template.triangles)];
  const coarse = net.quads.map((source, corner) =>
    net.charts[corner >> 2] < 0
      ? inherit(source, ownCoarse[corner])
      : split(source, chartUvs[corner * 2], chartUvs[corner * 2 + 1]),
  );
  const coarseVertices = layout.sources.length;
  // A fine quad's corners are the means of these corners of its coarse quad, counted from its own.
  const means = [[0], [0, 1], [0, 1, 2, 3], [0, 3]];
  const fine = fineQuads.map((source, i) => {
    if (net.charts[i >> 4] < 0) return inherit(source, ownFine[i]);
    const corners = means[i % 4].map((step) => ((i >> 2) & ~3) | (((i >> 2) + step) & 3));
    const mean = (axis: number): number =>
      corners
        .map((corner) => chartUvs[corner * 2 + axis])
        .sort()
        .reduce((sum, value) => sum + value) / corners.length;
    return split(source, mean(0), mean(1));
  });
  const coarseTriangles = triangulateQuads(coarse);
  return {
    sources: Uint32Array.from(layout.sources),
    uvs: Float32Array.from(layout.uvs),
    places: Float32Array.from(layout.places),
    marks: Float32Array.from(layout.marks),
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
  const even = new Uint8Array(4 * PICTURE_SIZE ** 2).map((_, i) => (i % 4 < 3 ? MEAN_LEVEL : 0));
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
