import { type Choices, MoveList } from './move-list.js';
import { Random } from './random.js';
import type { Floor } from './floor.js';
import type { Member } from './member.js';
import type { Route } from './route.js';

// What a choice is worse by, in steps. The best move of a unit's route scores 0.
const WAITING = 1;
const PUSHING = 0.3;
const PUSHING_THE_RESTING = 0.7;
const LEADING_THE_WAY = 0.5;
const STAYING_IN_THE_WAY = 2.5;
const EACH_CELL_IN_THE_WAY = 0.5;
const WORST_DETOUR = 1e5;
const NO_WAY_BACK = 1e6;
/** A unit that is jammed takes a move that is up to this much worse than a wait. */
const RESTLESSNESS = 3;
/** Up to this much is added at random for a unit that is jammed or pushed. */
const NOISE = 0.2;
const SHOVE_CHANCE = 0.5;

/** Scores the moves of a live unit. */
export class Preferences {
  private readonly floor: Floor;
  private readonly random = new Random();
  private readonly exits = new MoveList();
  private readonly cells: number[] = [];
  /** By move: whether it leads nearer. */
  private readonly isOnward: boolean[] = [];

  constructor(floor: Floor) {
    this.floor = floor;
  }

  /** The score from which a unit would rather stay where it is. */
  limitFor(member: Member, pusher: Member | undefined): number {
    if (pusher) return pusher.isJammed ? Infinity : NO_WAY_BACK;
    const isLost = member.remaining === Infinity;
    return member.isJammed && !isLost ? WAITING + RESTLESSNESS * this.random.fraction() : WAITING;
  }

  /** Lists the moves of a unit, scored by how well they lead to where it is going. */
  list(member: Member, choices: Choices): void {
    const { moves, position, route } = member;
    moves.listFrom(position, choices);
    if (route && member.remaining < Infinity && !member.isHome)
      this.scoreByRoute(member, route, choices);
    else if (route && member.isActive && moves.isTwoWay)
      this.scoreByGuess(member, route.goal, choices);
    else this.scoreByGround(member, choices);
  }

  /**
   * Whether a unit has those in its way all go its own direction. Large units lock in an arch
   * before a door, where each one's own choice blocks another's; moving as one block always fits
   * together.
   */
  wantsToShove({ moves, isStalled }: Member): boolean {
    return !moves.isOneCell && isStalled && this.random.fraction() < SHOVE_CHANCE;
  }

  /** Makes the step in one direction the best, unless it is ruled out. */
  favour({ count, directions, scores }: Choices, direction: number, limit: number): void {
    for (let move = 0; move < count; move++)
      if (directions[move] === direction && scores[move] < limit) scores[move] = -Infinity;
  }

  /** Turns the scores round, for a unit that has to back away. */
  reverse({ count, scores }: Choices): void {
    for (let move = 0; move < count; move++) if (scores[move] < NO_WAY_BACK) scores[move] *= -1;
  }

  /** Makes moves worse that push others, or that end on the cells that a pusher wants next. */
  considerOthers(member: Member, choices: Choices, limit: number, wanted: readonly number[]): void {
    const { count, ends, scores } = choices;
    const noise = wanted.length > 0 || member.isJammed ? NOISE : 0;
    for (let move = 0; move < count; move++) {
      if (scores[move] >= limit) continue;
      let pushing = 0;
      let inTheWay = 0;
      for (const cell of member.moves.cover(ends[move], this.cells)) {
        if (wanted.length > 0 && wanted.includes(cell)) inTheWay++;
        const other = this.floor.occupantOf(cell);
        if (other === undefined || other.hasHadTurn) continue;
        pushing = Math.max(pushing, other.isActive ? PUSHING : PUSHING_THE_RESTING);
      }
      // A unit that is going the pusher's way need not let it overtake.
      if (inTheWay > 0 && scores[move] >= 0 && scores[move] < WAITING)
        scores[move] += LEADING_THE_WAY;
      else if (inTheWay > 0) scores[move] += STAYING_IN_THE_WAY + inTheWay * EACH_CELL_IN_THE_WAY;
      scores[move] += pushing + (noise && noise * this.random.fraction());
    }
  }

  private scoreByRoute(
    { moves, position, remaining }: Member,
    route: Route,
    choices: Choices,
  ): void {
    const { count, ends, directions, scores } = choices;
    let least = Infinity;
    let step = 1;
    for (let move = 0; move < count; move++) {
      const onward = route.costFrom(ends[move]);
      scores[move] = onward + moves.cost(position, ends[move], directions[move]);
      this.isOnward[move] = onward < remaining;
      if (scores[move] >= least || onward >= remaining) continue;
      least = scores[move];
      step = moves.costInto(ends[move]);
    }
    for (let move = 0; move < count; move++) {
      const detour = Math.min(Math.max((scores[move] - least) / step, 0), WORST_DETOUR);
      if (scores[move] === Infinity) scores[move] = NO_WAY_BACK;
      else scores[move] = this.isOnward[move] ? detour : Math.max(detour, WAITING);
    }
  }

  /**
   * Until its route is known, a unit heads straight for the goal, over ground that is no dearer.
   */
  private scoreByGuess({ moves, position }: Member, goal: number, choices: Choices): void {
    const { count, ends, directions, scores } = choices;
    const here = moves.walkingCost(position, goal);
    const step = moves.costInto(position);
    for (let move = 0; move < count; move++) {
      const gain = (here - moves.walkingCost(ends[move], goal)) / moves.cheapestStep;
      const detour = moves.cost(position, ends[move], directions[move]) / step - gain;
      scores[move] = Math.min(Math.max(detour, gain > 0 ? 0 : WAITING), WORST_DETOUR);
    }
  }

  /** A unit with nowhere to go likes cheap moves that it can take back. */
  private scoreByGround({ moves, position }: Member, choices: Choices): void {
    const { count, ends, directions, scores } = choices;
    for (let move = 0; move < count; move++) {
      const steps = moves.cost(position, ends[move], directions[move]) / moves.costInto(position);
      const canReturn =
        moves.isTwoWay || moves.listFrom(ends[move], this.exits).indexOf(position) >= 0;
      scores[move] = canReturn ? Math.min(Math.max(steps, WAITING), WORST_DETOUR) : NO_WAY_BACK;
    }
  }
}
