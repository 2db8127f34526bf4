import { MeshoptSimplifier } from 'meshoptimizer';
import { MathUtils } from 'three';
import { BROW_STYLES } from '../../src-core/body/parameters';
import { placePart } from '../../src-core/body/template/figure';
import { markNames, type LookPack, type Part, type SkinLayout } from '../../src-core/body/template/look-pack';
import { addBlend, sliderBlend } from '../../src-core/body/template/morph';
import type { ShapePack } from '../../src-core/body/template/pack';
import { vertexAt } from '../../src-core/body/vectors';
import { gather } from '../../src-core/geometry/normals';
import { planSubdivision, subdivide, triangulateQuads } from '../../src-core/geometry/subdivision';
import { baseLayerAt, marksAt } from './marks';
import { opennessBaker } from './openness';
import { complexionsOf, eyePicture, hairPicture, lashPicture, plainPicture, teethPicture } from './pictures';
import { readProxy, SKIN_VERTICES, type Human, type Proxy, type QuadMesh } from './source';

/** Metres by which the draft skin may stray: well under the gap that cloth keeps. */
const DRAFT_ERROR = 0.0009;

await MeshoptSimplifier.ready;

/** Numbers each distinct pair of a vertex and its texture coordinates, in the order in which they come. */
class SeamSplitter {
  readonly sources: number[] = [];
  readonly uvs: number[] = [];
  private readonly known = new Map<string, number>();

  corner(source: number, [u, v]: number[]): number {
    const key = `${source} ${u.toFixed(5)} ${v.toFixed(5)}`;
    if (!this.known.has(key)) {
      this.known.set(key, this.sources.push(source) - 1);
      this.uvs.push(u, v);
    }
    return this.known.get(key)!;
  }
}

const uvAt = ({ uvs, quadUvs }: QuadMesh, corner: number): number[] => [
  ...uvs.subarray(quadUvs[corner] * 2, quadUvs[corner] * 2 + 2),
];

const numbered = (style: number): string => `eyebrow${String(style + 1).padStart(3, '0')}`;

/** The source's upper teeth end level with the lip. A person's show about 3 mm below it when the lips part. */
const lowered = (teeth: Proxy): Proxy => ({
  ...teeth,
  offsets: teeth.offsets.map((offset, i) => (i % 3 === 1 ? offset - 0.0035 : offset)),
});

export function readProxies() {
  return {
    eyes: readProxy('eyes', 'HighPolyEyes'),
    lashes: readProxy('eyelashes', 'Eyelashes01'),
    teeth: readProxy('teeth', 'Teeth_Base'),
    tongue: readProxy('tongue', 'tongue01'),
    brows: Array.from({ length: BROW_STYLES }, (_, style) => readProxy('eyebrows', numbered(style))),
  };
}
type Proxies = ReturnType<typeof readProxies>;

/** The source's vertices, beyond the skin's, that the parts ride on. */
export function carriersOf(proxies: Proxies): number[] {
  const all = new Set(
    Object.values(proxies)
      .flat()
      .flatMap(({ carriers }) => carriers),
  );
  return [...all].filter((vertex) => vertex >= SKIN_VERTICES);
}

/** The default woman, moved and scaled until her shoulder tips and navel lie where the unmorphed mesh has them. */
function fittingModel(shape: ShapePack): Float32Array {
  const points = addBlend(shape.points.slice(), shape, sliderBlend({}));
  const [[tip, navel], [wantedTip, wantedNavel]] = [points, shape.points].map((each) =>
    [shape.landmarks.leftShoulderTip, shape.landmarks.navel].map((vertex) => vertexAt(each, vertex)),
  );
  return points.map((value, i) =>
    i % 3 === 2
      ? value
      : MathUtils.mapLinear(value, navel[i % 3], tip[i % 3], wantedNavel[i % 3], wantedTip[i % 3]),
  );
}

function layOutSkin(
  human: Human,
  fineQuads: Uint32Array,
  places: Float32Array,
  model: Float32Array,
  openness: Float32Array,
): SkinLayout {
  const splitter = new SeamSplitter();
  const coarse = human.quads.map((vertex, corner) => splitter.corner(vertex, uvAt(human, corner)));
  const coarseVertices = splitter.sources.length;
  // A fine quad's corners are the means of these corners of its coarse quad, counted from its own.
  const means = [[0], [0, 1], [0, 1, 2, 3], [0, 3]];
  const fine = fineQuads.map((vertex, i) => {
    const own = i >> 2;
    const around = means[i % 4].map((step) => uvAt(human, own - (own % 4) + ((own + step) % 4)));
    return splitter.corner(
      vertex,
      [0, 1].map((axis) => around.reduce((sum, uv) => sum + uv[axis], 0) / around.length),
    );
  });
  const marks = splitter.sources.flatMap((vertex, index) => {
    const values = {
      ...baseLayerAt(vertexAt(model, vertex)),
      ...marksAt(vertexAt(places, vertex)),
      openness: openness[vertex],
    };
    const insideMouth =
      splitter.uvs[index * 2] > 0.8 && splitter.uvs[index * 2 + 1] > 0.84 && places[vertex * 3 + 2] > 0.03;
    if (insideMouth) Object.assign(values, { lips: -0.01, beard: 0, openness: 0.1 });
    return markNames.map((name) => values[name]);
  });
  const coarseTriangles = triangulateQuads(coarse);
  const modelPositions = gather(model, splitter.sources.slice(0, coarseVertices), 3);
  // Narrow straps need all their vertices to keep a clean edge.
  const locked = Uint8Array.from({ length: coarseVertices }, (_, v) =>
    Number(Math.abs(marks[v * markNames.length + markNames.indexOf('top')]) < 0.014),
  );
  const [draftTriangles] = MeshoptSimplifier.simplifyWithAttributes(
    coarseTriangles,
    modelPositions,
    3,
    new Float32Array(),
    0,
    [],
    locked,
    0,
    DRAFT_ERROR,
    ['ErrorAbsolute'],
  );
  return {
    sources: Uint32Array.from(splitter.sources),
    uvs: Float32Array.from(splitter.uvs),
    triangles: triangulateQuads(fine),
    coarseTriangles,
    draftTriangles,
    coarseVertices,
    places: gather(places, splitter.sources, 3),
    marks: Float32Array.from(marks),
  };
}

export function buildLookPack(human: Human, shape: ShapePack, proxies: Proxies): LookPack {
  const skin = { positions: shape.points.slice(0, SKIN_VERTICES * 3), triangles: shape.triangles };
  const bakeOpenness = opennessBaker(skin);
  const pointOf = new Map(carriersOf(proxies).map((vertex, index) => [vertex, SKIN_VERTICES + index]));

  const part = (proxy: Proxy, picture: Uint8Array, keeps: (uv: number[]) => boolean = () => true): Part => {
    const splitter = new SeamSplitter();
    const corners = [...proxy.quads.keys()].filter((corner) => keeps(uvAt(proxy, corner - (corner % 4))));
    const quads = Uint32Array.from(corners, (corner) =>
      splitter.corner(proxy.quads[corner], uvAt(proxy, corner)),
    );
    const heaviestFirst = splitter.sources.flatMap((vertex) =>
      [0, 1, 2].map((k) => vertex * 3 + k).sort((a, b) => proxy.weights[b] - proxy.weights[a]),
    );
    const made: Part = {
      carriers: Uint16Array.from(heaviestFirst, (i) => pointOf.get(proxy.carriers[i]) ?? proxy.carriers[i]),
      weights: Float32Array.from(heaviestFirst, (i) => proxy.weights[i]),
      offsets: gather(Float32Array.from(proxy.offsets), splitter.sources, 3),
      uvs: Float32Array.from(splitter.uvs),
      triangles: triangulateQuads(quads),
      openness: new Float32Array(),
      picture,
    };
    const { positions } = placePart(shape, shape.points, made);
    return { ...made, openness: bakeOpenness({ positions, triangles: made.triangles }) };
  };
  // Baked in a closed mouth they would be black, so these darken with depth instead.
  const inMouth = (made: Part): Part => {
    const { positions } = placePart(shape, shape.points, made);
    return {
      ...made,
      openness: made.openness.map((_, v) => MathUtils.smoothstep(positions[v * 3 + 2], 0.1, 0.155)),
    };
  };
  // The clear shell over each eye is mapped to one corner of the picture.
  const isCornea = ([u, v]: number[]): boolean => u > 0.85 && v > 0.8;

  const { subdivision, fineQuads } = planSubdivision(human.quads, SKIN_VERTICES);
  const places = subdivide(subdivision, skin.positions, 3);
  const model = subdivide(subdivision, fittingModel(shape), 3);
  const layout = layOutSkin(human, fineQuads, places, model, subdivide(subdivision, bakeOpenness(skin), 1));
  return {
    subdivision,
    weldedTriangles: triangulateQuads(fineQuads),
    skin: layout,
    parts: {
      eyes: part(proxies.eyes, eyePicture(), (uv) => !isCornea(uv)),
      corneas: part(proxies.eyes, new Uint8Array(), isCornea),
      lashes: part(proxies.lashes, lashPicture()),
      teeth: inMouth(part(lowered(proxies.teeth), teethPicture())),
      tongue: inMouth(
        part(proxies.tongue, plainPicture('proxies/tongue/tongue01/textures/tongue01_diffuse')),
      ),
    },
    brows: proxies.brows.map((proxy, style) =>
      part(proxy, hairPicture(`proxies/eyebrows/${numbered(style)}/textures/${numbered(style)}`)),
    ),
    complexions: complexionsOf(layout),
  };
}
