import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../cli/helpers.js';

const file = scratch();
const game = file('game.js');

const onPath = (...names: string[]) =>
  process.env
    .PATH!.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
const BUN = onPath('bun');
const FIREFOX = onPath('firefox-esr', 'firefox');

/** Sends a page's console to stdout, and keeps the browser off the network. */
const FIREFOX_SETTINGS = `
user_pref('devtools.console.stdout.content', true);
user_pref('network.dns.disabled', true);
user_pref('dom.max_script_run_time', 0);`;

const HASHES = /hashes: .*\./;
const playIn = (engine: string) =>
  HASHES.exec(execFileSync(engine, [game], { encoding: 'utf8', env: { DO_NOT_TRACK: '1' } }))![0];
let inNode: string;

beforeAll(async () => {
  await build({
    input: 'test/engines/game.ts',
    tsconfig: false,
    output: { file: game, format: 'iife' },
  });
  inNode = playIn(process.execPath);
});

test.runIf(process.env.WENDWAY_REQUIRE_ENGINES)('Bun and Firefox are installed', () => {
  expect([BUN, FIREFOX]).not.toContain(undefined);
});

test.runIf(BUN)("a game takes the same course in Bun's JavaScriptCore as in Node", () => {
  expect(playIn(BUN!)).toBe(inNode);
});

test.runIf(FIREFOX)(
  "a game takes the same course in Firefox's SpiderMonkey as in Node",
  async () => {
    const profile = dirname(file('profile/user.js', FIREFOX_SETTINGS));
    const page = file(
      'game.html',
      `<meta charset="utf-8">
    <script>onerror = (message) => console.log('hashes: none, for ' + message + '.');</script>
    <script src="game.js"></script>`,
    );
    const flags = ['--headless', '--offline', '--no-remote', '--profile', profile];
    const firefox = spawn(FIREFOX!, [...flags, pathToFileURL(page).href], {
      env: { ...process.env, HOME: profile },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const closed = once(firefox, 'close');
    onTestFinished(async () => {
      firefox.kill();
      await closed;
    });
    let inFirefox;
    for await (const line of createInterface(firefox.stdout)) {
      inFirefox = HASHES.exec(line)?.[0];
      if (inFirefox) break;
    }
    expect(inFirefox).toBe(inNode);
  },
);
