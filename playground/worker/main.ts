import { expose, transfer } from 'comlink';
import type { Answer, UnitsAnswer } from '../model/answers.js';
import type { Question } from '../model/scene.js';
import type { Settings } from '../model/settings.js';
import type { Paint, Terrain } from '../model/terrain.js';
import type { TraceData } from '../model/trace.js';
import type { Order } from '../model/units.js';
import { readFiles } from './maps.js';
import { Solver } from './solver.js';
import { locateTiles } from './tiles.js';

let solver: Solver;

/** The memory of an object's typed arrays, which can move to the page without being copied. */
function buffersOf(object: object = {}): Transferable[] {
  return Object.values(object).flatMap((value) => (ArrayBuffer.isView(value) ? value.buffer : []));
}

const service = {
  readFiles,
  locateTiles,
  load(terrain: Terrain): void {
    solver = new Solver(terrain);
  },
  solve(question: Question, paint: Paint, origins?: readonly number[]): Answer[] {
    const answers = solver.solve(question, paint, origins);
    return transfer(answers, answers.flatMap(buffersOf));
  },
  command(indices: readonly number[], order: Order): UnitsAnswer | undefined {
    solver.units?.command(indices, order);
    return solver.units?.answer;
  },
  step(count: number): UnitsAnswer | undefined {
    for (let tick = 0; tick < count; tick++) solver.units?.step();
    return solver.units?.answer;
  },
  record(question: Question, settings: Settings): TraceData | undefined {
    const trace = solver.record(question, settings);
    return trace && transfer(trace, buffersOf(trace));
  },
};

/** All the slow work, which is done here so that the page never waits for it. */
export type Service = typeof service;

expose(service);
