import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BROWSER_PATH, PATIENCE, PHONE, ROOT, useBrowser } from './harness.js';

describe.skipIf(!BROWSER_PATH)('the playground', () => {
  const open = useBrowser();

  test('loads solved from any folder of a plain server, and asks for nothing else', async () => {
    const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
    const server = createServer(({ url }, response) => {
      const name = url!.replace('/some/folder/', '') || 'index.html';
      response.setHeader('Content-Type', types[extname(name)] ?? 'image/svg+xml');
      response.end(readFileSync(join(ROOT, 'dist/playground', name)));
    });
    onTestFinished(() => void server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/folder/`;
    const site = await open(address);
    await site.headline().toBe('Cost 182');
    expect(site.requests.filter((url) => !url.startsWith(address))).toEqual([]);
    const unnamed = await site.page.locator('body').ariaSnapshot();
    expect(unnamed).not.toMatch(/- (button|combobox|slider|application)(?! ")/);
  });

  test('solves again while a brush or an end moves, and undoes each stroke whole', async () => {
    const site = await open('#scene=wall-4');
    const { mouse, keyboard } = site.page;
    await site.headline().toBe('Cost 9');
    await site.drag([3, 0], [3, 4]);
    await site.headline().toBe('No path: the goal is cut off');
    await mouse.up();
    await site.press('Undo');
    await site.headline().toBe('Cost 9');

    await site.press('Water');
    await site.drag([4, 0], [4, 4]);
    await mouse.up();
    await site.headline().toBe('Cost 13');
    await site.drag([6, 2], [2, 2]);
    await site.headline().toBe('Cost 1');
    await mouse.up();
    await site.choose('Scene', 'A maze');
    await site.headline().toBe('Cost 104');
    await keyboard.press('Control+z');
    await keyboard.press('Control+z');
    await site.headline().toBe('Cost 13');
    await site.press('Redo');
    await site.headline().toBe('Cost 1');
  });

  test('steps, rewinds and plays, with a sentence and the open list', async () => {
    const site = await open('#scene=wall-8');
    await site.press('Rewind');
    await site.text('.open-list tbody tr').toBe('(1,2)\t40\t0\t40\t–');
    await site.press('Step forward');
    await site.text('.sentence').toMatch(/^Took \(1,2\), the start: F 40 = G 0 \+ H 40\. Opened/);
    await site.text('.open-list tbody tr:first-child').toBe('(2,2)\t40\t10\t30\t(1,2)');
    await site.choose('Speed', '8×');
    await site.press('Play');
    await site.text('.sentence').toMatch(/This is the goal/);

    await site.choose('Scene', 'A cell changes parent');
    await site.text('.sentence').toMatch(/better parent/);
    await site.press('Step back');
    await site.text('.sentence').not.toMatch(/better parent/);
  });

  test('draws F, G and H in their corners close up, and not further out', async () => {
    const site = await open('#scene=wall-8');
    await site.page.evaluate(() => {
      const written: unknown[] = [];
      Object.assign(window, { written });
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        // The axes are written small.
        if (!this.font.includes(' 10px')) written.push([text, x, y]);
      };
    });
    const written = async (): Promise<[string, number, number][]> =>
      site.page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        return (window as any).written.splice(0).filter(([text]) => /\d/.test(text));
      });
    await site.page.getByRole('slider').fill('1');
    const box = (await site.page.locator('.map').boundingBox())!;
    const middle = await site.pixelOf([2, 1]);
    const corners = (await written())
      .map(([text, x, y]) => [text, box.x + x - middle.x, box.y + y - middle.y] as const)
      .filter(([, x, y]) => Math.abs(x) < 50 && Math.abs(y) < 50)
      .map(([text, x, y]) => `${text} ${y < 0 ? 'top' : 'bottom'} ${x < 0 ? 'left' : 'right'}`);
    expect(corners).toEqual(['54 top left', '14 bottom left', '40 bottom right']);
    await site.choose('Scene', 'A maze');
    await site.headline().toBe('Cost 104');
    expect(await written()).toEqual([]);
  });

  test('compares two settings', async () => {
    const site = await open('#scene=overestimate');
    await site
      .text('.results tbody')
      .toMatch(/Cost\t142\t188\n.*\nOptimal\tYes\tNo, \+32%\nTime\t\d/);
    await site.choose('Algorithm B', 'Fast default');
    await site.text('.results tbody').toMatch(/Cost\t142\t142\n.*\nOptimal\tYes\tYes/);
    await site.text('.legend li').toMatch(/Touched/);
    await site.choose('Algorithm B', 'Jump points');
    await site.text('.results tbody').toMatch(/Cost\t142\t142\n/);
  });

  test('shows a range, a field, a moving crowd, a big unit and a smoothed path', async () => {
    const site = await open('#scene=wall-4');
    await site.choose('Path', 'Smoothed');
    await site.choose('Unit size', '2×2');
    await site.headline().toBe('No path: a 2×2 unit does not fit at the goal');
    await site.choose('Unit size', '1×1');
    await site.headline().toMatch(/^Cost [78]\.\d+$/);
    await site.press('Range');
    await site.page.getByRole('slider').fill('1');
    await site.headline().toBe('5 cells within a cost of 1');
    await site.press('Field');
    await site.headline().toBe('32 cells lead to the goal');
    await site.press('Crowd');
    await site.choose('Speed', '8×');
    await site.text('.results tbody').toMatch(/^Arrived\s9 of 9/);
  });

  test('works by keyboard alone', async () => {
    const site = await open('#scene=wall-4');
    await site.page.getByRole('application').focus();
    await site.type('ArrowUp', 'ArrowUp', 'g');
    await site.headline().toBe('Cost 2');
    await site.type('ArrowDown', '3', 'Space');
    await site.headline().toBe('Cost 3');
    await site.text('output').toMatch(/^\(1,1\) · cost ×2/);
    await site.type(',');
    await site.text('.slider span').toBe('Step 2 of 3');
  });

  test('fits a phone, where a finger paints and a pinch does not', async () => {
    const site = await open('#scene=wall-4', { ...PHONE, colorScheme: 'dark' });
    const { page } = site;
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
    const [top, bottom] = [await site.pixelOf([3, 0]), await site.pixelOf([3, 4])];
    await page.touchscreen.tap(top.x, top.y);

    const touch = await site.fingers();
    const other = await site.pixelOf([5, 2]);
    await touch('touchStart', bottom);
    await site.headline().toBe('No path: the goal is cut off');

    await touch('touchStart', bottom, other);
    await touch('touchMove', bottom, { x: other.x + 70, y: other.y - 90 });
    await touch('touchEnd');
    await site.headline().toBe('Cost 9');
    // Zoomed in, the map covers the pane's corner, which was bare.
    const corner = (it: any) => it.getContext('2d').getImageData(0, 0, 1, 1).data[3];
    await expect.poll(() => page.locator('canvas').first().evaluate(corner), PATIENCE).toBe(255);
  });

  test('traces a million cells, and rewinds to any step', async () => {
    const site = await open('#scene=large');
    await site.headline().toBe('Cost 1,580.73\nCost 1,580.73');
    await site.press('Learn');
    await site.text('.sentence').toMatch(/^Took \(974,974\)/);
    await site.page.getByRole('slider').fill('200000');
    const next = await site.page.locator('.open-list td').first().innerText();
    await site.press('Step forward');
    await site.text('.sentence').toContain(`Took ${next}`);
  });
});
