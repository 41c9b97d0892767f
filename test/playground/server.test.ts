import { spawnSync } from 'node:child_process';
import { request, type RequestOptions } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { COMMAND, folderWith, play } from './harness.js';
import { TOWN } from './samples.js';

const GROUND = {
  __identifier: 'Ground',
  __type: 'IntGrid',
  __cWid: 2,
  __cHei: 1,
  __gridSize: 8,
  layerDefUid: 1,
  intGridCsv: [0, 1],
};

/** Unlike `fetch`, it sends the path and the Host header just as they are given. */
function ask(address: string, options: RequestOptions) {
  return new Promise<{ status?: number; body: string }>((resolve, reject) => {
    request(address, options, async (response) =>
      resolve({ status: response.statusCode, body: await text(response) }),
    )
      .on('error', reject)
      .end();
  });
}

function refusal(...args: string[]) {
  const run = spawnSync(process.execPath, [COMMAND, 'play', '--no-open', ...args], {
    encoding: 'utf8',
    timeout: 30_000,
  });
  expect(run).toMatchObject({ status: 2, stdout: '' });
  return run.stderr;
}

test('gives out the page, the map and its companions, and nothing else', async () => {
  const map = TOWN.map('tiles.tsx');
  const folder = folderWith({ 'town.tmx': map, 'tiles.tsx': TOWN.tileset, 'diary.txt': 'private' });
  const address = await play(join(folder, 'town.tmx'));
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect((await ask(address, { path: '/?any' })).body).toContain('<title>wendway');
  expect(JSON.parse((await ask(address, { path: '/map/index.json' })).body)).toEqual({
    names: ['town.tmx', 'tiles.tsx'],
    options: {},
  });
  expect((await ask(address, { path: '/map/0' })).body).toBe(map);
  expect((await ask(address, { path: '/map/1' })).body).toBe(TOWN.tileset);
  for (const path of [
    '/map/2',
    '/map/diary.txt',
    '/diary.txt',
    '/../index.js',
    '/%2e%2e/index.js',
    '/assets',
    '/%',
  ]) {
    expect((await ask(address, { path })).status, path).toBe(404);
  }
  expect((await ask(address, { method: 'POST' })).status).toBe(405);
});

test('takes another port while the usual one is in use', async () => {
  expect(await play()).not.toBe(await play());
});

test('answers only to the names of this machine', async () => {
  const address = await play();
  const statusFor = async (host: string) => (await ask(address, { headers: { host } })).status;
  expect(await statusFor(`localhost:${new URL(address).port}`)).toBe(200);
  expect(await statusFor('maps.example')).toBe(403);
  expect(await statusFor('localhost.maps.example')).toBe(403);
});

test('gives out the file of every sound level of a project', async () => {
  const level = JSON.stringify({ layerInstances: [GROUND] });
  const levels = ['a', 'lost', 'b'].map((identifier) => ({
    identifier,
    pxWid: 16,
    pxHei: 8,
    layerInstances: null,
    externalRelPath: `${identifier}.ldtkl`,
  }));
  const project = JSON.stringify({ jsonVersion: '1.5.3', defs: { layers: [] }, levels });
  const folder = folderWith({ 'game.ldtk': project, 'a.ldtkl': level, 'b.ldtkl': level });
  const { body } = await ask(await play(join(folder, 'game.ldtk')), { path: '/map/index.json' });
  expect(JSON.parse(body).names).toEqual(['game.ldtk', 'a.ldtkl', 'b.ldtkl']);
});

test('refuses a bad map, a false companion and a bad port', async () => {
  const folder = folderWith({ 'town.tmx': TOWN.map('diary.txt'), 'diary.txt': 'private' });
  expect(refusal(join(folder, 'none.txt'))).toMatch(/none\.txt: cannot read it/);
  expect(refusal(join(folder, 'town.tmx'))).toMatch(/diary\.txt/);
  expect(refusal('--wall-layer', 'Walls')).toMatch(/need a map/);
  expect(refusal('--port', '70000')).toMatch(/Expected a port/);
  expect(refusal('--port', new URL(await play()).port)).toMatch(/it is in use/);
});
