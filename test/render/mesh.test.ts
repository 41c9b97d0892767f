import { parseXml } from '@rgrove/parse-xml';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { readPolygons } from 'wendway/formats';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { renderPng, renderSvg } from 'wendway/render';
import { colorOfCost, COLORS } from '../../src/render/colors.js';
import { fileOf, pgm, rosYaml } from '../formats/maps/helpers.js';
import { at } from './helpers.js';

const box = (x, y, width, height) => [
  at(x, y),
  at(x + width, y),
  at(x + width, y + height),
  at(x, y + height),
];
// The two obstacles overlap, and wind opposite ways.
const map = new PolygonMap(box(-20, 100, 128, 64), [
  box(30, 100, 20, 30),
  box(40, 120, 20, 20).toReversed(),
]);
const mesh = new NavMesh(map, { radius: 4 });
const { path } = mesh.findPath(at(0, 110), at(90, 110));

test.each([false, true])(
  'a PNG shows walls, their margin and the path, with yUp %s',
  async (yUp) => {
    const { width, height, data, palette } = decode(await renderPng(mesh, { path, yUp }));
    expect([width, height]).toEqual([1280, 640]);
    const colorAt = (x, y) =>
      palette![data[10 * (yUp ? 164 - y : y - 100) * width + 10 * (x + 20)]].reduce(
        (sum, channel) => sum * 256 + channel,
      );
    expect([colorAt(45, 125), colorAt(28, 110), colorAt(50, 144), colorAt(0, 110)]).toEqual([
      COLORS.wall,
      COLORS.tooNear,
      COLORS.route,
      COLORS.start,
    ]);
    expect([colorAt(80, 155), colorAt(81, 151)]).toContain(colorOfCost(1));
  },
);

test('an SVG has every triangle and obstacle, and the ends of the path', async () => {
  const svg = await renderSvg(mesh, { path });
  const count = mesh.triangles().length;
  expect(parseXml(svg).root?.text.replace(/\s+/g, ' ')).toBe(` A mesh of ${count} triangles G S `);
  expect(svg.match(/<path d=/g)).toHaveLength(1 + 2 + count);
});

test("a robot's map is drawn with y up unasked", async () => {
  const robots = new NavMesh(
    await readPolygons(fileOf('a.yaml', rosYaml(), { 'map.pgm': pgm([[0], [255]]) })),
  );
  expect(await renderSvg(robots)).toBe(await renderSvg(robots, { yUp: true }));
  expect(await renderSvg(robots)).not.toBe(await renderSvg(robots, { yUp: false }));
});

test('refuses what only a grid can show', async () => {
  await expect(renderSvg(mesh, { avoid: [] } as any)).rejects.toThrow("Unknown option 'avoid'");
  await expect(renderPng(mesh, { path: [at(NaN, 0)] })).rejects.toThrow('an array of points');
});
