import { describe, expect, test } from 'vitest';
import { BROWSER_PATH, PATIENCE, PHONE, useBrowser } from './harness.js';

const WAREHOUSE = [34, 18];

describe.skipIf(!BROWSER_PATH)("the playground's fleets, margins, waypoints and passages", () => {
  const open = useBrowser();

  test('sends selected units through a door, and they wait while that is walled up', async () => {
    const site = await open('#scene=warehouse');
    await site.headline().toBe('48 units at rest');
    await site.choose('Speed', '8×');
    await site.stroke([0, 0], [2, 2], WAREHOUSE);
    await site.text('.hint').toMatch(/^2 selected/);
    await site.press('Pause');
    await site.stroke([13, 8], [13, 8], WAREHOUSE);
    await site.headline().toBe('2 of 48 units on the move');
    await site.press('Wall');
    await site.stroke([11, 8], [11, 9], WAREHOUSE);
    await site.press('Play');
    await site.headline().toBe('2 of 48 units blocked');
    await site.press('Undo');
    await site.headline().toBe('48 units at rest');
    await site.settled();
    await expect
      .poll(() => site.copied('code'), PATIENCE)
      .toContain('fleet.add(size1, { x: 13, y: 8 })');

    await site.reload();
    await site.stroke([13, 8], [13, 8], WAREHOUSE);
    await site.text('.hint').toMatch(/^1 selected/);
  });

  test('musters a fleet on any map, which the keyboard can order about', async () => {
    const site = await open('#scene=blank', PHONE);
    await site.press('Fleet');
    await site.headline().toBe('24 units at rest');
    expect(await site.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await site.page.getByRole('application').focus();
    await site.type('p', 'a', 'ArrowRight', 'Space');
    await site.headline().toBe('24 of 24 units on the move');
  });

  test('keeps a margin, and leads waypoints from anywhere in a cell', async () => {
    const site = await open('#scene=wall-4');
    await site.choose('Margin', '2 cells');
    await site.headline().toMatch(/^Cost [1-9]\d/);
    await site.choose('Margin', 'None');
    await site.choose('Neighbours', '8');
    await site.choose('Path', 'Waypoints');
    await site.stroke([6, 2], [1.3, 3.4]);
    await site.headline().toMatch(/^Cost 1\.4[1-4]$/);
    await site.press('Undo');
    // By two corners of the wall: √4.5, then 1, then √8.5.
    await site.headline().toBe('Cost 6.04');
  });

  test('breaks ties as it is told, and says so in its code', async () => {
    const site = await open('#scene=wall-4');
    await site.drop({ 'open.txt': 'S......\n.......\n.......\n......G\n' });
    await site.headline().toBe('Cost 7.24');
    const routeFor = async (ties: string) => {
      await site.choose('Ties', ties);
      await site.settled();
      return site.page
        .locator('canvas')
        .nth(1)
        .evaluate((it: any) => it.toDataURL());
    };
    expect(await routeFor('Fewer turns')).not.toBe(await routeFor('Straight line'));
    await site.headline().toBe('Cost 7.24');
    expect(await site.copied('code')).toContain("{ ties: 'straight-line' }");
  });

  test('draws thin walls and links, and goes by them', async () => {
    const site = await open('#scene=passages');
    await site.text('.results tbody').toMatch(/Optimal\sYes/);
    const size = [15, 8];
    expect(await site.colorOf([3.8, 4], size, 1)).toEqual([0x45, 0x48, 0x5b, 255]);
    await site.press('Share');
    await site.text('pre').toContain('grid.link({ x: 6, y: 1 }, { x: 10, y: 2 }, 30');
    await site.press('Save text map');
    await site.text('.status').toMatch(/holds no thin walls/);
  });
});
