import type { Scene } from '../src-core/document/scene';
import type { PictureRequest, ViewName } from '../src-core/document/views';
import type { Intensities } from '../src-core/face/actions';
import { readProject } from '../src-core/formats/project';
import { settledHair } from '../src-core/hair/on-character';
import { DRAFT_POINTS, ribbonsFor } from '../src-core/hair/ribbons';
import { platform } from './platform';
import { stillLook } from './viewport/hair-look';
import type { HairLook } from './viewport/hair-view';
import { Photographer } from './viewport/photographer';
import { filmTurntable } from './viewport/turntable';
import { viewDirection } from './viewport/views';

// The page behind `galatea render`: the viewport's stage without the window. It gives files in base 64.

function sceneOf({ project }: PictureRequest): Scene {
  return readProject(
    Uint8Array.from(atob(project), (character) => character.charCodeAt(0)),
    'project',
  ).scene;
}

async function photographerFor(request: PictureRequest): Promise<Photographer> {
  const scene = sceneOf(request);
  const hair = new Map<string, HairLook>();
  for (const character of scene.characters.filter(({ hidden }) => !hidden)) {
    for (const { groom, salon } of await settledHair(character, platform)) {
      const lying = salon.lying();
      hair.set(groom.id, stillLook(lying, ribbonsFor(lying, DRAFT_POINTS), character.id));
    }
  }
  return Photographer.of(scene, hair);
}

async function drawPictures(request: PictureRequest, views: ViewName[]): Promise<string[]> {
  const photographer = await photographerFor(request);
  const pictures: string[] = [];
  for (const view of views)
    pictures.push((await photographer.shoot(request, viewDirection(view))).toDataURL('image/png'));
  photographer.dispose();
  return pictures.map((url) => url.split(',')[1]);
}

const drawPicture = async (request: PictureRequest): Promise<string> =>
  (await drawPictures(request, [request.view]))[0];

/** The first character with each of some expressions. */
async function drawFaces(request: PictureRequest, faces: Intensities[]): Promise<string[]> {
  const [photographer, scene] = [await photographerFor(request), sceneOf(request)];
  const pictures: string[] = [];
  for (const face of faces) {
    await photographer.stage.faces.show(scene, new Map([[scene.characters[0].id, face]]));
    pictures.push((await photographer.shoot(request, viewDirection(request.view))).toDataURL('image/png'));
  }
  photographer.dispose();
  return pictures.map((url) => url.split(',')[1]);
}

async function drawTurntable(request: Required<PictureRequest>): Promise<string> {
  const photographer = await photographerFor(request);
  const bytes = await filmTurntable(photographer, { ...request, backwards: viewDirection(request.view) });
  photographer.dispose();
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return (reader.result as string).split(',')[1];
}

Object.assign(globalThis, { drawFaces, drawPicture, drawPictures, drawTurntable });
