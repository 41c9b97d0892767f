// Verlet lists over a spatial hash. Agents are hashed by where they stood at one moment, their
// anchors, and each lists those that it could meet before any has roamed far from there. The lists
// follow from the anchors alone, so a copy of a crowd makes the same ones.

import type { Agent } from './agent.js';
import { type Disc, distance, type Spot } from './terrain.js';

/** No agent gets more than this many radii from its anchor. */
export const ROAMING = 2;
/** So many radii round its anchor hold an agent, and the room that others leave it. */
const EXTENT = ROAMING + 1.1;
/** The side of a cell, in mean radii. */
const CELL = 12;
/** Adding this many agents has them hashed again. */
const MOST_UNHASHED = 256;

/** A part of a step, in which each agent makes one move. */
export interface Substep {
  readonly seconds: number;
  readonly near: Neighbors;
}

/** Finds the agents near a spot. */
export class Neighbors {
  /** What the last query found. Only the first `count` are its answer. */
  readonly found: Agent[] = [];
  count = 0;
  /** The most radii that any agent can be from its anchor; `Infinity` once one has come or gone. */
  drift = Infinity;
  private agents: readonly Agent[] = [];
  /** How many of them are hashed. More may have been added since. */
  private size = 0;
  /** An agent of up to this extent is in one cell, and a larger one in several. */
  private margin = 0;
  private perUnit = 0;
  private shift = 0;
  /** The first entry of each cell; and for each entry, its agent's index and the next entry. */
  private heads = new Int32Array(0);
  private readonly owners: number[] = [];
  private readonly links: number[] = [];
  /** For each agent: its anchor, floor and radius, and the search that last saw it. */
  private records = new Float64Array(0);
  private searches = 0;
  /** The lists of all who have asked for theirs, one after another. */
  private readonly lists: Agent[] = [];
  private listed = 0;

  /** Anchors the agents where they are. */
  anchor(agents: readonly Agent[]): void {
    for (let index = 0; index < agents.length; index++) {
      agents[index].anchorX = agents[index].x;
      agents[index].anchorY = agents[index].y;
    }
    this.hash(agents);
  }

  /** Takes the agents with the anchors that they have. */
  hash(agents: readonly Agent[]): void {
    let radii = 0;
    for (let index = 0; index < agents.length; index++) radii += agents[index].radius;
    const margin = (this.margin = (1.25 * EXTENT * radii) / agents.length);
    const perUnit = (this.perUnit = agents.length / (CELL * radii));
    this.shift = Math.max((34 - Math.clz32(agents.length)) >> 1, 3);
    if (this.heads.length !== 1 << (2 * this.shift))
      this.heads = new Int32Array(1 << (2 * this.shift));
    if (this.records.length < 5 * agents.length)
      this.records = new Float64Array(10 * agents.length);
    this.agents = agents;
    this.size = agents.length;
    this.listed = 0;
    const { heads, owners, links, records } = this;
    heads.fill(-1);
    let entry = 0;
    for (let index = 0; index < agents.length; index++) {
      const agent = agents[index];
      const x = (records[5 * index] = agent.anchorX);
      const y = (records[5 * index + 1] = agent.anchorY);
      const z = (records[5 * index + 2] = agent.z);
      const extra = Math.max((records[5 * index + 3] = EXTENT * agent.radius) - margin, 0);
      const left = Math.floor((x - extra) * perUnit);
      const right = Math.floor((x + extra) * perUnit);
      const bottom = Math.floor((y + extra) * perUnit);
      for (let row = Math.floor((y - extra) * perUnit); row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const cell = this.cellOf(column, row, z);
          owners[entry] = index;
          links[entry] = heads[cell];
          heads[cell] = entry++;
        }
      }
      agent.listStart = -1;
    }
  }

  /** Whether another's rim is within an agent's radius of its own. */
  isAnyCloseTo(agent: Agent): boolean {
    return this.filter(agent, true) > 0;
  }

  /** Finds the others whose rims are within an agent's sight. */
  lookRound(agent: Agent): void {
    this.count = this.filter(agent, false);
  }

  private filter(agent: Agent, isClose: boolean): number {
    if (agent.listStart < 0) this.makeList(agent);
    const { found, lists } = this;
    const { x, y, listEnd } = agent;
    const range = agent.radius + (isClose ? agent.radius : agent.sight);
    let count = 0;
    for (let at = agent.listStart; at < listEnd; at++) {
      const other = lists[at];
      const apart = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
      if (apart < (range + other.radius) * (range + other.radius)) found[count++] = other;
    }
    return count;
  }

  /** Finds at least those who may come within `reach` of a spot before they are anchored again. */
  lookAt({ x, y, z }: Spot, reach: number): void {
    this.search(x, y, z, reach);
  }

  /** The first of `agents` that a disc would overlap. */
  overlapping(disc: Disc, agents: readonly Agent[] = this.agents): Agent | undefined {
    if (agents.length === 0) return undefined;
    // Agents have come or gone, so the old anchors will not be used again.
    if (agents !== this.agents || agents.length > this.size + MOST_UNHASHED) this.anchor(agents);
    this.lookAt(disc, disc.radius);
    return [...this.found.slice(0, this.count), ...agents.slice(this.size)]
      .filter((other) => distance(disc, other) < (disc.radius + other.radius) * (1 - 1e-9))
      .toSorted((one, other) => one.unit.id - other.unit.id)[0];
  }

  private makeList(agent: Agent): void {
    const { radius, sight } = agent;
    const reach = Math.max(EXTENT * radius, sight - radius);
    this.search(agent.anchorX, agent.anchorY, agent.z, reach);
    const { found, lists, count } = this;
    agent.listStart = this.listed;
    for (let index = 0; index < count; index++)
      if (found[index] !== agent) lists[this.listed++] = found[index];
    agent.listEnd = this.listed;
  }

  private search(x: number, y: number, z: number, reach: number): void {
    const { agents, heads, owners, links, records, found, perUnit, margin } = this;
    const left = Math.floor((x - reach - margin) * perUnit);
    const right = Math.floor((x + reach + margin) * perUnit);
    const top = Math.floor((y - reach - margin) * perUnit);
    const bottom = Math.floor((y + reach + margin) * perUnit);
    const search = ++this.searches;
    let count = 0;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let entry = heads[this.cellOf(column, row, z)]; entry >= 0; entry = links[entry]) {
          const at = 5 * owners[entry];
          const across = records[at] - x;
          const down = records[at + 1] - y;
          const range = reach + records[at + 3];
          if (across * across + down * down >= range * range) continue;
          if (records[at + 2] !== z || records[at + 4] === search) continue;
          records[at + 4] = search;
          found[count++] = agents[owners[entry]];
        }
      }
    }
    this.count = count;
  }

  /** The cells wrap round, and each floor is shifted. */
  private cellOf(column: number, row: number, z: number): number {
    const mask = (1 << this.shift) - 1;
    return (((row + 13 * z) & mask) << this.shift) | ((column + 29 * z) & mask);
  }
}
