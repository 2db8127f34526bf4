import { findFabric, type Fabric } from '../../cloth/fabrics';
import type { ClothMesh } from '../../cloth/solver';
import type { Picture } from '../../formats/picture';
import { joinedVertices } from '../../geometry/sewn-surface';
import { sharpen, type Sharpened } from '../../geometry/sharpen';
import { ClothMap } from '../../pattern/cloth-map';
import { twinId } from '../../pattern/draft';
import { meshSegments, panelOfVertex, type PatternMesh } from '../../pattern/mesher';
import { edgesOf } from '../../pattern/paths';
import type { Panel } from '../../pattern/pattern';
import { rotation, through } from '../../pattern/plane';
import { recent } from '../../recent';
import { wornDraft } from '../cutting';
import type { Drape, Garment } from '../garment';
import { creasesOf } from '../make-up';
import { inkOf } from './prints';
import { trimsOf, type Trims } from './trims';

type Cutting = Pick<Drape, 'mesh' | 'pattern' | 'cut'>;

/** One kind of cloth, and the runs of the mesh's triangles that are cut from it, counted in corners. */
export interface Dye {
  fabric: Fabric;
  colour: string;
  ink?: Picture;
  runs: { start: number; count: number }[];
}

/** How a drape is drawn, wherever its cloth may be. */
export interface Appearance {
  dyes: Dye[];
  /** Each vertex's place in its print, in repeats, across and then down the picture. */
  printUvs: Float32Array;
  trims: Trims;
  /** The vertices along edges that are topstitched. */
  topstitched: Set<number>;
  /** The mesh parted along its creases, so that each side is shaded as it lies. */
  shell: Sharpened;
}

/** A `WeakMap` would keep these for every step that the undo history holds. */
const knownOf = recent<
  { map?: ClothMap; look?: { garment: Garment; key: string; appearance: Appearance } },
  PatternMesh
>(24);

export function clothMapOf(drape: Cutting): ClothMap {
  const [draft, known] = [wornDraft(drape), knownOf(drape.mesh, () => ({}))];
  if (known.map?.draft !== draft) known.map = new ClothMap(draft, drape.mesh);
  return known.map;
}

/** The panel of the pattern from which a cut panel comes. */
export function sourcePanel({ pattern }: Pick<Garment, 'pattern'>, id: string): Panel | undefined {
  return pattern.panels.find((panel) => panel.id === id || twinId(panel.id) === id);
}

function lookKey({ fabric, colour, print, pattern: { panels, seams } }: Garment): string {
  const threads = (panel: Panel) => edgesOf(panel).map(({ topstitch }) => topstitch);
  return JSON.stringify([
    [fabric, colour, print],
    panels.map((panel) => [panel.fabric, panel.colour, panel.print, panel.print === null, threads(panel)]),
    seams.map(({ fastening }) => fastening),
  ]);
}

/** The same object for as long as nothing that shows has changed. */
export function appearanceOf(garment: Garment, drape: Cutting): Appearance {
  const known = knownOf(drape.mesh, () => ({}));
  const last = known.look;
  const key = last?.garment === garment ? last.key : lookKey(garment);
  const appearance = last?.key === key ? last.appearance : workOut(garment, drape);
  known.look = { garment, key, appearance };
  return appearance;
}

const shells = new WeakMap<ClothMap, Sharpened>();

function shellOf(map: ClothMap): Sharpened {
  if (!shells.has(map))
    shells.set(map, sharpen(map.mesh.triangles, map.points.length, creasesOf(map.draft, map.mesh)));
  return shells.get(map)!;
}

/** `joinedVertices` of a shell. A seam is not smoothed where a crease meets it. */
export function smoothJoins({ stitches }: ClothMesh, { sources }: Sharpened): Uint32Array {
  const parted = new Set(sources.filter((source, vertex) => source !== vertex));
  return joinedVertices(
    sources.length,
    stitches.filter((vertex, end) => !parted.has(vertex) && !parted.has(stitches[end ^ 1])),
  );
}

function workOut(garment: Garment, drape: Cutting): Appearance {
  const map = clothMapOf(drape);
  const { panelStarts } = drape.mesh;
  const dyes: Dye[] = [];
  const printUvs = new Float32Array(map.points.length * 2);
  const colourOf = (id: string): string => sourcePanel(garment, id)?.colour ?? garment.colour;
  let start = 0;
  map.draft.panels.forEach(({ id, grain, flipped }, index) => {
    const { fabric: name = garment.fabric, print = garment.print } = sourcePanel(garment, id) ?? {};
    const [fabric, colour, ink] = [
      findFabric(name)!,
      colourOf(id),
      print ? inkOf(print, garment) : undefined,
    ];
    let dye = dyes.find((each) => each.fabric === fabric && each.colour === colour && each.ink === ink);
    if (!dye) dyes.push((dye = { fabric, colour, ink, runs: [] }));
    const count = map.trianglesOf(index).length;
    const run = dye.runs.at(-1);
    if (run && run.start + run.count === start) run.count += count;
    else dye.runs.push({ start, count });
    start += count;

    if (!print || !ink) return;
    // A repeat is centred on the panel's origin, so prints match wherever panels are drawn to match.
    const [toGrain, toPrint] = [rotation(-grain), rotation(-(print.angle ?? 0))];
    for (let vertex = panelStarts[index]; vertex < panelStarts[index + 1]; vertex++) {
      const [weft, warp] = through(toGrain, map.points[vertex]);
      const [x, y] = through(toPrint, [flipped ? -weft : weft, warp]);
      printUvs.set([0.5 + x / print.repeat, 0.5 - (y * ink.width) / (print.repeat * ink.height)], vertex * 2);
    }
  });
  const newest = wornDraft({ pattern: garment.pattern, cut: drape.cut });
  const threaded = meshSegments(map.draft, drape.mesh).filter(({ edge, from }) => {
    const { id } = map.draft.panels[panelOfVertex(drape.mesh, from)];
    const { loops = [] } = newest.panels.find((panel) => panel.id === id) ?? {};
    return loops.some((loop) => loop.some((each) => each.id === edge.id && each.topstitch));
  });
  return {
    topstitched: new Set(threaded.flatMap(({ from, to }) => [from, to])),
    dyes,
    printUvs,
    shell: shellOf(map),
    trims: trimsOf(newest, map, shellOf(map), colourOf),
  };
}
