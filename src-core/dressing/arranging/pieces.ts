import { Box3, Vector3 } from 'three';
import { vertexNormals } from '../../geometry/normals';
import { ClothMap } from '../../pattern/cloth-map';
import type { Draft } from '../../pattern/draft';
import { panelOfVertex, type MeshedDraft } from '../../pattern/mesher';
import type { Region } from '../../pattern/pattern';
import { arrangementPoints } from '../../pattern/points';
import { creasesOf } from '../make-up';
import type { Figure } from './figure';
import { foldPanel, level, panelSheet } from './folding';
import { placesOf } from './places';

/** How far the side with the buttonholes starts over the side with the buttons, in metres. */
const OVERLAP_HEIGHT = 0.006;

/** A meshed panel on its way to its place. Every step of arranging moves `points` in place. */
export interface Piece {
  name: string;
  points: Vector3[];
  triangles: Uint32Array;
  /** Square to the flat panel, away from the figure. */
  outward: Vector3;
  /** +1 for a panel that lies square before the figure, -1 behind it, 0 for any other. */
  facing: number;
  region: Region;
  /** A collar or waistband that goes all the way round. */
  ring: boolean;
  /** How far out each point goes once the piece is in its place, and the triangles that then face outward. */
  relief: { heights: number[]; triangles: Uint32Array };
}

/** The part of a seam that joins two given pieces, or one to itself. */
export interface Link {
  pieces: [Piece, Piece];
  stitches: [Vector3, Vector3][];
}

/** The pieces as the pattern places them, and what their seams say of the garment. */
export interface Layout {
  /** One for each panel, and those of them that have a place of their own. */
  all: Piece[];
  pieces: Piece[];
  links: Link[];
  shoulders: Link[];
  inseams: Link[];
}

export const boxOf = (points: Vector3[]): Box3 => new Box3().setFromPoints(points);
export const pointsOf = (pieces: Piece[]): Vector3[] => pieces.flatMap((piece) => piece.points);
export const centreOf = (points: Vector3[]): Vector3 =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
export const middles = (link: Link): Vector3[] => link.stitches.map(centreOf);

export function shiftPieces(pieces: Piece[], shift: Vector3): void {
  for (const point of pointsOf(pieces)) point.add(shift);
}

/** Gives a piece that has found its place the thickness of its folds. */
export function raiseRelief({ points, relief: { heights, triangles } }: Piece): void {
  if (!heights.some(Boolean)) return;
  const normals = vertexNormals({
    positions: Float32Array.from(points.flatMap((point) => point.toArray())),
    triangles,
  });
  points.forEach((point, vertex) =>
    point.addScaledVector(new Vector3().fromArray(normals, vertex * 3), heights[vertex]),
  );
}

export const joinsFrontToBack = ({ pieces: [a, b] }: Link): boolean => a.facing * b.facing < 0;

export function isLevel(link: Link): boolean {
  const size = boxOf(middles(link)).getSize(new Vector3());
  return Math.hypot(size.x, size.z) > size.y;
}

export function layOut(draft: Draft, meshed: MeshedDraft, figure: Figure, stature: number): Layout {
  const all = placePieces(draft, meshed, figure, stature);
  const pieces = all.filter((_, index) => !draft.panels[index].unplaced);
  const links = linkPieces(all, meshed).filter((link) =>
    link.pieces.every((piece) => pieces.includes(piece)),
  );
  const declared = new Set(
    all.filter((_, index) => draft.panels[index].placement.region ?? draft.panels[index].placement.point),
  );
  const assign = (region: Region, holds: (piece: Piece) => boolean): void => {
    for (const piece of pieces) {
      if (!declared.has(piece) && piece.region === 'torso' && holds(piece)) piece.region = region;
    }
  };
  const nearestToMidline = (piece: Piece): number =>
    piece.points.reduce((least, { x }) => Math.min(least, Math.abs(x)), Infinity);
  const isAside = (piece: Piece): boolean =>
    nearestToMidline(piece) > 0.08 * stature && Math.abs(centreOf(piece.points).x) > 0.13 * stature;

  // A sleeve lies wholly to one side and starts above the waist; a cuff is sewn to one.
  assign('arm', (piece) => isAside(piece) && boxOf(piece.points).max.y > 0.7 * stature);
  for (let round = 0; round < 3; round++) {
    const onSleeves = links.filter((link) => link.pieces.some(({ region }) => region === 'arm'));
    assign('arm', (piece) => isAside(piece) && onSleeves.some((link) => link.pieces.includes(piece)));
  }

  const across = links.filter((link) => joinsFrontToBack(link) && link.pieces[0].region !== 'arm');
  const shoulders = across.filter((link) => {
    const { x, y } = centreOf(middles(link));
    const below = link.pieces.every((piece) => centreOf(piece.points).y < y);
    return isLevel(link) && below && y > 0.72 * stature && Math.abs(x) < 0.2 * stature;
  });
  if (shoulders.length) {
    const shoulderLine = centreOf(shoulders.flatMap(middles)).y;
    assign('head', (piece) => centreOf(piece.points).y > shoulderLine - 0.01 * stature);
  }

  // An inseam runs down the inner side of a panel that keeps to one side of the midline.
  const inseams = across.filter((link) => {
    const { x, y } = centreOf(middles(link));
    const inner = link.pieces.every(({ points }) => Math.abs(x) < Math.abs(centreOf(points).x));
    return inner && y < 0.55 * stature;
  });
  assign('leg', (piece) => inseams.some((link) => link.pieces.includes(piece)));
  return { all, pieces, links, shoulders, inseams };
}

function placePieces(draft: Draft, { mesh, seams }: MeshedDraft, figure: Figure, stature: number): Piece[] {
  const map = new ClothMap(draft, mesh);
  const creases = creasesOf(draft, mesh);
  const buttoned = seams.filter((_, index) => draft.seams[index].fastening?.kind === 'buttons').flat();
  const panels = draft.panels.map((_, index) => {
    const [first, end] = mesh.panelStarts.subarray(index);
    const owns = (vertex: number): boolean => vertex >= first && vertex < end;
    const sheet = panelSheet(map, creases, index);
    const folded = foldPanel(sheet);
    level(folded.points, sheet.flat);
    const buttons = buttoned
      .filter(([a, b]) => owns(a) !== owns(b))
      .flat()
      .filter(owns)
      .map((vertex) => folded.points[vertex - first]);
    const ends = [...mesh.stitches.keys()].filter((end) => owns(mesh.stitches[end]));
    const partner = (end: number): number => panelOfVertex(mesh, mesh.stitches[end ^ 1]);
    const middleWith = (other: number): Vector3 =>
      centreOf(
        ends.filter((end) => partner(end) === other).map((end) => folded.points[mesh.stitches[end] - first]),
      ).setZ(0);
    return {
      ...folded,
      seams: new Map([...new Set(ends.map(partner))].map((other) => [other, middleWith(other)])),
      triangles: sheet.triangles,
      button: buttons.length ? centreOf(buttons) : undefined,
      onTop: buttoned.some(([a, b]) => owns(a) && !owns(b)),
    };
  });
  const places = placesOf(draft, panels, figure, stature);

  return draft.panels.map(({ name, placement, flipped }, index) => {
    const { points: folded, triangles, facingOut, onTop } = panels[index];
    const { matrix, region = 'torso' } = places[index];
    const points = folded.map((point) => point.clone().setZ(0).applyMatrix4(matrix));
    const outward = new Vector3().setFromMatrixColumn(matrix, 2);
    const away = Math.abs(outward.y) > 0.5 ? new Vector3(0, 1, 0) : centreOf(points).setY(0);
    const way = outward.dot(away) < 0 ? -1 : 1;
    outward.multiplyScalar(way);
    const lowest = folded.reduce((least, { z }) => Math.min(least, way * z), Infinity);
    const ring = Boolean(placement.point && arrangementPoints[placement.point].ring);
    return {
      name,
      points,
      triangles,
      outward,
      facing: !ring && Math.abs(outward.z) > 0.99 ? Math.sign(outward.z) : 0,
      region,
      ring,
      relief: {
        heights: folded.map(({ z }) => way * z - lowest + (onTop ? OVERLAP_HEIGHT : 0)),
        triangles: flipped === way < 0 ? facingOut : facingOut.toReversed(),
      },
    };
  });
}

function linkPieces(pieces: Piece[], { mesh, seams }: MeshedDraft): Link[] {
  const points = pointsOf(pieces);
  const owner = (vertex: number): number => panelOfVertex(mesh, vertex);
  return seams.flatMap((pairs) => {
    const links = new Map<string, Link>();
    for (const [a, b] of pairs) {
      const key = `${owner(a)} ${owner(b)}`;
      if (!links.has(key)) links.set(key, { pieces: [pieces[owner(a)], pieces[owner(b)]], stitches: [] });
      links.get(key)!.stitches.push([points[a], points[b]]);
    }
    return [...links.values()];
  });
}
