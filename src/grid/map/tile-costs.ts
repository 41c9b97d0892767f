import { refuse, show, WendwayError } from '../../search/errors.js';
import { aNumber, type Rule } from '../../search/options.js';
import { type Point, showPoint } from './point.js';

/** What a cell holds: a character, a name or a number. */
export type Tile = string | number;

/** What it costs to enter each tile: a table, or a function that may leave a tile undefined. */
export type TileCosts = Readonly<Record<Tile, number>> | ((tile: Tile) => number | undefined);

/** The cost of a cell that cannot be entered. */
export const WALL: number = Infinity;

/** The highest cost short of `WALL`. No sum of such costs overflows. */
export const MAX_COST = 1e100;

/** The lowest cost. No product or ratio of such costs rounds to 0 or overflows. */
export const MIN_COST = 1e-100;

/** Accepts a weight or an added cost. */
export const AN_AMOUNT: Rule = aNumber(
  `a number from 0 to ${MAX_COST}`,
  (value) => value >= 0 && value <= MAX_COST,
);

/** What the characters of a text map cost by default. */
export const TEXT_COSTS: Readonly<Record<Tile, number>> = {
  ...Object.fromEntries([...'123456789'].map((digit) => [digit, +digit])),
  '.': 1,
  ' ': 1,
  S: 1,
  G: 1,
  '#': WALL,
};

/** The costs of a grid whose tiles are their own cost. */
export const OWN_COSTS: TileCosts = (tile) => tile as number;

/** Accepts what can be {@link TileCosts}. */
export const TILE_COSTS: Rule = {
  expected: 'a table such as { 0: 1, 1: WALL }, or a function',
  accepts: (value) => Object(value) === value && !(value instanceof Map),
};

/** What `costs` says of `tile`, unchecked. */
export function lookUp(costs: TileCosts, tile: Tile): number | undefined {
  if (typeof costs === 'function') return costs(tile);
  return Object.hasOwn(costs, tile) ? costs[tile] : undefined;
}

/** The cost of `tile`. Throws, naming its place if given, if that is missing or impossible. */
export function priceOf(costs: TileCosts, tile: Tile, place?: Point): number {
  const isTile = typeof tile === 'string' || typeof tile === 'number';
  const cost = isTile ? lookUp(costs, tile) : undefined;
  if (typeof cost === 'number' && cost >= MIN_COST && (cost <= MAX_COST || cost === WALL))
    return cost;
  const subject = `The tile ${show(tile)}${place ? ` at ${showPoint(place)}` : ''}`;
  if (!isTile) refuse(subject, 'a number or a string', tile);
  const fault =
    cost === undefined
      ? 'has no cost. Give it one in costs'
      : `costs ${show(cost)}, but a cost must be above 0, from ${MIN_COST} to ${MAX_COST}`;
  throw new WendwayError(`${subject} ${fault}: 1 for open ground, or WALL (Infinity) for a wall`);
}

/** `costs` laid over `defaults`. A table is checked and copied, so later changes to it are moot. */
export function layOver(costs: TileCosts, defaults?: TileCosts): TileCosts {
  const own = typeof costs === 'function' ? costs : { ...costs };
  if (typeof own === 'object') for (const tile of Object.keys(own)) priceOf(own, tile);
  if (defaults === undefined) return own;
  if (typeof own === 'object' && typeof defaults === 'object') return { ...defaults, ...own };
  return (tile) => lookUp(own, tile) ?? lookUp(defaults, tile);
}
