import { describe, expect, test } from 'vitest';
import {
  Grid,
  MAX_CELLS,
  neighborsOf,
  packGrid,
  Pathfinder,
  Scheduler,
  ShapedGrid,
  SlicedSearch,
  unpackGrid,
  WALL,
  WendwayError,
  hasLineOfSight,
  wouldDisconnect,
} from 'wendway';
import { at, drawn, finderOn, gridOf, openGrid } from './drawn.js';

describe('Grid.fromText', () => {
  test.each([
    ['blank lines and indent', '\n  \n    .#\n    2.\n  ', undefined, '.#/2.'],
    ['spaces as layout', '. # .\nS 3 G', undefined, '.#./S3G'],
    ['tabs and trailing spaces as layout', '.\t#  \n.\t.', undefined, '.#/..'],
    ['CRLF and a byte-order mark', '\ufeff.#\r\n..\r\n', undefined, '.#/..'],
    ['a maze', '\n  #####\n  #S G#\n  #####\n', undefined, '#####/#S G#/#####'],
    ['a maze as Windows saves it', '\ufeff###\r\n# #  \r\n###\r\n', undefined, '###/# #/###'],
    ['a maze that is open at the sides', '  ###\n  S  \n    G', undefined, '###/S  /  G'],
    ['spaces that costs names', '. .\n.#.', { ' ': 5 }, '. ./.#.'],
    ['characters of two code units', '🌲.\n.🌲', { '🌲': WALL }, '🌲./.🌲'],
  ])('reads %s', (_, text, costs, rows) => {
    expect(drawn(Grid.fromText(text, costs))).toBe(rows);
  });

  test.each([
    [undefined, [1, 1, 1, 1, 5, 9, WALL]],
    [{ '#': 2, 5: WALL }, [1, 1, 1, 1, WALL, 9, 2]],
    [(tile) => (tile === 'S' ? 4 : undefined), [1, 4, 1, 1, 5, 9, WALL]],
  ])('lays %j over the default costs', (costs, expected) => {
    const grid = Grid.fromText('.SG159#', costs);
    expect(expected.map((_, x) => grid.costAt(x, 0))).toEqual(expected);
  });
});

test('a grid copies what it is made from', () => {
  const [rows, costs, values] = [[[0, 1]], { 0: 1, 1: 2 }, Float64Array.of(1, 2)];
  const grids = [Grid.fromRows(rows, costs), Grid.fromCosts(2, 1, values)];
  [rows[0][1], costs[1], values[1]] = [0, 7, 7];
  expect(grids.map((grid) => new Pathfinder(grid).findPath(at(0, 0), at(1, 0)).cost)).toEqual([
    2, 2,
  ]);
});

function expectRefusal(misuse, message) {
  expect(misuse).toThrow(message);
  expect(misuse).toThrow(WendwayError);
}

describe('bad input is an error that names the place and the cause', () => {
  const AnyGrid: any = Grid;
  test.each([
    [() => AnyGrid.fromText(' \n'), /not empty/],
    [() => AnyGrid.fromText(['..']), /must be text/],
    [() => AnyGrid.fromText('\n...\n..'), /line 3 has 2 tiles and the first row has 3/],
    [() => AnyGrid.fromText('###\n#S\n###'), /line 2.*Spaces count/],
    [() => AnyGrid.fromText('..\n.~'), /'~' at \(1, 1\) has no cost/],
    [() => AnyGrid.fromText('.0'), /'0' at \(1, 0\) has no cost/],
    [() => AnyGrid.fromText('.', { x: 0 }), /'x' costs 0.*1 for open ground.*WALL/],
    [() => AnyGrid.fromText('.', new Map()), /costs must be a table/],
    [() => AnyGrid.fromRows([[0]]), /costs must be a table/],
    [() => AnyGrid.fromRows([], {}), /rows must be/],
    [() => AnyGrid.fromRows([0, 0], { 0: 1 }), /rows must be/],
    [() => AnyGrid.fromRows([[0, 0], [0]], { 0: 1 }), /row 1 has 1 tiles/],
    [() => AnyGrid.fromRows([[0, null]], { 0: 1 }), /null at \(1, 0\)/],
    [() => AnyGrid.fromRows([['toString']], {}), /has no cost/],
    [() => AnyGrid.fromCosts(2, 2, [1, 1, 1]), /2x2 grid must be 4, but got 3/],
    [() => AnyGrid.fromCosts(2, 2, [1, 1, 0, 1]), /at \(0, 1\) costs 0/],
    [() => AnyGrid.fromCosts(1, 1, [-1]), /costs -1/],
    [() => AnyGrid.fromCosts(1, 1, [NaN]), /costs NaN/],
    [() => AnyGrid.fromCosts(1, 1, ['1']), /costs '1'/],
    [() => AnyGrid.fromCosts(1, 1, [1.1e100]), /costs 1.1e\+100/],
    [() => AnyGrid.fromCosts(1, 1, [0.9e-100]), /costs 9e-101/],
    [() => AnyGrid.fromCosts(0, 1, []), /width must be/],
    [() => AnyGrid.fromCosts(1, 1.5, [1]), /height must be/],
    [() => AnyGrid.fromCosts(MAX_CELLS + 1, 1, []), /past the limit of 67108864/],
    [() => AnyGrid.fromCosts(8192, 8193, []), /past the limit/],
    [() => AnyGrid.fromCosts(8192, 8192, []), /number of values/],
    [() => new AnyGrid(4, 4), /Grid.fromText/],
    [() => new Pathfinder([[0]] as any), /must be a Grid/],
    [() => unpackGrid({ ...packGrid(gridOf('.')), data: ['?'] }), /packed grid/],
    [() => new Scheduler({ budget: 0 }), /budget must be/],
    [() => new Scheduler({ ms: 2 } as any), /Unknown option 'ms'/],
    [() => new ShapedGrid(gridOf('.'), { wrap: true } as any), /wrap must be/],
    [() => new ShapedGrid(gridOf('.'), { layout: 'hex-odd-rows', wrap: 'y' }), /even number/],
  ])('making something, case %#', (misuse, message) => expectRefusal(misuse, message));

  test.each([
    [null, /must be an object/],
    [{ neighbours: 4 }, /Unknown option 'neighbours'.*neighbors/],
    [{ neighbors: '4' }, /neighbors must be one of 4, 8, but got '4'/],
    [{ corners: true }, /corners must be/],
    [{ corners: null }, /corners must be/],
    [{ stepCosts: [10, 14] }, /stepCosts must be/],
    [{ stepCosts: { straight: 14, diagonal: 10 } }, /diagonal not the smaller/],
    [{ stepCosts: { straight: 0, diagonal: 1 } }, /stepCosts must be/],
    [{ stepCosts: { straight: 1e-101, diagonal: 1 } }, /stepCosts must be/],
    [{ stepCosts: { straight: 1, diagonal: Infinity } }, /stepCosts must be/],
    [{ costs: { '.': 0 } }, /costs 0/],
    [{ costs: () => NaN }, /costs NaN/],
    [{ algorithm: 'A*' }, /algorithm must be/],
    [{ algorithm: 'jps', heuristicWeight: 2 }, /must be 'astar'/],
    [{ heuristic: 'octile' }, /heuristic must be/],
    [{ heuristicWeight: -1 }, /heuristicWeight must be/],
    [{ margin: 2 }, /margin must be/],
    [{ margin: { distance: 2, cost: -1 } }, /margin must be/],
    [{ size: 2 }, /size must be/],
    [{ size: { width: 2, height: 2, depth: 2 } }, /size must be/],
  ])('the options %j', (options, message) => expectRefusal(() => finderOn('..', options), message));

  const [from, to] = [at(0, 0), at(2, 0)];
  const asking = (options) => (finder) => finder.findPath(from, to, options);
  test.each([
    [(finder) => finder.findPath(at(-1, 0), to), /start \(-1, 0\).*3x2/],
    [(finder) => finder.findPath(from, at(3, 0)), /goal \(3, 0\)/],
    [(finder) => finder.findPath(from, at(0, 2)), /goal \(0, 2\)/],
    [(finder) => finder.findPath(from, at('1', 0)), /goal \('1', 0\)/],
    [(finder) => finder.findPath(from, [to, at(NaN, 0)]), /goal \(NaN, 0\)/],
    [(finder) => finder.findPath([0, 0], [2, 0]), /start \[0, 0\].*\{ x, y \}/],
    [(finder) => finder.findPath(from), /goal undefined/],
    [(finder) => finder.explain(from, at(9, 9)), /goal \(9, 9\)/],
    [asking('smooth'), /must be an object/],
    [asking({ smooth: true }), /Unknown option 'smooth'/],
    [asking({ points: 'corners' }), /points must be/],
    [asking({ closest: 1 }), /closest must be/],
    [asking({ within: 1.5 }), /within must be/],
    [asking({ avoid: at(1, 1) }), /avoid must be/],
    [asking({ avoid: [at(1, 1), at(5, 5)] }), /\(5, 5\)/],
    [asking({ maxCost: NaN }), /maxCost must be/],
    [asking({ maxExpanded: -1 }), /maxExpanded must be/],
    [asking({ turnCost: Infinity }), /turnCost must be/],
    [asking({ onExpand: true }), /onExpand must be/],
    [(finder) => finder.reachable(from), /maxCost must be/],
    [(finder) => finder.reachable(from, 1, { within: 1 }), /Unknown option 'within'/],
    [(finder) => finder.reachable(from, 1).pathTo(at(9, 0)), /\(9, 0\)/],
    [asking({ beyond: 2, within: 2 }), /With beyond: 2, within must be more/],
    [asking({ escape: 1 }), /escape must be/],
    [asking({ ties: 'straight' }), /ties must be/],
    [asking({ extraCost: [0, 0] }), /length of extraCost must be 6, but got 2/],
    [asking({ extraCost: 1 }), /extraCost must be/],
    [(finder) => finder.findPath(from, () => true, { within: 1 }), /take no test/],
    [(finder) => finder.explain(from, to, { smooth: true }), /Unknown option 'smooth'/],
    [(finder) => new SlicedSearch(finder, from, to, { count: 1 } as any), /Unknown option 'count'/],
    [(finder) => finder.flowField(to, { beyond: 1 }), /Unknown option 'beyond'/],
    [(finder) => finder.flowField([to], { goalCosts: [1, 2] }), /length of goalCosts/],
    [(finder) => finder.flowField([to], { goalCosts: [NaN] }), /goalCosts\[0\]/],
    [(finder) => finder.flowField(at(9, 0)), /goal \(9, 0\)/],
    [(finder) => finder.flowField(to).next(at(3, 0)), /\(3, 0\)/],
    [(finder) => finder.prepare({ progress() {} }), /Unknown option 'progress'/],
    [(finder) => finder.isConnected(from, at(9, 0)), /\(9, 0\)/],
    [(finder) => wouldDisconnect(finder, [at(1, 1), at(9, 0)], from, to), /\(9, 0\)/],
    [(finder) => hasLineOfSight(finder, from, null), /null/],
    [(finder) => neighborsOf(finder.grid, from), /must be a Pathfinder/],
    [(finder) => new SlicedSearch(finder, from, to).step(0), /count of a step/],
    [({ grid }) => grid.get(3, 0), /\(3, 0\)/],
    [({ grid }) => grid.set(0.5, 0, '#'), /\(0.5, 0\)/],
    [({ grid }) => grid.set(1, 1, '~'), /'~' at \(1, 1\) has no cost/],
    [({ grid }) => grid.set(1, 1), /undefined at \(1, 1\)/],
    [({ grid }) => grid.setEdge(from, at(1, 1), 'wall'), /share a side/],
    [({ grid }) => grid.setEdge(from, at(0, 1), 'closed'), /state of an edge/],
    [({ grid }) => grid.link(from, from, 1), /different cells/],
    [({ grid }) => grid.link(from, to, -1), /cost of a link/],
    [({ grid }) => grid.link(from, to, 1, { oneway: true }), /Unknown option 'oneway'/],
    [({ grid }) => new Pathfinder(grid, { heuristic: () => NaN }).findPath(from, to), /heuristic/],
  ])('a call, case %#, which leaves grid and pathfinder usable', (misuse, message) => {
    const finder = new Pathfinder(new ShapedGrid(gridOf('.#./...')));
    expectRefusal(() => misuse(finder), message);
    expect(drawn(finder.grid)).toBe('.#./...');
    expect(finder.findPath(from, to).cost).toBe(4);
  });
});

test.each([1e-100, 1e100])('costs of %d, at the limit, give the cheapest path', (cost) => {
  const grid = openGrid(40, 40);
  grid.set(39, 39, cost);
  grid.set(1, 0, WALL);
  for (const algorithm of ['auto', 'astar'] as const) {
    const stepCosts = { straight: cost, diagonal: cost };
    const result = new Pathfinder(grid, { algorithm, stepCosts }).findPath(at(0, 0), at(2, 0));
    expect(result.cost / cost).toBeCloseTo(4);
  }
});
