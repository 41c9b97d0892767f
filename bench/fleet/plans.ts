import { geometricMean } from '../harness/measure.js';
import { isWanted, type Row, type Settings, type Table } from '../harness/suite.js';
import { generated, instancesFor, noise, warehouse } from './instances.js';
import { runLacam, runWendway } from './racers.js';

/** Each side runs once for each of these ways that LaCAM has to make its tables. */
const ROUNDS = ['lazy', 'threaded', 'lazy'] as const;

/** `planFleet`'s first plan against LaCAM's, and the time and memory of a very large one. */
export function* suite(settings: Settings): Generator<Table> {
  // First, while the peak memory of the process is its own.
  if (!settings.tiny && isWanted(settings, 'warehouse 10000')) yield crowded();
  yield race(settings);
}

function crowded(): Table {
  const rows = [10_000, 1000, 100].map((units): Row => {
    const instance = generated('warehouse', warehouse(), units);
    const { cost, lowerBound, milliseconds } = runWendway(instance, { timeLimit: 60_000 });
    const megabytes = units === 10_000 ? process.resourceUsage().maxRSS / 1024 : undefined;
    return {
      units,
      ms: milliseconds,
      'cost / bound': cost / lowerBound,
      'peak MB of the process': megabytes,
    };
  });
  return {
    title: 'A plan for up to 10,000 units',
    note: 'In a warehouse of 340x164 cells. The largest is the first call of a process.',
    rows,
  };
}

function race(settings: Settings): Table {
  const { lacam } = settings;
  const warmUp = generated('warm-up', noise(48, 15), 300);
  for (let round = 0; round < 5; round++) runWendway(warmUp);
  const speeds: number[] = [];
  const costs: number[] = [];
  const rows = instancesFor(settings, [400, 1000]).map((instance): Row => {
    const rounds = ROUNDS.map((tables) => ({
      own: runWendway(instance),
      peer: lacam ? runLacam(lacam, instance, tables) : undefined,
    }));
    const { cost, lowerBound } = rounds[0].own;
    const time = Math.min(...rounds.map(({ own }) => own.milliseconds));
    const row = {
      map: instance.name,
      units: instance.units.length,
      ms: time,
      'cost / bound': cost / lowerBound,
    };
    const peerCost = Math.min(...rounds.map(({ peer }) => peer?.cost ?? Infinity));
    if (peerCost === Infinity) return { ...row, 'LaCAM ms': lacam && 'no plan' };
    const peerTime = Math.min(...rounds.map(({ peer }) => peer?.milliseconds ?? Infinity));
    speeds.push(peerTime / time);
    costs.push(cost / peerCost);
    return {
      ...row,
      'LaCAM ms': peerTime,
      ratio: peerTime / time,
      'cost / LaCAM': cost / peerCost,
    };
  });
  const ratio = speeds.length > 0 ? geometricMean(speeds) : undefined;
  if (ratio) rows.push({ map: 'geometric mean', ratio, 'cost / LaCAM': geometricMean(costs) });
  return {
    title: 'The first plan for a fleet',
    note: `Distance tables included, after a warm-up on another map. Each side's best of ${ROUNDS.length} runs; LaCAM's are with lazy and with threaded tables.`,
    rows,
    ratio,
  };
}
