// An army's march on hexagons, by movement points. A river runs between hexagons and is dear to
// ford, and stepping next to the enemy ends the turn.
import {
  findMultiTurnPath,
  findMultiTurnRange,
  Grid,
  neighborsOf,
  Pathfinder,
  type Point,
  ShapedGrid,
  WALL,
} from 'wendway';
import { at, draw } from './draw.js';

// h is a hill, = a road and ~ a lake. Odd rows lie half a hexagon to the right.
const MAP = `
  ..h=====.~~..
  .==h.....~~..
  .........~~..
  ..h......~~..
  ..hh......h..`;
const tiles = Grid.fromText(MAP, { h: 2, '=': 1 / 3, '~': WALL });
const grid = new ShapedGrid(tiles, { layout: 'hex-odd-rows' });
const finder = new Pathfinder(grid);

const army = { x: 0, y: 2 };
const enemy = { x: 7, y: 2 };
const city = { x: 12, y: 1 };

const zoneOfControl = new Set(neighborsOf(finder, enemy).map(at));
const rules = {
  movePoints: 3,
  avoid: [enemy],
  // The river parts columns 4 and 5, and has a bridge in the top row.
  extraCost: (from: Point, to: Point) => (from.x < 5 !== to.x < 5 && from.y + to.y > 0 ? 2 : 0),
  endsTurn: (_: Point, to: Point) => zoneOfControl.has(at(to)),
};

const range = findMultiTurnRange(finder, army, rules);
console.log(`The army can reach ${range.cells.length} hexagons this turn.`);
draw(grid, ['+', range.cells]);

function march(season: string): void {
  const { path, turnAt } = findMultiTurnPath(finder, army, city, { ...rules, touch: true });
  const camps = path.filter((_, step) => turnAt[step] !== turnAt[step + 1]);
  console.log(
    `In ${season}, the siege begins in turn ${turnAt.at(-1)}: ${camps.map(at).join(' ')}`,
  );
  draw(grid, ['*', path], ['A', camps], ['E', [enemy]], ['C', [city]]);
}

march('summer');
grid.setCost('~', 1);
march('winter');
