import { findPasser, type Heading, type Passage } from './corridors.js';
import { Choices } from './move-list.js';
import { type Moves, NONE, type Others } from './moves.js';

/** A longer chain of pushes fails, so that the call stack cannot overflow. */
const LONGEST_CHAIN = 600;

/**
 * Priority inheritance with backtracking (PIBT): from where all units are, finds where each is a
 * tick later. Each in turn takes its best move. Those who stand there move first, and if one cannot,
 * the next best move is tried. A subclass says which moves are best. Units are known by number.
 */
export abstract class Pibt implements Others, Passage {
  /** By unit: where it goes, which is where it is if it stays; or `NONE` if that is still open. */
  targets: Int32Array;
  protected positions: Int32Array;
  /** By cell: 1 if a unit goes there. */
  protected readonly isClaimed: Uint8Array;
  /** By the length of the chain of pushes. */
  private readonly choices: Choices[] = [];

  constructor(
    /** By cell: the unit that stands there, or `NONE`. */
    protected readonly occupants: Int32Array,
    unitCount: number,
  ) {
    this.positions = new Int32Array(unitCount);
    this.targets = new Int32Array(unitCount).fill(NONE);
    this.isClaimed = new Uint8Array(occupants.length);
  }

  /** Fixes the move of a unit, unless that collides with those that are fixed already. */
  fix(unit: number, to: number, direction: number): boolean {
    const moves = this.movesOf(unit);
    for (let part = 0; part < moves.area; part++) {
      const cell = moves.cellUnder(to, part);
      if (this.isClaimed[cell] === 1) return false;
      const other = this.occupants[cell];
      if (other !== NONE && other !== unit && !this.mayFollow(unit, other)) return false;
    }
    if (direction >= 4 && moves.crosses(this.positions[unit], to, direction, this)) return false;
    this.targets[unit] = to;
    this.claim(moves, to, 1);
    return true;
  }

  abstract leadsTo(cell: number): number;
  abstract isParkedAt(cell: number): boolean;
  abstract headingAt(cell: number, isAhead: boolean, unit: number): Heading | undefined;

  protected abstract movesOf(unit: number): Moves;

  /** Whether a unit may step onto another, which has then to leave. */
  protected abstract mayFollow(unit: number, other: number): boolean;

  /** The direction of the step that a unit likes best, or `NONE`. It should be quick to tell. */
  protected abstract favouriteStep(unit: number, pusher: number): number;

  /** Which way a unit is going, if its step to `to` may take it into a corridor. */
  protected abstract headingInto(unit: number, to: number): Heading | undefined;

  /** Whether a unit takes its favourite step, if it can, without weighing the others. */
  protected abstract isPlainStep(unit: number, to: number): boolean;

  /**
   * Scores the moves of a unit, and returns the score of staying. For one that backs out of a
   * corridor, the worst moves are the best.
   */
  protected abstract score(
    unit: number,
    pusher: number,
    choices: Choices,
    backsOut: boolean,
  ): number;

  /** Finds a unit a move. Returns false if it stays. */
  protected takeTurn(unit: number, pusher: number, depth: number): boolean {
    const moves = this.movesOf(unit);
    const from = this.positions[unit];
    if (depth === LONGEST_CHAIN) return this.stay(unit);
    const direction = this.favouriteStep(unit, pusher);
    let passer = NONE;
    if (direction !== NONE) {
      const to = moves.neighbor(from, direction);
      const heading = this.headingInto(unit, to);
      if (heading) passer = findPasser(moves, this, unit, heading, from, to);
      const isPlain = passer === NONE && this.isPlainStep(unit, to);
      if (isPlain && this.tryMove(unit, to, direction, depth)) return true;
    }
    const choices = (this.choices[depth] ??= new Choices());
    moves.listFrom(from, choices);
    const limit = this.score(unit, pusher, choices, passer !== NONE);
    for (let move = choices.take(limit); move !== NONE; move = choices.take(limit)) {
      if (!this.tryMove(unit, choices.ends[move], choices.directions[move], depth)) continue;
      if (passer !== NONE) this.draw(this.occupants[passer], from, depth);
      return true;
    }
    return this.stay(unit);
  }

  /** Has a unit follow into the cell that another has just backed out of, if it can. */
  protected draw(unit: number, cell: number, depth: number): void {
    if (this.targets[unit] !== NONE) return;
    const choices = this.choices[depth];
    const move = this.movesOf(unit).listFrom(this.positions[unit], choices).indexOf(cell);
    if (move !== NONE) this.tryMove(unit, cell, choices.directions[move], depth);
  }

  /** Takes a move if it is clear, and all who stand there can be pushed away. */
  protected tryMove(unit: number, to: number, direction: number, depth: number): boolean {
    if (!this.fix(unit, to, direction)) return false;
    const moves = this.movesOf(unit);
    for (let part = 0; part < moves.area; part++) {
      const other = this.occupants[moves.cellUnder(to, part)];
      if (other === NONE || other === unit) continue;
      const isOpen = this.targets[other] === NONE;
      if (isOpen ? this.takeTurn(other, unit, depth + 1) : this.isLeaving(other)) continue;
      this.claim(moves, to, 0);
      this.targets[unit] = NONE;
      return false;
    }
    return true;
  }

  protected isLeaving(unit: number): boolean {
    return this.targets[unit] !== this.positions[unit];
  }

  protected claim(moves: Moves, position: number, flag: number): void {
    for (let part = 0; part < moves.area; part++)
      this.isClaimed[moves.cellUnder(position, part)] = flag;
  }

  private stay(unit: number): false {
    this.targets[unit] = this.positions[unit];
    return false;
  }
}
