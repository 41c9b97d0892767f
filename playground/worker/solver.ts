import { type Grid, Pathfinder, type PathfinderOptions } from 'wendway';
import { type Answer, messageOf } from '../model/answers.js';
import { type Question, settingsInUse } from '../model/scene.js';
import {
  clearanceOf,
  isTextbook,
  movementOf,
  optionsOf,
  type Settings,
} from '../model/settings.js';
import { gridOf, type Paint, pointOf, type Terrain } from '../model/terrain.js';
import type { TraceData } from '../model/trace.js';
import { LiveFleet } from './fleet.js';
import { askFlow, askPath, askRange } from './queries.js';
import { Recorder } from './recorder.js';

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
  #recorder: Recorder | undefined;
  /** Made when it is first asked for. It walks on from one question to the next. */
  fleet: LiveFleet | undefined;

  constructor(terrain: Terrain) {
    this.#grid = gridOf(terrain);
    this.#terrain = terrain;
  }

  /** Applies `paint`, and gives an answer for each pane. */
  solve(question: Question, paint: Paint): Answer[] {
    this.#recorder?.stop();
    this.#recorder = undefined;
    for (const [index, cost] of paint) {
      const { x, y } = pointOf(this.#grid, index);
      this.#terrain.costs[index] = cost;
      this.#grid.set(x, y, cost);
    }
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
    if (question.view === 'fleet') return this.#fleetFor(question, settings).answer;
    const { layout, width, height } = this.#grid;
    const fastest = this.#finderFor(movementOf(settings, layout));
    if (question.view === 'range') return askRange(fastest, question);
    if (question.view === 'crowd') return askFlow(fastest, question);
    const finder = this.#finderFor(optionsOf(settings, layout));
    const cheapestGround = leastOf(this.#terrain.costs);
    const radius = clearanceOf(settings, this.#terrain);
    const answer = { ...askPath(finder, fastest, question, settings, radius), cheapestGround };
    if (!isTextbook(settings) || width * height > SMALL_MAP) return answer;
    return { ...answer, trace: this.#recorderFor(question, settings).run(Infinity) };
  }

  #fleetFor({ units, start }: Question, settings: Settings): LiveFleet {
    const { fleet } = this;
    const live = fleet?.answer.units ?? [];
    if (live.length > 0 && JSON.stringify(fleet!.settings) === JSON.stringify(settings))
      return fleet!;
    return (this.fleet = new LiveFleet(this.#grid, settings, fleet ? live : units, start));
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
