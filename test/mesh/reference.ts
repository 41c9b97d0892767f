// A plain visibility graph over the polygons as they were given. It shares no code with the mesh.

export const p = (x, y) => ({ x, y });
export const polygon = (...numbers) =>
  numbers.filter((_, index) => index % 2 === 0).map((x, index) => p(x, numbers[2 * index + 1]));
export const box = (x, y, width, height) =>
  polygon(x, y, x + width, y, x + width, y + height, x, y + height);
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const lerp = (a, b, t) => p(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);
export const sidesOf = (points) => points.map((to, index) => [points.at(index - 1), to]);
export const legsOf = (path) => sidesOf(path).slice(1);
export const lengthOf = (path) => legsOf(path).reduce((sum, [a, b]) => sum + gap(a, b), 0);
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export function gapToSide(point, [a, b]) {
  const t = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / gap(a, b) ** 2;
  return gap(point, lerp(a, b, Math.min(1, Math.max(0, t || 0))));
}

export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  return Object.assign(random, { below: (count) => Math.floor(random() * count) });
}

/** A box, or three to six points that may repeat, line up or cross, on whole numbers. */
export function latticePolygon(random, size, span = 4) {
  const [x, y] = [random.below(size + 1) - 1, random.below(size + 1) - 1];
  if (random() < 0.4) return box(x, y, 1 + random.below(span - 1), 1 + random.below(span - 1));
  return Array.from({ length: 3 + random.below(4) }, () =>
    p(x + random.below(span), y + random.below(span)),
  );
}

/** A crowded map on whole numbers, sometimes with several outlines, and points to ask about. */
export function latticeMap(seed, mostObstacles = 12) {
  const random = seeded(seed);
  const size = 6 + random.below(7);
  const outlines =
    seed % 4 > 0
      ? [box(0, 0, size, size)]
      : [box(0, 0, size, 3), box(1, 2, 3, size - 2), latticePolygon(random, 3, size)];
  const shape = () => latticePolygon(random, size);
  const obstacles = Array.from({ length: 1 + random.below(mostObstacles) }, shape);
  const steps = [1, 1, 2, 64][random.below(4)];
  const along = () => random.below(size * steps + 1) / steps;
  return { random, size, outlines, obstacles, shape, point: () => p(along(), along()) };
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

function covers(points, at) {
  let winding = 0;
  for (let index = 0, a = points.at(-1); index < points.length; a = points[index++]) {
    const b = points[index];
    if (a.y <= at.y !== b.y <= at.y && side(a, b, at) > 0 === b.y > a.y)
      winding += b.y > a.y ? 1 : -1;
  }
  return winding !== 0;
}

const EPSILON = 1e-9;
const TURN = 2 * Math.PI;

export class Reference {
  constructor(outlines, obstacles) {
    this.outlines = outlines;
    this.obstacles = obstacles;
    this.sides = [...outlines, ...obstacles].flatMap(sidesOf).filter(([a, b]) => gap(a, b) > 0);
    const points = [...outlines, ...obstacles].flat();
    for (const [a, b] of this.sides) for (const t of this.cutsOf(a, b)) points.push(lerp(a, b, t));
    this.points = points.filter(
      (one, index) => points.findIndex((other) => gap(one, other) < EPSILON) === index,
    );
    this.corners = this.points
      .flatMap((point) => this.sectorsAt(point))
      .filter(({ span }) => span > Math.PI + EPSILON);
    this.lengths = this.corners.map((one) =>
      this.corners.map((other) => this.lengthOf(one, other)),
    );
  }

  /** For a point that is on no side. */
  isFloor(at) {
    return (
      this.outlines.some((one) => covers(one, at)) && !this.obstacles.some((one) => covers(one, at))
    );
  }

  /** The ranges of directions in which there is floor next to a point. */
  sectorsAt(point) {
    const angles = this.sides
      .filter((one) => gapToSide(point, one) < EPSILON)
      .flat()
      .filter((end) => gap(end, point) > EPSILON)
      .map((end) => ((Math.atan2(end.y - point.y, end.x - point.x) + TURN + 0.1) % TURN) - 0.1)
      .toSorted((one, other) => one - other)
      .filter((angle, index, all) => index === 0 || angle - all[index - 1] > 1e-7);
    if (angles.length === 0) angles.push(0);
    const wedges = angles.map((start, index) => {
      const span = (angles[index + 1] ?? angles[0] + TURN) - start;
      const middle = start + span / 2;
      const probe = p(point.x + 1e-6 * Math.cos(middle), point.y + 1e-6 * Math.sin(middle));
      return { point, start, span, isFloor: this.isFloor(probe) };
    });
    const wall = wedges.findIndex(({ isFloor }) => !isFloor);
    if (wall < 0) return [{ point, start: 0, span: TURN }];
    const sectors = [];
    [...wedges.slice(wall), ...wedges.slice(0, wall)].forEach((wedge, index, all) => {
      if (wedge.isFloor && all[index - 1].isFloor) sectors.at(-1).span += wedge.span;
      else if (wedge.isFloor) sectors.push(wedge);
    });
    return sectors;
  }

  cutsOf(a, b) {
    const cuts = [];
    for (const [c, d] of this.sides) {
      const [before, after] = [side(c, d, a), side(c, d, b)];
      if (
        before * after < 0 &&
        Math.abs(before - after) > EPSILON &&
        side(a, b, c) * side(a, b, d) <= EPSILON ** 2 + 1e-12
      )
        cuts.push(before / (before - after));
    }
    return cuts;
  }

  /** Whether a line stays on the floor, and within one sector wherever it meets a side. */
  isClear(a, b) {
    return this.cutsOf(a, b).every((t) => {
      const at = lerp(a, b, t);
      if (gap(at, a) < EPSILON || gap(at, b) < EPSILON) return true;
      return this.sectorsAt(at).some((sector) => faces(sector, a) && faces(sector, b));
    });
  }

  lengthOf(one, other) {
    const length = gap(one.point, other.point);
    if (length < EPSILON) return Math.abs(one.start - other.start) < 1e-6 ? 0 : Infinity;
    const isOpen =
      faces(one, other.point) && faces(other, one.point) && this.isClear(one.point, other.point);
    return isOpen ? length : Infinity;
  }

  /** A function that gives the length of the shortest path from `from` to a point. */
  from(from) {
    const starts = this.sectorsAt(from);
    const costs = this.corners.map((corner) =>
      Math.min(...starts.map((start) => this.lengthOf(start, corner))),
    );
    const left = new Set(costs.keys());
    while (left.size > 0) {
      const nearest = [...left].reduce((one, other) => (costs[other] < costs[one] ? other : one));
      left.delete(nearest);
      for (const other of left)
        costs[other] = Math.min(costs[other], costs[nearest] + this.lengths[nearest][other]);
    }
    return (to) =>
      Math.min(
        ...this.sectorsAt(to).flatMap((end) => [
          ...starts.map((start) => this.lengthOf(start, end)),
          ...this.corners.map((corner, index) =>
            costs[index] < Infinity ? costs[index] + this.lengthOf(corner, end) : Infinity,
          ),
        ]),
      );
  }
}

function faces({ point, start, span }, toward) {
  const angle = Math.atan2(toward.y - point.y, toward.x - point.x);
  return (angle - start + 2 * TURN + 1e-7) % TURN <= span + 2e-7;
}

/** The least distance between two segments. */
export function gapBetween([a, b], [c, d]) {
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
  return Math.min(
    ...[a, b].map((end) => gapToSide(end, [c, d])),
    gapToSide(c, [a, b]),
    gapToSide(d, [a, b]),
  );
}

/** The stretches of the sides that have floor on just one side. */
export function wallsOf(reference) {
  return reference.sides.flatMap(([a, b]) => {
    const stops = reference.points
      .filter((point) => gapToSide(point, [a, b]) < EPSILON)
      .toSorted((one, other) => gap(a, one) - gap(a, other));
    return legsOf(stops).filter(([from, to]) => {
      const { x, y } = lerp(from, to, 0.5);
      const [one, other] = [1e-7, -1e-7].map((step) =>
        reference.isFloor(p(x + step * (b.y - a.y), y - step * (b.x - a.x))),
      );
      return one !== other;
    });
  });
}

/**
 * The length of a path that keeps `radius` from the walls, by way of points round their ends. The
 * shortest such path is no longer.
 */
export function roundPaths(reference, radius) {
  const walls = wallsOf(reference);
  const isClear = (a, b) =>
    reference.isFloor(a) && walls.every((wall) => gapBetween([a, b], wall) >= radius);
  const reach = (1.0001 * radius) / Math.cos(TURN / 32);
  const stops = reference.corners
    .flatMap(({ point: { x, y } }) =>
      Array.from({ length: 16 }, (_, step) =>
        p(x + reach * Math.cos((step * TURN) / 16), y + reach * Math.sin((step * TURN) / 16)),
      ),
    )
    .filter((stop) => isClear(stop, stop));
  return (from, to) => {
    const costs = new Map([...stops, to].map((stop) => [stop, Infinity])).set(from, 0);
    for (;;) {
      const estimate = ([point, cost]) => cost + gap(point, to);
      const [at, cost] = [...costs].reduce((one, other) =>
        estimate(other) < estimate(one) ? other : one,
      );
      if (at === to || cost === Infinity) return cost;
      costs.delete(at);
      for (const [stop, old] of costs)
        if (cost + gap(at, stop) < old && isClear(at, stop)) costs.set(stop, cost + gap(at, stop));
    }
  };
}
