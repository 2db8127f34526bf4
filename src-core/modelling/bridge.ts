import { vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { InputError } from '../input-error';
import { keepSound, MeshDraft, type Corner } from './draft';
import { rimsOf } from './fill';
import { flagsOf, required, selected, type Edit, type Selection } from './selection';
import { sidesOf } from './extrude';

/** Joins two rims, or two patches of faces, which go, by a tube. Rims of equal length get quads. */
export function bridge(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const chosen = flagsOf(required(mesh, selection, 'vertex', 'Bridge'), vertexCount(mesh));
  const patches = selection.kind === 'edge' ? [] : selected(mesh, selection, 'face');
  // The tube takes the place of the patches, so its faces run along their outlines as they did.
  const behind = sidesOf(mesh, patches).outline.map((corner) => draft.topology.across(corner));
  const rims = rimsOf(draft, patches.length ? behind.filter((corner) => corner >= 0) : undefined).filter(
    (rim) => rim.every(({ vertex }) => chosen[vertex]),
  );
  if (rims.length !== 2 || new Set(rims.flat().map(({ vertex }) => vertex)).size < rims.flat().length) {
    throw new InputError('Bridge', 'select two whole rims, or two patches of faces, that do not touch');
  }
  for (const face of patches) draft.replaceFace(face);

  const [long, short] = rims.sort((a, b) => b.length - a.length);
  short.reverse();
  const [longPoints, shortPoints] = [long, short].map((rim) => rim.map(({ vertex }) => draft.point(vertex)));
  const partner = (at: number, turn: number): number =>
    (Math.floor((at * short.length) / long.length) + turn) % short.length;
  const twists = short.map((_, turn) =>
    longPoints.reduce((sum, point, at) => sum + point.distanceToSquared(shortPoints[partner(at, turn)]), 0),
  );
  const turn = twists.indexOf(Math.min(...twists));
  const faces = long.map((corner, at) => {
    const across: Set<Corner> = new Set([short[partner(at + 1, turn)], short[partner(at, turn)]]);
    return draft.addFace([corner, long[(at + 1) % long.length], ...across]);
  });
  return keepSound('Bridge', mesh, draft.finish({ faces }));
}
