import { buildBody } from '../../src-core/body/build-body';
import { defaultRecipe } from '../../src-core/body/recipe';
import { FineSkin } from '../../src-core/scan/detail';
import { importScan } from '../../src-core/scan/import-scan';
import { poseScan, shapeScan } from '../../src-core/scan/scan-body';
import { asFile, spoiled, standingWith } from '../support/scans';
import { median } from './timing';

/** From the bytes of a rough, holed PLY of the template in a T pose to a skinned and measured body, by the clock. */
export async function scan(platform) {
  const body = await buildBody(defaultRecipe(), platform);
  const mesh = spoiled(body.surface(standingWith(body, 90)));
  const bytes = await asFile(mesh);
  const started = performance.now();
  const { recipe } = await importScan(bytes, 'scan.ply');
  const shape = shapeScan(recipe);
  const rigSeconds = (performance.now() - started) / 1000;

  const fine = new FineSkin(recipe);
  const usual = (count, work) =>
    median(
      Array.from({ length: count }, (_, step) => {
        const before = performance.now();
        work(step);
        return performance.now() - before;
      }),
    );
  return {
    triangles: mesh.triangles.length / 3,
    rigSeconds,
    editMs: usual(7, () => shapeScan(recipe)),
    frameMs: usual(40, (step) => fine.moved(poseScan(shape, standingWith(body, step, 5)).matrices)),
    hipError: shape.tapes.hip.value - body.tapes.hip.value,
  };
}
