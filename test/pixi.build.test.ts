import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { decode } from 'fast-png';
import { chromium } from 'playwright-core';
import { build } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';
import { BROWSER_PATH, PATIENCE } from './playground/harness.js';

const CELL = 32;
const WALL = '#4a4e57';
const UNIT = '#2563eb';

async function serveExample() {
  const { output } = await build({
    input: 'examples/pixi/main.ts',
    tsconfig: false,
    write: false,
    output: { codeSplitting: false },
  });
  const server = createServer(({ url }, response) => {
    const isScript = url === '/main.ts';
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? output[0].code : readFileSync('examples/pixi/index.html'));
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

/** The x of every pixel of a colour. */
function columnsOf(png: Buffer, colour: string) {
  const { data, width, channels } = decode(png);
  const wanted = Buffer.from(colour.slice(1), 'hex');
  const columns: number[] = [];
  for (let at = 0; at < data.length; at += channels)
    if (wanted.every((value, channel) => data[at + channel] === value))
      columns.push((at / channels) % width);
  return columns;
}

test.runIf(BROWSER_PATH)('in PixiJS, the units go where a click sends them', async () => {
  const browser = await chromium.launch({ executablePath: BROWSER_PATH });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  // Drawing without a graphics card is slow, so each frame stands for a tenth of a second more.
  await page.addInitScript(`const request = requestAnimationFrame;
    let skipped = 0;
    requestAnimationFrame = (draw) => request((now) => draw(now + (skipped += 100)));`);
  await page.goto(await serveExample());
  const canvas = page.locator('canvas');
  const status = () => page.locator('output').textContent();
  const middleOf = (x: number, y: number) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });
  await expect.poll(status, PATIENCE).toBe('40 of 40 have arrived.');
  const before = await canvas.screenshot();

  await canvas.click({ position: middleOf(20, 8) });
  await expect.poll(status, PATIENCE).not.toBe('40 of 40 have arrived.');
  await canvas.click({ position: middleOf(9, 9), modifiers: ['Shift'] });
  await expect.poll(status, PATIENCE).toBe('40 of 40 have arrived.');
  const after = await canvas.screenshot();

  expect(columnsOf(before, UNIT).at(-1)).toBeLessThan(9 * CELL);
  expect(columnsOf(after, UNIT).length).toBeGreaterThan(0.9 * columnsOf(before, UNIT).length);
  expect(columnsOf(after, UNIT).filter((x) => x < 14 * CELL)).toEqual([]);
  expect(columnsOf(after, WALL).length - columnsOf(before, WALL).length).toBe(CELL * CELL);
  expect(errors).toEqual([]);
});
