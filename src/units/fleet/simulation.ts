import type { Grid } from '../../grid/grid.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import { latticeOf, Moves, versionOf } from './moves.js';
import { Dispatcher } from './dispatcher.js';
import { Floor } from './floor.js';
import { Member } from './member.js';
import { Progress } from './progress.js';
import { Traffic } from './traffic.js';

/** The members that have one pathfinder. */
interface Kind {
  readonly id: number;
  readonly moves: Moves;
  count: number;
}

/** What goes on inside a fleet. It speaks in ids and cell numbers, and trusts its caller. */
export class Simulation {
  readonly floor: Floor;
  /** By id. */
  readonly members = new Map<number, Member>();
  private readonly grid: Grid;
  private readonly dispatcher: Dispatcher;
  private readonly traffic: Traffic;
  private readonly progress = new Progress();
  private readonly kinds = new Map<symbol, Kind>();
  private tick = 0;
  /** The grid's version at the last tick. */
  private version: number;

  constructor(grid: Grid) {
    const { cellCount } = latticeOf(grid);
    this.grid = grid;
    this.version = versionOf(grid);
    this.floor = new Floor(cellCount);
    this.dispatcher = new Dispatcher(this.floor);
    this.traffic = new Traffic(this.floor, cellCount);
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  get isSettled(): boolean {
    if (this.version !== versionOf(this.grid) || this.dispatcher.isBehind) return false;
    for (const member of this.members.values())
      if (member.isActive || this.progress.mayRetry(member)) return false;
    return true;
  }

  /** Adds a member if it fits. Otherwise returns what is in the way. */
  add(id: number, finder: Pathfinder, position: number): Member | 'wall' | undefined {
    const fresh = new Moves(finder);
    const kind = this.kinds.get(fresh.id) ?? { id, moves: fresh, count: 0 };
    // Asking for the region also finds the regions now, and not in the tick of the first order.
    if (fresh.regionOf(position) === 0) return 'wall';
    const cell = fresh.cover(position, []).find((under) => this.floor.occupantOf(under));
    if (cell !== undefined) return this.floor.occupantOf(cell);
    const member = new Member(id, this.floor.takeSeat(), kind.moves, kind.id, position);
    kind.moves.catchUp();
    if (kind.count++ === 0) kind.moves.buildTables();
    this.kinds.set(fresh.id, kind);
    this.members.set(id, member);
    this.floor.enter(member);
    this.dispatcher.halt(member, this.tick);
    return undefined;
  }

  remove(id: number): void {
    const member = this.members.get(id)!;
    this.members.delete(id);
    this.floor.leave(member);
    if (--this.kinds.get(member.moves.id)!.count === 0) this.kinds.delete(member.moves.id);
    this.progress.noteChange(this.tick);
  }

  send(ids: readonly number[], goal: number): void {
    const members = ids.map((id) => this.members.get(id)!);
    this.dispatcher.send(members, goal, this.tick);
    this.progress.noteChange(this.tick);
    for (const member of members) member.status = 'moving';
  }

  stop(id: number): void {
    const member = this.members.get(id)!;
    this.dispatcher.halt(member, this.tick);
    member.status = 'arrived';
  }

  /** Runs one tick. Returns the members that moved, and those that have another status. */
  step(): { moved: Member[]; changed: Member[] } {
    const { dispatcher, progress } = this;
    const members = [...this.members.values()];
    this.followEdits(members);
    const tick = ++this.tick;
    const isStill = !members.some((member) => member.isActive);
    for (const member of members) progress.retry(member, tick, isStill);
    dispatcher.guide(members, tick, this.version);
    for (const member of members) progress.measure(member, tick);
    const active = members.filter((member) => member.isActive);
    // The loop takes in those that it adds, so a whole line of mates moves up in one tick.
    for (const member of active) {
      const mate = dispatcher.relay(member);
      if (mate) active.push(mate);
    }
    active.sort((one, other) => +(one.rank > other.rank) - +(one.rank < other.rank));
    const moved = this.traffic.advance(members, active);
    const changed = members.filter((member) => {
      const before = member.status;
      member.status = progress.conclude(member, tick);
      return member.status !== before;
    });
    return { moved, changed };
  }

  private followEdits(members: readonly Member[]): void {
    const version = versionOf(this.grid);
    if (version === this.version) return;
    for (const { moves } of this.kinds.values()) moves.catchUp();
    this.version = version;
    this.progress.noteChange(this.tick);
    for (const member of members) this.dispatcher.review(member, this.tick);
  }
}
