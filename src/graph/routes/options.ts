import { A_COST_LIMIT, aNumber, check, type Rules } from '../../search/options.js';
import type { Reason } from '../../search/result.js';
import { A_LIST } from '../graph.js';
import type { NodeName, NodeNames } from '../node-names.js';
import type { RouteQuery } from './query.js';

/** What holds for one query of a `Router`. */
export interface RouteOptions<Node extends NodeName = NodeName> {
  /** Nodes, or a test of nodes, that the path may not enter. The start is exempt. */
  avoid?: Iterable<Node> | ((node: Node) => boolean);
  /** No path may cost more. */
  maxCost?: number;
}

/** Options of `alternatives`. */
export interface AlternativesOptions<Node extends NodeName = NodeName> extends RouteOptions<Node> {
  /**
   * From 0 to 1. No two routes share edges worth more than this part of the best one's cost, and
   * none costs over 1.4 times as much as the best.
   */
  maxShared?: number;
}

/** The rules for {@link RouteOptions}. */
export const ROUTE_RULES: Rules<RouteOptions> = {
  avoid: {
    expected: 'an array or another iterable of nodes, or a function',
    accepts: (value) => typeof value === 'function' || A_LIST.accepts(value),
  },
  maxCost: A_COST_LIMIT,
};

/** The rules for {@link AlternativesOptions}. */
export const ALTERNATIVES_RULES: Rules<AlternativesOptions> = {
  ...ROUTE_RULES,
  maxShared: aNumber('a number from 0 to 1', (value) => value >= 0 && value <= 1),
};

/** A caller's ends and checked options as a query. Gives a reason in its place if no goal is open. */
export function readQuery<Node extends NodeName>(
  names: NodeNames<Node>,
  from: Node,
  to: Node | readonly Node[],
  options: RouteOptions<Node> | undefined,
): RouteQuery | Reason {
  const start = names.idOf(from);
  const goals = Array.isArray(to) ? idsOf('The goals', names, to) : [names.idOf(to as Node)];
  const maxCost = options?.maxCost ?? Infinity;
  const isAvoided = options?.avoid && testOf(names, options.avoid);
  if (goals.length === 0) return 'unreachable';
  if (!isAvoided) return { start, goals, maxCost, isBarred: undefined };
  const isClosed = (node: number): boolean => node !== start && isAvoided(node);
  const openGoals = goals.filter((goal) => !isClosed(goal));
  if (openGoals.length === 0) return 'goal-is-wall';
  return { start, goals: openGoals, maxCost, isBarred: (_, node) => isClosed(node) };
}

/** The numbers of a caller's nodes. Throws unless they are a list of known ones. */
export function idsOf<Node extends NodeName>(
  subject: string,
  names: NodeNames<Node>,
  nodes: Iterable<Node>,
): number[] {
  check(subject, nodes, A_LIST);
  return [...nodes].map((node) => names.idOf(node));
}

function testOf<Node extends NodeName>(
  names: NodeNames<Node>,
  avoid: NonNullable<RouteOptions<Node>['avoid']>,
): (node: number) => boolean {
  if (typeof avoid === 'function') return (node) => avoid(names.list[node]);
  const avoided = new Set(idsOf('avoid', names, avoid));
  return (node) => avoided.has(node);
}
