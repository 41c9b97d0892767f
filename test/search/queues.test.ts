import { describe, expect, test } from 'vitest';
import { BucketQueue, NONE } from '../../src/search/bucket-queue.js';
import { ExactQueue, ONE_BUCKET } from '../../src/search/exact-queue.js';
import { MinHeap } from '../../src/search/min-heap.js';
import { forSeeds } from '../grid/worlds.js';

describe('MinHeap', () => {
  test('gives an item with the lowest key, through any mix of pushes and pops', () => {
    forSeeds(20, (random) => {
      const heap = new MinHeap();
      const keys = new Map<number, number>();
      for (let item = 0; item < 300 || keys.size > 0; item++) {
        if (item < 300 && (keys.size === 0 || random.chance(0.6))) {
          keys.set(item, random.below(40) - 9.5);
          heap.push(item, keys.get(item)!);
          continue;
        }
        const lowest = Math.min(...keys.values());
        const [size, lowestKey, popped] = [heap.size, heap.lowestKey, heap.pop()];
        expect([size, lowestKey, keys.get(popped)]).toEqual([keys.size, lowest, lowest]);
        keys.delete(popped);
      }
    });
  });

  test('has no lowest key once it is cleared', () => {
    const heap = new MinHeap();
    heap.push(1, 1);
    heap.clear();
    expect([heap.size, heap.lowestKey]).toEqual([0, Infinity]);
  });
});

describe('BucketQueue', () => {
  test('gives every item once, less than a bucket above the lowest, however far keys leap', () => {
    const queue = new BucketQueue();
    forSeeds(20, (random) => {
      const width = random.pick([0.001, 0.5, 14]);
      const keys = new Map<number, number>();
      let floor = random.pick([0, -50, 1e6]);
      queue.reset(floor, width);
      // Some rounds leave items behind, for the next reset to forget.
      const left = random.pick([0, 20]);
      for (let item = 0; item < 500 || keys.size > left; item++) {
        if (item < 500 && (keys.size === 0 || random.chance(0.7))) {
          keys.set(item, floor + width * random.next() * random.pick([1, 3, 2100, 1e6]));
          queue.push(item, keys.get(item)!);
          continue;
        }
        const lowest = Math.min(...keys.values());
        const popped = queue.pop();
        expect(keys.get(popped)).toBeLessThan(lowest + width);
        expect(queue.heightOf(lowest)).toBeGreaterThanOrEqual(0);
        floor = keys.get(popped)!;
        keys.delete(popped);
      }
      if (left === 0) expect(queue.pop()).toBe(NONE);
    });
  });

  test('takes a key from far below, as an edit behind a very dear tile makes one', () => {
    for (let far = 2 ** 31; far < 2 ** 40; far *= 1.1) {
      const queue = new BucketQueue();
      queue.reset(0, 1);
      for (const item of [1, 2]) queue.push(item, far);
      const first = queue.pop();
      queue.push(3, 0);
      expect([queue.pop(), queue.pop(), queue.pop()]).toEqual([3, 3 - first, NONE]);
    }
  });

  test('within a bucket gives the newest first, and takes a late key into the lowest', () => {
    const queue = new BucketQueue();
    queue.reset(0, 1);
    for (const [item, key] of [5, 5.2, 5.1, 9].entries()) queue.push(item, key);
    expect(queue.pop()).toBe(2);
    queue.push(4, 1);
    expect([queue.pop(), queue.pop(), queue.pop(), queue.pop()]).toEqual([4, 1, 0, 3]);
  });
});

describe('ExactQueue', () => {
  const CLOSED = 1;

  test('goes by key, then by most progress, then newest first, and skips closed nodes', () => {
    const queue = new ExactQueue();
    forSeeds(30, (random) => {
      const marks = new Uint16Array(400);
      const waiting: { node; key; progress }[] = [];
      queue.reset(0, random.pick([1 / 32, 1, 50, ONE_BUCKET]));
      for (let node = 0; node < 400 || waiting.length > 0; node++) {
        if (node < 400 && (waiting.length === 0 || random.chance(0.7))) {
          const key = random.below(random.pick([4, 40, 1e5]));
          const progress = random.below(3);
          queue.insert(node, key, 0, progress);
          if (random.chance(0.1)) marks[node] = CLOSED;
          else waiting.push({ node, key, progress });
          continue;
        }
        waiting.sort((a, b) => b.key - a.key || a.progress - b.progress || a.node - b.node);
        expect(queue.takeFirst(marks, CLOSED)).toBe(waiting.pop()!.node);
      }
      expect(queue.takeFirst(marks, CLOSED)).toBe(NONE);
    });
  });

  function orderOf(width, entries: [key: number, fineKey: number, progress: number][]) {
    const queue = new ExactQueue();
    queue.reset(0, width);
    entries.forEach((entry, node) => queue.insert(node, ...entry));
    return entries.map(() => queue.takeFirst(new Uint16Array(entries.length), CLOSED));
  }

  test('lets fine keys decide where a double could not add them', () => {
    const entries: any = [3, 1, 2].map((fineKey) => [1e20, fineKey, 0]);
    expect(orderOf(1, entries)).toEqual([1, 2, 0]);
  });

  test('takes keys that only rounding parts as equal, even across the edge of a bucket', () => {
    for (let hundredths = 100; hundredths < 200; hundredths++) {
      const key = hundredths / 100;
      const entries: any = [-1, 1].map((side) => [key * (1 + side * 2 ** -50), 0, side]);
      expect(orderOf(1, entries)).toEqual([1, 0]);
    }
  });
});
