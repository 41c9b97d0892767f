import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import FIRST_LINKS from './fixtures/first-links.json' with { type: 'json' };
import { BROWSER_PATH, folderWith, PHONE, play, Playground, ROOM, useBrowser } from './harness.js';

describe.skipIf(!BROWSER_PATH)('work in the playground', () => {
  const open = useBrowser();

  test('outlasts a reload, with its settings and theme, and a ready scene can be reset', async () => {
    const address = await play();
    const site = await open(address);
    await site.choose('Scene', 'A wall, four neighbours');
    await expect.poll(() => site.page.url()).toBe(`${address}#scene=wall-4`);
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
    await site.press('Undo');
    await site.headline().toBe('Cost 13');
  });

  test('is taken up in a new tab, and each tab then keeps its own', async () => {
    const address = await play();
    const first = await open(`${address}#scene=wall-4`);
    await first.stroke([6, 2], [2, 2]);
    await first.text('.kept').not.toBe('');
    const second = new Playground(await first.page.context().newPage(), []);
    await second.page.goto(address);
    await second.headline().toBe('Cost 1');
    await second.stroke([2, 2], [1, 0]);
    await second.reload();
    await second.headline().toBe('Cost 2');
    await first.reload();
    await first.headline().toBe('Cost 1');
  });

  test('that was thrown away to make room is kept again at the next change', async () => {
    const site = await open(`${await play()}#scene=wall-4`);
    await site.stroke([6, 2], [2, 2]);
    await site.text('.kept').not.toBe('');
    await site.page.evaluate(async () => {
      const opening = indexedDB.open('wendway');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const clearing = opening.result
        .transaction('work-1', 'readwrite')
        .objectStore('work-1')
        .clear();
      await new Promise((resolve) => clearing.addEventListener('success', resolve));
    });
    await site.stroke([2, 2], [1, 0]);
    await site.text('.kept').not.toBe('');
    await site.reload();
    await site.headline().toBe('Cost 2');
  });

  test('done on a link of the first release outlasts a reload, and leaves the link as it was', async () => {
    const link = `${await play()}#${FIRST_LINKS.range}`;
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
  });

  test("on another map does not hide the command's map from a new tab", async () => {
    const address = await play(join(folderWith({ 'map.txt': 'S.G\n' }), 'map.txt'));
    const first = await open(address);
    await first.drop({ 'other.txt': 'S...G\n' });
    await first.reload();
    await first.headline().toBe('Cost 4');
    const second = new Playground(await first.page.context().newPage(), []);
    await second.page.goto(address);
    await second.headline().toBe('Cost 2');
  });

  test('on a ROS map outlasts a reload and a new radius', async () => {
    const site = await open(await play());
    await site.drop(ROOM);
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
    await site.reload();

    const radius = site.page.getByRole('spinbutton', { name: 'Robot radius' });
    await radius.fill('0.11');
    await site.type('Enter');
    await site.text('.results tbody').toMatch(/^Length\s1 m\sCost\s14\s/);
    await site.press('Choose the walls…');
    expect(await radius.last().inputValue()).toBe('0.11');
    await radius.last().fill('0');
    await site.press('Open the map');
    await site.headline().toBe('Cost 12');
  });

  test('keeps its step through a pinch and a change of view', async () => {
    const site = await open(`${await play()}#scene=wall-4`, PHONE);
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
  });

  test('is not changed by a shortcut in a menu, and a setting can be undone', async () => {
    const site = await open(await play());
    await site.page.getByRole('combobox', { name: 'Weight' }).focus();
    await site.choose('Weight', '2×');
    await site.type('3');
    await site.text('.tools [aria-pressed=true] span').toBe('Grass');
    await site.chosen('Weight').toBe('2×');
    await site.type('Control+z');
    await site.chosen('Weight').toBe('1×');
  });

  test('goes on, with a warning, in a browser that keeps nothing', async () => {
    const site = await open(`${await play()}#scene=wall-4`);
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
