import type { Agent } from './agent.js';
import { distance } from './terrain.js';

/** The side of a cell, in mean radii. */
const CELL = 8;
/** Until it is sorted again, an agent stays within this many radii of where it was. */
const ROAMING = 1.5;

/** Adding this many agents has them sorted again. */
const MOST_UNSORTED = 256;

/** Finds the agents near a spot. It is sorted afresh for each step, so its history never shows. */
export class SpatialHash {
  /** What the last query found. Only the first `count` are its answer. */
  readonly found: Agent[] = [];
  count = 0;
  private agents: readonly Agent[] = [];
  /** How many of them are sorted. More may have been added since. */
  private size = 0;
  /** An agent of up to this reach is listed in one cell, and a larger one in several. */
  private margin = 0;
  private perUnit = 0;
  private shift = 0;
  /** The first entry of each cell; and for each entry, its agent's index and the next entry. */
  private heads = new Int32Array(0);
  private readonly owners: number[] = [];
  private readonly links: number[] = [];
  /** The query that last saw each agent. */
  private seenBy = new Float64Array(0);
  private queries = 0;

  sort(agents: readonly Agent[]): void {
    let radii = 0;
    for (let index = 0; index < agents.length; index++) radii += agents[index].radius;
    const margin = (this.margin = (1.25 * ROAMING * radii) / agents.length);
    const perUnit = (this.perUnit = agents.length / (CELL * radii));
    this.shift = Math.max((34 - Math.clz32(agents.length)) >> 1, 2) + 1;
    if (this.heads.length !== 1 << (2 * this.shift))
      this.heads = new Int32Array(1 << (2 * this.shift));
    if (this.seenBy.length < agents.length) this.seenBy = new Float64Array(2 * agents.length);
    this.agents = agents;
    this.size = agents.length;
    const { heads, owners, links } = this;
    heads.fill(-1);
    let entry = 0;
    for (let index = 0; index < agents.length; index++) {
      const { x, y, z, radius } = agents[index];
      const extra = Math.max(ROAMING * radius - margin, 0);
      const [left, right] = [Math.floor((x - extra) * perUnit), Math.floor((x + extra) * perUnit)];
      const bottom = Math.floor((y + extra) * perUnit);
      for (let row = Math.floor((y - extra) * perUnit); row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const cell = this.cellOf(column, row, z);
          owners[entry] = index;
          links[entry] = heads[cell];
          heads[cell] = entry++;
        }
      }
    }
  }

  /** Finds the others whose rims are within an agent's sight. */
  lookRound(agent: Agent): void {
    const { agents, heads, owners, links, seenBy, found, perUnit } = this;
    const { x, y, z } = agent;
    const range = agent.radius + agent.sight;
    const reach = range + this.margin;
    const left = Math.floor((x - reach) * perUnit);
    const right = Math.floor((x + reach) * perUnit);
    const bottom = Math.floor((y + reach) * perUnit);
    const query = ++this.queries;
    let count = 0;
    for (let row = Math.floor((y - reach) * perUnit); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let entry = heads[this.cellOf(column, row, z)]; entry >= 0; entry = links[entry]) {
          const index = owners[entry];
          const other = agents[index];
          const apart = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
          if (apart >= (range + other.radius) * (range + other.radius)) continue;
          if (other === agent || other.z !== z || seenBy[index] === query) continue;
          seenBy[index] = query;
          found[count++] = other;
        }
      }
    }
    this.count = count;
  }

  /** The first of `agents` that a newcomer would overlap. */
  overlapping(agent: Agent, agents: readonly Agent[]): Agent | undefined {
    if (agents.length === 0) return undefined;
    if (agents !== this.agents || agents.length > this.size + MOST_UNSORTED) this.sort(agents);
    this.lookRound(agent);
    return [...this.found.slice(0, this.count), ...agents.slice(this.size)]
      .filter((other) => distance(agent, other) < (agent.radius + other.radius) * (1 - 1e-9))
      .toSorted((one, other) => one.unit.id - other.unit.id)[0];
  }

  /** The cells wrap round, and each floor is shifted. */
  private cellOf(column: number, row: number, z: number): number {
    const mask = (1 << this.shift) - 1;
    return (((row + 13 * z) & mask) << this.shift) | ((column + 29 * z) & mask);
  }
}
