import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { BROWSER_PATH, COMMAND, folderWith, play, ROOT, useBrowser } from './harness.js';
import { TOWN } from './samples.js';

const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: 'utf8' });

describe.skipIf(!BROWSER_PATH)('files and links in the playground', () => {
  const open = useBrowser();

  test('opens a dropped map, and keeps it when a bad one follows', async () => {
    const site = await open();
    await site.drop({ 'mine.txt': 'S3.G\r\n' });
    await site.headline().toBe('Cost 5');
    await site.drop({ 'ragged.txt': 'S..\n.G\n' });
    await site.text('[role=alert]').toMatch(/^ragged\.txt: Rows must be of equal length/);
    await site.headline().toBe('Cost 5');

    await site.drop({ 'odd.txt': 'S~G\n' });
    await site.choose('Tile ~', 'Water ×5');
    await site.press('Open the map');
    await site.headline().toBe('Cost 6');
  });

  test('lists layers and properties to choose the walls from, and names stay text', async () => {
    const site = await open();
    const name = '<img src=x>.tmx';
    await site.drop({ 'tiles.tsx': TOWN.tileset, [name]: TOWN.map('../art/tiles.tsx', '&lt;b>') });
    await site.press('Open the map');
    await site
      .text('dialog [role=alert]')
      .toBe('So far nothing says what is a wall. Choose above.');
    await site.page.getByRole('checkbox', { name: '<b>' }).check();
    await site.press('Open the map');
    await site.headline().toBe('Cost 6');
    await site.text('.about h2').toBe(name);

    await site.press('Choose the walls…');
    await site.page.getByRole('checkbox', { name: '<b>' }).uncheck();
    await site.choose('Wall property', 'solid');
    await site.press('Open the map');
    await site.text('dialog').toBe('');
    await site.headline().toBe('Cost 6');
  });

  test('shows the map that the command names, read as its flags say', async () => {
    const folder = folderWith({
      'maps/town.xml': TOWN.map('../art/tiles.json'),
      'art/tiles.json': JSON.stringify({ name: 'tiles', type: 'tileset', tiles: [] }),
      'pond.txt': 'S~G\n...\n',
    });
    const town = await open(await play(join(folder, 'maps/town.xml'), '--wall-layer', 'Walls'));
    await town.headline().toBe('Cost 6');
    const pond = await open(await play(join(folder, 'pond.txt'), '--costs', '~=wall'));
    await pond.headline().toBe('Cost 4');
  });

  test('opens a shared link as the same scene, and refuses a broken one', async () => {
    const site = await open('#scene=wall-4');
    await site.press('Road');
    await site.drag([0, 4], [6, 4]);
    await site.page.mouse.up();
    await site.press('Compare');

    await site.choose('Algorithm B', 'Dijkstra');
    const link = await site.copied('link');
    expect(link).toContain('#v3.');

    const shared = await open(link);
    await shared.headline().toBe('Cost 6\nCost 6');
    await shared.page.goto(link.slice(0, -20));
    await shared
      .text('[role=alert]')
      .toBe('This link cannot be opened. It is damaged or cut short.');
    await shared.headline().toBe('Cost 6\nCost 6');
  });

  test('copies code that runs, and saves a map and a picture', async () => {
    const site = await open('#scene=terrain');
    await site.headline().toBe('Cost 139');
    const code = await site.copied('code');
    await site.press('Share');
    const folder = folderWith({ 'scene.mts': code, 'map.txt': await site.saved('Save text map') });
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(ROOT, join(folder, 'node_modules/wendway'), 'junction');
    expect(node('--import', 'tsx', join(folder, 'scene.mts'))).toMatch(/^found 139 \[/);

    await site.text('.status').toMatch(/^Saved. To solve it:\nwendway path map.txt /);
    const [, shown] = (await site.page.locator('.status').innerText()).split('map.txt ');
    const flags = [...shown.split(' '), '--json'];
    expect(JSON.parse(node(COMMAND, 'path', join(folder, 'map.txt'), ...flags)).cost).toBe(139);

    const { width, data } = decode(await site.saved('Save picture'));
    expect(width).toBe(920);
    const pathColor = Buffer.from('d6402b', 'hex');
    expect(Buffer.from(data).includes(pathColor)).toBe(true);
  });
});
