import type { Step, StepCell } from 'wendway';
import type { Settings } from '../model/settings.js';
import { cellCountOf, type Extent, indexOf } from '../model/terrain.js';
import { NEVER, type TraceData } from '../model/trace.js';

/** Enough for every cell of a 1024×1024 map. It bounds the memory of a trace. */
const MAX_STEPS = 2 ** 20;
const STEPS_BETWEEN_CLOCK_READS = 256;

/** A list of numbers that grows as needed. */
class Column<Values extends Int32Array | Float64Array> {
  values: Values;
  /** Entry 0 is there from the start, as listings and steps count from 1. */
  length = 1;

  constructor(private readonly Storage: new (length: number) => Values) {
    this.values = new Storage(256);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const full = this.values;
      this.values = new this.Storage(2 * full.length);
      this.values.set(full);
    }
    this.values[this.length++] = value;
  }

  trimmed(): Values {
    return this.values.slice(0, this.length) as Values;
  }
}

/** Packs the steps of `explain` into a trace, a slice of time at a go. */
export class Recorder {
  readonly #firstListings: Int32Array;
  readonly #estimates: Float64Array;
  readonly #cells = new Column(Int32Array);
  readonly #costs = new Column(Float64Array);
  readonly #madeAt = new Column(Int32Array);
  readonly #takenAt = new Column(Int32Array);
  readonly #successors = new Column(Int32Array);
  readonly #taken = new Column(Int32Array);
  readonly #lastMade = new Column(Int32Array);

  constructor(
    private readonly map: Extent,
    private readonly algorithm: Settings['algorithm'],
    private readonly steps: Iterator<Step>,
  ) {
    this.#firstListings = new Int32Array(cellCountOf(map));
    this.#estimates = new Float64Array(cellCountOf(map));
  }

  /** Records for about this long. Returns the trace once it is complete. */
  run(milliseconds: number): TraceData | undefined {
    const deadline = performance.now() + milliseconds;
    do {
      for (let count = 0; count < STEPS_BETWEEN_CLOCK_READS; count++) {
        const { done = false, value } = this.steps.next();
        if (done || this.#taken.length > MAX_STEPS) return this.#finish(done);
        this.#record(value);
      }
    } while (performance.now() < deadline);
    return undefined;
  }

  /** Ends the search, which gives its memory back to the pathfinder. */
  stop(): void {
    this.steps.return?.();
  }

  #record({ current, opened, improved }: Step): void {
    const step = this.#taken.length;
    if (step === 1) this.#lastMade.values[0] = this.#list(current, 0);
    const listing = this.#latestListingOf(indexOf(this.map, current));
    this.#takenAt.values[listing] = step;
    this.#taken.push(listing);
    for (const cell of opened) this.#list(cell, step);
    for (const cell of improved) this.#list(cell, step);
    this.#lastMade.push(this.#cells.length - 1);
  }

  #list(cell: StepCell, step: number): number {
    const index = indexOf(this.map, cell);
    const listing = this.#cells.length;
    if (this.#firstListings[index] === 0) this.#firstListings[index] = listing;
    else this.#successors.values[this.#latestListingOf(index)] = listing;
    this.#estimates[index] = cell.h;
    this.#cells.push(index);
    this.#costs.push(cell.g);
    this.#madeAt.push(step);
    this.#takenAt.push(NEVER);
    this.#successors.push(NEVER);
    return listing;
  }

  #latestListingOf(index: number): number {
    const successors = this.#successors.values;
    let listing = this.#firstListings[index];
    while (successors[listing] !== NEVER) listing = successors[listing];
    return listing;
  }

  #finish(isWhole: boolean): TraceData {
    this.stop();
    const { width, height, floorCount } = this.map;
    return {
      width,
      height,
      floorCount,
      algorithm: this.algorithm,
      length: this.#taken.length - 1,
      isWhole,
      firstListings: this.#firstListings,
      estimates: this.#estimates,
      cells: this.#cells.trimmed(),
      costs: this.#costs.trimmed(),
      madeAt: this.#madeAt.trimmed(),
      takenAt: this.#takenAt.trimmed(),
      successors: this.#successors.trimmed(),
      taken: this.#taken.trimmed(),
      lastMade: this.#lastMade.trimmed(),
    };
  }
}
