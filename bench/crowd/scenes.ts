// The scenes that are hard for local avoidance. Units have a radius of 0.4 and walk 3 cells a
// second.
import { Crowd, type CrowdUnit, Grid, Pathfinder, type Point } from 'wendway';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import type { Random } from '../harness/random.js';

export const RADIUS = 0.4;
export const SPEED = 3;
export const TICK = 1 / 30;

/** Which kind of map a scene is played on. */
export type Kind = 'grid' | 'polygons';

/** A crowd that has its orders. */
export interface Scene {
  grid: Grid;
  crowd: Crowd;
}

/** A grid of this size, with walls where `isWall` says. */
export function walled(
  width: number,
  height: number,
  isWall: (x: number, y: number) => boolean,
): Grid {
  const row = (y: number): string =>
    Array.from({ length: width }, (_, x) => (isWall(x, y) ? '#' : '.')).join('');
  return Grid.fromText(Array.from({ length: height }, (_, y) => row(y)).join('\n'));
}

class Stage implements Scene {
  readonly crowd: Crowd;
  private readonly finder: Pathfinder | NavMesh;

  constructor(
    readonly grid: Grid,
    private readonly random: Random,
    kind: Kind,
  ) {
    const map = kind === 'grid' ? undefined : PolygonMap.fromGrid(grid);
    this.crowd = new Crowd(map ?? grid);
    this.finder = map ? new NavMesh(map, { radius: RADIUS }) : new Pathfinder(grid);
  }

  /** Adds a unit up to `play` from a point. */
  add({ x, y }: Point, play: number): CrowdUnit {
    const near = (value: number): number => value + play * (2 * this.random.fraction() - 1);
    return this.crowd.add(
      this.finder,
      { x: near(x), y: near(y) },
      { radius: RADIUS, speed: SPEED },
    );
  }

  /** Adds a unit in each cell of a block, in no order. */
  block(left: number, top: number, width: number, height: number): CrowdUnit[] {
    const cells = Array.from({ length: width * height }, (_, index) => ({
      x: left + (index % width) + 0.5,
      y: top + Math.floor(index / width) + 0.5,
    }));
    return this.random.shuffled(cells).map((cell) => this.add(cell, 0.09));
  }

  /** Has two groups change sides: as groups, or each unit to a goal of its own. */
  swap(west: CrowdUnit[], east: CrowdUnit[]): void {
    const { crowd, grid, random } = this;
    const isByGroups = random.below(2) === 0;
    for (const units of [west, east]) {
      const mean = (axis: 'x' | 'y'): number =>
        units.reduce((sum, { position }) => sum + position[axis], 0) / units.length;
      if (isByGroups) crowd.send(units, { x: grid.width - mean('x'), y: mean('y') });
      else
        for (const unit of units)
          crowd.send(unit, { ...unit.position, x: grid.width - unit.position.x });
    }
  }
}

function door(random: Random, kind: Kind = 'grid'): Scene {
  const gap = 15 + random.below(8);
  const stage = new Stage(
    walled(70, 40, (x, y) => x === 35 && (y < gap || y >= gap + 3)),
    random,
    kind,
  );
  const units = stage.block(2 + random.below(3), 8 + random.below(5), 15, 20);
  stage.crowd.send(units, { x: 58 + 3 * random.fraction(), y: 15 + 10 * random.fraction() });
  return stage;
}

function ring(random: Random, kind: Kind = 'grid'): Scene {
  const stage = new Stage(
    walled(70, 70, () => false),
    random,
    kind,
  );
  const play = random.pick([0, 0.01, 0.3]);
  const turn = random.below(2) * random.fraction();
  for (let index = 0; index < 100; index++) {
    const angle = ((index + turn) * Math.PI) / 50;
    const [x, y] = [30 * Math.cos(angle), 30 * Math.sin(angle)];
    stage.crowd.send(stage.add({ x: 35 + x, y: 35 + y }, play), { x: 35 - x, y: 35 - y });
  }
  return stage;
}

function hall(random: Random, kind: Kind = 'grid'): Scene {
  const stage = new Stage(
    walled(80, 30, (x, y) => x >= 25 && x < 55 && (y < 11 || y >= 19)),
    random,
    kind,
  );
  const [left, top] = [5 + random.below(8), 8 + random.below(5)];
  stage.swap(stage.block(left, top, 10, 10), stage.block(70 - left, top, 10, 10));
  return stage;
}

function passage(random: Random, kind: Kind = 'grid'): Scene {
  const stage = new Stage(
    walled(50, 11, (x, y) => x >= 10 && x < 40 && y !== 5),
    random,
    kind,
  );
  const [left, top] = [2 + random.below(5), 2 + random.below(5)];
  stage.swap(stage.block(left, top, 2, 3), stage.block(48 - left, top, 2, 3));
  return stage;
}

/** Each scene, with the seconds in which all its units must arrive. */
export const SCENES = [
  { name: '300 through a door three cells wide', limit: 60, make: door },
  { name: '100 across a ring', limit: 35, make: ring },
  { name: '100 against 100 in a hall', limit: 90, make: hall },
  { name: '6 against 6 in a passage for one', limit: 70, make: passage },
];
