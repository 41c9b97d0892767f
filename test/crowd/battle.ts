// A seeded game on a random map: units of mixed sizes get orders while the map is edited.
import { Crowd, type CrowdUnit, findWaypoints, Grid, Pathfinder, ShapedGrid } from 'wendway';
import { NavMesh, type Polygon, PolygonMap } from 'wendway/mesh';
import { Random } from '../../bench/harness/random.js';
import { apart, type Position, Referee } from './referee.js';

const [WIDTH, HEIGHT] = [44, 32];
/** In cells. The last needs a pathfinder or mesh of its own. */
const RADII = [0.25, 0.3, 0.4, 0.4, 0.45, 0.85];

export class Battle {
  readonly random: Random;
  readonly cellSize: number;
  readonly origin: Position;
  readonly map: Grid<any> | PolygonMap;
  finders: (Pathfinder<any> | NavMesh)[];
  referee: Referee;
  private readonly razings: (() => void)[] = [];

  constructor(seed: number, kind: 'grid' | 'polygons') {
    const random = (this.random = new Random(seed));
    const cellSize = (this.cellSize = random.pick([1, 32, 0.05, 17.3]));
    this.origin = random.pick([
      { x: 0, y: 0 },
      { x: -20, y: 1000 },
    ]);
    const map = (this.map = kind === 'grid' ? this.drawGrid() : this.drawPolygons());
    this.finders = this.newFinders();
    const crowd = new Crowd(map, map instanceof Grid ? { cellSize } : {});
    this.referee = new Referee(crowd, cellSize);
    for (let squads = 2 + random.below(4); squads > 0; squads--) this.muster(1 + random.below(30));
  }

  get crowd() {
    return this.referee.crowd;
  }

  newFinders() {
    const { map, cellSize } = this;
    return [1, 2].map((size) =>
      map instanceof Grid
        ? new Pathfinder(map, { size: { width: size, height: size } })
        : new NavMesh(map, { radius: 0.45 * size * cellSize }),
    );
  }

  /** A random position at which a small unit fits. */
  openSpot(): Position {
    for (;;) {
      const spot = this.anySpot();
      if (this.referee.fits(spot, 0.45 * this.cellSize)) return spot;
    }
  }

  /** Sends the units to one of a few goals, or each to its own. */
  sendAll() {
    const goals = Array.from({ length: this.random.pick([1, 2, 3, 200]) }, () => this.openSpot());
    for (const unit of this.crowd.units) this.crowd.send(unit, goals[unit.id % goals.length]);
  }

  /** Does one of the things that a player might. */
  act() {
    const { crowd, random, cellSize } = this;
    const unit = random.pick(crowd.units);
    const squad = crowd.units.filter((each) => apart(each.position, unit.position) < 4 * cellSize);
    const others = crowd.units.filter((each) => !squad.includes(each));
    random.pick([
      () => crowd.send(squad, this.anySpot()),
      () => crowd.send(squad, this.openSpot(), { within: 3 * cellSize }),
      () => crowd.send(unit, this.anySpot(), { touch: true }),
      () => others.length > 0 && crowd.send(squad, random.pick(others), { touch: unit.id > 40 }),
      () => crowd.stop(squad),
      () => crowd.hold(unit),
      () => crowd.units.length > 1 && crowd.remove(unit),
      () => this.muster(3),
      () => this.build(unit.position),
      () => this.build(this.anySpot()),
      () => this.razings.shift()?.(),
    ])();
    this.referee.noteEdit();
  }

  /** The length of a unit's way to a position, or `Infinity` if it has none. */
  wayTo({ finder, position, radius }: CrowdUnit<any>, goal: Position) {
    const { cellSize } = this;
    const result =
      finder instanceof NavMesh
        ? finder.findPath(position, goal, { escape: true })
        : findWaypoints(finder, position, goal, { cellSize, radius });
    if (result.status !== 'found') return Infinity;
    return finder instanceof NavMesh ? result.cost : result.cost * cellSize;
  }

  private anySpot(): Position {
    const { random, origin, cellSize, map } = this;
    const x = (origin.x + WIDTH * random.fraction()) * cellSize;
    const y = (origin.y + HEIGHT * random.fraction()) * cellSize;
    return map instanceof Grid && map.isStacked ? { x, y, z: random.below(2) } : { x, y };
  }

  private muster(count: number) {
    const { random, cellSize } = this;
    const middle = this.openSpot();
    for (let tries = 0, added = 0; added < count && tries < 20 * count; tries++) {
      const near = (value: number) => value + (random.fraction() - 0.5) * 9 * cellSize;
      const position = { ...middle, x: near(middle.x), y: near(middle.y) };
      const size = random.pick(RADII);
      const [radius, speed] = [size * cellSize, (2 + 3 * random.fraction()) * cellSize];
      if (!this.referee.hasRoom(position, radius)) continue;
      this.crowd.add(this.finders[size > 0.5 ? 1 : 0], position, { radius, speed });
      added++;
    }
  }

  private build({ x, y, z }: Position) {
    const { map, cellSize, origin } = this;
    if (map instanceof PolygonMap) {
      const obstacle = map.add(this.rock(x, y));
      this.razings.push(() => map.remove(obstacle));
      return;
    }
    const left = Math.min(Math.floor(x / cellSize), origin.x + WIDTH - 2);
    const top = Math.min(Math.floor(y / cellSize), origin.y + HEIGHT - 2);
    const fill = (tile: string) => {
      for (const cell of [0, 1, 2, 3]) map.set(left + (cell % 2), top + (cell >> 1), tile, z);
    };
    fill('#');
    this.razings.push(() => fill('.'));
  }

  private drawGrid() {
    const { random, origin } = this;
    const isStacked = random.below(4) === 0;
    const floors = Array.from({ length: isStacked ? 2 : 1 }, () => this.drawFloor());
    const grid = new ShapedGrid<any>(isStacked ? Grid.stack(floors) : floors[0], { origin });
    for (let links = isStacked ? 4 : random.pick([0, 0, 2]); links > 0; links--) {
      const [from, to] = [0, 1].map((end) => ({
        x: origin.x + 1 + 20 * end + random.below(20),
        y: origin.y + random.below(HEIGHT - 1),
        ...(isStacked && { z: (links + end) % 2 }),
      }));
      grid.link(from, to, 1 + random.below(5));
    }
    return grid;
  }

  private drawFloor() {
    const { random } = this;
    const rows = Array.from({ length: HEIGHT }, () => '.'.repeat(WIDTH));
    const grid = Grid.fromText(rows.join('\n'), { '~': 3 });
    const tiles = random.pick(['#', '#~', '#|', '#~|']);
    for (let count = 8 + random.below(25); count > 0; count--) {
      const tile = random.pick(tiles);
      const [long, short] = [1 + random.below(9), tile === '|' ? 1 : 1 + random.below(3)];
      const [width, height] = random.shuffled([long, short]);
      const [left, top] = [random.below(WIDTH - width), random.below(HEIGHT - height)];
      for (let cell = 0; cell < width * height; cell++) {
        const [x, y] = [left + (cell % width), top + Math.floor(cell / width)];
        if (tile !== '|') grid.set(x, y, tile);
        else grid.setEdge({ x, y }, width > height ? { x, y: y + 1 } : { x: x + 1, y }, 'wall');
      }
    }
    return grid;
  }

  private drawPolygons() {
    const { origin, cellSize, random } = this;
    const outline = [0, 1, 2, 3].map((corner) => ({
      x: (origin.x + (corner % 3 === 0 ? 0 : WIDTH)) * cellSize,
      y: (origin.y + (corner < 2 ? 0 : HEIGHT)) * cellSize,
    }));
    const rocks = Array.from({ length: 10 + random.below(25) }, () => {
      const { x, y } = this.anySpot();
      return this.rock(x, y);
    });
    return new PolygonMap(outline, rocks);
  }

  /** A star-shaped polygon, which is often concave. */
  private rock(x: number, y: number): Polygon {
    const { random, cellSize } = this;
    const corners = 3 + random.below(5);
    const turn = random.fraction();
    return Array.from({ length: corners }, (_, corner) => {
      const angle = (2 * Math.PI * (corner + turn)) / corners;
      const reach = (0.6 + 3 * random.fraction()) * cellSize;
      return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
    });
  }
}
