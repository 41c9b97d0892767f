import { packRouter, type RouteOptions, Router, unpackRouter } from 'wendway';
import { geometricMean, percentile, sum, timed } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import { isWanted, type Row, type Settings, type Suite, type Table } from '../harness/suite.js';
import { graphOf, networksFor, type Query, type Roads } from './roads.js';
import { RoutingKit } from './routingkit.js';

const ROUNDS = 3;
/** A prepared route is so quick that it takes this many times the queries to time it. */
const MORE_WHEN_PREPARED = 20;
const EDITS = 100;
const TABLE_SIDE = 100;
const ALTERNATIVES = 10;
const DISSIMILAR = { count: 3, maxShared: 0.5 };
const STALE_SHARE = 0.01;
/** How many answers of each round are held to the textbook's Dijkstra. */
const JUDGED = 3;
const RATIO = 'times faster';

type Edit = [from: number, to: number, weight: number];

/** One network, with a prepared router and a plain one on the same graph. */
class Trial {
  readonly roads: Roads;
  readonly prepared: Router<number>;
  readonly plain: Router<number>;
  readonly prepareMicros: number;
  readonly indexBytes: number;
  readonly random = new Random(1);

  constructor(roads: Roads) {
    const graph = graphOf(roads);
    this.roads = roads;
    this.plain = new Router(graph);
    this.prepared = new Router(graph);
    const { value, micros } = timed(() => this.prepared.prepare());
    this.prepareMicros = micros;
    this.indexBytes = value.bytes;
  }

  nodes(length: number): number[] {
    return Array.from({ length }, () => 1 + this.random.below(this.roads.positions.length));
  }

  queries(length: number): Query[] {
    return Array.from({ length }, () => this.nodes(2) as Query);
  }

  /** The mean time of a route, and each cost. Afterwards, every path is found again and walked. */
  time(
    router: Router<number>,
    queries: Query[],
    options?: RouteOptions<number>,
  ): { micros: number; costs: number[] } {
    const { graph } = router;
    const { value: costs, micros } = timed(() =>
      queries.map(([from, to]) => router.findPath(from, to, options).cost),
    );
    const textbook = new Router(graph, { algorithm: 'dijkstra' });
    queries.forEach(([from, to], index) => {
      const { path } = router.findPath(from, to, options);
      const steps = path.slice(1).map((node, step) => graph.weight(path[step], node) ?? NaN);
      const walked = path[0] === from && path.at(-1) === to ? sum(steps) : Infinity;
      const least = index < JUDGED ? textbook.findPath(from, to, options).cost : walked;
      requireSame([walked, least], [costs[index], costs[index]]);
    });
    return { micros: micros / queries.length, costs };
  }

  /** Changes streets, both ways where they have two. Returns the edits that undo that. */
  edit(edits: Edit[]): Edit[] {
    const { graph } = this.plain;
    const undoing: Edit[] = [];
    for (const [one, other, weight] of edits) {
      for (const [from, to] of [
        [one, other],
        [other, one],
      ]) {
        const before = graph.weight(from, to);
        if (before === undefined) continue;
        undoing.unshift([from, to, before]);
        graph.setWeight(from, to, weight);
      }
    }
    return undoing;
  }
}

function requireSame(costs: number[], others: number[]): void {
  if (costs.some((cost, index) => cost !== others[index]))
    throw new Error('wendway gave a wrong route');
}

/** The median of each figure over some rounds, after one to warm up. */
function medians<Name extends string>(round: () => Record<Name, number>): Record<Name, number> {
  round();
  const rounds = Array.from({ length: ROUNDS }, round);
  const names = Object.keys(rounds[0]) as Name[];
  const median = (name: Name): number =>
    percentile(
      rounds.map((figures) => figures[name]),
      50,
    );
  return Object.fromEntries(names.map((name) => [name, median(name)])) as Record<Name, number>;
}

function againstPeer(trial: Trial, { routingkit, queries }: Settings): Row {
  const peer = routingkit ? new RoutingKit(routingkit, trial.roads) : undefined;
  try {
    const { ours, plain, customizable } = medians(() => {
      const asked = trial.queries(queries * MORE_WHEN_PREPARED);
      const { micros, costs } = trial.time(trial.prepared, asked);
      return { ours: micros, plain: NaN, customizable: NaN, ...peer?.time(asked, costs) };
    });
    return {
      graph: trial.roads.name,
      'wendway µs': ours,
      'CH µs': peer && plain,
      'CCH µs': peer && customizable,
      [RATIO]: peer && Math.min(plain, customizable) / ours,
      'prepare ms': trial.prepareMicros / 1000,
      'CH prepare ms': peer && peer.prepareMicros / 1000,
      'index MB': trial.indexBytes / 1e6,
    };
  } finally {
    peer?.close();
  }
}

function closedOrDelayed([from, to, weight]: Edit, index: number): Edit {
  return [from, to, index % 2 ? Infinity : weight * (2 + (index % 9))];
}

function anyStreets({ roads, random }: Trial): Edit[] {
  return Array.from({ length: EDITS }, () => random.pick(roads.arcs));
}

/** Streets picked along routes, so that the busier one is, the likelier. */
function busyStreets(trial: Trial): Edit[] {
  const { prepared, random } = trial;
  return trial.queries(EDITS).flatMap((query): Edit[] => {
    const { path } = prepared.findPath(...query);
    if (path.length < 2) return [];
    const [from, to] = path.slice(random.below(path.length - 1));
    return [[from, to, prepared.graph.weight(from, to)!]];
  });
}

const CHANGES: Record<string, (trial: Trial) => { edits?: Edit[]; avoid?: number[] }> = {
  'closures and delays': (trial) => ({ edits: anyStreets(trial).map(closedOrDelayed) }),
  'closures and delays on busy roads': (trial) => ({
    edits: busyStreets(trial).map(closedOrDelayed),
  }),
  'streets made faster': (trial) => ({
    edits: anyStreets(trial).map(([from, to, weight]) => [from, to, Math.ceil(0.8 * weight)]),
  }),
  'nodes avoided': (trial) => ({ avoid: trial.nodes(EDITS) }),
};

/** Each round has other edits, and the figures are the means over all of them. */
function afterChange(trial: Trial, change: string, { queries }: Settings): Row {
  const rounds = Array.from({ length: 1 + ROUNDS }, () => {
    const { edits = [], avoid } = CHANGES[change](trial);
    const undoing = trial.edit(edits);
    const asked = trial.queries(queries);
    const [ours, plain] = [trial.prepared, trial.plain].map((router) =>
      trial.time(router, asked, { avoid }),
    );
    requireSame(ours.costs, plain.costs);
    for (const edit of undoing) trial.plain.graph.setWeight(...edit);
    return [ours.micros, plain.micros];
  }).slice(1);
  const [ours, plain] = [0, 1].map((side) => sum(rounds.map((round) => round[side])) / ROUNDS);
  return {
    graph: trial.roads.name,
    'prepared µs': ours,
    'unprepared µs': plain,
    gain: plain / ours,
  };
}

function tableAndAlternatives(trial: Trial, { tiny }: Settings): Row {
  const { prepared, plain } = trial;
  const figures = medians(() => {
    const [froms, tos] = [0, 1].map(() => trial.nodes(tiny ? 10 : TABLE_SIDE));
    const table = timed(() => prepared.table(froms, tos));
    const routes = timed(() =>
      froms.map((from) => tos.map((to) => prepared.findPath(from, to).cost)),
    );
    requireSame(table.value.flat(), routes.value.flat());

    const asked = trial.queries(5);
    const [withIndex, without] = [prepared, plain].map((router) =>
      timed(() =>
        asked.flatMap((query) =>
          router.alternatives(...query, ALTERNATIVES).map(({ cost }) => cost),
        ),
      ),
    );
    requireSame(withIndex.value, without.value);
    return {
      'table ms': table.micros / 1000,
      'its routes ms': routes.micros / 1000,
      'alternatives ms': withIndex.micros / 1000 / asked.length,
      'unprepared ms': without.micros / 1000 / asked.length,
    };
  });
  return { graph: trial.roads.name, ...figures };
}

function staleTable(trial: Trial, { tiny }: Settings): Row {
  const { roads, random, prepared, plain } = trial;
  const doubled = roads.arcs.filter(() => random.fraction() < STALE_SHARE);
  const undoing = trial.edit(doubled.map(([from, to, weight]) => [from, to, 2 * weight]));
  const figures = medians(() => {
    const [froms, tos] = [0, 1].map(() => trial.nodes(tiny ? 10 : 2 * TABLE_SIDE));
    const [stale, none] = [prepared, plain].map((router) => timed(() => router.table(froms, tos)));
    requireSame(stale.value.flat(), none.value.flat());
    return { 'stale index ms': stale.micros / 1000, 'no index ms': none.micros / 1000 };
  });
  for (const edit of undoing) plain.graph.setWeight(...edit);
  return { graph: roads.name, ...figures };
}

function dissimilar(trial: Trial, { queries }: Settings): Row {
  const { plain } = trial;
  const { count, maxShared } = DISSIMILAR;
  const figures = medians(() => {
    const asked = trial
      .queries(queries)
      .filter((query) => plain.findPath(...query).cost < Infinity);
    const one = timed(() => asked.map((query) => plain.findPath(...query)));
    const several = timed(() =>
      asked.map((query) => plain.alternatives(...query, count, { maxShared })),
    );
    return {
      ms: several.micros / 1000 / asked.length,
      'times one route': several.micros / one.micros,
      'routes found': several.value.flat().length / asked.length,
    };
  });
  return { graph: trial.roads.name, ...figures };
}

function unpacking(trial: Trial): Row {
  const bytes = packRouter(trial.prepared);
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  const millisOf = (packed: Uint8Array): number => {
    const [query] = trial.queries(1);
    // Otherwise this would pay for collecting the last round's copy.
    globalThis.gc?.();
    const { value, micros } = timed(() => unpackRouter<number>(packed).findPath(...query).cost);
    requireSame([value], [trial.prepared.findPath(...query).cost]);
    return micros / 1000;
  };
  return {
    graph: trial.roads.name,
    'packed MB': bytes.length / 1e6,
    ...medians(() => ({
      'unpacking ms': millisOf(bytes),
      'from shared memory ms': millisOf(shared),
    })),
    'prepare ms': trial.prepareMicros / 1000,
  };
}

/** A prepared router: against RoutingKit, after edits, and at its other work. */
export const suite: Suite = function* (settings) {
  const { queries } = settings;
  const trials = networksFor(settings).map((roads) => new Trial(roads));
  const tablesOf = (title: string, note: string, rowOf: (trial: Trial) => Row): Table[] => {
    if (!isWanted(settings, title)) return [];
    const rows = trials.map(rowOf);
    return [
      {
        title,
        note,
        rows,
        ratio: geometricMean(rows.map((row) => Number(row[RATIO]))) || undefined,
      },
    ];
  };

  yield* tablesOf(
    'Road routes, prepared, against RoutingKit',
    `The median of ${ROUNDS} rounds of ${queries * MORE_WHEN_PREPARED} random routes, with the whole path. RoutingKit confirms each cost. It rounds its mean times down to whole microseconds, once for the search and once for the path.`,
    (trial) => againstPeer(trial, settings),
  );
  for (const change of Object.keys(CHANGES)) {
    yield* tablesOf(
      `Road routes with ${EDITS} ${change}`,
      `${ROUNDS} rounds of ${queries} random routes. The index was built before the change.`,
      (trial) => afterChange(trial, change, settings),
    );
  }
  yield* tablesOf(
    'Tables and alternatives',
    `A table of ${TABLE_SIDE}×${TABLE_SIDE} against the same prepared routes one by one; ${ALTERNATIVES} alternatives.`,
    (trial) => tableAndAlternatives(trial, settings),
  );
  yield* tablesOf(
    'Stale tables',
    `${2 * TABLE_SIDE}×${2 * TABLE_SIDE}, after ${100 * STALE_SHARE}% of the weights have doubled.`,
    (trial) => staleTable(trial, settings),
  );
  yield* tablesOf(
    'Different routes',
    `${DISSIMILAR.count} alternatives with a maxShared of ${DISSIMILAR.maxShared}, unprepared.`,
    (trial) => dissimilar(trial, settings),
  );
  yield* tablesOf('Packed routers', 'Unpacking, with a first route.', unpacking);
};
