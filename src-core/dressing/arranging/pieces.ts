import { Box3, Euler, Vector3 } from 'three';
import type { Draft } from '../../pattern/draft';
import { layPanels, type MeshedDraft } from '../../pattern/mesher';
import type { Region } from '../../pattern/pattern';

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
}

/** The part of a seam that joins two given pieces, or one to itself. */
export interface Link {
  pieces: [Piece, Piece];
  stitches: [Vector3, Vector3][];
}

/** The pieces as the pattern places them, and what their seams say of the garment. */
export interface Layout {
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

export const joinsFrontToBack = ({ pieces: [a, b] }: Link): boolean => a.facing * b.facing < 0;

export function isLevel(link: Link): boolean {
  const size = boxOf(middles(link)).getSize(new Vector3());
  return Math.hypot(size.x, size.z) > size.y;
}

export function layOut(draft: Draft, meshed: MeshedDraft, stature: number): Layout {
  const pieces = placePieces(draft, meshed);
  const links = linkPieces(pieces, meshed);
  const declared = new Set(pieces.filter((_, index) => draft.panels[index].placement.region));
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
  return { pieces, links, shoulders, inseams };
}

function placePieces(draft: Draft, { mesh }: MeshedDraft): Piece[] {
  const lays = layPanels(draft);
  return draft.panels.map(({ name, placement }, index) => {
    const [first, end] = mesh.panelStarts.subarray(index);
    const turn = new Euler(...placement.rotation, 'ZYX');
    const position = new Vector3(...placement.position);
    const points = Array.from({ length: end - first }, (_, vertex) => {
      const [u, v] = mesh.flat.subarray((first + vertex) * 2);
      return new Vector3(...lays[index].toPanel([u, v])).applyEuler(turn).add(position);
    });
    const outward = new Vector3(0, 0, 1).applyEuler(turn);
    const away = Math.abs(outward.y) > 0.5 ? new Vector3(0, 1, 0) : centreOf(points).setY(0);
    if (outward.dot(away) < 0) outward.negate();
    return {
      name,
      points,
      triangles: mesh.triangles.filter((vertex) => vertex >= first && vertex < end).map((v) => v - first),
      outward,
      facing: Math.abs(outward.z) > 0.99 ? Math.sign(outward.z) : 0,
      region: placement.region ?? 'torso',
    };
  });
}

function linkPieces(pieces: Piece[], { mesh, seams }: MeshedDraft): Link[] {
  const points = pointsOf(pieces);
  const owner = (vertex: number): number => mesh.panelStarts.findLastIndex((start) => start <= vertex);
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
