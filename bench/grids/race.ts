import { mean, sum } from '../harness/measure.js';
import { isWanted, type Settings, type Table } from '../harness/suite.js';
import type { Board } from './board.js';
import { generate, UNIFORM_KINDS } from './generate.js';
import { cheapestFor, type Heat, heatOn, type Racer, type Run } from './heat.js';
import { preparationReport, report } from './report.js';

const WARM_UP_MILLIS = 200;
const WARM_UP_HEATS = 60;
/** With its untimed work, a warm-up may take this many times as long as its queries. */
const WARM_UP_OVERHEAD = 12;
const ROUNDS = 5;
const MILLIS_FOR_ROUNDS = 100;

/** The maps and queries that some races share. */
export interface Course {
  boards: Board[];
  neighbors: 4 | 8;
  /** A smaller sample than the command line asks for, where a racer or the judge is slow. */
  queries?: number;
  /** Changes a heat for every racer. */
  adapt?: (heat: Heat) => Heat;
  /** What is timed, where the titles do not say. */
  note?: string;
}

/** A title, wendway, and its peer. */
export type Race = [title: string, ours: Racer, peer: Racer];

/** Throws if wendway gave any wrong answer. */
export function requireRight(wrong: number, workload: string): void {
  if (wrong > 0) throw new Error(`wendway gave ${wrong} wrong answers: ${workload}`);
}

/** Heats to run first and discard: a real map may be too small to get the code optimised. */
export function warmUpHeats(neighbors: 4 | 8): Heat[] {
  return UNIFORM_KINDS.map((kind) => ({
    ...heatOn(generate(kind, 96, 0), neighbors, 100),
    proofs: 0,
  }));
}

/**
 * Gives a racer the engine to itself, until it has answered many queries or spent `millis` on them.
 * Only queries count, since a racer may spend most of its time preparing.
 */
export function warm(
  { tiny }: Settings,
  racer: Racer,
  heats: Heat[],
  millis = WARM_UP_MILLIS,
): void {
  if (racer.isNative || tiny) return;
  const giveUpAt = performance.now() + WARM_UP_OVERHEAD * millis;
  let spent = 0;
  for (let turn = 0; turn < WARM_UP_HEATS && spent < millis * 1000; turn++) {
    spent += sum(racer.run(heats[turn % heats.length])?.micros ?? []);
    if (performance.now() > giveUpAt) return;
  }
}

/**
 * Runs a heat afresh until it has had its rounds or its time, and gives the run with the median
 * mean. On a small map, one collection or recompilation would otherwise decide the figure.
 */
export function typicalRun(racer: Racer, heat: Heat, millis = MILLIS_FOR_ROUNDS): Run | undefined {
  const runs: Run[] = [];
  const stopAt = performance.now() + millis;
  while (heat.queries.length > 0 && runs.length < ROUNDS && performance.now() < stopAt) {
    const run = racer.run(heat);
    if (!run || run.wrong > 0) return run;
    runs.push(run);
  }
  return runs.toSorted((one, other) => mean(one.micros) - mean(other.micros))[
    (runs.length - 1) >> 1
  ];
}

/** Runs the races that are wanted over a course. A racer that is in several runs once. */
export function* races(settings: Settings, course: Course, ...all: Race[]): Generator<Table> {
  const list = all.filter(([title]) => isWanted(settings, title));
  if (list.length === 0) return;
  const { boards, neighbors, adapt = (heat): Heat => heat } = course;
  const count = Math.min(settings.queries, course.queries ?? Infinity);
  const racers = [...new Set(list.flatMap(([, ours, peer]) => [ours, peer]))];
  // Never later than this: a forced collection drops optimised code.
  globalThis.gc?.();
  const warmUp = warmUpHeats(neighbors).map(adapt);
  for (const racer of racers) warm(settings, racer, warmUp);
  // The racers take turns on each map, so that a change in the machine's speed meets them alike.
  const runs = boards.map((board) => {
    const heat = adapt(heatOn(board, neighbors, count));
    // Proved now, so that the judge takes none of the time for the first racer's rounds.
    for (const query of heat.queries) cheapestFor(heat, query);
    return new Map(racers.map((racer) => [racer, typicalRun(racer, heat)]));
  });

  for (const [title, racer, rival] of list) {
    const results = boards.flatMap((board, index) => {
      const ours = runs[index].get(racer);
      requireRight(ours?.wrong ?? 0, `${title}, on ${board.name}`);
      return ours ? [{ board, ours, peer: runs[index].get(rival) }] : [];
    });
    const sample = `Up to ${count} queries a map, with ${neighbors} neighbours.`;
    const note = course.note ? `${sample} ${course.note}` : sample;
    yield { ...report(title, results, racer.name, rival.name, settings.byMap), note };
    if (results.some(({ ours }) => ours.prepareMicros)) {
      yield preparationReport(title, results, racer.name, rival.name, settings.byMap);
    }
  }
}
