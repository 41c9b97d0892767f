import { getEventListeners } from 'node:events';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Grid, Pathfinder, Scheduler, WALL, WendwayError } from 'wendway';
import { Walk } from '../../src/grid/paths/walk.js';
import { JumpGraph } from '../../src/grid/search/jps/jump-graph.js';
import { JumpSearch } from '../../src/grid/search/jps/jump-search.js';
import { FlatMap } from './flat.js';
import { Random } from './worlds.js';
import { at, gridOf, openGrid, slowFinder } from './drawn.js';

const [START, FAR] = [at(0, 0), at(99, 99)];

describe('Scheduler', () => {
  let now;
  /** Makes each expansion take a microsecond. */
  const timed = { onExpand: () => (now += 0.001) };
  beforeEach(() => {
    now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
  });
  afterEach(() => vi.restoreAllMocks());

  /** Runs frames until nothing waits. Returns how long each took. */
  function drain(scheduler) {
    const frames: number[] = [];
    while (scheduler.pending > 0 && frames.length < 10_000) {
      const before = now;
      scheduler.update();
      frames.push(now - before);
    }
    expect(scheduler.pending).toBe(0);
    return frames;
  }

  test('answers a one-step request in the next frame, behind long ones', async () => {
    const [scheduler, finder] = [new Scheduler(), slowFinder()];
    const long = Array.from({ length: 20 }, () => scheduler.findPath(finder, START, FAR, timed));
    for (let frame = 0; frame < 3; frame++) scheduler.update();
    const short = scheduler.findPath(finder, START, at(1, 0), timed);
    scheduler.update();
    expect(scheduler.pending).toBe(20);
    expect((await short).cost).toBe(1);
    const frames = drain(scheduler).slice(0, -1);
    expect(Math.min(...frames)).toBeGreaterThanOrEqual(2);
    expect(Math.max(...frames)).toBeLessThan(3.1);
    expect(await long[19]).toEqual(finder.findPath(START, FAR));
  });

  test('takes the nearest goal first', async () => {
    const [scheduler, finder] = [new Scheduler(), slowFinder()];
    const order: number[] = [];
    const asked = [90, 2, 60, 9].map((x) =>
      scheduler.findPath(finder, START, at(x, 0), timed).then(() => order.push(x)),
    );
    drain(scheduler);
    await Promise.all(asked);
    expect(order).toEqual([2, 9, 60, 90]);
  });

  test('answers a long request though short ones never stop coming', async () => {
    const [scheduler, finder] = [new Scheduler(), slowFinder()];
    const answered = vi.fn();
    void scheduler.findPath(finder, START, FAR, timed).then(answered);
    for (let frame = 0; frame < 2000 && answered.mock.calls.length === 0; frame++) {
      for (let count = 0; count < 8; count++)
        void scheduler.findPath(finder, START, at(20, 0), timed);
      scheduler.update();
      await Promise.resolve();
    }
    expect(answered).toHaveBeenCalled();
  });

  test('gets on with a tiny budget', async () => {
    const scheduler = new Scheduler({ budget: 1e-9 });
    const asked = scheduler.findPath(slowFinder(), START, FAR, timed);
    expect(drain(scheduler).length).toBeGreaterThan(30);
    expect((await asked).status).toBe('found');
  });

  test.each([-1, 0, 1, 3])('drops a request that is aborted after %d frames', async (frames) => {
    const [scheduler, finder, controller] = [new Scheduler(), slowFinder(), new AbortController()];
    if (frames < 0) controller.abort('gone');
    const dropped = scheduler.findPath(finder, START, FAR, { ...timed, signal: controller.signal });
    for (let frame = 0; frame < frames; frame++) scheduler.update();
    controller.abort('gone');
    expect(scheduler.pending).toBe(0);
    await expect(dropped).rejects.toBe('gone');
    const next = scheduler.findPath(finder, FAR, START, timed);
    drain(scheduler);
    expect(await next).toEqual(finder.findPath(FAR, START));
  });

  test('listens once to a signal that 10,000 requests share, until the last has ended', async () => {
    const [scheduler, finder, controller] = [new Scheduler(), slowFinder(), new AbortController()];
    const { signal } = controller;
    const ask = () => scheduler.findPath(finder, START, at(1, 0), { signal });
    void ask();
    drain(scheduler);
    expect(getEventListeners(signal, 'abort')).toHaveLength(0);
    const asked = Promise.allSettled(Array.from({ length: 10_000 }, ask));
    scheduler.update();
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    const waiting = scheduler.pending;
    controller.abort('gone');
    expect([scheduler.pending, getEventListeners(signal, 'abort').length]).toEqual([0, 0]);
    expect((await asked).filter(({ reason }: any) => reason === 'gone')).toHaveLength(waiting);
    expect(waiting).toBeGreaterThan(0);
  });

  test.each([
    [0.1, 0.001],
    [1, 0.0003],
    [1, 0.001],
    [16, 0.0002],
    [16, 0.001],
  ])('keeps near its budget by a clock with ticks of %d ms, at %d ms a node', (tick, nodeTime) => {
    vi.spyOn(performance, 'now').mockImplementation(() => tick * Math.floor(now / tick));
    const [scheduler, finder, random] = [new Scheduler(), slowFinder(), new Random(1)];
    const onExpand = () => (now += nodeTime);
    const frames = Array.from({ length: 100 }, () => {
      while (scheduler.pending < 20) void scheduler.findPath(finder, START, FAR, { onExpand });
      const before = (now += 10 + random.below(1600) / 100);
      scheduler.update();
      return now - before;
    });
    expect(Math.max(...frames)).toBeLessThan(tick < 16 ? 3.1 : 7);
    const mean = frames.slice(40).reduce((sum, frame) => sum + frame) / 60;
    expect(mean).toBeGreaterThan(1.4);
    expect(mean).toBeLessThan(2.6);
  });

  test('ends its frames though the clock stands still in each', () => {
    const [scheduler, finder] = [new Scheduler(), slowFinder()];
    for (let frame = 0; frame < 30; frame++, now += 16) {
      let nodes = 0;
      while (scheduler.pending < 20)
        void scheduler.findPath(finder, START, FAR, { onExpand: () => nodes++ });
      scheduler.update();
      expect(nodes).toBeLessThan(30_000);
    }
  });

  test.each([[{ signal: true }], [{ sigal: 1 }], [{ within: -1 }], [null], [5]])(
    'rejects the options %j',
    async (options: any) => {
      const scheduler = new Scheduler();
      const asked = scheduler.findPath(slowFinder(), START, FAR, options);
      expect(scheduler.pending).toBe(0);
      await expect(asked).rejects.toThrow(WendwayError);
    },
  );

  test('rejects only the request whose callback throws', async () => {
    const [scheduler, finder] = [new Scheduler(), slowFinder()];
    const onExpand = vi.fn().mockImplementation(() => {
      throw new RangeError('broken');
    });
    const asked = [{ onExpand }, timed].map((options) =>
      scheduler.findPath(finder, START, FAR, options),
    );
    drain(scheduler);
    expect(await Promise.allSettled(asked)).toMatchObject([
      { reason: { message: 'broken' } },
      { value: { status: 'found' } },
    ]);
  });

  test('keeps the costs of a boat and of a walker apart', async () => {
    const grid = gridOf('.~~~./.....', { '~': WALL });
    const scheduler = new Scheduler();
    const asked = [{ '~': 0.5 }, undefined].map((costs) =>
      scheduler.findPath(new Pathfinder(grid, { costs, neighbors: 4 }), START, at(4, 0)),
    );
    drain(scheduler);
    expect(await Promise.all(asked)).toMatchObject([{ cost: 2.5 }, { cost: 6 }]);
  });

  test('notices a goal that stops being a wall while the tables are being built', async () => {
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    const [scheduler, grid] = [new Scheduler({ budget: 1 }), openGrid(100, 100)];
    grid.set(5, 0, WALL);
    const asked = scheduler.findPath(new Pathfinder(grid), START, [FAR, at(99, 90), at(5, 0)]);
    scheduler.update();
    grid.set(5, 0, 1);
    drain(scheduler);
    expect(await asked).toMatchObject({ cost: 5, goalIndex: 2 });
  });

  test('under a wall each frame, keeps to its budget and answers all, for the grid as it is', async () => {
    const random = new Random(5);
    const map = new FlatMap(160, 160).scatter(random, 0.1);
    const [scheduler, finder] = [new Scheduler({ budget: 0.1 }), new Pathfinder(map.toGrid())];
    const faults: unknown[] = [];
    for (let count = 0; count < 12; count++) {
      const [from, to] = [map.openPoint(random), map.openPoint(random)];
      void scheduler
        .findPath(finder, from, to, timed)
        .then((result) =>
          faults.push(map.faultOf(result, from, to, map.costsFrom(from)[map.cellOf(to)])),
        );
    }
    let frames = 0;
    for (; scheduler.pending > 0 && frames < 2000; frames++) {
      const { x, y } = map.openPoint(random);
      finder.grid.set(x, y, (map.values[map.cellOf({ x, y })] = WALL));
      const before = now;
      scheduler.update();
      expect(now - before).toBeLessThan(0.2);
      await Promise.resolve();
    }
    expect(frames).toBeGreaterThan(5);
    expect(faults).toEqual(Array(12).fill(undefined));
  });

  /** A request from corner to corner through many small rocks, and a far cell that swings. */
  function underEdits() {
    const map = new FlatMap(200, 200).discs(new Random(1), 900, 3, WALL);
    const grid = map.toGrid();
    for (let along = 0; along < 200; along++) {
      grid.set(along, 0, 1);
      grid.set(0, along, 1);
      grid.set(199, along, 1);
      if (along > 0) grid.set(198, along, WALL);
    }
    const [scheduler, finder] = [
      new Scheduler({ budget: 0.1 }),
      new Pathfinder(grid, { algorithm: 'jps' }),
    ];
    const ends = [at(0, 199), at(199, 199)] as const;
    const asked = scheduler.findPath(finder, ...ends, timed);
    let frames = 0;
    for (; scheduler.pending > 0 && frames < 1000; frames++) {
      grid.set(190, 190, frames % 2 ? 1 : WALL);
      scheduler.update();
    }
    expect(scheduler.pending).toBe(0);
    return { asked, frames, expected: finder.findPath(...ends) };
  }

  test('looks again only at the jumps near an edit', async () => {
    const scanPasses = vi.spyOn(JumpGraph.prototype, 'scanPasses');
    const { asked, frames, expected } = underEdits();
    expect((await asked).cost).toBeCloseTo(expected.cost);
    expect(frames).toBeGreaterThan(10);
    expect(scanPasses.mock.calls.length / frames).toBeLessThan(expected.expanded / 20);
  });

  test('ends a request whose frames all go on taking in edits', async () => {
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 1e-6));
    const repair = Reflect.get(JumpSearch.prototype, 'repair');
    const spy = vi.spyOn(JumpSearch.prototype, 'repair').mockImplementation(function (
      this: JumpSearch,
      positions,
    ) {
      now += 1;
      return repair.call(this, positions);
    });
    const { asked, expected } = underEdits();
    expect((await asked).cost).toBeCloseTo(expected.cost);
    expect(spy.mock.calls.length).toBeLessThanOrEqual(33);
  });

  test('keeps to its budget while it breaks the ties of a long path', async () => {
    const grid = openGrid(9, 4001);
    for (let y = 1; y < 4001; y += 2)
      for (let x = 0; x < 8; x++) grid.set(y % 4 === 1 ? x : x + 1, y, WALL);
    const follow = Reflect.get(Walk.prototype, 'follow');
    vi.spyOn(Walk.prototype, 'follow').mockImplementation(function (this: Walk, ...given) {
      now += 0.0001;
      return follow.apply(this, given);
    });
    const [scheduler, finder] = [new Scheduler({ budget: 0.2 }), new Pathfinder(grid)];
    const options = { ties: 'straight-line' } as const;
    const asked = scheduler.findPath(finder, START, at(8, 4000), options);
    const frames = drain(scheduler);
    expect(now).toBeGreaterThan(1);
    expect(Math.max(...frames)).toBeLessThan(0.5);
    expect(await asked).toEqual(finder.findPath(START, at(8, 4000), options));
  });

  test('builds the tables of a large map over many frames', () => {
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    const [scheduler, grid] = [new Scheduler({ budget: 2 }), openGrid(400, 400)];
    for (let y = 0; y < 400; y++) grid.set(9, y, WALL);
    const finder = new Pathfinder(grid);
    void scheduler.findPath(finder, START, FAR);
    expect(drain(scheduler).length).toBeGreaterThan(10);
    grid.setCost(1, 2);
    void scheduler.findPath(finder, START, at(1, 0));
    expect(drain(scheduler).length).toBeGreaterThan(10);
  });

  test('notices a way out of a pen that opens behind the flood of closest', async () => {
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    // The pen is a corridor along the top. Its far end is avoided, and a gap opens at its near end.
    const options = { closest: true, avoid: [at(55, 0)] };
    const [from, goal] = [at(12, 0), at(12, 60)];
    for (let frames = 1, isPaused = true; isPaused; frames += 7) {
      const grid = openGrid(61, 61);
      for (let x = 0; x <= 55; x++) grid.set(x, 1, WALL);
      for (let y = 6; y < 61; y++) for (let x = 0; x < 61; x++) grid.set(x, y, WALL);
      const [scheduler, finder] = [new Scheduler({ budget: 1 }), new Pathfinder(grid)];
      const asked = scheduler.findPath(finder, from, goal, options);
      for (let frame = 0; frame < frames; frame++) scheduler.update();
      isPaused = scheduler.pending > 0;
      if (isPaused) grid.set(0, 1, 1);
      drain(scheduler);
      expect((await asked).path.at(-1)).toEqual(finder.findPath(from, goal, options).path.at(-1));
    }
  });

  test('holds the memory of a few searches, with 1,000 waiting', () => {
    const [scheduler, finder] = [new Scheduler({ budget: 100 }), slowFinder(300)];
    const before = process.memoryUsage().arrayBuffers;
    for (let count = 0; count < 1000; count++)
      void scheduler.findPath(finder, START, at(299, 299), timed);
    for (let frame = 0; frame < 15; frame++) scheduler.update();
    expect(scheduler.pending).toBeGreaterThan(990);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(100 * 300 * 300);
  });
});

test('a request ends though each frame changes a cost, and no frame can read the whole map', async () => {
  const grid = Grid.fromTiles(300, 300, new Uint8Array(300 * 300).fill(1), { 1: 1 });
  const finder = new Pathfinder(grid);
  const scheduler = new Scheduler({ budget: 0.01 });
  const answer = scheduler.findPath(finder, { x: 0, y: 0 }, { x: 299, y: 0 });
  let cost = 1;
  while (scheduler.pending > 0 && cost < 5000) {
    grid.setCost(1, ++cost);
    scheduler.update();
  }
  expect(scheduler.pending).toBe(0);
  expect((await answer).cost).toBe(299 * cost);
});
