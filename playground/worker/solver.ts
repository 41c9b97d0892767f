import { type Grid, Pathfinder, type PathfinderOptions } from 'wendway';
import { type Answer, messageOf } from '../model/answers.js';
import { motionOf, type Question, settingsInUse } from '../model/scene.js';
import {
  clearanceOf,
  isTextbook,
  movementOf,
  optionsOf,
  type Settings,
} from '../model/settings.js';
import { gridOf, type Paint, setCost, type Terrain, withoutShapes } from '../model/terrain.js';
import type { TraceData } from '../model/trace.js';
import { Meshes } from './meshes.js';
import { askExactPath, askFlow, askPath, askRange } from './queries.js';
import { Recorder } from './recorder.js';
import { LiveUnits } from './units.js';

/** On a map of up to this many cells, the trace comes with the answer. */
const SMALL_MAP = 128 * 128;
/** How long a new question may have to wait for the recording of an old one. */
const SLICE_MILLISECONDS = 20;
/** Two panes, each with its own pathfinder and the one that checks it. */
const FINDERS_KEPT = 4;

/** Answers questions about one map, which it keeps in step with the page's. */
export class Solver {
  readonly #grid: Grid;
  readonly #terrain: Terrain;
  /** By their options, the one used longest ago first. */
  readonly #finders = new Map<string, Pathfinder>();
  /** Until the map is painted. */
  #meshes: Meshes | undefined;
  #recorder: Recorder | undefined;
  /** They walk on from one question to the next. */
  units: LiveUnits | undefined;

  constructor(terrain: Terrain) {
    this.#grid = gridOf(terrain);
    this.#terrain = terrain;
  }

  /** Applies `paint`, and gives an answer for each pane. With `origins`, its units walk on. */
  solve(question: Question, paint: Paint, origins?: readonly number[]): Answer[] {
    this.#recorder?.stop();
    this.#recorder = undefined;
    for (const [index, cost] of paint) {
      this.#terrain.costs[index] = cost;
      setCost(this.#grid, index, cost);
    }
    if (paint.size > 0) this.#meshes = undefined;
    if (origins) this.units?.follow(paint, question.units, origins);
    else this.units = undefined;
    return settingsInUse(question).map((settings) => {
      try {
        return this.#answer(question, settings);
      } catch (error) {
        return { kind: 'refusal', message: messageOf(error) };
      }
    });
  }

  /** Records a little more of a search of the last question. Returns the trace when complete. */
  record(question: Question, settings: Settings): TraceData | undefined {
    this.#recorder ??= this.#recorderFor(question, settings);
    const trace = this.#recorder.run(SLICE_MILLISECONDS);
    if (trace) this.#recorder = undefined;
    return trace;
  }

  #answer(question: Question, settings: Settings): Answer {
    const motion = motionOf(question);
    if (motion) {
      this.units ??= new LiveUnits(this.#terrain, settings, motion, question.units);
      return this.units.answer;
    }
    if (settings.path === 'exact') {
      this.#meshes ??= new Meshes(gridOf(withoutShapes(this.#terrain)), this.#terrain);
      return askExactPath(this.#meshes.meshFor(settings.radius), question);
    }
    const { layout } = this.#grid;
    const fastest = this.#finderFor(movementOf(settings, layout));
    if (question.view === 'range') return askRange(fastest, question);
    if (question.view === 'field') return askFlow(fastest, question);
    const finder = this.#finderFor(optionsOf(settings, layout));
    const cheapestGround = leastOf(this.#terrain.costs);
    const radius = clearanceOf(settings, this.#terrain);
    const answer = { ...askPath(finder, fastest, question, settings, radius), cheapestGround };
    if (!isTextbook(settings) || this.#terrain.costs.length > SMALL_MAP) return answer;
    return { ...answer, trace: this.#recorderFor(question, settings).run(Infinity) };
  }

  #recorderFor({ start, goal }: Question, settings: Settings): Recorder {
    const finder = this.#finderFor(optionsOf(settings, this.#grid.layout));
    return new Recorder(this.#grid, settings.algorithm, finder.explain(start, goal));
  }

  #finderFor(options: PathfinderOptions): Pathfinder {
    const key = JSON.stringify(options);
    const finder = this.#finders.get(key) ?? new Pathfinder(this.#grid, options);
    this.#finders.delete(key);
    this.#finders.set(key, finder);
    if (this.#finders.size > FINDERS_KEPT) this.#finders.delete([...this.#finders.keys()][0]);
    return finder;
  }
}

function leastOf(costs: Float64Array): number {
  let least = Infinity;
  for (let index = 0; index < costs.length; index++) least = Math.min(least, costs[index]);
  return least;
}
