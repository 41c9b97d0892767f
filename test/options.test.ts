import { expect, test } from 'vitest';
import {
  costsAlong,
  Crowd,
  findMultiTurnPath,
  findMultiTurnRange,
  findWaypoints,
  Fleet,
  Graph,
  Grid,
  hasLineOfSight,
  neighborsOf,
  Pathfinder,
  planFleet,
  Router,
  Scheduler,
  searchStates,
  ShapedGrid,
  SlicedSearch,
  WendwayError,
  wouldDisconnect,
} from 'wendway';
import { inspectMap, readGraph, readMap, readPolygons } from 'wendway/formats';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { describeStep, renderPng, renderStepText, renderSvg, renderText } from 'wendway/render';

const from = { x: 0, y: 0 };
const to = { x: 2, y: 1 };
const BODY = { radius: 0.3, speed: 1 };
const EDGES = [['a', 'b', 1]];

const grid = () => Grid.fromText('...\n...');
const finder = () => new Pathfinder(grid());
const mesh = () => new NavMesh(PolygonMap.fromGrid(grid()));
const router = () => new Router(Graph.directed(EDGES));
const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

function onFleet(call) {
  const walker = finder();
  const fleet = new Fleet(walker.grid);
  return call(fleet, fleet.add(walker, from));
}

function onCrowd(call) {
  const walker = finder();
  const crowd = new Crowd(walker.grid);
  return call(crowd, crowd.add(walker, { x: 0.5, y: 0.5 }, BODY));
}

function schedule(options) {
  const scheduler = new Scheduler({ budget: 1000 });
  const request = scheduler.findPath(finder(), from, to, options);
  scheduler.update();
  return request;
}

/** Every call that takes options, and every question that a user could think takes them. */
const CALLS: Record<string, (options) => unknown> = {
  ShapedGrid: (options) => new ShapedGrid(grid(), options),
  'grid.link': (options) => grid().link(from, to, 1, options),
  Pathfinder: (options) => new Pathfinder(grid(), options),
  'finder.findPath': (options) => finder().findPath(from, to, options),
  'finder.explain': (options) => [...finder().explain(from, to, options)],
  'finder.prepare': (options) => finder().prepare(options),
  'finder.reachable': (options) => finder().reachable(from, 2, options),
  'finder.flowField': (options) => finder().flowField(to, options),
  'finder.isConnected': (options) => finder().isConnected(from, to, options),
  'field.directionAt': (options) => finder().flowField(to).directionAt(from, options),
  wouldDisconnect: (options) => wouldDisconnect(finder(), { x: 1, y: 0 }, from, to, options),
  hasLineOfSight: (options) => hasLineOfSight(finder(), from, to, options),
  neighborsOf: (options) => neighborsOf(finder(), from, options),
  findWaypoints: (options) => findWaypoints(finder(), from, to, options),
  findMultiTurnPath: (options) =>
    findMultiTurnPath(finder(), from, to, { movePoints: 2, ...options }),
  findMultiTurnRange: (options) =>
    findMultiTurnRange(finder(), from, { movePoints: 2, ...options }),
  costsAlong: (options) => costsAlong(finder(), [from], options),
  SlicedSearch: (options) => new SlicedSearch(finder(), from, to, options),
  Scheduler: (options) => new Scheduler(options),
  'scheduler.findPath': schedule,

  'PolygonMap.fromGrid': (options) => PolygonMap.fromGrid(grid(), options),
  NavMesh: (options) => new NavMesh(PolygonMap.fromGrid(grid()), options),
  'mesh.findPath': (options) => mesh().findPath(from, to, options),
  'mesh.isConnected': (options) => mesh().isConnected(from, to, options),
  'mesh.nearestPoint': (options) => mesh().nearestPoint(from, options),
  'mesh.raycast': (options) => mesh().raycast(from, to, options),
  'mesh.prepare': (options) => mesh().prepare(options),

  'Graph.directed': (options) => Graph.directed(EDGES, options),
  'Graph.undirected': (options) => Graph.undirected(EDGES, options),
  Router: (options) => new Router(Graph.directed(EDGES), options),
  'router.findPath': (options) => router().findPath('a', 'b', options),
  'router.alternatives': (options) => router().alternatives('a', 'b', 2, options),
  'router.table': (options) => router().table(['a'], ['b'], options),
  'router.pathsFrom': (options) => router().pathsFrom('a', options),
  'router.reachable': (options) => router().reachable('a', 1, options),
  'router.prepare': (options) => router().prepare(options),
  searchStates: (options) =>
    searchStates({ start: 0, successors: () => [], isGoal: () => true, ...options }),

  Fleet: (options) => new Fleet(grid(), options),
  'fleet.add': (options) => onFleet((fleet, unit) => fleet.add(unit.finder, to, options)),
  'fleet.send': (options) => onFleet((fleet, unit) => fleet.send(unit, to, options)),
  planFleet: (options) => planFleet(finder(), [{ from, to }], options),
  Crowd: (options) => new Crowd(grid(), options),
  'Crowd among polygons': (options) => new Crowd(mesh().map, options),
  'crowd.add': (options) =>
    onCrowd((crowd, unit) => crowd.add(unit.finder, { x: 2.5, y: 1.5 }, { ...BODY, ...options })),
  'crowd.send': (options) => onCrowd((crowd, unit) => crowd.send(unit, to, options)),

  readPolygons: (options) => readPolygons(file('room.txt', '..'), options),
  readMap: (options) => readMap(file('room.txt', '..'), options),
  inspectMap: (options) => inspectMap(file('room.txt', '..'), options),
  readGraph: (options) =>
    readGraph(file('roads.csv', 'from,to,weight\na,b,1'), { directed: true, ...options }),

  renderText: (options) => renderText(grid(), options),
  renderStepText: (options) => renderStepText(grid(), options),
  renderSvg: (options) => renderSvg(grid(), options),
  renderPng: (options) => renderPng(grid(), options),
  describeStep: (options) => describeStep(finder().explain(from, to).next().value, options),
};

test.for(Object.keys(CALLS))('%s refuses an unknown option, and names it', async (name) => {
  const call = async (options?) => CALLS[name](options);
  await call();
  const refusal = call({ colour: 'red' });
  await expect(refusal).rejects.toThrow(WendwayError);
  await expect(refusal).rejects.toThrow(/colour/);
});
