/** What the work between two looks is taken to last, in milliseconds, until the clock tells. */
const FIRST_PACE = 0.02;
/** The work of this many looks counts as measured at that pace. */
const FIRST_LOOKS = 500;
/** A clock that ticks with the display shows no time in any frame, however much work it holds. */
const FASTEST_PACE = 0.005;
/** The pace is a mean over about this many frames, so that it spans several ticks. */
const FRAMES_REMEMBERED = 64;

/**
 * The time spent in a frame. Browsers round `performance.now` to ticks of up to 16 ms, so within a
 * tick this goes by the work done, which it counts in looks at the clock.
 */
export class FrameClock {
  /** The milliseconds that a frame may take. */
  readonly budget: number;
  /** The least step that the clock has been seen to make. */
  private tick = Infinity;
  private start = 0;
  private now = NaN;
  private looks = 0;
  private pace = FIRST_PACE;
  private pastTime = FIRST_PACE * FIRST_LOOKS;
  private pastLooks = FIRST_LOOKS;

  constructor(budget: number) {
    this.budget = budget;
  }

  /** Whether the budget is spent. It counts as a look. */
  get isLate(): boolean {
    return this.look() >= this.budget;
  }

  startFrame(): void {
    if (this.looks > 0) {
      this.pastTime += this.now - this.start - this.pastTime / FRAMES_REMEMBERED;
      this.pastLooks += this.looks - this.pastLooks / FRAMES_REMEMBERED;
      this.pace = Math.max(this.pastTime / this.pastLooks, FASTEST_PACE);
    }
    this.looks = 0;
    this.start = this.read();
  }

  /** The milliseconds since the frame began. Call it after each small piece of work. */
  look(): number {
    const shown = this.read() - this.start;
    const counted = ++this.looks * this.pace;
    return Math.min(Math.max(counted, shown - this.tick), shown + this.tick);
  }

  private read(): number {
    const now = performance.now();
    if (now > this.now) this.tick = Math.min(this.tick, now - this.now);
    return (this.now = now);
  }
}
