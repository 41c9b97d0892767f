import { describe, expect, test } from 'vitest';
import { BROWSER_PATH, PATIENCE, PHONE, useBrowser } from './harness.js';

describe.skipIf(!BROWSER_PATH)('the playground by touch, by keys and in the dark', () => {
  const open = useBrowser();

  test('a finger paints the cells next to an end, and still drags the end', async () => {
    const site = await open('#scene=blank', PHONE);
    const pixelOf = (...cell: number[]) => site.pixelOf(cell, [32, 20]);
    const touch = await site.fingers();
    await touch('touchStart', await pixelOf(5, 10));
    await touch('touchMove', await pixelOf(9, 10));
    await touch('touchEnd');
    await site.headline().toBe('Cost 17');
    for (const pixel of [pixelOf(8, 10), pixelOf(10, 10), pixelOf(9, 9), pixelOf(9, 11)]) {
      await touch('touchStart', await pixel);
      await touch('touchEnd');
    }
    await site.headline().toBe('No path: the start is walled in');
  });

  test("a phone shows the step's sentence with the map, and a swipe beside it scrolls", async () => {
    const site = await open('#scene=maze', PHONE);
    const sentence = (await site.page.locator('.sentence').boundingBox())!;
    expect(sentence.y + sentence.height).toBeLessThanOrEqual(PHONE.viewport.height);

    const map = (await site.page.locator('.map').boundingBox())!;
    const touch = await site.fingers();
    await touch('touchStart', { x: 180, y: map.y + map.height - 2 });
    await touch('touchMove', { x: 180, y: map.y + map.height - 100 });
    await touch('touchEnd');
    await expect.poll(() => site.page.evaluate(() => scrollY), PATIENCE).toBeGreaterThan(50);
    expect(await site.page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  });

  test.each([
    { width: 320, height: 480 },
    { width: 740, height: 360 },
  ])(
    'a phone of %o shows F, G and H with the timeline, and cuts no sentence off',
    async (viewport) => {
      const site = await open('#scene=wall-8', { ...PHONE, viewport });
      const written = await site.page.evaluateHandle(() => {
        const texts: string[] = [];
        CanvasRenderingContext2D.prototype.fillText = (text) => void texts.push(text);
        return texts;
      });
      await site.choose('Scene', 'A cell changes parent');
      await site.text('.sentence').toMatch(/better parent/);
      await site.page.getByRole('slider').fill('1');
      await site.text('.sentence').toContain('F 50 = G 0 + H 50');
      await expect
        .poll(() => written.jsonValue(), PATIENCE)
        .toEqual(expect.arrayContaining(['58', '14', '44']));
      const [map, timeline] = await Promise.all(
        ['.map', '.timeline'].map(async (part) => (await site.page.locator(part).boundingBox())!),
      );
      expect(map.y + map.height).toBeLessThanOrEqual(timeline.y);
      expect(timeline.y + timeline.height).toBeLessThanOrEqual(viewport.height);

      await site.choose('Step costs', '1 and √2');
      await site.choose('Path', 'Smoothed');
      await site.text('.sentence').toMatch(/reshaped/);
      const isCut = (parts: Element[]) =>
        parts.some((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth);
      expect(await site.page.locator('.sentence, .caption').evaluateAll(isCut)).toBe(false);
    },
  );

  test("the keyboard's cursor shows on focus, is remembered, and its line is one undo", async () => {
    const site = await open('#scene=wall-4');
    await site.page.getByRole('button', { name: 'Fit the map' }).focus();
    await site.type('Tab');
    await site.text('output').toMatch(/^\(1,2\)/);
    await site.type('ArrowRight', 'ArrowUp', 'ArrowUp', 'Tab');
    await site.text('output').toBe('');
    await site.type('Shift+Tab');
    await site.text('output').toMatch(/^\(2,0\)/);
    await site.type(...Array(4).fill('Shift+ArrowDown'));
    await site.headline().toMatch(/^No path/);
    await site.type('Control+z');
    await site.headline().toBe('Cost 9');
    expect(await site.page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  });

  test('a road does not look like an open cell in the dark theme', async () => {
    const site = await open('#scene=wall-4', { colorScheme: 'dark' });
    await site.press('Road');
    await site.stroke([5, 4]);
    await site.settled();
    await site.page.getByRole('slider').fill('1');
    const [road, openCell] = [await site.colorOf([5, 4]), await site.colorOf([2, 2])];
    const gap = Math.hypot(...road.map((channel, index) => channel - openCell[index]));
    expect(gap).toBeGreaterThan(50);
  });
});
