import { mean, percentile } from '../harness/measure.js';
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
const MOST_CALLS = 150_000;

function processorMicros(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** Makes a call for `millis`, or `calls` times. It throws if a result fails its check. */
export async function time(
  call: Call,
  town: Town,
  { millis = Infinity, calls = MOST_CALLS }: { millis?: number; calls?: number },
): Promise<Timing> {
  const life = call.lifeOn(town);
  const times: number[] = [];
  let subject = call.setUp(town);
  let stopAt = processorMicros() + 1000 * millis;
  let size = 1;
  do {
    const made = times.length;
    if (made > 0 && made % life === 0) subject = call.setUp(town);
    const count = Math.min(size, calls - made, life - (made % life));
    const trips = Array.from({ length: count }, (_, index) => town.trip(made + index));
    const { results, micros } = await timeBatch(call, subject, trips);
    if (!results.every((result, index) => call.isSane(result, trips[index], subject)))
      throw new Error(`A result failed its check, on ${town.width}×${town.height} cells`);
    // The first call may set up for the rest, which then need their time too.
    if (made === 0 && life > 1 && millis > 0) stopAt += micros;
    for (let index = 0; index < count; index++) times.push(micros / count);
    if (micros < BATCH_MICROS && count === size) size *= 2;
  } while (times.length < calls && processorMicros() < stopAt);
  return { micros: typical(times), calls: times.length };
}

async function timeBatch(
  call: Call,
  subject: unknown,
  trips: Trip[],
): Promise<{ results: unknown[]; micros: number }> {
  const [processorStart, start] = [processorMicros(), performance.now()];
  let results = runAll(call, subject, trips);
  if (results[0] instanceof Promise) results = await Promise.all(results);
  // The clock also counts other programs, and the processor's time the engine's other threads.
  const micros = Math.min(1000 * (performance.now() - start), processorMicros() - processorStart);
  return { results, micros };
}

function runAll(call: Call, subject: unknown, trips: Trip[]): unknown[] {
  return trips.map((trip) => call.run(subject, trip));
}

/** The median of the means of the last three quarters, so that no one pause decides the figure. */
function typical(times: number[]): number {
  const quarter = times.length / 4;
  const means = [1, 2, 3].map((part) =>
    mean(times.slice(part * quarter, Math.ceil((part + 1) * quarter))),
  );
  return percentile(means, 50);
}
