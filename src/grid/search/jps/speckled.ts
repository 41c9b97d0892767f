import { lowestBit } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';

/** How many cells are looked at. The multiples of the golden ratio spread them evenly. */
const SAMPLES = 1024;
/** Each edit calls for a new look, so that ends once it has found less than a jump point in this many. */
const SAMPLES_FOR_EACH = 32;
const GOLDEN_RATIO = 0.618_033_988_75;

/** Jumps are short where more than this share of steps meet a jump point. */
const MOST_JUMP_POINTS = 1 / 8;
/** Where more than this share of steps meet a wall, most ways are dead ends, which jumps pass by. */
const MOST_WALLS = 0.3;

/** Whether a map's walls are so small and scattered that jumps do not pay. It goes by a fixed sample. */
export function isSpeckled(movement: Movement): boolean {
  const { masks, ordering } = movement;
  const direction = lowestBit(ordering.straights);
  let steps = 0;
  let walls = 0;
  let jumpPoints = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    if (sample > SAMPLES_FOR_EACH * (jumpPoints + 1)) return false;
    const cell = Math.floor(((sample * GOLDEN_RATIO) % 1) * masks.length);
    const mask = masks[cell];
    if ((mask >> direction) & 1) {
      steps++;
      if (ordering.forcedTurns(direction, masks[movement.after(cell, direction)], mask))
        jumpPoints++;
    } else if (mask !== 0) walls++;
  }
  const wallShare = walls / (steps + walls);
  return wallShare < MOST_WALLS && jumpPoints / steps > Math.max(MOST_JUMP_POINTS, wallShare);
}
