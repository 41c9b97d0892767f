import { describe, expect, test } from 'vitest';
import { BROWSER_PATH, PATIENCE, PHONE, useBrowser } from './harness.js';
import { YARD } from './samples.js';

const WAREHOUSE = [34, 18];
const WALL = [0x45, 0x48, 0x5b, 255];

describe.skipIf(!BROWSER_PATH)("the playground's units, shapes of map and kinds of path", () => {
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

  test('musters a fleet on any map, which a finger or the keyboard can order about', async () => {
    const site = await open('#scene=blank', PHONE);
    await site.press('Fleet');
    await site.headline().toBe('24 units at rest');
    expect(await site.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await site.press('Pause');
    for (const cell of [
      [5, 10],
      [20, 3],
    ]) {
      const { x, y } = await site.pixelOf(cell, [32, 20]);
      await site.page.touchscreen.tap(x, y);
    }
    await site.headline().toBe('1 of 24 units on the move');
    await site.page.getByRole('application').focus();
    await site.type('a', ...Array(6).fill('ArrowRight'), 'Space');
    await site.headline().toBe('24 of 24 units on the move');
  });

  test.each(['Fleet', 'Crowd'])(
    'places, selects, holds, sends and removes units of a %s',
    async (view) => {
      const site = await open('#scene=wall-4');
      await site.press(view);
      await site.choose('Speed', '8×');
      await site.enter('Number of units', '0');
      await site.headline().toBe('0 units at rest');
      await site.choose('Unit speed', 'Fast');
      await site.press('Place');
      for (const cell of [
        [0, 0],
        [0, 4],
        [6, 2],
      ])
        await site.stroke(cell);
      await site.headline().toBe('3 units at rest');
      await site.press('Units');
      await site.stroke([6, 2]);
      await site.type('h');
      await site.text('.orders [aria-pressed=true]').toBe('Hold');
      await site.press('Clear');
      await site.press('Add to selection');
      await site.stroke([0, 0]);
      await site.press('Units');
      await site.page.keyboard.down('Shift');
      await site.stroke([0, 4]);
      await site.page.keyboard.up('Shift');
      await site.text('.hint').toMatch(/^2 selected/);
      await site.press('Send');
      await site.stroke([6, 2]);
      await site.text('.results tbody').toMatch(/^Arrived\s2 of 2/);
      await site.press('Remove');
      await site.headline().toBe('1 unit at rest');
      await site.reload();
      await site.stroke([6, 2]);
      await site.text('.orders [aria-pressed=true]').toBe('Hold');
      await site.chosen('Unit speed').toBe('Fast');
    },
  );

  test('takes 2,000 units of mixed sizes and speeds', async () => {
    const site = await open('#scene=army');
    await site.press('Pause');
    await site.enter('Number of units', '10');
    await site.choose('Unit size', 'Mixed');
    await site.choose('Unit speed', 'Mixed');
    await site.enter('Number of units', '2000');
    await site.headline().toBe('10 of 2,000 units on the move');
    await site.press('Select all');
    await site.stroke([150, 80], [150, 80], [160, 90]);
    await site.headline().toBe('2,000 of 2,000 units on the move');
    const shared = await open(await site.copied('link'));
    await shared.headline().toMatch(/of 2,000 units on the move/);
    await shared.chosen('Unit size').toBe('Mixed');
  });

  test('keeps every unit, and the selection, when walls are painted where they stand or stood', async () => {
    const site = await open('#scene=warehouse');
    await site.stroke([0, 12], [8, 17], WAREHOUSE);
    await site.text('.hint').toMatch(/^18 selected/);
    await site.press('Learn');
    await site.stroke([0, 1], [9, 1], WAREHOUSE);
    await site.choose('Neighbours', '4');
    await site.press('Fleet');
    await site.headline().toBe('48 units at rest');
    await site.press('Remove');
    await site.headline().toBe('30 units at rest');
    expect(await site.copied('code')).not.toMatch(/x: \d, y: 1[2-7] /);

    await site.press('Select all');
    await site.stroke([30, 12], [30, 12], WAREHOUSE);
    await site.text('.results tbody').toMatch(/Ticks\s[3-9]|Ticks\s\d\d/);
    await site.press('Wall');
    await site.stroke([0, 3], [9, 3], WAREHOUSE);
    await site.reload();
    await site.headline().toMatch(/\b30 units/);
  });

  test('says that a wall waits for a unit, and builds it when that has passed', async () => {
    const site = await open('#scene=wall-4');
    await site.press('Fleet');
    await site.enter('Number of units', '1');
    await site.headline().toBe('1 unit at rest');
    await site.press('Pause');
    await site.press('Select all');
    await site.stroke([6, 2]);
    await site.headline().toBe('1 of 1 unit on the move');
    await site.press('Wall');
    await site.stroke([1, 2]);
    await site.text('.hint').toMatch(/^The wall goes up as soon as/);
    await site.press('Play');
    await site.text('.hint').toMatch(/^1 selected/);
    expect(await site.colorOf([1, 2])).toEqual(WALL);
  });

  test('offers what suits hexagons, and a quick stroke leaves no hole among them', async () => {
    const site = await open('#scene=hexagons');
    await site
      .text('.settings tbody th')
      .toBe('Algorithm\nHeuristic\nWeight\nStep costs\nMargin\nPath\nTies');
    await site.text('.settings option').not.toMatch(/Manhattan|Diagonal|√2|Waypoints|Exact/);
    await site.press('Fleet');
    await site.headline().toBe('24 units at rest');
    await site.press('Crowd');
    await site.text('.problem').toMatch(/^A crowd needs square cells/);
    await site.press('Learn');
    for (const [top, bottom] of [
      [2, 13],
      [13, 1],
      [9, 4],
    ]) {
      await site.headline().toMatch(/^Cost/);
      await site.stroke([top, -0.45], [bottom, 7.55], [15.5, 8.08]);
      await site.headline().toMatch(/^No path/);
      await site.press('Undo');
    }
  });

  test('goes from floor to floor, and any floor can be painted', async () => {
    const site = await open('#scene=floors');
    await site.text('.sentence').toMatch(/^Took \(7,1,0\)/);
    // Floors of nine cells lie one apart.
    await site.stroke([27, 2], [27, 2], [29, 9]);
    await site.headline().toMatch(/^No path/);
    await site.reload();
    await site.headline().toMatch(/^No path/);
    await site.page.getByRole('application').focus();
    await site.type(...Array(8).fill('ArrowRight'), 'g');
    await site.text('.sentence').toMatch(/^Took \(0,1,1\)/);
  });

  test('draws an exact path with its triangles and its radius', async () => {
    const site = await open('#scene=polygons');
    const size = [26, 16];
    await site.text('.results tbody').toMatch(/^Cost\s21\.[^]*Optimal\sExact/);
    await site.text('.sentence').toMatch(/anywhere in the \d+ triangles/);
    const [red, green] = await site.colorOf([2.6, 7.9], size, 1);
    expect(red - green).toBeGreaterThan(100);
    await site.choose('Clearance', '0.75 cells');
    await site.headline().toMatch(/^Cost 2[3-9]/);
    await site.press('Crowd');
    await site.choose('Speed', '8×');
    await site.text('.results tbody').toMatch(/^Arrived\s24 of 24/);
    await site.press('Learn');
    await site.choose('Path', 'Waypoints');
    await site.chosen('Clearance').toBe('None');

    await site.drop({ 'yard.tmx': YARD });
    await site.page.getByRole('checkbox', { name: 'Walls' }).check();
    await site.press('Open the map');
    await site.headline().toMatch(/^No path/);
    await site.choose('Path', 'Exact');
    await site.headline().toBe('Cost 4');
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
    expect(await site.colorOf([3.8, 4], size, 1)).toEqual(WALL);
    await site.press('Share');
    await site.text('pre').toContain('grid.link({ x: 6, y: 1 }, { x: 10, y: 2 }, 30');
    await site.press('Save text map');
    await site.text('.status').toMatch(/holds no thin walls/);
  });
});
