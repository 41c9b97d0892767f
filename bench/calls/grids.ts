import {
  Grid,
  neighborsOf,
  packGrid,
  type Pathfinder,
  type Point,
  ShapedGrid,
  unpackGrid,
  WALL,
} from 'wendway';
import { samePoint } from '../grids/board.js';
import { often, once, spotCount } from './call.js';
import { COSTS, type Town, type Trip } from './town.js';

const gridOn = (town: Town): Grid => town.grid();
const withDoors = (town: Town): Grid => town.grid('edges and links');
const isOpenAtStart = (grid: Grid, { from }: Trip): boolean => grid.costAt(from.x, from.y) === 1;
const below = ({ x, y }: Point): Point => ({ x, y: y + 1 });

const plainFinder = (town: Town): Pathfinder => town.finder('plain');
const leadsTo = (finder: Pathfinder, from: Point, to: Point): boolean =>
  neighborsOf(finder, from).some((point) => samePoint(point, to));

/** An open cell that is next to no spot. */
const CORNER = { x: 0, y: 3 };

function linked(town: Town): Pathfinder {
  const finder = plainFinder(town);
  for (const spot of town.spots) finder.grid.link(spot, CORNER, 2, { oneWay: true });
  return finder;
}

/** Making, reading, editing and storing a grid. */
export const GRID_CALLS = {
  'Grid.fromText': often(
    ({ rows }) => rows.map((row) => row.join('')).join('\n'),
    (text) => Grid.fromText(text, COSTS),
    isOpenAtStart,
  ),
  'Grid.fromRows': often(
    ({ rows }) => rows,
    (rows) => Grid.fromRows(rows, COSTS),
    isOpenAtStart,
  ),
  'Grid.fromTiles': often(
    (town) => ({ town, tiles: Uint8Array.from(town.rows.flat(), (tile) => Number(tile === '#')) }),
    ({ town, tiles }) => Grid.fromTiles(town.width, town.height, tiles, { 0: 1, 1: WALL }),
    isOpenAtStart,
  ),
  'Grid.fromCosts': often(
    (town) => ({ town, costs: town.rows.flat().map((tile) => (tile === '#' ? WALL : 1)) }),
    ({ town, costs }) => Grid.fromCosts(town.width, town.height, costs),
    isOpenAtStart,
  ),
  'Grid.stack': often(
    gridOn,
    (grid) => Grid.stack([grid, grid, grid]),
    (floors, { from }) => floors.costAt(from.x, from.y, 2) === 1,
  ),
  ShapedGrid: often(gridOn, (grid) => new ShapedGrid(grid, { wrap: 'x' }), isOpenAtStart),
  'Grid.get': often(
    gridOn,
    (grid, { from }) => grid.get(from.x, from.y),
    (tile) => tile === '.' || tile === '~',
  ),
  'Grid.costAt': often(
    gridOn,
    (grid, { from }) => grid.costAt(from.x, from.y),
    (cost) => cost === 1,
  ),
  'Grid.set': often(
    gridOn,
    (grid, { from }) => grid.set(from.x, from.y, '#'),
    (_, { from }, grid) => grid.get(from.x, from.y) === '#',
    spotCount,
  ),
  'Grid.setCost': often(
    gridOn,
    (grid, { from }) => grid.setCost(grid.get(from.x, from.y), 2 + from.x),
    (_, trip, grid) => !isOpenAtStart(grid, trip),
  ),
  'Grid.setEdge': often(
    plainFinder,
    ({ grid }, { from }) => grid.setEdge(from, below(from), 'wall'),
    (_, { from }, finder) => !leadsTo(finder, from, below(from)),
    spotCount,
  ),
  'Grid.link': often(
    plainFinder,
    ({ grid }, { from, to }) => grid.link(from, to, 5),
    (_, { from, to }, finder) => leadsTo(finder, from, to),
    spotCount,
  ),
  'Grid.unlink': often(
    linked,
    ({ grid }, { from }) => grid.unlink(from, CORNER),
    (_, { from }, finder) => !leadsTo(finder, from, CORNER),
    spotCount,
  ),
  'Grid.edges': often(
    withDoors,
    (grid) => grid.edges(),
    (edges) => edges[0].state,
  ),
  'Grid.links': often(
    linked,
    ({ grid }) => grid.links(),
    (links) => links[0].cost === 2,
  ),
  packGrid: often(gridOn, packGrid, (packed, _, grid) => packed.width === grid.width),
  unpackGrid: once((town) => packGrid(town.grid()), unpackGrid, isOpenAtStart),
};
