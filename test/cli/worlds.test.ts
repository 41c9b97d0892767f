import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { rosYaml } from '../formats/maps/helpers.js';
import { scratch, wendway, wendwayJson } from './helpers.js';

const file = scratch();
const HOUSE = 'examples/maps/ground.txt examples/maps/attic.txt';
const PARK = 'examples/maps/park.tmx --wall-layer Walls --mesh --from Gate';

describe('floors', () => {
  test('are joined by a tile wherever it lies right above itself', () => {
    const floors = ['SH..', '.H.H', '#G.H'].map((row, z) => file(`${z}.txt`, row)).join(' ');
    const { path, cost } = wendwayJson(`path ${floors} --stairs H --stair-cost 10 --points turns`);
    expect(cost).toBe(25);
    expect(path.map(({ x, z }) => `${x}@${z}`).join(' ')).toBe('0@0 1@0 1@1 3@1 3@2 1@2');
  });

  test('are joined by points of one name, or by places', () => {
    const floors = [8, 40].map((x) => {
      const objects = `<objectgroup name="W"/><objectgroup><object name="Lift" x="${x}" y="8"/></objectgroup>`;
      const size = 'width="3" height="1" tilewidth="16" tileheight="16"';
      return file(`${x}.tmx`, `<map orientation="orthogonal" ${size}>${objects}</map>`);
    });
    const line = `path ${floors.join(' ')} --wall-layer W --units pixels --from 24,8,0 --to Lift@1`;
    expect(wendwayJson(`${line} --stairs Lift@0:Lift@1`).path).toEqual([
      { x: 24, y: 8, z: 0 },
      { x: 8, y: 8, z: 0 },
      { x: 40, y: 8, z: 1 },
    ]);
    expect(wendwayJson(`${line} --stairs Lift@0:Lift@1`).length).toBe(16);
    expect(wendway(`${line} --stairs Lift`).stderr).toContain('(8,8,0) has no other end');
    expect(wendwayJson(`${line} --stairs 40,8,1:24,8,0`).cost).toBe(1);
    expect(wendwayJson(`${line} --stairs 8,8`).cost).toBe(4);
  });

  test('are joined from a lone foot to a lone head, but never by a guess among several', () => {
    const floorsOf = (...rows) => rows.map((row, z) => file(`${z}.txt`, row)).join(' ');
    expect(wendwayJson(`path ${floorsOf('S<..', '<..>', '.G>.')} --stairs <:>`).cost).toBe(7);
    const { stderr } = wendway(`path ${floorsOf('S<<.', 'G>.>')} --stairs <:>`);
    expect(stderr).toContain('the one at (2,0,0) has no other end right above or below it');
  });

  test('can be prepared, inspected, explained and crossed at any angle', () => {
    const out = file('house.wendway');
    expect(wendway(`prepare ${HOUSE} --stairs U:D --out ${out}`).stdout).toContain(
      '2 floors of 7x3',
    );
    expect(wendwayJson(`info ${out}`)).toMatchObject({ floorCount: 2, walls: 10, regions: 1 });
    expect(wendwayJson(`explain ${out} --step last`).steps[0].current).toMatchObject({
      x: 0,
      y: 0,
      z: 1,
    });
    const { path } = wendwayJson(`path ${out} --waypoints --to 0.25,1.75,1`);
    expect([path[0], path.at(-1)]).toEqual([
      { x: 0.5, y: 0.5, z: 0 },
      { x: 0.25, y: 1.75, z: 1 },
    ]);
  });

  test.each([
    [HOUSE, 'name what joins them with --stairs'],
    ['examples/maps/wall.txt --stairs H', 'stairs need floors'],
    [`${HOUSE} --stairs U:D --stairs Lift`, "--stairs 'Lift' is no tile or place"],
    [`${HOUSE} --stairs U:D --stairs 9,9`, '--stairs 9,9,0 is not a cell'],
    [`${HOUSE} --stairs U:D --to 0,0`, "'0,0' is not a place: give X,Y,Z"],
    [`${HOUSE} --stairs U:D --to 0,0,2`, 'from (0,0,0) to (6,2,1)'],
    [`${HOUSE} examples/maps/wall.txt --stairs U:D`, 'wall.txt: it is 7x5 cells, but'],
  ])('refuse `%s`', (line, message) => {
    const { status, stderr } = wendway(`path ${line}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

test('--touch ends beside a wall, and --closest takes a goal off the map', () => {
  const line = 'path examples/maps/wall.txt --neighbors 4';
  expect(wendwayJson(`${line} --to 3,2 --touch`)).toMatchObject({ status: 'found', cost: 1 });
  for (const more of ['', '--waypoints']) {
    const { status, stdout } = wendway(`${line} --to 1,-9 --closest ${more}`);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/Partial path .* to \(1[.,]/)]);
  }
});

describe('--mesh', () => {
  test('passes a gap that is wider than the unit, and draws it either way', () => {
    const [svg, png] = [file('park.svg'), file('park.png')];
    const result = wendwayJson(`path ${PARK} --to Well --radius 19 --out ${svg}`);
    expect(result).toMatchObject({ status: 'found', optimal: true, units: 'pixels' });
    expect(result.path.at(-1)).toEqual({ x: 600, y: 204 });
    expect(readFileSync(svg, 'utf8')).toContain('<title>A mesh of');
    const { status, stdout } = wendway(`path ${PARK} --to 600,204 --radius 21 --out ${png}`);
    expect([status, stdout]).toEqual([1, expect.stringContaining('cut off')]);
    expect(readFileSync(png, 'latin1')).toMatch(/^.PNG/);
  });

  test("takes a robot's radius and places in metres", () => {
    file('map.pgm', 'P2 3 2 255\n255 0 255\n255 255 255\n');
    const line = `path ${file('map.yaml', rosYaml())} --mesh --from -0.75,2.75 --to 0.25,2.75`;
    expect(wendwayJson(line).cost).toBeCloseTo(0.5 + Math.SQRT1_2, 6);
    expect(wendwayJson(`${line} --radius 0.2`).cost).toBeGreaterThan(1.6);
  });

  test.each([
    ['--to Well --neighbors 4', '--neighbors is for grids'],
    ['--to Well --cost-property cost', '--cost-property is for grids'],
    ['--to Well --units cells', 'its mesh is in pixels'],
    ['', "--to is needed: give X,Y in pixels, or one of 'Gate', 'Well'"],
  ])('refuses `%s`', (line, message) => {
    const { status, stderr } = wendway(`path ${PARK} ${line}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
