import { Vector3 } from 'three';
import { vertexNormals } from '../../geometry/normals';
import { joinedVertices } from '../../geometry/sewn-surface';
import { ClothMap, valueAt } from '../../pattern/cloth-map';
import type { Draft } from '../../pattern/draft';
import type { PatternMesh } from '../../pattern/mesher';
import { foldPanel, panelSheet } from '../arranging/folding';
import { creasesOf } from '../make-up';
import { stitchesOf } from './stitches';

/** In metres: how far a turned flap starts from the cloth that it lies on. */
const FLAP_HEIGHT = 0.003;

/**
 * Turns over, in place, the flap beyond each new fold line, such as a hem. Left to its crease, it would crumple on
 * the way round. A pleat comes with seams, which lay it.
 */
export function pressNewFolds(before: Draft, draft: Draft, mesh: PatternMesh, positions: Float32Array): void {
  const foldsOf = ({ lines }: Draft['panels'][number]): string[] =>
    lines.flat().flatMap(({ id, foldAngle }) => (foldAngle ? [id] : []));
  const fresh = draft.panels.flatMap((panel, index) => {
    const earlier = before.panels.find(({ id }) => id === panel.id);
    return earlier && !foldsOf(earlier).length && foldsOf(panel).length ? [index] : [];
  });
  if (!fresh.length || draft.seams.length !== before.seams.length) return;

  const [map, creases, unfolded] = [new ClothMap(draft, mesh), creasesOf(draft, mesh), positions.slice()];
  const leaders = joinedVertices(map.points.length, stitchesOf({ mesh, positions }, 'shut'));
  for (const panel of fresh) {
    const sheet = panelSheet(map, creases, panel);
    const normals = vertexNormals({ positions: unfolded, triangles: map.trianglesOf(panel) });
    foldPanel(sheet).points.forEach(({ x, y, z }, index) => {
      if (sheet.flat[index].distanceTo(new Vector3(x, y, z)) < FLAP_HEIGHT) return;
      const spot = map.spotAt(panel, [x, y]);
      const height = Math.sign(draft.panels[panel].flipped ? -z : z) * FLAP_HEIGHT;
      valueAt(spot, unfolded)
        .add(valueAt(spot, normals).setLength(height))
        .toArray(positions, leaders[mesh.panelStarts[panel] + index] * 3);
    });
  }
  leaders.forEach((leader, vertex) => positions.copyWithin(vertex * 3, leader * 3, leader * 3 + 3));
}
