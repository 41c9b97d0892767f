import type { Point } from 'wendway';
import { COST_OF, makeTerrain, type Terrain } from './terrain.js';

/** A number from 0 to 1 that looks random, and is always the same for the same arguments. */
function scatter(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

function ease(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}

/** Rolling hills from 0 to 1, about `span` cells apart. */
function hills(x: number, y: number, span: number): number {
  const column = Math.floor(x / span);
  const row = Math.floor(y / span);
  const across = x / span - column;
  return ease(
    ease(scatter(column, row, span), scatter(column + 1, row, span), across),
    ease(scatter(column, row + 1, span), scatter(column + 1, row + 1, span), across),
    y / span - row,
  );
}

/** Winding caves, with a clearing in the top left corner and one in the bottom right. */
export function caves(side: number): Terrain {
  return makeTerrain(side, side, (x, y) => {
    const fromCorner = Math.min(x + y, 2 * side - x - y) / side;
    const height = 0.55 * hills(x, y, 90) + 0.33 * hills(x, y, 37) + 0.12 * hills(x, y, 13);
    return height * Math.min(1, 0.3 + 3 * fromCorner) > 0.555 ? COST_OF.wall : COST_OF.ground;
  });
}

/** Open ground with polygons on it, each given as x, y, x, y and so on. They wall every cell that they reach into. */
export function rocks(width: number, height: number, outlines: number[][]): Terrain {
  const obstacles = outlines.map((numbers) =>
    numbers.flatMap((x, index) => (index % 2 === 0 ? { x, y: numbers[index + 1] } : [])),
  );
  const probes = [0.05, 0.5, 0.95].flatMap((x, _, all) => all.map((y) => ({ x, y })));
  const terrain = makeTerrain(width, height, (x, y) => {
    const isMet = (polygon: Point[]): boolean =>
      probes.some((probe) => encloses(polygon, { x: x + probe.x, y: y + probe.y }));
    return obstacles.some(isMet) ? COST_OF.wall : COST_OF.ground;
  });
  const cells = [...terrain.costs.keys()].filter((index) => terrain.costs[index] === COST_OF.wall);
  return { ...terrain, shapes: { obstacles, cells } };
}

/** Whether a line from a point to the left crosses the polygon's sides an odd number of times. */
function encloses(polygon: Point[], { x, y }: Point): boolean {
  const crossed = polygon.filter((to, index) => {
    const from = polygon.at(index - 1)!;
    return (
      from.y > y !== to.y > y && from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y) < x
    );
  });
  return crossed.length % 2 === 1;
}

/** A maze with a few loops. Both sides must be odd; its rooms are the cells at odd places. */
export function maze(width: number, height: number): Terrain {
  const terrain = makeTerrain(width, height, () => COST_OF.wall);
  const { costs } = terrain;
  const dig = (x: number, y: number): void => {
    costs[y * width + x] = COST_OF.ground;
    const ways = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ].map(([across, down], way) => ({ across, down, luck: scatter(x, y, way + 1) }));
    for (const { across, down, luck } of ways.toSorted((a, b) => a.luck - b.luck)) {
      const [nextX, nextY] = [x + 2 * across, y + 2 * down];
      if (nextX < 0 || nextY < 0 || nextX >= width || nextY >= height) continue;
      const isNew = costs[nextY * width + nextX] === COST_OF.wall;
      if (isNew || luck > 0.96) costs[(y + down) * width + x + across] = COST_OF.ground;
      if (isNew) dig(nextX, nextY);
    }
  };
  dig(1, 1);
  return terrain;
}
