import { LONE_GROUP, PULL } from '../arrays';
import { capitalised } from '../../../wording';
import { kernel } from './common';

/**
 * Fits a tree's boxes from the level `turn` up. A wide level has a dispatch to itself; one workgroup takes the rest.
 * `fitTriangle` sets a leaf's box, which has so many `parts`: low, high, low, high.
 */
function fitting(tree: string, parts: number, wanted: string): string {
  const Tree = capitalised(tree);
  const each = (line: (part: number) => string): string =>
    Array.from({ length: parts }, (_, part) => line(part)).join(' ');
  return /* wgsl */ `
fn fit${Tree}Branch(branch: i32) {
  ${each((part) => `var side${part} = vec4f(${part % 2 ? '-' : ''}1e9);`)}
  for (var lane = 0; lane < 4; lane++) {
    let child = i32(${tree}ChildrenAt(branch)[lane]);
    if (child == 0) { break; }
    if (child >= sizes.${tree}Branches) { fit${Tree}Triangle(child, child - sizes.${tree}Branches); }
    ${each((part) => `side${part} = ${part % 2 ? 'max' : 'min'}(side${part}, ${tree}BoxAt(child, ${part}));`)}
  }
  ${each((part) => `set${Tree}Box(branch, ${part}, side${part});`)}
}

${kernel(`fit${Tree}Level`)}
  let place = ${tree}LevelAt(turn) + index;
  if (${wanted} && place < ${tree}LevelAt(turn + 1)) { fit${Tree}Branch(${tree}OrderAt(place)); }
}

${kernel(`fit${Tree}Top`, LONE_GROUP)}
  for (var level = turn; level < sizes.${tree}Levels; level++) {
    for (var place = ${tree}LevelAt(level) + local; ${wanted} && place < ${tree}LevelAt(level + 1); place += LONE_GROUP) {
      fit${Tree}Branch(${tree}OrderAt(place));
    }
    storageBarrier();
  }
}`;
}

export const trees = /* wgsl */ `
/** A search keeps three siblings at most for each level of the tree. */
const STACK = 64;

fn fitColliderTriangle(node: i32, triangle: i32) {
  let corners = vec3i(colliderTriangleAt(triangle).xyz);
  let a = colliderPositionAt(corners.x);
  let b = colliderPositionAt(corners.y);
  let c = colliderPositionAt(corners.z);
  setColliderBox(node, 0, min(min(a, b), c));
  setColliderBox(node, 1, max(max(a, b), c));
}
${fitting('collider', 2, 'true')}

fn fitClothTriangle(node: i32, triangle: i32) {
  let corners = vec3i(facetAt(triangle).xyz);
  let padding = max(max(thicknessOf(corners.x), thicknessOf(corners.y)), thicknessOf(corners.z)) * SEARCH_MARGIN * 0.5;
  for (var end = 0; end < 2; end++) {
    let span = f32(end) * lookAhead();
    let a = onTheWay(corners.x, span);
    let b = onTheWay(corners.y, span);
    let c = onTheWay(corners.z, span);
    setClothBox(node, 2 * end, vec4f(min(min(a, b), c) - padding, 0));
    setClothBox(node, 2 * end + 1, vec4f(max(max(a, b), c) + padding, f32(triangle)));
  }
}
${fitting('cloth', 4, 'isOn(SEARCHING)')}

${kernel('aimColliders')}
  for (var aim = 0; aim < i32(settings.aims); aim++) {
    let order = orders[i32(settings.pulls) * ${PULL} + aim];
    if (index >= i32(order.x) && index < i32(order.y)) { setColliderMove(index, colliderJourneyAt(index) * order.z); }
  }
}

${kernel('moveColliders')}
  if (index < sizes.colliderVertices) { setColliderPosition(index, colliderPositionAt(index) + colliderMoveAt(index)); }
}
`;
