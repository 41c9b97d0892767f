import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BROWSER_PATH, folderWith, PATIENCE, play, useBrowser } from './harness.js';
import { ROOM, TOWN } from './samples.js';

const layer = (name: string, type: string, intGridCsv: number[] = []) => ({
  __identifier: name,
  __type: type,
  __cWid: 3,
  __cHei: 1,
  __gridSize: 8,
  layerDefUid: 1,
  intGridCsv,
});

/** An LDtk project with a file for each level. */
const GAME = {
  'game.ldtk': JSON.stringify({
    jsonVersion: '1.5.3',
    defs: { layers: [] },
    levels: ['Cave', 'Hill'].map((identifier) => ({
      identifier,
      pxWid: 24,
      pxHei: 8,
      layerInstances: null,
      externalRelPath: `levels/${identifier}.ldtkl`,
    })),
  }),
  'levels/Cave.ldtkl': JSON.stringify({
    layerInstances: [
      layer('Things', 'Entities'),
      layer('Paint', 'Tiles'),
      layer('Rock', 'IntGrid', [0, 0, 1]),
      layer('Mud', 'IntGrid', [0, 2, 0]),
    ],
  }),
  'levels/Hill.ldtkl': JSON.stringify({ layerInstances: [layer('Rock', 'IntGrid', [0, 0, 0])] }),
};

describe.skipIf(!BROWSER_PATH)('opening a map in the playground', () => {
  const open = useBrowser();

  test('takes an image or a tileset in a second pick', async () => {
    const folder = folderWith({
      ...ROOM,
      'town.tmx': TOWN.map('art/tiles.tsx'),
      'art/tiles.tsx': TOWN.tileset,
    });
    const site = await open();
    await site.pick('Open a map', join(folder, 'room.yaml'));
    await site.text('dialog h2').toBe('room.yaml needs another file');
    await site.press('Close');
    await site.pick('Open a map', join(folder, 'room.pgm'));
    await site.text('.about h2').toBe('room.yaml');

    await site.pick('Open a map', join(folder, 'town.tmx'));
    await site.pick('Add tiles.tsx…', join(folder, 'art/tiles.tsx'));
    await site.choose('Wall property', 'solid');
    await site.press('Open the map');
    await site.headline().toBe('Cost 6');
  });

  test('takes a new map for itself, though it brings what the last one lacked', async () => {
    const site = await open();
    await site.drop({ 'old.yaml': ROOM['room.yaml'] });
    await site.press('Close');
    await site.drop(ROOM);
    await site.text('.about h2').toBe('room.yaml');
  });

  test('offers only the layers and tiles of LDtk that serve, and keeps each level', async () => {
    const folder = folderWith(GAME);
    const site = await open();
    await site.pick('Open a map', join(folder, 'game.ldtk'));
    await site.pick('Add Cave.ldtkl…', join(folder, 'levels/Cave.ldtkl'));
    await site.text('dialog .check span').toBe('Rock\nMud');
    await site.text('dialog .field code').toBe('');
    await site.page.getByRole('checkbox', { name: 'Rock' }).check();
    await site.choose('Layer of costs', 'Mud');
    await site.text('dialog .field code').toBe('0\n2');
    await site.choose('Layer of costs', 'None');
    await site.choose('Level', 'Hill');
    await site.pick('Add Hill.ldtkl…', join(folder, 'levels/Hill.ldtkl'));
    await site.headline().toBe('Cost 2');

    await site.press('Water');
    await site.stroke([1, 0], [1, 0], [3, 1]);
    for (const [level, headline] of [
      ['Cave', 'Cost 1'],
      ['Hill', 'Cost 6'],
    ]) {
      await site.press('Choose the walls…');
      await site.choose('Level', level);
      await site.press('Open the map');
      await site.headline().toBe(headline);
    }
    await site.drawings().toEqual(['game.ldtk · Hill', 'game.ldtk · Cave']);
  });

  test('shows and offers the tiles of a Tiled map with one layer', async () => {
    const site = await open();
    const map = TOWN.map('tiles.tsx').replace(/<layer name="Floor".*/, '');
    await site.drop({ 'town.tmx': map, 'tiles.tsx': TOWN.tileset });
    const picture = site.page.getByRole('img', { name: 'Where tile 2 lies' });
    const marks = (canvas: any) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, 3, 3);
      return data
        .filter((_, index) => index % 4 === 3)
        .map((alpha) => Number(alpha === 255))
        .join('');
    };
    await expect.poll(() => picture.evaluate(marks), PATIENCE).toBe('010010000');
    await site.choose('Tile 2', 'Wall');
    await site.press('Open the map');
    await site.headline().toBe('Cost 6');
  });

  test("takes a file's named points for the ends, and offers the others", async () => {
    const site = await open();
    const point = (name: string, x: number, y: number) =>
      `<object name="${name}" x="${8 * x + 4}" y="${8 * y + 4}"><point/></object>`;
    const points = point('Chest', 0, 1) + point('Exit', 2, 2) + point('Player spawn', 0, 2);
    const map = TOWN.map('tiles.tsx').replace(
      '</map>',
      `<objectgroup name="Things">${points}</objectgroup>$&`,
    );
    await site.drop({ 'town.tmx': map, 'tiles.tsx': TOWN.tileset });
    await site.choose('Wall property', 'solid');
    await site.press('Open the map');
    await site.headline().toBe('Cost 2');
    await site.chosen('Start at').toBe('Player spawn');
    await site.choose('Goal at', 'Chest');
    await site.headline().toBe('Cost 1');
  });

  test('offers the collision shapes of tiles', async () => {
    const site = await open();
    const shape = '<objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup>';
    const tileset = TOWN.tileset.replace('</tile>', `${shape}$&`);
    await site.drop({ 'town.tmx': TOWN.map('tiles.tsx'), 'tiles.tsx': tileset });
    await site.page.getByRole('checkbox', { name: 'collision shapes' }).check();
    await site.press('Open the map');
    await site.headline().toBe('Cost 6');
  });

  test('opens a table of costs with those costs, and asks about 0 without naming a flag', async () => {
    const site = await open();
    await site.drop({ 'costs.csv': 'S,2.5,17,G\n0,0,0,0\n' });
    await site.page.getByRole('checkbox', { name: 'Each number' }).check();
    await site.press('Open the map');
    await site.text('[role=alert]').toBe('So far nothing says whether 0 is a wall. Choose above.');
    await site.choose('Tile 0', 'Wall');
    await site.press('Open the map');
    await site.headline().toBe('Cost 20.5');
  });

  test('shows the flags that the command was given, however they were spelled', async () => {
    const folder = folderWith({
      ...GAME,
      ...ROOM,
      'town.tmx': TOWN.map('t.tsx'),
      't.tsx': TOWN.tileset,
    });
    const dialogFor = async (file: string, flags: string) => {
      const site = await open(await play(join(folder, file), ...flags.split(' ')));
      await site.press('Choose the walls…');
      return site;
    };
    const town = await dialogFor(
      'town.tmx',
      '--wall-layer walls --wall-property SOLID --costs 1=3.5 --wrap x',
    );
    expect(await town.page.getByRole('checkbox', { name: 'Walls' }).isChecked()).toBe(true);
    await town.chosen('Wall property').toBe('solid');
    await town.chosen('Tile 1').toBe('×3.5');
    await town.chosen('Sides that join').toBe('x');

    const game = await dialogFor('game.ldtk', '--level 1 --wall-layer rock');
    await game.chosen('Level').toBe('Hill');
    const room = await dialogFor('room.yaml', '--radius 0.07 --unknown open --costs free=2');
    expect(await room.page.getByRole('spinbutton').last().inputValue()).toBe('0.07');
    await room.chosen('Unknown cells').toBe('open');
    await room.chosen('Tile 0').toBe('Grass ×2');
  });
});
