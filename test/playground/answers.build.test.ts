import { describe, expect, test } from 'vitest';
import { BROWSER_PATH, useBrowser } from './harness.js';

const WHITE = [255, 255, 255, 255];

describe.skipIf(!BROWSER_PATH)('what the playground says', () => {
  const open = useBrowser();

  test('a wall in the crowd has no hole, and no paused unit in it', async () => {
    const site = await open('#scene=wall-4', { reducedMotion: 'reduce' });
    await site.press('Crowd');
    await site.headline().toBe('9 of 9 units on the move');
    await site.press('Field');
    await site.headline().toBe('32 cells lead to the goal');
    for (const x of [0, 1, 2, 3, 4]) await site.stroke([x, 0], [x, 4]);
    await site.headline().toBe('10 cells lead to the goal');
    await site.press('Crowd');
    await site.headline().toMatch(/of 9 units/);
    await site.settled();
    const wallsEnd = await site.pixelOf([4.4, 0]);
    const isBare = (canvas: any, right: number) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, right, canvas.height);
      return data.every((value) => value === 0);
    };
    expect(await site.page.locator('canvas').nth(2).evaluate(isBare, wallsEnd.x)).toBe(true);
  });

  test('its sums add up, and it tells of an old parent and of a halved H', async () => {
    const site = await open('#scene=parent');
    await site.text('.sentence').toMatch(/at G \d+ \(it was \d+, by way of \(\d,\d\)\)/);
    await site.choose('Step costs', '1 and √2');
    await site.headline().toMatch(/^Cost \d\./);
    for (const step of ['2', '5', '9']) {
      await site.page.getByRole('slider').fill(step);
      await site.text('.slider b').toBe(step);
      const lesson = await site.page.locator('.lesson').innerText();
      const sums = [
        ...lesson.matchAll(/([\d.]+)(?:\t| = G )([\d.]+)(?:\t| \+ H )(\d+(?:\.\d+)?)/g),
      ];
      expect(sums.length).toBeGreaterThan(3);
      for (const [, f, g, h] of sums) expect(Number(g) + Number(h)).toBeCloseTo(Number(f), 9);
    }

    for (const [tool, note, estimate] of [
      ['Road', /^Every H is ×0.5, as the cheapest ground/, '2.5'],
      ['Eraser', /^$/, '5'],
    ] as const) {
      await site.press(tool);
      await site.stroke([7, 0], [7, 0], [8, 5]);
      await site.settled();
      await site.text('.aside').toMatch(note);
      await site.page.getByRole('slider').fill('1');
      await site.text('.sentence').toContain(`+ H ${estimate}.`);
    }
  });

  test('it numbers the columns and the rows', async () => {
    const site = await open('#scene=blank');
    const written = await site.page.evaluateHandle(() => {
      const texts: string[] = [];
      CanvasRenderingContext2D.prototype.strokeText = (text) => void texts.push(text);
      return texts;
    });
    await site.choose('Algorithm', 'Fast default');
    await site.settled();
    const upTo = (count: number) => [...Array(count).keys()].map(String);
    expect((await written.jsonValue()).slice(-52)).toEqual([...upTo(32), ...upTo(20)]);
  });

  test('no old figure stands under a new algorithm, and Play waits for the steps', async () => {
    const site = await open('#scene=maze');
    await site.choose('Speed', '0.25×');
    const release = await site.holdWorker();
    await site.choose('Algorithm', 'Dijkstra');
    await site.text('.caption, .results td').toBe('Searching…\n…\n…\n…\n…');
    await site.press('Play');
    await site.page.evaluate(() => new Promise(requestAnimationFrame));
    await release();
    await site.text('.caption span').toMatch(/^Dijkstra expanded/);
    await site.press('Pause');
    await site.text('.sentence').not.toMatch(/This is the goal/);
  });

  test('it shows that a file is being read', async () => {
    const site = await open('#scene=wall-4');
    const release = await site.holdWorker();
    await site.drop({ 'mine.txt': 'S.G\n' });
    await site.text('.notice').toBe('Reading mine.txt…');
    await release();
    await site.headline().toBe('Cost 2');
    await site.text('.notice').toBe('');
  });

  test('it tints all that a big unit covers, and says where that does not fit', async () => {
    const site = await open('#scene=wall-4');
    await site.press('Range');
    await site.choose('Unit size', '2×2');
    await site.headline().toBe('8 places within a cost of 8');
    expect(await site.colorOf([2, 4])).not.toEqual(WHITE);
    expect(await site.colorOf([4, 4])).toEqual(WHITE);
    await site.choose('Unit size', '3×3');
    await site.headline().toBe('No range: a 3×3 unit does not fit at the start');
    await site.press('Field');
    await site.headline().toBe('No field: a 3×3 unit does not fit at the goal');
  });

  test('it says when the path on show is not that of the parents', async () => {
    const site = await open();
    await site.drop({ 'open.txt': 'S......\n.......\n.......\n......G\n' });
    await site.text('.sentence').toMatch(/^Took \(6,3\).*its parents lead back to the start/);
    await site.choose('Ties', 'Straight line');
    await site.text('.sentence').toMatch(/not the one that the parents lead back along\.$/);
  });

  test('a range tells the cost of the cell under the pointer, and counts one cell', async () => {
    const site = await open('#scene=wall-4');
    await site.press('Range');
    for (const [cell, fact] of [
      [[3, 0], '4 to reach'],
      [[6, 2], 'out of range'],
    ] as const) {
      const { x, y } = await site.pixelOf([...cell]);
      await site.page.mouse.move(x, y);
      await site.text('output').toContain(fact);
    }
    await site.drop({ 'pen.txt': 'S#G\n' });
    await site.headline().toBe('1 cell within a cost of 8');
  });

  test('it says so if its worker cannot be loaded', async () => {
    const site = await open();
    await site.page.addInitScript(() => {
      const Sound = Worker;
      window.Worker = class extends Sound {
        constructor() {
          super('./none.js', { type: 'module' });
        }
      };
    });
    await site.page.reload();
    await site.text('[role=alert]').toMatch(/could not be loaded/);
    await site.headline().toBe('No answer');
    await site.press('Dismiss');
    await site.drop({ 'mine.txt': 'S.G\n' });
    await site.text('[role=alert]').toMatch(/could not be loaded/);
  });

  test('it says which end is walled in', async () => {
    const site = await open('#scene=wall-4');
    await site.drop({ 'pen.txt': 'S#..\n##.G\n' });
    await site.headline().toBe('No path: the start is walled in');
    await site.drop({ 'pen.txt': 'G#..\n##.S\n' });
    await site.headline().toBe('No path: the goal is cut off');
  });
});
