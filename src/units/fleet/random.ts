/** Repeatable random numbers (Marsaglia's xorshift), so that the same calls give the same moves. */
export class Random {
  state = 0x2545f491;

  /** 32 random bits. */
  bits(): number {
    let state = this.state;
    state ^= state << 13;
    state ^= state >>> 17;
    return (this.state = state ^ (state << 5));
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    return (this.bits() >>> 8) / 2 ** 24;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return (this.fraction() * limit) | 0;
  }

  /** Puts `items` in random order. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
