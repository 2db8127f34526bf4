import { encode } from 'fast-png';
import { drawPortrait } from '../../assets/photo/draw-portrait';
import { defaultRecipe } from '../../src-core/body/recipe';
import { loadLookPack } from '../../src-core/body/template/look-pack';
import { loadShapePack } from '../../src-core/body/template/pack';
import { facePicture } from '../../src-core/photo/face-picture';
import { dragLandmark, keyLandmarks } from '../../src-core/photo/landmarks';
import { likenessOf } from '../../src-core/photo/likeness';
import { readPortrait } from '../../src-core/photo/portrait';
import { median } from './timing';

/** Processor time: finding a face, and the shape and the colour for one step of a landmark's drag. */
export async function photo(platform) {
  const [pack, look] = [await loadShapePack(platform), await loadLookPack(platform)];
  const file = encode(drawPortrait(pack, look, defaultRecipe(), { side: 512 }).picture);
  const now = () => process.cpuUsage().user / 1000;
  const started = now();
  const { photo: found } = (await readPortrait(file, 'figure.png', platform))!;
  const findMs = now() - started;
  const steps = Array.from({ length: 5 }, (_, step) => {
    const landmarks = dragLandmark(found.landmarks, keyLandmarks.chin, [0, step], 20);
    const before = now();
    likenessOf(pack, {}, landmarks);
    const shaped = now();
    facePicture(pack, look, { ...found, landmarks });
    return [shaped - before, now() - shaped];
  });
  return { findMs, shapeMs: median(steps.map(([ms]) => ms)), colourMs: median(steps.map(([, ms]) => ms)) };
}
