export { type MapFile } from './file.js';
export { FormatError } from './format-error.js';
export { inspectMap, readMap } from './maps/read-map.js';
export { type LoadedPolygons, type PolygonOptions, readPolygons } from './maps/read-polygons.js';
export { readScenarios } from './maps/scenarios.js';
export { MAP_FORMATS } from './maps/types.js';
export type {
  LayerSummary,
  LoadedMap,
  MapCoordinates,
  MapFormat,
  MapOptions,
  MapSummary,
  Scenario,
  TileCount,
} from './maps/types.js';
export { readContest } from './graphs/contest.js';
export { readGraph } from './graphs/read-graph.js';
export { GRAPH_FORMATS } from './graphs/types.js';
export type {
  Column,
  ColumnsUsed,
  ContestCase,
  Geography,
  GraphFileOptions,
  GraphFormat,
  LoadedGraph,
  Place,
} from './graphs/types.js';
