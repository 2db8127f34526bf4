import { setTimeout as pause } from 'node:timers/promises';
import { untilCloth } from '../support/gestures';
import { openStudio } from '../support/studio';
import { median } from './timing';
import { usage } from './usage';

const STARTS = 5;
const IDLE_SECONDS = 10;

const settled = (page) => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();

async function warmStart(page, url) {
  await page.goto('about:blank');
  await page.goto(url, { waitUntil: 'commit' });
  const when = (selector) =>
    page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector, {
      polling: 20,
    });
  const [controlsMs, dressedMs] = await Promise.all(
    ['[role=tablist]', '[data-shown~=garment][data-shown~=character]'].map(async (selector) =>
      (await when(selector)).jsonValue(),
    ),
  );
  const readyStudioMb = usage().studio;
  const finishedMs = await (await when('[aria-label=Viewport][aria-busy=false]')).jsonValue();
  await untilCloth(page, 'At rest');
  await settled(page);
  const { memory, graphics, studio } = usage();
  return {
    controlsMs,
    dressedMs,
    finishedMs,
    readyStudioMb,
    memoryMb: memory,
    graphicsMb: graphics,
    studioMb: studio,
  };
}

/** Opens the studio again and again in one browser, and gives the medians of all but the first time. */
export async function startup() {
  const { page, url, close } = await openStudio();
  await untilCloth(page, 'At rest');
  await settled(page);
  const starts = [];
  while (starts.length < STARTS) starts.push(await warmStart(page, url));
  const all = (key) => starts.map((start) => start[key]);
  // The browser collects its garbage for a while after a page has loaded.
  await pause(50_000);
  const before = usage();
  await pause(1000 * IDLE_SECONDS);
  const idleCpuPct = (100 * (usage().cpu - before.cpu)) / IDLE_SECONDS;
  await close();
  return {
    ...Object.fromEntries(Object.keys(starts[0]).map((key) => [key, median(all(key))])),
    slowestDressedMs: Math.max(...all('dressedMs')),
    largestStudioMb: Math.max(...all('studioMb')),
    idleMemoryMb: before.memory,
    idleStudioMb: before.studio,
    idleCpuPct,
  };
}
