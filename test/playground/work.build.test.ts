import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import FIRST_LINKS from './fixtures/first-links.json' with { type: 'json' };
import WORK_1 from './fixtures/work-1.json' with { type: 'json' };
import WORK_2 from './fixtures/work-2.json' with { type: 'json' };
import { BROWSER_PATH, folderWith, PATIENCE, PHONE, play, useBrowser } from './harness.js';
import { ROOM } from './samples.js';

describe.skipIf(!BROWSER_PATH)('work in the playground', () => {
  const open = useBrowser();

  test('outlasts a reload, with its settings and theme, and a ready scene can be reset', async () => {
    const site = await open();
    await site.choose('Scene', 'A wall, four neighbours');
    await expect.poll(() => site.page.url(), PATIENCE).toMatch(/\/#scene=wall-4$/);
    await site.press('Water');
    await site.stroke([4, 0], [4, 4]);
    await site.choose('Algorithm', 'Dijkstra');
    await site.press('Use the dark theme');
    await site.reload();
    await site.headline().toBe('Cost 13');
    await site.chosen('Algorithm').toBe('Dijkstra');
    expect(await site.page.locator('html').getAttribute('data-theme')).toBe('dark');
    expect(await site.page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);

    await site.press('Reset');
    await site.headline().toBe('Cost 9');
    await site.drawings().toEqual(['A wall, four neighbours']);
    await site.press('Undo');
    await site.headline().toBe('Cost 13');
  });

  test('stays when another scene, link or file takes its place, until it is deleted', async () => {
    const site = await open('#scene=blank');
    await site.stroke([26, 10], [7, 10], [32, 20]);
    const detours = [
      ['Cost 104', () => site.choose('Scene', 'A maze')],
      ['11 cells within a cost of 2', () => site.goTo(`#${FIRST_LINKS.range}`)],
      ['Cost 4', () => site.drop({ 'other.txt': 'S...G\n' })],
    ] as const;
    for (const [headline, leave] of detours) {
      await leave();
      await site.headline().toBe(headline);
      await site.choose('Scene', 'A blank map');
      await site.headline().toBe('Cost 2');
    }
    await site.goTo('#scene=maze');
    await site.headline().toBe('Cost 104');
    await site.page.goBack();
    await site.headline().toBe('Cost 2');
    await site.drawings().toEqual(['other.txt', 'A blank map']);

    const cutShort = await site.newTab(`#${FIRST_LINKS.range.slice(0, -9)}`);
    await cutShort.text('[role=alert]').toMatch(/cut short/);
    await cutShort.chooseDrawing(1);
    await cutShort.headline().toBe('Cost 2');
    await cutShort.press('Delete this drawing');
    await cutShort.headline().toBe('Cost 21');
    await site.drawings().toEqual(['other.txt']);
    await site.text('.kept').toBe('');
    await cutShort.press('Undo');
    await cutShort.reload();
    await cutShort.headline().toBe('Cost 2');
  });

  test('is taken up in a new tab, where looking at it changes nothing', async () => {
    const first = await open('#scene=wall-4');
    await first.stroke([6, 2], [2, 2]);
    await first.kept();
    const second = await first.newTab();
    await second.headline().toBe('Cost 1');
    await second.press('Fleet');
    await second.headline().toMatch(/at rest/);
    await second.choose('Scene', 'A maze');
    await second.choose('Algorithm', 'Dijkstra');
    await first.drawings().toEqual(['A maze', 'A wall, four neighbours']);
    await first.text('[role=alert]').toBe('');
    await first.reload();
    await first.headline().toBe('Cost 1');
    await first.text('.about h2').toBe('A wall, four neighbours');
  });

  test('in two tabs at once is kept twice, and both say so', async () => {
    const first = await open('#scene=wall-4');
    await first.stroke([6, 2], [2, 2]);
    await first.kept();
    const second = await first.newTab();
    await second.stroke([2, 2], [1, 0]);
    await first.text('[role=alert]').toMatch(/^Another tab has changed this drawing/);
    await first.text('.kept').toBe('');
    await first.stroke([2, 2], [0, 0]);
    await first.text('[role=alert]').toMatch(/Both versions are kept/);
    await first.reload();
    await first.headline().toBe('Cost 3');
    await second.reload();
    await second.headline().toBe('Cost 2');
  });

  test('is never pushed out by other drawings', async () => {
    const site = await open('#scene=wall-4');
    await site.stroke([6, 2], [2, 2]);
    for (let length = 2; length < 15; length++) {
      await site.drop({ [`${length}.txt`]: `S${'.'.repeat(length - 1)}G` });
      await site.headline().toBe(`Cost ${length}`);
    }
    await site.reload();
    await site.chooseDrawing(13);
    await site.headline().toBe('Cost 1');
  });

  test('of release 0.2 opens whole, as drawings', async () => {
    const site = await open();
    await site.restore('wendway', 'work-1', WORK_1);
    await site.page.goto('about:blank');
    await site.goTo('');
    const titles = [
      'Thin walls, doors and stairs',
      'A wall, eight neighbours',
      'A wall, four neighbours',
    ];
    await site.drawings().toEqual(['room.yaml', ...titles]);
    await site.headline().toBe('Cost 12.07');
    await site.enter('Robot radius', '0.11');
    await site.headline().toBe('Cost 13.24');
    await site.chooseDrawing(1);
    await site.chosen('Clearance').toBe('0.25 cells');
    await site.headline().toMatch(/^Cost 14\d/);
    await site.chooseDrawing(2);
    await site.headline().toBe('16 units at rest');
    await site.choose('Scene', 'A wall, four neighbours');
    await site.headline().toBe('Cost 13');
    await site.chosen('Algorithm').toBe('Dijkstra');
    await site.press('Delete this drawing');
    await site.drawings().toHaveLength(3);
    await site.page.reload();
    await site.drawings().toHaveLength(3);
  });

  test('of release 0.3 opens whole', async () => {
    const site = await open('', { reducedMotion: 'reduce' });
    await site.restore('wendway-drawings', 'work-2', WORK_2);
    await site.page.goto('about:blank');
    await site.goTo('');
    await site.drawings().toEqual(['A wall, four neighbours', 'yard.tmx', 'Three floors']);
    await site.headline().toBe('1 of 2 units on the move');
    await site.stroke([0, 4]);
    await site.text('.orders [aria-pressed=true]').toBe('Hold');
    await site.chosen('Unit speed').toBe('Slow');
    await site.chooseDrawing(2);
    await site.headline().toBe('Cost 476');
    await site.chooseDrawing(1);
    await site.headline().toBe('Cost 4.48');
    await site.press('Choose the walls…');
    await site.page.getByRole('checkbox', { name: 'Walls' }).uncheck();
    await site.page.getByRole('checkbox', { name: 'Things' }).check();
    await site.press('Open the map');
    await site.headline().not.toBe('Cost 4.48');
    await site.text('[role=alert]').toBe('');
  });

  test('stays one drawing when Undo goes back over a visit to another', async () => {
    const site = await open('#scene=wall-4');
    await site.stroke([6, 2], [2, 2]);
    await site.choose('Scene', 'A blank map');
    await site.headline().toBe('Cost 21');
    await site.chooseDrawing(0);
    await site.headline().toBe('Cost 1');
    await site.stroke([2, 2], [1, 0]);
    await site.type(...Array(4).fill('Control+z'));
    await site.headline().toBe('Cost 9');
    await site.kept();
    await site.text('[role=alert]').toBe('');
    await site.drawings().toHaveLength(1);
  });

  test('is the same in the picture, the search and the storage, after any edits and undos', async () => {
    const site = await open('#scene=wall-4');
    const seen = async () => {
      await site.page.getByRole('application').blur();
      await site.settled();
      const picture = await site.page
        .locator('canvas')
        .first()
        .evaluate((it: any) => it.toDataURL());
      return [picture, await site.page.locator('.caption').innerText()];
    };
    const line = (arrow: string) => Array(3).fill(`Shift+Arrow${arrow}`);
    const moves = [
      ...['Up', 'Down', 'Left', 'Right'].map(line),
      ...['Control+z', 'Control+z', 'Control+y', 'Space', '1', '4', '5'].map((key) => [key]),
    ];
    const runs = fc.sample(fc.array(fc.constantFrom(...moves), { minLength: 10 }), {
      seed: 3,
      numRuns: 3,
    });
    for (const run of runs) {
      await site.page.getByRole('application').focus();
      await site.type(...run.flat(), '3', ...line('Down'), ...line('Right'), 'Control+z');
      const before = await seen();
      await site.reload();
      expect(await seen()).toEqual(before);
    }
  });

  test('that the browser has thrown away is kept again at the next change', async () => {
    const site = await open('#scene=wall-4');
    await site.stroke([6, 2], [2, 2]);
    await site.kept();
    await site.page.evaluate(async () => {
      const opening = indexedDB.open('wendway-drawings');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const clearing = opening.result
        .transaction('work-2', 'readwrite')
        .objectStore('work-2')
        .clear();
      await new Promise((resolve) => clearing.addEventListener('success', resolve));
    });
    await site.stroke([2, 2], [1, 0]);
    await site.kept();
    await site.reload();
    await site.headline().toBe('Cost 2');
  });

  test('done on a link of the first release outlasts a reload, and leaves the link as it was', async () => {
    const link = `#${FIRST_LINKS.range}`;
    const site = await open(link);
    await site.headline().toBe('11 cells within a cost of 2');
    expect(await site.page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
    await site.stroke([0, 0], [0, 4]);
    await site.reload();
    await site.headline().toBe('8 cells within a cost of 2');
    await site.page.goto('about:blank');
    await site.page.goto(link);
    await site.headline().toBe('11 cells within a cost of 2');
  });

  test("on the command's map is kept until that file changes", async () => {
    const file = join(folderWith({ 'map.txt': 'S.G\n...\n' }), 'map.txt');
    const site = await open(await play(file));
    await site.press('Water');
    await site.stroke([1, 0], [1, 1], [3, 2]);
    await site.reload();
    await site.headline().toBe('Cost 6');

    writeFileSync(file, 'S..G\n');
    const restarted = await play(file);
    // The new server answers at the old address, which is what the browser keeps work by.
    await site.page.context().route('**', async (route) => {
      const url = new URL(new URL(route.request().url()).pathname, restarted).href;
      await route.fulfill({ response: await route.fetch({ url }) });
    });
    await site.reload();
    await site.headline().toBe('Cost 3');
    await site.chooseDrawing(1);
    await site.headline().toBe('Cost 6');
  });

  test("on another map does not hide the command's map from a new tab", async () => {
    const address = await play(join(folderWith({ 'map.txt': 'S.G\n' }), 'map.txt'));
    const first = await open(address);
    await first.drop({ 'other.txt': 'S...G\n' });
    await first.reload();
    await first.headline().toBe('Cost 4');
    await (await first.newTab(address)).headline().toBe('Cost 2');
  });

  test('on a ROS map outlasts a change on disk, a new radius and a reload', async () => {
    const site = await open();
    const folder = folderWith(ROOM);
    await site.pick('Open a map', ...Object.keys(ROOM).map((name) => join(folder, name)));
    await site.text('.about p').toBe('0.9 m by 0.7 m, in cells of 0.1 m.');
    await site.choose('Neighbours', '4');
    await site.page.getByRole('application').focus();
    for (const [key, cell] of Object.entries({ s: [1, 3], g: [7, 3] })) {
      const { x, y } = await site.pixelOf(cell, [9, 7]);
      await site.page.mouse.move(x, y);
      await site.type(key);
    }
    await site.press('Water');
    await site.stroke([6, 0], [6, 6], [9, 7]);
    await site.text('.results tbody').toMatch(/^Length\s0.8 m\sCost\s12\s/);

    writeFileSync(join(folder, 'room.pgm'), 'Saved again');
    const radius = site.page.getByRole('spinbutton', { name: 'Robot radius' });
    await radius.fill('0.11');
    await site.type('Enter');
    await site.text('.results tbody').toMatch(/^Length\s1 m\sCost\s14\s/);
    await site.reload();
    await site.press('Choose the walls…');
    expect(await radius.last().inputValue()).toBe('0.11');
    await radius.last().fill('0');
    await site.press('Open the map');
    await site.headline().toBe('Cost 12');
  });

  test('keeps its step through a pinch, a change of view and a reload', async () => {
    const site = await open('#scene=wall-4', PHONE);
    await site.page.getByRole('slider').fill('3');
    const touch = await site.fingers();
    const [one, other] = [await site.pixelOf([3, 4]), await site.pixelOf([5, 1])];
    await touch('touchStart', one);
    await touch('touchStart', one, other);
    await touch('touchMove', one, { x: other.x + 30, y: other.y - 30 });
    await touch('touchEnd');
    await site.settled();
    await site.text('.slider b').toBe('3');
    await site.press('Range');
    await site.headline().toMatch(/within/);
    await site.press('Learn');
    await site.headline().toBe('Cost 9');
    await site.text('.slider b').toBe('3');
    await site.press('Compare');
    await site.page.reload();
    await site.headline().toBe('Cost 9\nCost 9');
    await site.text('.slider b').toBe('3');
  });

  test('is not changed by a shortcut in a menu, and a setting can be undone', async () => {
    const site = await open();
    await site.page.getByRole('combobox', { name: 'Weight' }).focus();
    await site.choose('Weight', '2×');
    await site.type('3');
    await site.text('.tools [aria-pressed=true] span').toBe('Grass');
    await site.chosen('Weight').toBe('2×');
    await site.type('Control+z');
    await site.chosen('Weight').toBe('1×');
  });

  test('goes on, with a warning, in a browser that keeps nothing', async () => {
    const site = await open('#scene=wall-4');
    await site.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await site.stroke([6, 2], [2, 2]);
    await site.text('[role=alert]').toMatch(/will not keep your work/);
    await site.headline().toBe('Cost 1');
  });
});
