// Seeded games that use everything at once: floors, an origin, edits, orders and saving.
import {
  Crowd,
  Fleet,
  Grid,
  packCrowd,
  packFleet,
  packGrid,
  Pathfinder,
  ShapedGrid,
  unpackCrowd,
  unpackFleet,
  unpackGrid,
  WALL,
  WendwayError,
} from 'wendway';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { Random } from '../../bench/harness/random.js';

const CELL_SIZE = 16;
const MOST_UNITS = 30;
const COSTS = { '.': 1, '~': 2.5, D: 1.5, '#': WALL };
const BIG = { size: { width: 2, height: 2 } };

const throughJson = (value) => JSON.parse(JSON.stringify(value));

function ground(random: Random, side: number, shape) {
  const floors = Array.from({ length: 1 + random.below(3) }, () => {
    const tiles = Array<string>(side * side).fill('.');
    for (let lot = 0; lot < (side * side) / 90; lot++) {
      const [left, top] = [random.below(side - 6), random.below(side - 6)];
      const [width, height, tile] = [1 + random.below(6), 1 + random.below(6), random.pick('##~D')];
      for (let y = top; y < top + height; y++)
        tiles.fill(tile, y * side + left, y * side + left + width);
    }
    return new ShapedGrid(Grid.fromTiles(side, side, tiles, COSTS), shape);
  });
  return floors.length > 1 ? Grid.stack(floors) : floors[0];
}

function cellOn(grid, random: Random) {
  const x = grid.origin.x + random.below(grid.width);
  const y = grid.origin.y + random.below(grid.height);
  return grid.isStacked ? { x, y, z: random.below(grid.floorCount) } : { x, y };
}

function editGrid(grid, random: Random) {
  const cell = cellOn(grid, random);
  const links = grid.links();
  const kind = random.below(12);
  if (links.length < 4 * grid.floorCount) {
    const oneWay = random.below(4) === 0;
    grid.link(cell, cellOn(grid, random), 1 + random.below(5), { oneWay });
  } else if (kind === 0) {
    const { from, to } = random.pick(links);
    grid.unlink(from, to);
  } else if (kind === 1) grid.setCost('D', random.pick([1.5, 4, WALL]));
  else if (kind < 4) {
    const state = random.pick(['wall', 'one-way', 'open', 'open', 'open', 'open', 'open']);
    grid.setEdge(cell, { ...cell, x: cell.x + 1 }, state);
  } else grid.set(cell.x, cell.y, random.pick('....~#'), cell.z);
}

const ON_A_GRID = {
  copyOf: (grid) => unpackGrid(throughJson(packGrid(grid))),
  edit: editGrid,
};
const originFor = (random: Random) => random.pick([undefined, { x: -20, y: 1000 }]);
const walkersOn = (grid) =>
  [{}, { costs: { D: WALL } }, ...(grid.layout === 'square' ? [BIG, { neighbors: 4 }] : [])].map(
    (options) => new Pathfinder(grid, options),
  );

const IN_A_CROWD = {
  pack: packCrowd,
  unpack: unpackCrowd,
  step: (crowd, random: Random) => crowd.step(random.pick([1 / 60, 1 / 20, 1 / 20, 0.2])),
  withinUnit: CELL_SIZE,
};

function rockOn({ bounds }, random: Random) {
  const [x, y] = [bounds.maxX * random.fraction(), bounds.maxY * random.fraction()];
  const corner = () => ({ x: x + 90 * random.fraction(), y: y + 90 * random.fraction() });
  return Array.from({ length: 3 + random.below(2) }, corner);
}

/** What differs between the kinds of game. */
export const KINDS = {
  'a fleet': {
    ...ON_A_GRID,
    makeMap: (random: Random, side: number) =>
      ground(random, side, {
        layout: random.pick(['square', 'square', 'hex-odd-rows']),
        wrap: random.pick(['none', 'none', 'x']),
        origin: originFor(random),
      }),
    findersOn: walkersOn,
    unitsOn: (grid) => new Fleet(grid),
    spotOn: cellOn,
    optionsFor: (_, random: Random) => ({ speed: random.pick([undefined, 0.3, 0.7, 1]) }),
    pack: packFleet,
    unpack: unpackFleet,
    step: (fleet) => fleet.step(),
    withinUnit: 1,
  },
  'a crowd on a grid': {
    ...ON_A_GRID,
    ...IN_A_CROWD,
    makeMap: (random: Random, side: number) => ground(random, side, { origin: originFor(random) }),
    findersOn: walkersOn,
    unitsOn: (grid) => new Crowd(grid, { cellSize: CELL_SIZE }),
    spotOn(grid, random: Random) {
      const cell = cellOn(grid, random);
      const [x, y] = [cell.x, cell.y].map((whole) => CELL_SIZE * (whole + random.fraction()));
      return { ...cell, x, y };
    },
    optionsFor: (kind: number, random: Random) => ({
      radius: kind === 2 ? 13 : 4 + random.below(4),
      speed: 40 + random.below(60),
    }),
  },
  'a crowd among polygons': {
    ...IN_A_CROWD,
    makeMap(random: Random, side: number) {
      const open = Grid.fromCosts(side, side, new Uint8Array(side * side).fill(1));
      const map = PolygonMap.fromGrid(open, { cellSize: CELL_SIZE });
      for (let rock = 0; rock < (side * side) / 50; rock++) map.add(rockOn(map, random));
      return map;
    },
    copyOf: (map) => new PolygonMap(throughJson(map.outlines), throughJson(map.obstacles)),
    edit(map, random: Random) {
      map.remove(random.pick(map.obstacles));
      map.add(rockOn(map, random));
    },
    findersOn: (map) => [7, 13].map((radius) => new NavMesh(map, { radius })),
    unitsOn: (map) => new Crowd(map),
    spotOn: ({ bounds }, random: Random) => ({
      x: bounds.maxX * random.fraction(),
      y: bounds.maxY * random.fraction(),
    }),
    optionsFor: (kind: number, random: Random) => ({
      radius: kind === 1 ? 13 : 4 + random.below(4),
      speed: 40 + random.below(60),
    }),
  },
};

/** A map, its units, and a player who does at random all that a player can. */
export class Game {
  static start(name: string, seed: number, side = 40) {
    const kind = KINDS[name];
    const map = kind.makeMap(new Random(seed), side);
    return new Game(kind, map, kind.findersOn(map), kind.unitsOn(map));
  }

  constructor(
    readonly kind,
    readonly map,
    readonly finders,
    readonly army,
  ) {}

  /** The same game, as a player who rejoins gets it. */
  rejoin() {
    const { kind } = this;
    const saved = throughJson(kind.pack(this.army, this.finders));
    const map = kind.copyOf(this.map);
    const finders = kind.findersOn(map);
    return new Game(kind, map, finders, kind.unpack(saved, finders));
  }

  /** Does one thing. Some of them are refused, as placing a unit in a wall is. */
  act(random: Random) {
    try {
      this.attempt(random);
    } catch (error) {
      if (!(error instanceof WendwayError)) throw error;
    }
  }

  step(random: Random) {
    return this.kind.step(this.army, random);
  }

  /** All that a game can see of the units. */
  get state() {
    return this.army.units.map(({ id, position, goal, status }) => ({
      id,
      position,
      goal,
      status,
    }));
  }

  private attempt(random: Random) {
    const { kind, map, finders, army } = this;
    const { units } = army;
    const choice = random.below(20);
    if (units.length < MOST_UNITS && (choice < 10 || units.length === 0)) {
      const index = random.below(finders.length);
      return army.add(finders[index], kind.spotOn(map, random), kind.optionsFor(index, random));
    }
    const unit = random.pick(units);
    const group = random.below(2) ? unit : units.filter(() => random.below(4) === 0);
    const options = random.pick([{}, {}, { touch: true }, { within: 3 * kind.withinUnit }]);
    if (choice === 0) army.remove(unit);
    else if (choice === 1) army.hold(unit);
    else if (choice === 2) army.stop(group);
    else if (choice === 3) army.send(group, random.pick(units), options);
    else if (choice === 4) army.send(group, { x: NaN, y: 0 });
    else if (choice < 13) kind.edit(map, random);
    else army.send(group, kind.spotOn(map, random), options);
  }
}
