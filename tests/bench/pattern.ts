import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultRecipe } from '../../src-core/body/recipe';
import { createCharacter, createScene } from '../../src-core/document/scene';
import { measurementsOf } from '../../src-core/dressing/cutting';
import { designGarment } from '../../src-core/dressing/designs';
import { writeProject } from '../../src-core/formats/project';
import { Bench } from '../../src-core/pattern/editing/bench';
import { clip, paste } from '../../src-core/pattern/editing/panels';
import { keepPlaces, PieceCache } from '../../src-core/pattern/editing/pieces';
import { through } from '../../src-core/pattern/plane';
import { scratchFolder } from '../support/cli';
import { bodyOf } from '../support/figures';
import { patternPage } from '../support/pattern-page';
import { openStudio } from '../support/studio';

const [PANELS, FRAMES] = [60, 120];

/** The dress over and over, with its formulas, darts and seams. Nothing is placed, so no cloth competes for the cores. */
async function largePattern() {
  const inputs = measurementsOf(await bodyOf(defaultRecipe()));
  const garment = designGarment('dress', { unsewn: true });
  const bench = new Bench(garment.pattern, inputs);
  for (const panel of bench.pattern.panels) delete panel.placement;
  const clipping = clip(
    bench,
    bench.pattern.panels.map(({ id }) => id),
  );
  while (bench.pattern.panels.length < PANELS) paste(bench, clipping, [0, 0]);
  const pieces = new PieceCache().pieces(bench.pattern, inputs);
  keepPlaces(bench.pattern, pieces);
  return { garment, pieces };
}

/** Runs in the window: moves the pressed pointer once a frame, and gives the times between the frames. */
const MOVING = `async ([x, y], frames) => {
  const canvas = document.querySelector('[aria-label=Page] canvas:last-of-type');
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    const [across, down] = [30 * Math.sin(frame / 9), 8 + 10 * Math.sin(frame / 13)];
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x + across, clientY: y + down, bubbles: true }));
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  return times.slice(1).map((time, index) => time - times[index]);
}`;

/** Pans, and drags a panel and a point, with the whole of a 60-panel pattern in view in the real window. */
export async function pattern() {
  const { garment, pieces } = await largePattern();
  const path = join(scratchFolder(), 'Large.galatea');
  writeFileSync(
    path,
    writeProject(createScene([{ ...createCharacter('Model', defaultRecipe()), garments: [garment] }])),
  );
  const studio = await openStudio({ width: 1440, height: 900, args: [path], webgpu: false });
  try {
    const { page } = studio;
    const sheet = patternPage(page);
    await sheet.open();
    await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!
        .value;

    const figures = { panels: garment.pattern.panels.length, seams: garment.pattern.seams.length };
    const [{ frame, polygons }] = pieces.filter(({ panel }) => panel.id === 'frontSkirt7');
    const centimetres = ([x, y]) => through(frame, [x, y]).map((value) => value * 100) as [number, number];
    const [inside, corner] = [centimetres([0.2, -0.25]), centimetres(polygons[0][0])];
    for (const [name, at, button, undone] of [
      ['pan', inside, 'middle'],
      ['dragPanel', inside, 'left', 'move on the page'],
      ['dragPoint', corner, 'left', 'move point'],
    ] as const) {
      await sheet.hover(at);
      const pixel = await sheet.pixel(at);
      await page.mouse.down({ button });
      await page.evaluate(`(${MOVING})(${JSON.stringify(pixel)}, 20)`);
      const before = await busy();
      const intervals = (
        (await page.evaluate(`(${MOVING})(${JSON.stringify(pixel)}, ${FRAMES})`)) as number[]
      ).sort((a, b) => a - b);
      figures[`${name}CpuMsPerFrame`] = (((await busy()) - before) * 1000) / FRAMES;
      figures[`${name}MedianFrameMs`] = intervals[FRAMES / 2];
      figures[`${name}SlowFrameMs`] = intervals[Math.floor(FRAMES * 0.95)];
      await page.mouse.up({ button });
      // The button is there only if the drag took hold of what it should.
      if (undone) await page.getByRole('button', { name: `Undo ${undone}` }).click();
    }
    return figures;
  } finally {
    await studio.close();
  }
}
