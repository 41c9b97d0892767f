import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { neighborsOf, Pathfinder, WALL } from 'wendway';
import { readMap } from 'wendway/formats';
import { draw, drawn, fileOf, tmx } from './helpers.js';

const wallLayer = 'Walls';
const objects = (body, attributes = {}, others?) =>
  fileOf(
    'a.tmx',
    tmx(`<objectgroup name="Walls">${body}</objectgroup>`, { width: 4, height: 3, ...attributes }),
    others,
  );

test.each([
  ['a rectangle on the grid', '<object x="10" y="10" width="20" height="10"/>', '..../.##./....'],
  ['a thin rectangle', '<object x="11" y="0" width="1" height="15"/>', '.#../.#../....'],
  [
    'a rectangle far larger than the map',
    '<object x="-1e9" y="-1e9" width="2e9" height="2e9"/>',
    '####/####/####',
  ],
  [
    'a turned rectangle',
    '<object x="20" y="0" width="30" height="10" rotation="90"/>',
    '.#../.#../.#..',
  ],
  [
    'an ellipse',
    '<object x="8" y="8" width="14" height="14"><ellipse/></object>',
    '.#../###./.#..',
  ],
  ['a capsule', '<object x="8" y="8" width="24" height="14"><capsule/></object>', '.##./####/.##.'],
  ['a polygon', '<object x="0" y="0"><polygon points="0,0 30,0 0,30"/></object>', '###./##../#...'],
  [
    'a polyline',
    '<object x="5" y="5"><polyline points="0,0 30,0 30,20"/></object>',
    '####/...#/...#',
  ],
  [
    'a line between cells',
    '<object x="20" y="0"><polyline points="0,0 0,30"/></object>',
    '..#./..#./..#.',
  ],
  [
    'no door that it strays into',
    '<object y="10" width="10.9" height="10"/><object x="19.5" y="9.5" width="21" height="11"/>',
    '..../#.##/....',
  ],
  [
    'one side of a thin wall on a border',
    '<object x="18.9" width="1.1" height="30"/>',
    '.#../.#../.#..',
  ],
  [
    'all along a wall that turns onto a border',
    '<object x="5" y="5"><polyline points="0,0 14.5,0 15.5,25"/></object>',
    '##../.#../..#.',
  ],
  ['nothing from outside', '<object x="-10" width="10.5" height="30"/>', '..../..../....'],
  ['a point', '<object x="10" y="20"><point/></object>', '..../..../.#..'],
  [
    'a tile, from its bottom left',
    '<object gid="1" x="10" y="20" width="10" height="20"/>',
    '.#../.#../....',
  ],
  [
    'no label',
    '<object x="0" y="0" width="40" height="9"><text>Hi</text></object>',
    '..../..../....',
  ],
])('blocks %s', async (_, body, expected) => {
  expect(await drawn(objects(body), { wallLayer })).toBe(expected);
});

test('objects move with the offsets of their layer and groups', async () => {
  const body =
    '<group offsetx="10"><objectgroup name="Walls" offsety="10"><object width="10" height="10"/></objectgroup></group>';
  expect(await drawn(fileOf('a.tmx', tmx(body)), { wallLayer })).toBe('.../.#.');
});

test('a template gives its shape, and its own tileset', async () => {
  const file = objects(
    '<object template="t/crate.tx" x="10" y="10" height="20"/>',
    {},
    {
      't/crate.tx':
        '<template><tileset firstgid="1" source="a.tsx"/><object gid="1" width="20" height="10"/></template>',
      't/a.tsx':
        '<tileset objectalignment="topleft"><tile id="0"><properties><property name="solid" value="true"/></properties></tile></tileset>',
    },
  );
  expect(await drawn(file, { wallProperty: 'solid' })).toBe('..../.##./.##.');
});

test('objects are named points', async () => {
  const file = objects(
    '<object name="Spawn" x="10" y="10" width="30" height="10"/><object type="Exit" x="5" y="25"/>' +
      '<object name="Key" x="5" y="5"/><object name="Key" x="15" y="5"/><object name="Far" x="99"/>',
  );
  expect(Object.fromEntries((await readMap(file, { wallLayer })).points)).toEqual({
    Spawn: { x: 2, y: 1 },
    Exit: { x: 0, y: 2 },
    'Key#1': { x: 0, y: 0 },
    'Key#2': { x: 1, y: 0 },
  });
});

test('an isometric map is a square grid, measured in tile heights', async () => {
  const file = objects('<object x="10" y="20" width="20" height="10"/>', {
    orientation: 'isometric',
    tilewidth: 20,
  });
  expect(await drawn(file, { wallLayer })).toBe('..../..../.##.');
  expect((await readMap(file, { wallLayer })).grid.layout).toBe('square');
});

const SHAPES = ['hexagonal', 'staggered'].flatMap((orientation) =>
  ['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].flatMap((staggerindex) =>
      [-2, -3].map((origin) => ({ orientation, staggeraxis, staggerindex, origin })),
    ),
  ),
);

describe.each(SHAPES)('%j', ({ origin, ...attributes }) => {
  const cells = Array.from({ length: 36 }, (_, index) => ({
    x: index % 6,
    y: Math.floor(index / 6),
  }));
  const open = () => {
    const chunk = `<chunk x="${origin}" y="${origin}" width="6" height="6">${cells.map(() => 0).join()}</chunk>`;
    const layers = `<layer><data encoding="csv">${chunk}</data></layer><objectgroup name="Walls"/>`;
    const text = tmx(layers, {
      ...attributes,
      infinite: 1,
      tilewidth: 20,
      tileheight: 20,
      hexsidelength: 10,
    });
    return readMap(fileOf('a.tmx', text), { wallLayer });
  };

  test('cells are where Tiled draws them', async () => {
    const { toWorld, toCell } = await open();
    const [across, along] = attributes.staggeraxis === 'x' ? 'xy' : 'yx';
    const pitch = attributes.orientation === 'hexagonal' ? 15 : 10;
    for (const cell of cells) {
      const isShifted = ((cell[across] + origin) % 2 !== 0) === (attributes.staggerindex === 'odd');
      const centre = {
        [across]: (cell[across] + origin) * pitch + 10,
        [along]: (cell[along] + origin) * 20 + (isShifted ? 20 : 10),
      };
      expect(toWorld(cell)).toEqual(centre);
      expect(toCell(centre as any)).toEqual(cell);
    }
  });

  test('neighbours are the cells that touch', async () => {
    const { grid, toWorld } = await open();
    // At the map's edge, diamonds that share a corner have only one cell beside them.
    const corners = attributes.orientation === 'staggered' ? 'squeeze' : undefined;
    const finder = new Pathfinder(grid, { corners });
    for (const cell of cells) {
      const centre = toWorld(cell);
      const touching = cells.filter((other) => {
        const distance = Math.hypot(toWorld(other).x - centre.x, toWorld(other).y - centre.y);
        return distance > 0 && distance <= 20;
      });
      const neighbours = neighborsOf(finder, cell).map(({ x, y }) => ({ x, y }));
      expect(neighbours.toSorted((a, b) => a.y - b.y || a.x - b.x)).toEqual(touching);
    }
  });
});

test.each([{ orientation: 'orthogonal' }, ...SHAPES.filter(({ origin }) => origin === -2)])(
  'no step between open cells crosses a shape, and no distant cell is blocked, on %j',
  async (attributes) => {
    // Multiples of 5 lie on the borders between cells, where a thin wall is most easily lost.
    const coordinate = fc
      .tuple(fc.integer({ min: -2, max: 24 }), fc.constantFrom(0, 0, 0.7, -1.3))
      .map(([fifths, stray]) => 5 * fifths + stray);
    const corners = fc.array(fc.record({ x: coordinate, y: coordinate }), {
      minLength: 2,
      maxLength: 4,
    });
    const size = { width: 6, height: 6, tilewidth: 20, tileheight: 20, hexsidelength: 10 };
    const holds = fc.asyncProperty(corners, fc.boolean(), async (points, isClosed) => {
      const spelt = points.map(({ x, y }) => `${x},${y}`).join(' ');
      const body = `<object><${isClosed ? 'polygon' : 'polyline'} points="${spelt}"/></object>`;
      const file = objects(body, { ...attributes, ...size });
      const { grid, toWorld } = await readMap(file, { wallLayer });
      const finder = new Pathfinder(grid, grid.layout.startsWith('hex') ? {} : { neighbors: 4 });
      const edges = points.map((a, index) => [a, points.at(index - 1)]).slice(isClosed ? 0 : 1);
      for (let index = 0; index < 36; index++) {
        const cell = { x: index % 6, y: Math.floor(index / 6) };
        const centre = toWorld(cell);
        const rayOut = [centre, { x: 1e4, y: 1234.5 }];
        const isInside = isClosed && edges.filter((edge) => meet(edge, rayOut)).length % 2 === 1;
        const gap = Math.min(...edges.map((edge) => distanceTo(edge, centre)));
        if (grid.costAt(cell.x, cell.y) === WALL) expect(isInside || gap < 14.2).toBe(true);
        else {
          expect(isInside || gap < 5).toBe(false);
          const steps = neighborsOf(finder, cell).map((next) => [centre, toWorld(next)]);
          expect(steps.some((step) => edges.some((edge) => meet(edge, step)))).toBe(false);
        }
      }
    });
    await fc.assert(holds, { seed: 1, numRuns: 60 });
  },
);

function meet([a, b]: any[], [c, d]: any[]) {
  const side = (p, q, r) => Math.sign((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
  return side(a, b, c) !== side(a, b, d) && side(c, d, a) !== side(c, d, b);
}

function distanceTo([a, b]: any[], { x, y }) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = Math.min(
    1,
    Math.max(0, ((x - a.x) * dx + (y - a.y) * dy) / (dx ** 2 + dy ** 2) || 0),
  );
  return Math.hypot(a.x + share * dx - x, a.y + share * dy - y);
}

test('an infinite map holds the objects that lie outside its chunks', async () => {
  const body =
    '<object x="-20" width="10" height="20"/><object name="start" x="-25" y="5"><point/></object>';
  const { grid, points } = await readMap(objects(body, { infinite: 1 }), { wallLayer });
  expect(draw(grid)).toBe('##...../.#...../.......');
  expect(points.get('start')).toEqual({ x: 0, y: 0 });
  const stray = objects('<object x="-0.5" width="41" height="10"/>', { infinite: 1 });
  expect(await drawn(stray, { wallLayer })).toBe('####/..../....');
});
