import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import type { Suite } from '../../harness/suite.js';
import { type Heat, heatOn, type Run } from '../heat.js';
import { requireRight, warmUpHeats } from '../race.js';
import { report, type Result } from '../report.js';
import { wendway } from '../wendway.js';
import { fewBoards } from '../workloads.js';

const TITLE = 'Default, turning points, in Chromium';
const WARM_UP_ROUNDS = 10;
const PACKAGE = new URL('.', import.meta.resolve('wendway/package.json'));
const PAGE = '<script type="importmap">{ "imports": { "wendway": "/dist/index.js" } }</script>';
/** Only a page that is isolated from other origins gets a clock finer than 0.1 ms. */
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

function findChromium(): string | undefined {
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) =>
      (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
    )
    .find((path) => existsSync(path));
}

/** Serves the built library and benchmark, and an empty page at every other address. */
const server = createServer(({ url = '' }, response) => {
  const file = new URL(`.${url}`, PACKAGE);
  const isScript = /^\/(dist|build)(\/[\w-]+)+\.js$/.test(url) && existsSync(file);
  response.writeHead(200, {
    ...ISOLATION,
    'content-type': isScript ? 'text/javascript' : 'text/html',
  });
  response.end(isScript ? readFileSync(file) : PAGE);
});

function runIn(page: Page, heat: Heat): Promise<Run> {
  return page.evaluate(
    async ([address, sent]) => (await import(address)).wendway({}, { points: 'turns' }).run(sent),
    ['/build/bench/grids/wendway.js', heat] as const,
  );
}

/** The default search in a browser, beside the same in Node. */
export const suite: Suite = async function* (settings) {
  const executablePath = findChromium();
  if (!executablePath) {
    yield { title: TITLE, note: 'Left out: there is no Chromium on the PATH.', rows: [] };
    return;
  }
  const boards = await fewBoards(settings, 2);
  const browser = await chromium.launch({ executablePath });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    const runBoth = async (heat: Heat): Promise<Result> => {
      const ours = await runIn(page, heat);
      const peer = wendway({}, { points: 'turns' }).run(heat);
      requireRight(ours.wrong + (peer?.wrong ?? 0), `${TITLE}, on ${heat.board.name}`);
      return { board: heat.board, ours, peer };
    };
    const warmUp = warmUpHeats(8);
    for (let round = 0; round < (settings.tiny ? 0 : WARM_UP_ROUNDS); round++) {
      for (const heat of warmUp) await runBoth(heat);
    }
    const results = [];
    for (const board of boards) results.push(await runBoth(heatOn(board, 8, settings.queries)));
    const note = `Chromium ${browser.version()}, whose clock ticks every 5 µs. Up to ${settings.queries} queries a map.`;
    yield { ...report(TITLE, results, 'Chromium', 'Node', settings.byMap), note };
  } finally {
    await browser.close();
    server.close();
  }
};
