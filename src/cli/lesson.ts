import type { PathfinderOptions, PathResult, Point, Step } from '../index.js';
import { describeStep } from '../render/describe.js';
import { Replay } from '../render/replay.js';
import type { Scene } from '../render/scene.js';
import { renderStepText } from '../render/step-text.js';
import { usesColor } from './output.js';
import { type Query, summarize } from './query.js';

/** A search that can be stepped back and forth. It runs only one step ahead of what is shown. */
export class Lesson {
  private result: PathResult<Point> | undefined;
  private readonly replay = new Replay();
  private readonly source: Generator<Step, PathResult<Point>>;
  /** The steps that are known but not applied, the next one last. */
  private readonly ahead: Step[] = [];

  constructor(
    private readonly query: Query,
    private readonly algorithm: PathfinderOptions['algorithm'],
  ) {
    const { finder, start, goals, options } = query;
    this.source = finder.explain(start, goals, options);
    this.lookAhead();
  }

  /** The number of the step that is shown, from 1. It is 0 before the first. */
  get position(): number {
    return this.replay.length;
  }

  /** The step that is shown. */
  get step(): Step | undefined {
    return this.replay.step;
  }

  /** Whether no step follows the one that is shown. */
  get isAtEnd(): boolean {
    return this.ahead.length === 0;
  }

  /** The search as it stands, with its path once it has ended. */
  get scene(): Scene {
    const path = this.isAtEnd ? this.result?.path : undefined;
    return { ...this.query.scene, search: this.replay, path };
  }

  /** Moves to the step with this number, or as near to it as the search goes. */
  goTo(position: number): void {
    while (this.position > Math.max(position, 1)) this.ahead.push(this.replay.undo() as Step);
    while (this.position < position && !this.isAtEnd) {
      this.replay.apply(this.ahead.pop() as Step);
      this.lookAhead();
    }
  }

  /** Runs the search to its end without keeping the steps, so the lesson cannot go on after. */
  finish(): PathResult<Point> {
    while (!this.result) {
      const next = this.source.next();
      if (next.done) this.result = next.value;
    }
    return this.result;
  }

  /** What the step did and, after the last, how the search ended. */
  caption(): string[] {
    const { step, result, algorithm, isAtEnd } = this;
    const { replaced } = this.replay;
    const arrived = isAtEnd && result?.status === 'found';
    return [
      ...(step
        ? [`Step ${this.position}. ${describeStep(step, { algorithm, arrived, replaced })}`]
        : []),
      ...(isAtEnd && result
        ? [summarize(result, this.query.places.spell, this.query.options)]
        : []),
    ];
  }

  /** The cells around the current one, as many as fit. */
  drawing(columns: number, rows: number): string {
    return renderStepText(this.query.grid, { ...this.scene, columns, rows, color: usesColor() });
  }

  private lookAhead(): void {
    if (this.ahead.length > 0 || this.result) return;
    const next = this.source.next();
    if (next.done) this.result = next.value;
    else this.ahead.push(next.value);
  }
}
