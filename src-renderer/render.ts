import { PerspectiveCamera, Vector3 } from 'three/webgpu';
import type { Scene } from '../src-core/document/scene';
import type { PictureRequest } from '../src-core/document/views';
import { appearanceOf } from '../src-core/dressing/looks/appearance';
import { exhibitsOf } from '../src-core/formats/exhibits';
import { readProject } from '../src-core/formats/project';
import { BodyBuilder, type BuiltBody } from './viewport/body-builder';
import { headBox } from './viewport/head-box';
import { createRenderer } from './viewport/painter';
import { Stage } from './viewport/stage';
import { backdrops } from './viewport/studio';
import { FIELD_OF_VIEW, framingDistance, viewDirection } from './viewport/views';

/** Pictures up to this many pixels are drawn at twice the size, which calms fine weaves and hair. */
const SUPERSAMPLED_PIXELS = 2.2e6;

async function dressStage(stage: Stage, scene: Scene): Promise<BuiltBody[]> {
  const { characters, props } = exhibitsOf(scene);
  const bodies = new Map<string, BuiltBody>();
  for (const { character, garments } of characters) {
    bodies.set(character.id, await new BodyBuilder().build(character.body, character.pose));
    for (const { garment, drape } of garments) {
      stage.garments.set(garment.id, { ...drape, appearance: appearanceOf(garment, drape), sewn: true });
    }
  }
  await stage.textures.show(scene);
  stage.showBodies(bodies);
  stage.showMeshes(scene.meshes.filter(({ hidden }) => !hidden));
  stage.showProps(props.map(({ prop }) => prop));
  return [...bodies.values()];
}

function withBackdrop(
  drawn: HTMLCanvasElement,
  { width, height, backdrop }: PictureRequest,
): HTMLCanvasElement {
  const picture = Object.assign(document.createElement('canvas'), { width, height });
  const context = picture.getContext('2d', { willReadFrequently: true })!;
  if (backdrop !== 'none') {
    const [x, y] = [width / 2, height * 0.42];
    const gradient = context.createRadialGradient(x, y, 0, x, y, Math.hypot(x, height - y));
    backdrops[backdrop].forEach((colour, stop) => gradient.addColorStop(stop, colour));
    context.fillStyle = gradient;
    context.fillRect(0, 0, width, height);
  }
  context.imageSmoothingQuality = 'high';
  context.drawImage(drawn, 0, 0, width, height);
  return picture;
}

/** The page behind `galatea render`: the viewport's stage without the window. Gives a PNG in base 64. */
async function drawPicture(request: PictureRequest): Promise<string> {
  const { width, height } = request;
  const bytes = Uint8Array.from(atob(request.project), (character) => character.charCodeAt(0));
  const stage = new Stage();
  stage.studio.setDark(request.backdrop === 'dark');
  stage.studio.grid.visible = false;
  const [first] = await dressStage(stage, readProject(bytes, 'project').scene);

  const box = request.frame === 'face' && first ? headBox(first) : stage.bounds();
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, width / height);
  const [centre, backwards] = [box.getCenter(new Vector3()), viewDirection(request.view)];
  camera.position.copy(centre).addScaledVector(backwards, framingDistance(camera, box, backwards));
  camera.lookAt(centre);
  camera.updateMatrixWorld();

  const renderer = await createRenderer(document.createElement('canvas')).init();
  const supersampled = width * height <= SUPERSAMPLED_PIXELS && Math.max(width, height) <= 4096;
  renderer.setDrawingBufferSize(width, height, supersampled ? 2 : 1);
  stage.draw(renderer, camera);
  return withBackdrop(renderer.domElement, request).toDataURL('image/png').split(',')[1];
}

Object.assign(globalThis, { drawPicture });
