type Pixel = { x: number; y: number };

/** The points of an SVG polygon: a kite that is widest near the joint which turns it. */
export function boneOutline(from: Pixel, to: Pixel): string {
  const [right, down] = [to.x - from.x, to.y - from.y];
  const width = Math.min(0.07, 4 / Math.hypot(right, down));
  const [x, y] = [from.x + 0.18 * right, from.y + 0.18 * down];
  const [across, up] = [width * down, width * right];
  return [from.x, from.y, x + across, y - up, to.x, to.y, x - across, y + up].join(' ');
}
