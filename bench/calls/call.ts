import { sum } from '../harness/measure.js';
import type { Town, Trip } from './town.js';

/** A row of the table: how to make what a call needs, the call itself, and a check of its result. */
export interface Call<Subject = unknown, Result = unknown> {
  setUp(town: Town): Subject;
  run(subject: Subject, trip: Trip): Result;
  isSane(result: Awaited<Result>, trip: Trip, subject: Subject): unknown;
  /** How many calls one subject serves before they would repeat. */
  lifeOn(town: Town): number;
}

/** A call that is made again and again on one subject. Only `run` is timed. */
export function often<Subject, Result>(
  setUp: (town: Town) => Subject,
  run: (subject: Subject, trip: Trip) => Result,
  isSane: (result: Awaited<Result>, trip: Trip, subject: Subject) => unknown,
  lifeOn: (town: Town) => number = () => Infinity,
): Call {
  return { setUp, run, isSane, lifeOn };
}

/** A call that gets a new subject each time. */
export const once: typeof often = (setUp, run, isSane) => often(setUp, run, isSane, () => 1);

/** The life of a subject whose call takes just one spot. */
export const spotCount = (town: Town): number => town.spots.length;

/** How long a call takes, and how many were made to find that out. */
export interface Timing {
  micros: number;
  calls: number;
}

/** Results are kept until their batch is checked, so a long batch would add to the collector's work. */
const BATCH_MICROS = 500;

function processorMicros(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/**
 * Makes a call for `millis`, or else `calls` times, and gives the mean time of the later half. It
 * throws if a result fails its check.
 */
export async function time(
  call: Call,
  town: Town,
  { millis = Infinity, calls = Infinity }: { millis?: number; calls?: number },
): Promise<Timing> {
  const life = call.lifeOn(town);
  const batches: { start: number; count: number; micros: number }[] = [];
  let subject = call.setUp(town);
  let stopAt = processorMicros() + 1000 * millis;
  let made = 0;
  for (let size = 1; made < calls && (made === 0 || processorMicros() < stopAt);) {
    if (made > 0 && made % life === 0) subject = call.setUp(town);
    const count = Math.min(size, calls - made, life - (made % life));
    const trips = Array.from({ length: count }, (_, index) => town.trip(made + index));
    const [processorStart, start] = [processorMicros(), performance.now()];
    let results = runAll(call, subject, trips);
    if (results[0] instanceof Promise) results = await Promise.all(results);
    // The clock also counts other programs, and the processor's time the engine's other threads.
    const micros = Math.min(1000 * (performance.now() - start), processorMicros() - processorStart);
    if (!results.every((result, index) => call.isSane(result, trips[index], subject)))
      throw new Error(`A result failed its check, on ${town.width}×${town.height} cells`);
    // The first call may set up for the rest, which then need their time too.
    if (made === 0 && life > 1) stopAt += micros;
    batches.push({ start: made, count, micros });
    made += count;
    if (micros < BATCH_MICROS && count === size) size *= 2;
  }
  const later = batches.filter(({ start, count }) => start + count > made / 2);
  return { micros: sum(later.map(({ micros }) => micros)) / (made - later[0].start), calls: made };
}

function runAll(call: Call, subject: unknown, trips: Trip[]): unknown[] {
  return trips.map((trip) => call.run(subject, trip));
}
