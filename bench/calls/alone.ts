// The process that makes just one kind of call, in towns of the given sizes, and prints its times.
import { time } from './call.js';
import { CALLS } from './table.js';
import { Town } from './town.js';

/** A town's size in lots, and how long to make the call in it. */
export interface Stint {
  lots: number;
  millis: number;
}

const [title, stints] = process.argv.slice(2);
const timings = [];
for (const { lots, millis } of JSON.parse(stints) as Stint[])
  timings.push(await time(CALLS[title], new Town(lots), { millis }));
console.log(JSON.stringify(timings));
