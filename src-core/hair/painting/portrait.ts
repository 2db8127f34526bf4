import { Color, Matrix4, Vector3 } from 'three';
import type { TriangleMesh, Vector } from '../../geometry/mesh';
import { vertexNormals } from '../../geometry/normals';
import { rasterise } from '../../geometry/rasterise';
import { directionAt } from '../grid';
import { growStrands, type Lying } from '../grow';
import { hairLightsFrom } from '../lighting';
import { boxAround, partWithin } from '../scalp';
import { paintHair, shareFor } from './paint';
import { Projection } from './projection';

const WIG_STAND = [0.5, 0.45, 0.41];

/**
 * A square picture of hair on a plain head at rest, as sRGB with straight alpha, top row first.
 * @param azimuth In degrees, round from the nose.
 */
export function portrait(
  lying: Lying,
  skin: TriangleMesh,
  azimuth: number,
  size: number,
): Uint8ClampedArray<ArrayBuffer> {
  const box = boxAround(lying.scalp, [-1, -2, -1], [1, 1.25, 1]);
  for (let at = 0; at < lying.guides.positions.length; at += 3)
    box.expandByPoint(new Vector3().fromArray(lying.guides.positions, at));
  const [centre, half] = [box.getCenter(new Vector3()), 0.56 * Math.max(...box.getSize(new Vector3()))];
  const eye = centre.clone().add(new Vector3(...directionAt(azimuth, 6)));
  const view = new Matrix4()
    .lookAt(eye, centre, new Vector3(0, 1, 0))
    .setPosition(eye)
    .invert()
    .toArray();
  const projection = new Matrix4().makeOrthographic(-half, half, half, -half, 0.1, 2).toArray();
  const lights = hairLightsFrom((azimuth * Math.PI) / 180);
  const bust = partWithin(skin, box.expandByScalar(half));
  const pixels = shadeSkin(bust, Projection.ofCamera(view, projection, size, size), lights[0].direction);

  const viewpoint = { view, projection, width: size, height: size, lights };
  const hair = paintHair(
    [growStrands(lying, Infinity, shareFor(lying, viewpoint))],
    [bust],
    viewpoint,
    false,
  );
  for (let pixel = 0; hair && pixel < hair.depths.length; pixel++) {
    const at = 5 * ((hair.bottom + Math.floor(pixel / hair.width)) * size + hair.left + (pixel % hair.width));
    const shows = +(hair.depths[pixel] < pixels[at + 4]);
    for (let channel = 0; channel < 4; channel++) {
      const beneath = (pixels[at + channel] * hair.shadows[4 * pixel + channel]) / 255;
      pixels[at + channel] =
        beneath * (1 - shows * hair.colours[4 * pixel + 3]) + shows * hair.colours[4 * pixel + channel];
    }
  }
  const [picture, colour] = [new Uint8ClampedArray(4 * size ** 2), new Color()];
  for (let pixel = 0; pixel < size ** 2; pixel++) {
    const at = 5 * ((size - 1 - Math.floor(pixel / size)) * size + (pixel % size));
    if (!pixels[at + 3]) continue;
    const { r, g, b } = colour
      .fromArray(pixels, at)
      .multiplyScalar(1 / pixels[at + 3])
      .convertLinearToSRGB();
    picture.set([255 * r, 255 * g, 255 * b, 255 * pixels[at + 3]], 4 * pixel);
  }
  return picture;
}

/** RGBA and depth for each pixel. */
function shadeSkin({ positions, triangles }: TriangleMesh, view: Projection, light: Vector): Float32Array {
  const normals = vertexNormals({ positions, triangles });
  const [uvs, values] = [0, 1].map(() => new Float32Array((2 * positions.length) / 3));
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    view.project(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    const facing = light.reduce((sum, part, axis) => sum + part * normals[3 * vertex + axis], 0);
    uvs.set([view.x / view.width, view.y / view.height], 2 * vertex);
    values.set([view.depth, 0.3 + 0.9 * ((1 + facing) / 2) ** 2], 2 * vertex);
  }
  const pixels = new Float32Array(5 * view.width * view.height);
  for (let at = 4; at < pixels.length; at += 5) pixels[at] = Infinity;
  rasterise({ uvs, triangles }, values, view.width, (pixel, { 0: depth, 1: shade }) => {
    if (depth >= pixels[5 * pixel + 4]) return;
    for (let channel = 0; channel < 3; channel++) pixels[5 * pixel + channel] = WIG_STAND[channel] * shade;
    pixels[5 * pixel + 3] = 1;
    pixels[5 * pixel + 4] = depth;
  });
  return pixels;
}
