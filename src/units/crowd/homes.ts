import { type Disc, distance, type Spot } from './terrain.js';

/** The side of a cell, in radii of the largest home. */
const CELL = 4;

/** The places that units have claimed to rest at. */
export class Homes<Owner extends { readonly radius: number; home: Disc | undefined }> {
  /** Set when a home is given up, so that another unit may get nearer to its goal. */
  hasVacancy = false;
  private cells = new Map<number, Owner[]>();
  /** No home has a larger radius. */
  private largest = 0;

  /** Gives an owner a home in place of any other, or none. */
  set(owner: Owner, home: Disc | undefined): void {
    if (owner.home) {
      const key = this.keyOf(owner.home);
      const owners = this.cells.get(key)!;
      owners.splice(owners.indexOf(owner), 1);
      if (owners.length === 0) this.cells.delete(key);
    }
    owner.home = home;
    if (!home) return;
    if (home.radius > this.largest) {
      const owners = [...this.cells.values()].flat();
      this.largest = 1.5 * home.radius;
      this.cells = new Map();
      for (const each of owners) this.list(each);
    }
    this.list(owner);
  }

  /** Takes an owner's home away, if it has one. */
  release(owner: Owner): void {
    this.hasVacancy ||= owner.home !== undefined;
    this.set(owner, undefined);
  }

  /** Lets two owners have each other's homes. */
  trade(one: Owner, other: Owner): void {
    const { home } = one;
    this.set(one, other.home);
    this.set(other, home);
  }

  /** Those that a disc would overlap if they were at home, in no fixed order. */
  ownersAt(spot: Spot, radius: number): Owner[] {
    const found: Owner[] = [];
    if (this.cells.size === 0) return found;
    const side = CELL * this.largest;
    const reach = radius + this.largest;
    const left = Math.floor((spot.x - reach) / side);
    for (let row = Math.floor((spot.y - reach) / side); row * side <= spot.y + reach; row++) {
      for (let column = left; column * side <= spot.x + reach; column++) {
        for (const owner of this.cells.get(keyOf(column, row)) ?? [])
          if (distance(spot, owner.home!) < (radius + owner.radius) * (1 - 1e-9)) found.push(owner);
      }
    }
    return found;
  }

  private list(owner: Owner): void {
    const key = this.keyOf(owner.home!);
    const owners = this.cells.get(key);
    if (owners) owners.push(owner);
    else this.cells.set(key, [owner]);
  }

  private keyOf({ x, y }: Spot): number {
    return keyOf(Math.floor(x / (CELL * this.largest)), Math.floor(y / (CELL * this.largest)));
  }
}

function keyOf(column: number, row: number): number {
  return (column & 0x7fff) | ((row & 0x7fff) << 15);
}
