import { fabricName, findFabric, type FabricChoice } from '../cloth/fabrics';
import type { ClothMaterial, StrainCurve } from '../cloth/material';
import type { Crease, MakeUp } from '../cloth/solver';
import { tangibleMaterial } from '../haptics/ridges';
import { distance, encloses, nearestOn, type Point } from '../pattern/curve';
import type { Draft, DraftPanel } from '../pattern/draft';
import type { Interfacing } from '../pattern/finishes';
import { meshSegments, panelOfVertex, panelPoints, type PatternMesh } from '../pattern/mesher';

/** What a fusible adds: kg/m², and bending rigidity in N m. Typical figures, not measured ones. */
export const INTERFACINGS: Record<Interfacing, { density: number; bending: number }> = {
  light: { density: 0.03, bending: 3e-5 },
  medium: { density: 0.06, bending: 1e-4 },
  heavy: { density: 0.1, bending: 4e-4 },
};
/** Fusing locks the yarns, so that the cloth stretches and shears this many times less easily. */
const FUSED_STIFFNESS = 3;

/** Cloth whose every tension is so many times as high. */
function stiffened(material: ClothMaterial, times: number): ClothMaterial {
  const scale = (curve: StrainCurve): StrainCurve =>
    curve.map(([strain, stress]) => [strain, stress * times]);
  const { warp, weft, shear, compression } = material;
  return {
    ...material,
    warp: scale(warp),
    weft: scale(weft),
    shear: scale(shear),
    compression: compression && compression * times,
  };
}

function built(fabric: FabricChoice, faced: boolean, interfacing?: Interfacing): ClothMaterial {
  const material = tangibleMaterial(findFabric(fabric)!);
  const layers = faced ? 2 : 1;
  const { density = 0, bending = 0 } = interfacing ? INTERFACINGS[interfacing] : {};
  return {
    ...stiffened(material, layers * (interfacing ? FUSED_STIFFNESS : 1)),
    density: layers * material.density + density,
    bendingWarp: layers * material.bendingWarp + bending,
    bendingWeft: layers * material.bendingWeft + bending,
  };
}

/** Says of a point of a panel whether it is faced, and what it is fused with. */
function reinforcement({ loops, lines, interfacing }: DraftPanel): (point: Point) => [boolean, Interfacing?] {
  const faced = [...loops, ...lines].flat().filter(({ facing }) => facing);
  const regions = lines
    .filter(([edge]) => edge.interfacing)
    .map((edges) => ({ weight: edges[0].interfacing, polygon: edges.flatMap(({ curve }) => curve.points) }));
  return (point) => [
    faced.some(({ curve, facing }) => nearestOn(curve, point).distance < facing!),
    regions.findLast(({ polygon }) => encloses([polygon], ...point))?.weight ?? interfacing,
  ];
}

/** Each triangle's material, where a panel has a fabric of its own, a facing or interfacing. */
function materialsFor(
  draft: Draft,
  mesh: PatternMesh,
  fabric: FabricChoice,
): Pick<MakeUp, 'material' | 'patches'> {
  const points = panelPoints(draft, mesh);
  const reinforcements = draft.panels.map(reinforcement);
  const kinds = new Map([[[fabricName(fabric), false, undefined].join(), 0]]);
  const materials: ClothMaterial[] = [];
  const ofTriangle = Uint16Array.from({ length: mesh.triangles.length / 3 }, (_, triangle) => {
    const [a, b, c] = mesh.triangles.subarray(triangle * 3);
    const panel = panelOfVertex(mesh, a);
    const centre = [0, 1].map((axis) => (points[a][axis] + points[b][axis] + points[c][axis]) / 3) as Point;
    const kind = [draft.panels[panel].fabric ?? fabric, ...reinforcements[panel](centre)] as const;
    const key = [fabricName(kind[0]), kind[1], kind[2]].join();
    if (!kinds.has(key)) kinds.set(key, materials.push(built(...kind)));
    return kinds.get(key)!;
  });
  return {
    material: tangibleMaterial(findFabric(fabric)!),
    patches: materials.length ? { materials, ofTriangle } : undefined,
  };
}

/** The sides of the mesh that lie on a fold line, or on a seam that is pressed to an angle. */
export function creasesOf(draft: Draft, mesh: PatternMesh): Crease[] {
  const pressed = draft.seams.filter(({ foldAngle }) => foldAngle !== undefined);
  return meshSegments(draft, mesh).flatMap(({ edge, fraction, from, to }) => {
    const seam = pressed.find(({ sides }) =>
      sides[0].some((range) => range.edge === edge && (fraction - range.from) * (fraction - range.to) < 0),
    );
    const angle = edge.foldAngle ?? seam?.foldAngle;
    return angle === undefined ? [] : [{ from, to, angle }];
  });
}

export function makeUp(draft: Draft, mesh: PatternMesh, fabric: FabricChoice): MakeUp {
  const flat = (vertex: number): Point => [mesh.flat[vertex * 2], mesh.flat[vertex * 2 + 1]];
  const sewn = new Set(draft.seams.flatMap(({ sides }) => sides.flat().map(({ panel }) => panel)));
  // A panel that was dropped on the figure waits there for its first seam.
  const held = draft.panels.map(
    ({ frozen, placement }, index) => frozen || (placement.point && !sewn.has(index)),
  );
  // A neckline that closed with its collar would catch the fall inside it.
  const collars = draft.panels.map(
    ({ placement, lines }) => placement.point === 'collar' && lines.some(([{ foldAngle }]) => foldAngle),
  );
  const verticesOf = (panels: unknown[]): Uint32Array =>
    new Uint32Array(mesh.flat.length / 2)
      .map((_, vertex) => vertex)
      .filter((vertex) => panels[panelOfVertex(mesh, vertex)]);
  return {
    ...materialsFor(draft, mesh, fabric),
    creases: creasesOf(draft, mesh),
    gathers: meshSegments(draft, mesh).flatMap(({ edge: { elastic }, from, to }) =>
      elastic === undefined
        ? []
        : [{ from, to, length: Math.max(elastic, 0.1) * distance(flat(from), flat(to)) }],
    ),
    clamped: verticesOf(held),
    sewnLast: verticesOf(collars),
  };
}
