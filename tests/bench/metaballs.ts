import { buildBody } from '../../src-core/body/build-body';
import { posePresets, presetPose } from '../../src-core/body/pose-presets';
import { smoothSkin } from '../../src-core/body/template/figure';
import { loadLookPack } from '../../src-core/body/template/look-pack';
import { loadShapePack } from '../../src-core/body/template/pack';
import { skinPoints } from '../../src-core/body/template/template-body';
import { changeMetaball } from '../../src-core/metaballs/metaball-edits';
import { mouldOf, shapeMetaballs } from '../../src-core/metaballs/metaball-shape';
import { presetRecipe } from '../../src-core/metaballs/presets';
import { castSkin } from '../../src-core/metaballs/skin/mould';
import { cpuTime, median } from './timing';

const [WARM_UP, STEPS] = [20, 60];

/** Medians of a step's milliseconds, by the clock and in CPU time. */
function timeSteps(work: (step: number) => unknown) {
  const times = Array.from({ length: WARM_UP + STEPS }, (_, step) => {
    const started = performance.now();
    const cpu = cpuTime(() => work(step));
    return { wall: performance.now() - started, cpu };
  }).slice(WARM_UP);
  return { wall: median(times.map(({ wall }) => wall)), cpu: median(times.map(({ cpu }) => cpu)) };
}

/** Each step casts every ray of the athletic preset, and tessellates the whole skin with its normals, on one thread. */
export async function metaballs(platform) {
  const [template, look] = await Promise.all([loadShapePack(platform), loadLookPack(platform)]);
  const recipe = presetRecipe(template, 'athletic');
  const mould = mouldOf(template, recipe);
  const dragged = (step: number) =>
    changeMetaball(recipe.design, 'leftBiceps', { radii: [0.03 + 1e-4 * step, 0.1, 0.03] }, true);
  const { joints } = (await buildBody(recipe, platform)).skeleton!;
  const squat = presetPose(
    joints,
    posePresets.find(({ label }) => label === 'Squat')!,
  );
  const { points, flesh } = castSkin(mould, recipe.design);

  const rest = timeSteps((step) => smoothSkin(look, castSkin(mould, dragged(step)).points));
  const posed = timeSteps((step) =>
    smoothSkin(look, skinPoints({ ...mould.pack, flesh }, points, { ...squat, chest: [0.002 * step, 0, 0] })),
  );
  return {
    metaballs: recipe.design.metaballs.length,
    rays: mould.rays.vertices.length,
    vertices: smoothSkin(look, points).positions.length / 3,
    skinMs: Math.max(rest.wall, posed.wall),
    skinCpuMs: Math.max(rest.cpu, posed.cpu),
    restMs: rest.wall,
    posedMs: posed.wall,
    tessellateMs: timeSteps(() => smoothSkin(look, points)).wall,
    shapeAndTapesMs: timeSteps((step) => shapeMetaballs(template, { ...recipe, design: dragged(step) })).wall,
  };
}
