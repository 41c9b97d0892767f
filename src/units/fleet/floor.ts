import { type Moves, NONE } from './moves.js';
import type { Member } from './member.js';

/** Who stands on each cell, and whose home each is. */
export class Floor {
  /** By seat. Seat 0 stays empty, so that a 0 in a table is nobody. */
  readonly members: (Member | undefined)[] = [undefined];
  /** How often a home has been left for good, which may open a place in a crowd. */
  vacancies = 0;
  private readonly occupants: Int32Array;
  private readonly owners: Int32Array;
  private readonly freeSeats: number[] = [];
  private readonly cells: number[] = [];

  constructor(cellCount: number) {
    this.occupants = new Int32Array(cellCount);
    this.owners = new Int32Array(cellCount);
  }

  /** A seat for a new member. */
  takeSeat(): number {
    return this.freeSeats.pop() ?? this.members.push(undefined) - 1;
  }

  enter(member: Member): void {
    this.members[member.seat] = member;
    for (const cell of member.cells) this.occupants[cell] = member.seat;
  }

  leave(member: Member): void {
    this.vacate(member);
    for (const cell of member.cells) this.occupants[cell] = 0;
    this.members[member.seat] = undefined;
    this.freeSeats.push(member.seat);
  }

  /** Moves members to their targets, all at once. */
  move(movers: readonly Member[]): void {
    for (const { cells } of movers) for (const cell of cells) this.occupants[cell] = 0;
    for (const member of movers) {
      member.position = member.target;
      member.moves.cover(member.position, member.cells);
      this.enter(member);
    }
  }

  occupantOf(cell: number): Member | undefined {
    return this.members[this.occupants[cell]];
  }

  ownerOf(cell: number): Member | undefined {
    return this.members[this.owners[cell]];
  }

  /** Whether a unit could rest at `position` without being on anybody's home. */
  isUnclaimed(moves: Moves, position: number): boolean {
    if (this.owners[position] !== 0) return false;
    return moves.cover(position, this.cells).every((cell) => this.owners[cell] === 0);
  }

  /** Gives a member an unclaimed home, or `NONE`, in place of the one that it had. */
  setHome(member: Member, home: number): void {
    this.markHome(member, 0);
    member.home = home;
    this.markHome(member, member.seat);
  }

  /** Takes a member's home away, for others to have. */
  vacate(member: Member): void {
    if (member.home !== NONE) this.vacancies++;
    this.setHome(member, NONE);
  }

  private markHome({ moves, home }: Member, seat: number): void {
    if (home !== NONE) for (const cell of moves.cover(home, this.cells)) this.owners[cell] = seat;
  }
}
