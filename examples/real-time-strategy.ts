// Real-time strategy. Two armies of 500, in three sizes, change sides while buildings go up. The
// players are in lockstep: they share only their commands. One drops out, and rejoins from a save.
import { Crowd, type CrowdUnit, Grid, Pathfinder, type Point } from 'wendway';
import { packCrowd, packGrid, unpackCrowd, unpackGrid } from 'wendway';

const TILE = 32;
const [WIDTH, HEIGHT] = [110, 90];
const TICK = 1 / 20;
const SQUADS = 20;
const SQUAD = 50;

// In pixels, and pixels a second. A tank needs the pathfinder for units of 2x2 tiles.
const SOLDIER = { finder: 0, radius: 9, speed: 100 };
const RIDER = { finder: 0, radius: 13, speed: 130 };
const TANK = { finder: 1, radius: 26, speed: 80 };

type Command = { squad: number; goal: Point } | { building: Point };

/** One player's copy of the game. */
class Game {
  readonly finders: Pathfinder[];
  readonly crowd: Crowd;

  constructor(
    readonly grid: Grid,
    saved?: ReturnType<typeof packCrowd>,
  ) {
    this.finders = [1, 2].map(
      (side) => new Pathfinder(grid, { size: { width: side, height: side } }),
    );
    this.crowd = saved ? unpackCrowd(saved, this.finders) : new Crowd(grid, { cellSize: TILE });
  }

  static load(text: string): Game {
    const { map, units } = JSON.parse(text);
    return new Game(unpackGrid(map), units);
  }

  save(): string {
    return JSON.stringify({ map: packGrid(this.grid), units: packCrowd(this.crowd, this.finders) });
  }

  muster(squad: number): void {
    for (let index = 0; index < SQUAD; index++) {
      const { finder, ...traits } = index < 2 ? TANK : index < 12 ? RIDER : SOLDIER;
      this.crowd.add(this.finders[finder], campOf(squad), { ...traits, closest: true });
    }
  }

  /** A game would call this from its own loop, and then draw the units that moved. */
  play(commands: Command[]): CrowdUnit[] {
    for (const command of commands) {
      if ('building' in command) this.build(command.building);
      else this.crowd.send(this.squad(command.squad), command.goal);
    }
    return this.crowd.step(TICK);
  }

  private squad(squad: number): CrowdUnit[] {
    return this.crowd.units.filter(({ id }) => Math.floor(id / SQUAD) === squad);
  }

  /** Whoever stands on the site steps out. */
  private build({ x, y }: Point): void {
    for (let tile = 0; tile < 9; tile++)
      this.grid.set(x + (tile % 3), y + Math.floor(tile / 3), '#');
  }
}

/** Even squads camp in the west, and odd ones in the east. */
function campOf(squad: number): Point {
  return { x: (squad % 2 ? WIDTH - 10 : 10) * TILE, y: (9 + 8 * Math.floor(squad / 2)) * TILE };
}

/** A ridge with three passes, and woods that halve a unit's speed. */
function tileAt(x: number, y: number): string {
  if (Math.abs(x - WIDTH / 2) < 2 && Math.abs((y % 30) - 15) > 7) return '#';
  return Math.abs(Math.abs(x - WIDTH / 2) - 20) < 3 && y % 30 < 6 ? 'w' : '.';
}

/** What the players send each other: first each squad to the camp opposite, and then buildings. */
function commandsAt(tick: number): Command[] {
  if (tick < SQUADS) return [{ squad: tick, goal: campOf(tick ^ 1) }];
  if (tick % 40 > 0 || tick > 400) return [];
  return [{ building: { x: tick % 80 ? 28 : 78, y: tick / 5 } }];
}

const rows = Array.from({ length: HEIGHT }, (_row, y) =>
  Array.from({ length: WIDTH }, (_tile, x) => tileAt(x, y)).join(''),
);
const host = new Game(Grid.fromText(rows.join('\n'), { w: 2 }));
for (let squad = 0; squad < SQUADS; squad++) host.muster(squad);

let guest: Game | undefined;
let tick = 0;
for (; tick === 0 || !host.crowd.isSettled; tick++) {
  if (tick === 300) {
    guest = Game.load(host.save());
    console.log(`The guest rejoins after ${tick * TICK} s, in the thick of it.`);
  }
  const commands = commandsAt(tick);
  host.play(commands);
  guest?.play(commands);
}

const placesIn = ({ crowd }: Game): string =>
  JSON.stringify(crowd.units.map((unit) => unit.position));
const arrived = host.crowd.units.filter(({ status }) => status === 'arrived');
console.log(`After ${Math.round(tick * TICK)} s all is still, and ${arrived.length} have arrived.`);
console.log(
  `The two games ${placesIn(host) === placesIn(guest!) ? 'agree to the bit' : 'differ'}.`,
);
