import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspectMap, readMap } from 'wendway/formats';
import { csvLayer, drawn, fileOf, tmx } from './helpers.js';

const [FLIP_X, FLIP_Y, DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];
const map = (body, attributes?, others?) => fileOf('a.tmx', tmx(body, attributes), others);
const property = (name, value) =>
  `<properties><property name="${name}" value="${value}"/></properties>`;
const tileset = (tiles, size = 10, more = '') =>
  `<tileset firstgid="1" tilewidth="${size}" tileheight="${size}" ${more}>${tiles}</tileset>`;
const shaped = (objects) => `<tile id="0"><objectgroup>${objects}</objectgroup></tile>`;
const box = (x, y, width, height) =>
  `<object x="${x}" y="${y}" width="${width}" height="${height}"/>`;
const objects = (body, more = '') => `<objectgroup name="Things" ${more}>${body}</objectgroup>`;
const layerWith = (extra, gids, attributes = '') =>
  csvLayer('A', gids).replace('><data', ` ${attributes}>${extra}<data`);

describe('collision shapes', () => {
  const wallShapes = true;
  const middle = csvLayer('A', [0, 1, 2, 0, 0, 0]);
  // An image of 2×2 cells, solid in one quarter.
  const corner = tileset(shaped(box(0, 0, 10, 10)), 20);
  const topRight = tileset(shaped(box(10, 0, 10, 10)), 20);

  test.each([
    ['the whole tile', box(0, 0, 10, 10)],
    ['a speck', box(4, 4, 1, 1)],
    ['a box drawn a little too large', box(-0.4, -0.7, 11, 11.3)],
    ['a fence along the right edge', '<object x="10"><polyline points="0,0 0,10"/></object>'],
    ['a thin wall across the lower edge', box(0, 9.6, 10, 1)],
    ['an ellipse', '<object width="10" height="10"><ellipse/></object>'],
  ])('block their own cell with %s', async (_, shape) => {
    expect(await drawn(map(tileset(shaped(shape)) + middle), { wallShapes })).toBe('.#./...');
  });

  test('reach into other cells, but a point is only an anchor', async () => {
    const file = map(
      tileset(shaped(`${box(-5, 2, 10, 2)}<object x="15" y="15"><point/></object>`)) + middle,
    );
    expect(await drawn(file, { wallShapes })).toBe('##./...');
  });

  test.each([
    [0, '.#./...'],
    [FLIP_X, '#../...'],
    [FLIP_Y, '.../.#.'],
    [FLIP_X + FLIP_Y, '.../#..'],
    [DIAGONAL, '.../#..'],
    [DIAGONAL + FLIP_X, '.../.#.'],
    [DIAGONAL + FLIP_Y, '#../...'],
    [DIAGONAL + FLIP_X + FLIP_Y, '.#./...'],
  ])('follow a large tile with the flags %d', async (flags, expected) => {
    const file = map(topRight + csvLayer('A', [0, 0, 0, 1 + flags, 0, 0]));
    expect(await drawn(file, { wallShapes })).toBe(expected);
  });

  test.each([
    ['gid="1" y="20"', '#../...'],
    [`gid="${1 + FLIP_X}" y="20"`, '.#./...'],
    ['gid="1" y="20" width="40" height="20"', '##./...'],
    ['gid="1" x="10" rotation="90"', '..#/...'],
  ])('follow the tile object %s', async (attributes, expected) => {
    const file = map(corner + objects(`<object ${attributes}/>`));
    expect(await drawn(file, { wallShapes })).toBe(expected);
  });

  test('follow the offsets of the tileset and the layer, and the size of the image', async () => {
    const tile = `<tileoffset x="10" y="0"/><tile id="0"><image width="10" height="20"/><objectgroup>${box(0, 0, 10, 10)}</objectgroup></tile>`;
    const file = map(
      tileset(tile, 50) + layerWith('', [1, 0, 0, 0, 0, 0], 'offsetx="10" offsety="10"'),
    );
    expect(await drawn(file, { wallShapes })).toBe('..#/...');
  });

  test('shrink with a tile that is drawn at the size of the grid', async () => {
    const large = tileset(shaped(box(0, 0, 30, 30)), 30, 'tilerendersize="grid"');
    expect(await drawn(map(large + middle), { wallShapes })).toBe('.#./...');
  });

  test('are read from JSON, old and new', async () => {
    const objectgroup = { objects: [{ x: 0, y: 0, width: 10, height: 10 }] };
    for (const tiles of [[{ id: 0, objectgroup }], { 0: { objectgroup } }]) {
      const others = { 'a.tsj': { tilewidth: 10, tileheight: 10, tiles } };
      const file = map(`<tileset firstgid="1" source="a.tsj"/>${middle}`, {}, others);
      expect(await drawn(file, { wallShapes })).toBe('.#./...');
    }
  });

  test('that fill their cells block the same cells as their layer, in every orientation', async () => {
    const polygon = (points) => shaped(`<object><polygon points="${points}"/></object>`);
    const diamond = polygon('20,0 40,10 20,20 0,10');
    const slanted = `<grid orientation="isometric" width="40" height="20"/>${shaped(box(0, 0, 20, 20))}`;
    const shapes = fc.constantFrom<[object, string]>(
      [{ orientation: 'orthogonal' }, shaped(box(0, 0, 40, 20))],
      [{ orientation: 'isometric' }, diamond],
      [{ orientation: 'isometric' }, slanted],
      [{ orientation: 'oblique', skewx: -10 }, polygon('10,0 50,0 40,20 0,20')],
      [{ orientation: 'staggered' }, diamond],
      [{ orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' }, slanted],
      [{ orientation: 'hexagonal', hexsidelength: 10 }, polygon('20,0 40,5 40,15 20,20 0,15 0,5')],
      [
        { orientation: 'hexagonal', hexsidelength: 20, staggeraxis: 'x' },
        polygon('10,0 30,0 40,10 30,20 10,20 0,10'),
      ],
    );
    const gids = fc.array(fc.nat(1), { minLength: 20, maxLength: 20 });
    const holds = fc.asyncProperty(shapes, gids, async ([attributes, tile], cells) => {
      const size = { width: 5, height: 4, tilewidth: 40, tileheight: 20 };
      const body = `<tileset tilewidth="40" tileheight="20">${tile}</tileset>${csvLayer('A', cells)}`;
      const file = map(body, { ...size, ...attributes });
      expect(await drawn(file, { wallShapes })).toBe(await drawn(file, { wallLayer: 'A' }));
    });
    await fc.assert(holds, { seed: 1, numRuns: 80 });
  });

  test('turn by sixths on hexagons', async () => {
    const hexagons = {
      orientation: 'hexagonal',
      hexsidelength: 12,
      tilewidth: 20,
      tileheight: 24,
      height: 3,
    };
    const toTheRight = `<tileset tilewidth="20" tileheight="24">${shaped(box(29, 11, 2, 2))}</tileset>`;
    const walls = (flags) =>
      drawn(map(toTheRight + csvLayer('A', [0, 0, 0, 0, 1 + flags, 0, 0, 0, 0]), hexagons), {
        wallShapes,
      });
    expect(await walls(0)).toBe('.../..#/...');
    expect(await walls(DIAGONAL)).toBe('.../.../..#');
    expect(await walls(2 ** 28)).toBe('.../.../.#.');
  });

  test('are mentioned when nothing says what is a wall', async () => {
    const { tilesWithShapes, needs } = await inspectMap(map(corner + middle));
    expect([tilesWithShapes, needs]).toEqual([1, expect.stringContaining('--wall-shapes')]);
    expect((await inspectMap(map(middle))).needs).not.toContain('--wall-shapes');
  });
});

describe('a property', () => {
  const wallProperty = 'solid';
  const [YES, NO] = [property('solid', true), property('solid', false)];
  const tiles = tileset(
    `<tile id="0">${YES}</tile><tile id="1">${NO}</tile><tile id="2" type="Rock"/>`,
  );
  const classOf = (name, useAs, value) => ({ name, useAs, members: [{ name: 'solid', value }] });
  const project = {
    propertyTypes: [
      classOf('Rock', ['tile', 'object', 'layer'], true),
      classOf('Mist', ['object'], false),
    ],
  };
  const template = (attributes, body = '') =>
    `<template><tileset firstgid="1" source="a.tsx"/><object ${attributes}>${body}</object></template>`;
  const others = {
    'a.tiled-project': project,
    'a.tsx': tiles,
    'open.tx': template('gid="1"', NO),
    'rock.tx': template('type="Rock" width="10" height="10"'),
  };
  const first = async (body) => (await drawn(map(tiles + body, {}, others), { wallProperty }))[0];

  test.each([
    ['its own', `<object width="10" height="10">${YES}</object>`, '#'],
    ["its tile's", '<object gid="1" y="10"/>', '#'],
    ["its own over its tile's", `<object gid="1" y="10">${NO}</object>`, '.'],
    ["its template's over its tile's", '<object template="open.tx" y="10"/>', '.'],
    ["its own over its template's", `<object template="open.tx" y="10">${YES}</object>`, '#'],
    ["its tile's over its class's", '<object gid="2" type="Rock" y="10"/>', '.'],
    ["its class's", '<object class="Rock" width="10" height="10"/>', '#'],
    ["its template's class's", '<object template="rock.tx"/>', '#'],
    ["its tile's class's", '<object gid="3" y="10"/>', '#'],
    ["its class's over its tile's class's", '<object gid="3" type="Mist" y="10"/>', '.'],
    ["its layer's", `${YES}<object width="10" height="10"/>`, '#'],
  ])('of an object is %s', async (_, body, expected) => {
    expect(await first(objects(body))).toBe(expected);
  });

  test.each([
    ["its class's", csvLayer('A', [3, 0, 0, 0, 0, 0]), '#'],
    ["its layer's", layerWith(YES, [4, 0, 0, 0, 0, 0]), '#'],
    ["its own over its layer's", layerWith(YES, [2, 0, 0, 0, 0, 0]), '.'],
    ["its layer's class's", layerWith('', [4, 0, 0, 0, 0, 0], 'class="Rock"'), '#'],
    ["its group's", `<group>${YES}${csvLayer('A', [4, 0, 0, 0, 0, 0])}</group>`, '#'],
    [
      "its layer's over its group's",
      `<group>${YES}${layerWith(NO, [4, 0, 0, 0, 0, 0])}</group>`,
      '.',
    ],
  ])('of a tile is %s', async (_, body, expected) => {
    expect(await first(body)).toBe(expected);
  });

  test('sets costs from layers and objects too, the topmost first, but never on a wall', async () => {
    const file = map(
      tileset(`<tile id="0">${YES}</tile><tile id="1">${property('cost', 2)}</tile>`) +
        layerWith(property('cost', 3), [1, 2, 5, 5, 2, 0]) +
        objects(`<object width="20" height="10">${property('cost', 7)}</object>`),
    );
    expect(await drawn(file, { wallProperty, costProperty: 'cost' })).toBe('#73/32.');
  });

  test('takes its defaults from the nearest project, or from the one that is named', async () => {
    const rocks = tileset('<tile id="0" type="Rock"/>') + csvLayer('A', [1, 0, 0, 0, 0, 0]);
    const file = map(rocks, {}, { '../../game.tiled-project': project });
    const listing = (...names) => ({
      ...file,
      listFiles: (folder) => (folder === '../../' ? names : []),
    });
    expect(await drawn(listing('game.tiled-project'), { wallProperty })).toBe('#../...');
    expect((await inspectMap(listing('game.tiled-project'))).properties).toEqual(['solid']);
    expect(await drawn(file, { wallProperty, project: '../../game.tiled-project' })).toBe(
      '#../...',
    );
    await expect(readMap(file, { wallProperty })).rejects.toThrow('--project FILE');
    const two = listing('game.tiled-project', 'old.tiled-project');
    await expect(readMap(two, { wallProperty })).rejects.toThrow(/any of.*old.*--project FILE/);
    expect(await drawn(two, { wallLayer: 'A' })).toBe('#../...');
  });

  describe('from the object types of an older Tiled', () => {
    const xml =
      '<objecttypes><objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>';
    const json = [{ name: 'Rock', properties: [{ name: 'solid', type: 'bool', value: true }] }];
    const naming = (objectTypesFile) => ({ '../game.tiled-project': { objectTypesFile } });
    // One tile has the property itself, so that nothing else would show the others to be missing.
    const body =
      tiles +
      csvLayer('A', [1, 3, 0, 0, 0, 0]) +
      objects('<object type="Rock" y="10" width="10" height="10"/>');
    const among = (files) => ({
      ...map(body, {}, files),
      listFiles: (folder) =>
        Object.keys(files).flatMap((path) =>
          path.replace(/[^/]*$/, '') === folder ? path.slice(folder.length) : [],
        ),
    });

    test.each([
      ['that the project names', { ...naming('data/types.xml'), '../data/types.xml': xml }, {}],
      ['in JSON', { ...naming('types.json'), '../types.json': json }, {}],
      ['with no project', { '../objecttypes.xml': xml }, {}],
      ['that the option names', { 'types.xml': xml }, { project: 'types.xml' }],
    ])('%s', async (_, files, options) => {
      expect(await drawn(among(files), { wallProperty, ...options })).toBe('##./#..');
    });

    test('is not read without them', async () => {
      const file = among(naming('types.xml'));
      await expect(readMap(file, { wallProperty })).rejects.toThrow(
        "object types file 'types.xml'",
      );
      expect((await inspectMap(file)).properties).toEqual(['solid']);
    });
  });
});

describe('an offset', () => {
  const gids = [1, 0, 0, 0, 0, 1];

  test.each([
    ['offsetx="10"', '.#./...'],
    ['offsetx="-12" offsety="3"', '.../.#.'],
    ['offsetx="2" offsety="-2"', '#../..#'],
  ])('moves tiles to the cell of their centre, by %s', async (attributes, expected) => {
    expect(await drawn(map(layerWith('', gids, attributes)), { wallLayer: 'A' })).toBe(expected);
  });

  test.each([
    [{}, 'offsetx="10" offsety="10"'],
    [{ orientation: 'isometric', tilewidth: 20 }, 'offsetx="10" offsety="5"'],
    [{ orientation: 'oblique', skewx: 10 }, 'offsetx="10" offsety="10"'],
    [{ orientation: 'staggered' }, 'offsetx="5" offsety="5"'],
  ])('keeps the tiles and objects of a group together on %j', async (attributes, offset) => {
    const group = `<group ${offset}>${csvLayer('A', [1, 0, 0, 0, 0, 0])}${objects('<object name="P" x="5" y="5"/>')}</group>`;
    const { grid, points } = await readMap(map(group, attributes), { wallLayer: 'A' });
    const { x, y } = points.get('P')!;
    expect([grid.costAt(0, 0), grid.costAt(x, y)]).toEqual([1, Infinity]);
  });

  test('moves the origin of an infinite map', async () => {
    const chunk = '<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,0</chunk></data>';
    const file = map(`<layer name="A" offsetx="-50">${chunk}</layer>`, { infinite: 1 });
    expect((await inspectMap(file)).origin).toEqual({ x: -5, y: 0 });
    expect(await drawn(file, { wallLayer: 'A' })).toBe('#.');
  });
});

test('a tile object without a name goes by the class of its tile', async () => {
  const file = map(
    tileset('<tile id="0" type="Hero"/>') + objects('<object gid="1" x="20" y="10"/>'),
  );
  expect((await inspectMap(file)).points.get('Hero')).toEqual({ x: 2, y: 0 });
});

describe('a tileset that is not there', () => {
  const sets = `${tileset(`<tile id="0">${property('solid', true)}</tile>`)}<tileset firstgid="9" source="art/b.tsx"/>`;
  const used = map(
    sets + csvLayer('A', [9, 0, 0, 0, 0, 0]) + objects('<object name="P" gid="9" y="10"/>'),
  );

  test('is listed, and is not needed for a layer of walls or if none of its tiles is used', async () => {
    expect(await inspectMap(used)).toMatchObject({ missing: ['art/b.tsx'], points: new Map() });
    expect(await drawn(used, { wallLayer: 'A' })).toBe('#../...');
    const unused = map(sets + csvLayer('A', [0, 1, 0, 0, 0, 0]));
    expect(await drawn(unused, { wallProperty: 'solid' })).toBe('.#./...');
  });

  test.each([{ wallProperty: 'solid' }, { wallShapes: true }, { wallLayer: 'Things' }])(
    'is asked for by %j',
    (options) => expect(readMap(used, options)).rejects.toThrow("needs the tileset 'art/b.tsx'"),
  );
});

test('refuses shapes that would take long to trace or to fill', async () => {
  const zigzag = `<object><polygon points="${'0,0 9,1e7 '.repeat(50)}"/></object>`;
  const tall = map(objects(zigzag), { width: 1, height: 1e6 });
  await expect(readMap(tall, { wallLayer: 'Things' })).rejects.toThrow('outlines of its shapes');
  const everywhere = tileset(shaped(box(-1e4, -1e4, 2e4, 2e4))) + csvLayer('A', Array(1e4).fill(1));
  const wide = map(everywhere, { width: 100, height: 100 });
  await expect(readMap(wide, { wallShapes: true })).rejects.toThrow('cells in all');
});
