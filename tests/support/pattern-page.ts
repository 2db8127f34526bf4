import type { Page } from 'playwright-core';

type Point = [number, number];

/** Drives the Pattern workspace's page by pointer and keyboard. Points are the page's own, in centimetres. */
export function patternPage(page: Page) {
  const sheet = page.getByRole('region', { name: 'Page', exact: true });
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });

  async function pixel([x, y]: Point): Promise<Point> {
    const [a, , , d, e, f] = (await sheet.getAttribute('data-view'))!.split(',').map(Number);
    const box = (await sheet.boundingBox())!;
    return [box.x + (a * x) / 100 + e, box.y + (d * y) / 100 + f];
  }

  const hover = async (point: Point) => page.mouse.move(...(await pixel(point)));

  return {
    sheet,
    field,
    pixel,
    hover,
    open: () => page.getByRole('tab', { name: 'Pattern' }).click(),
    async click(...points: Point[]) {
      for (const point of points) await page.mouse.click(...(await pixel(point)));
    },
    async drag(from: Point, to: Point, beforeRelease?: () => Promise<unknown>) {
      await hover(from);
      await page.mouse.down();
      await page.mouse.move(...(await pixel(to)), { steps: 3 });
      await beforeRelease?.();
      await page.mouse.up();
    },
    /** Types at the pointer, with Tab between the values. */
    async type(...values: string[]) {
      for (const [index, value] of values.entries()) {
        if (index) await page.keyboard.press('Tab');
        await page.keyboard.type(value);
      }
      await page.keyboard.press('Enter');
    },
    async fill(name: string, text: string) {
      await field(name).fill(text);
      await page.keyboard.press('Enter');
    },
  };
}
