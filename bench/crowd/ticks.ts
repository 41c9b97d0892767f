import { mean, percentile } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import { isWanted, type Row, type Settings, type Table } from '../harness/suite.js';
import { type Run, runRecast, runRvo2, runWendway } from './racers.js';
import { Scatter } from './scatter.js';
import { SCENES, TICK } from './scenes.js';

const KINDS = ['grid', 'polygons'] as const;

/** The time that a tick of a `Crowd` takes, and how soon its units get through the hard scenes. */
export async function* suite(settings: Settings): AsyncGenerator<Table> {
  const [count, ticks, seeds] = settings.tiny ? [30, 10, 1] : [1000, 600, 12];
  for (const seed of [4, 5, 6])
    for (const kind of KINDS) runWendway(new Scatter(count, seed), ticks / 2, kind);

  const race = `A tick for ${count} units with goals of their own, among ${count} obstacles`;
  if (isWanted(settings, race)) {
    const scatter = new Scatter(count, 2);
    const runs = new Map(
      KINDS.map((kind) => [`wendway, ${kind}`, runWendway(scatter, ticks, kind)]),
    );
    if (settings.rvo2)
      runs.set('RVO2 (C++), given its paths', runRvo2(scatter, ticks, settings.rvo2));
    runs.set("Recast's crowd", await runRecast(scatter, ticks));
    const own = mean(runs.get('wendway, grid')!.millis);
    yield {
      title: race,
      note: `In ms, over the ${ticks} ticks after the orders, which count as part of the first. After a warm-up on other maps.`,
      rows: Array.from(runs, ([racer, run]) => ({
        racer,
        ...rowOf(scatter, run),
        ratio: mean(run.millis) / own,
      })),
    };
  }

  const growth = 'A tick of a crowd as it grows, with its map';
  if (isWanted(settings, growth)) {
    const rows = [count, 10 * count].flatMap((units) => {
      const scatter = new Scatter(units, 3, 80);
      return KINDS.map((map) => ({
        units,
        map,
        ...rowOf(scatter, runWendway(scatter, ticks, map)),
      }));
    });
    yield { title: growth, note: 'In ms. The trips are as long at both sizes.', rows };
  }

  const scenes = 'Seconds until a crowd has settled';
  if (isWanted(settings, scenes)) {
    const rows = SCENES.map(({ name, limit, make }) => {
      const times = Array.from({ length: seeds }, (_, seed) => {
        const { crowd } = make(new Random(seed));
        let seconds = 0;
        for (; !crowd.isSettled && seconds < 2 * limit; seconds += TICK) crowd.step(TICK);
        if (crowd.units.some(({ status }) => status !== 'arrived'))
          throw new Error(`Not all arrived in variation ${seed} of ${name}`);
        return seconds;
      });
      return { scene: name, median: percentile(times, 50), longest: Math.max(...times) };
    });
    yield { title: scenes, note: `Game time, over ${seeds} variations of each scene.`, rows };
  }
}

function rowOf({ trips }: Scatter, { millis, positions }: Run): Row {
  const gains = trips.map(({ from, to }, index) => {
    const { x, y } = positions[index];
    return Math.hypot(to.x - from.x, to.y - from.y) - Math.hypot(to.x - x, to.y - y);
  });
  return {
    mean: mean(millis),
    'first half': mean(millis.slice(0, millis.length / 2)),
    '99th percentile': percentile(millis, 99),
    first: millis[0],
    longest: Math.max(...millis),
    'cells nearer to the goal': mean(gains),
  };
}
