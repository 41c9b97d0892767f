import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');
export const COMMAND = join(
  ROOT,
  JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).bin.wendway,
);

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
export const BROWSER_PATH = [process.env.CHROME_PATH ?? '', ...onPath].find(existsSync);

/** Writes files to a folder that lasts as long as the test. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), 'wendway-play-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function serve(args: string[], onEnd: (stop: () => void) => void) {
  const server = spawn(process.execPath, [COMMAND, 'play', '--no-open', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onEnd(() => void server.kill());
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  return /http\S+/.exec(String(output))![0];
}

/** Runs `wendway play` for as long as the test, and gives its address. */
export function play(...args: string[]) {
  return serve(args, onTestFinished);
}

/** How long a test waits for what it expects. A loaded machine may stand still for a minute. */
export const PATIENCE = { timeout: 90_000, interval: 25 };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/**
 * Starts Chromium and `wendway play` for the enclosing suite. Gives a way to open a page, with
 * storage of its own, at a whole address or a fragment. No page may throw anything.
 */
export function useBrowser() {
  let browser: Browser;
  let home: string;
  let stopServer: () => void;
  beforeAll(async () => {
    [browser, home] = await Promise.all([
      chromium.launch({ executablePath: BROWSER_PATH }),
      serve(['--port', '0'], (stop) => (stopServer = stop)),
    ]);
  });
  afterAll(async () => {
    stopServer();
    await browser.close();
  });
  return async (address = '', options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ['clipboard-read', 'clipboard-write'],
      baseURL: home,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE.timeout);
    const errors: string[] = [];
    const requests: string[] = [];
    context.on('weberror', (thrown) => errors.push(String(thrown.error())));
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('request', (request) => requests.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    return new Playground(await context.newPage(), requests).goTo(address);
  };
}

/** The page as its user meets it. */
export class Playground {
  constructor(
    readonly page: Page,
    readonly requests: string[],
  ) {}

  async goTo(address: string) {
    await this.page.goto(address || '/');
    await this.settled();
    return this;
  }

  /** Opens another tab, which shares this one's storage. */
  async newTab(address = '') {
    return new Playground(await this.page.context().newPage(), this.requests).goTo(address);
  }

  /** Waits until the page says that the work is kept. */
  kept() {
    return this.text('.kept').toContain('Saved');
  }

  /** Expects something of the titles of the user's drawings in the scene menu, the newest first. */
  drawings() {
    const names = this.page.locator('optgroup[label="Your drawings"] option');
    const read = async () =>
      (await names.allTextContents()).map((name) => name.replace(/ · [^·]*$/, ''));
    return expect.poll(read, PATIENCE);
  }

  /** Chooses one of those. */
  chooseDrawing(index: number) {
    return this.page.getByRole('combobox', { name: 'Scene' }).selectOption({ index });
  }

  /** Expects, with patience, something of the text of the elements that match. */
  text(selector: string) {
    const read = async () => (await this.page.locator(selector).allInnerTexts()).join('\n');
    return expect.poll(read, PATIENCE);
  }

  /** Waits until every answer is up to date, and drawn. */
  async settled() {
    await this.page.locator('.stage[aria-busy=false]').waitFor();
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** Reloads the page, once it says that the work is kept. */
  async reload() {
    await this.kept();
    await this.page.reload();
    await this.settled();
  }

  /** Fills a store of the browser from a sample, in which `$` names what JSON cannot hold. */
  restore(database: string, store: string, sample: unknown) {
    const fill = async ([name, storeName, json]: string[]) => {
      const records = JSON.parse(json, (_, value) => {
        if (value?.$ === 'Float64Array') return Float64Array.from(value.of.split(' '));
        if (value?.$ === 'File') return new File([value.of], value.name);
        if (value?.$ === 'Blob') return new Blob([value.of]);
        if (value?.$ === 'Map') return new Map(value.of);
        return value?.$ === 'undefined' ? undefined : value;
      });
      const opening = indexedDB.open(name);
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction(storeName, 'readwrite');
      for (const [key, value] of records) writing.objectStore(storeName).put(value, key);
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
    };
    return this.page.evaluate(fill, [database, store, JSON.stringify(sample)]);
  }

  /** From now on, the worker hears nothing until the function that this gives is called. */
  async holdWorker() {
    const release = await this.page.evaluateHandle(() => {
      const post = Reflect.get(Worker.prototype, 'postMessage');
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (...message: any[]) {
        held.push(() => Reflect.apply(post, this, message));
      };
      return () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
    });
    return () => release.evaluate((it) => it());
  }

  async type(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** What a menu shows. */
  chosen(label: string) {
    const menu = this.page.getByRole('combobox', { name: label, exact: true });
    return expect.poll(() => menu.locator('option:checked').textContent(), PATIENCE);
  }

  /** The red, green, blue and alpha of one canvas, a little off the middle of a cell. */
  async colorOf(cell: number[], size?: number[], layer = 0) {
    await this.settled();
    const pixel = await this.pixelOf([cell[0] - 0.3, cell[1]], size);
    const read = (canvas: any, { x, y }) => {
      const box = canvas.getBoundingClientRect();
      const [left, top] = [x - box.x, y - box.y].map((length) => length * devicePixelRatio);
      return [...canvas.getContext('2d').getImageData(left, top, 1, 1).data];
    };
    return this.page.locator('canvas').nth(layer).evaluate(read, pixel);
  }

  /** Gives a way to put fingers on the screen, move them and lift them. */
  async fingers() {
    const session = await this.page.context().newCDPSession(this.page);
    return (type: any, ...touchPoints: { x: number; y: number }[]) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  headline() {
    return this.text('.caption strong');
  }

  press(name: string) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  choose(label: string, choice: string) {
    return this.page
      .getByRole('combobox', { name: label, exact: true })
      .selectOption({ label: choice });
  }

  async enter(label: string, number: string) {
    await this.page.getByRole('spinbutton', { name: label }).fill(number);
    await this.type('Enter');
  }

  /** Where a cell is on the screen, while a small map of this size is shown whole. */
  async pixelOf([x, y]: number[], [width, height] = [7, 5]) {
    const box = (await this.page.locator('.map').first().boundingBox())!;
    const scale = Math.min(0.95 * Math.min(box.width / width, box.height / height), 112);
    return {
      x: box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      y: box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    };
  }

  /** Presses on one cell and moves to another, without letting go. */
  async drag(from: number[], to: number[], size?: number[]) {
    const [start, end] = [await this.pixelOf(from, size), await this.pixelOf(to, size)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y);
  }

  /** Drags from one cell to another, and lets go. */
  async stroke(from: number[], to = from, size?: number[]) {
    await this.drag(from, to, size);
    await this.page.mouse.up();
  }

  /** Presses a button that asks for files, and picks these. */
  async pick(button: string, ...paths: string[]) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.press(button),
    ]);
    await chooser.setFiles(paths);
  }

  async drop(files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.page.locator('.app').dispatchEvent('drop', { dataTransfer });
  }

  async copied(what: 'link' | 'code') {
    await this.press('Share');
    await this.press(`Copy ${what}`);
    await this.text('.status').toBe(`Copied the ${what}.`);
    await this.press('Close');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async saved(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return readFileSync(await download.path());
  }
}
