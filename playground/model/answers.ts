import type { PathResult, Point } from 'wendway';
import type { LiveUnit } from './units.js';
import type { End } from './scene.js';
import type { TraceData } from './trace.js';

/** A search from the start to the goal. */
export interface PathAnswer {
  readonly kind: 'path';
  readonly result: PathResult<Point>;
  /** The path as it is drawn, in cells. Waypoints lie at fractions of one. */
  readonly route: Point[];
  readonly isFree: boolean;
  /** What an untraced run takes. */
  readonly milliseconds: number;
  /** The least that any path costs, by the same rules of movement. */
  readonly leastCost: number;
  /** What the cheapest ground on the map costs, which H is multiplied by. */
  readonly cheapestGround: number;
  /** Where there is no way: the end that has less room round it, if either has little. */
  readonly walledIn?: End;
  /** For an accelerated search, the points that it expanded, in order. */
  readonly touched?: Point[];
  /** For a textbook search, its steps. A long one's follow later. */
  readonly trace?: TraceData;
  /** For an exact path, what it was found on. */
  readonly mesh?: MeshView;
}

/** A navigation mesh, as it is drawn. */
export interface MeshView {
  /** The x and y of each corner of each triangle, in cells. */
  readonly triangles: Float32Array;
  readonly radius: number;
}

/** Everywhere that the unit can get to from the start. */
export interface RangeAnswer {
  readonly kind: 'range';
  readonly budget: number;
  /** How many cells the unit can get to. A big unit is where its top left cell is. */
  readonly cellCount: number;
  /** By cell: the cost of getting there, or `Infinity`. */
  readonly costs: Float32Array;
  /** To the goal; empty if that is out of range. */
  readonly path: Point[];
  readonly milliseconds: number;
}

/** The way to the goal from everywhere. */
export interface FlowAnswer {
  readonly kind: 'flow';
  /** How many cells have a way to the goal, and the cost from the farthest. */
  readonly cellCount: number;
  readonly farthest: number;
  /** By cell: the cost of getting to the goal, or `Infinity`; and the next cell, or -1. */
  readonly costs: Float32Array;
  readonly next: Int32Array;
  readonly milliseconds: number;
}

/** Where the units of a fleet or a crowd are. */
export interface UnitsAnswer {
  readonly kind: 'units';
  readonly units: readonly LiveUnit[];
  /** The indices of the cells that become walls once the units on them have passed. */
  readonly waitingWalls: readonly number[];
  readonly tickCount: number;
  /** Whether none will move until there is a new order or an edit. */
  readonly isSettled: boolean;
}

/** The library's message for settings that it does not take on this map. */
interface Refusal {
  readonly kind: 'refusal';
  readonly message: string;
}

/** What one pane shows. */
export type Answer = PathAnswer | RangeAnswer | FlowAnswer | UnitsAnswer | Refusal;

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
