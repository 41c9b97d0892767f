export * from './graph/index.js';
export * from './units/crowd/index.js';
export * from './units/index.js';

export type { Step, StepCell } from './grid/explain.js';
export type { FlowField, FlowFieldOptions } from './grid/flow-field.js';
export { costsAlong, type CostsAlongOptions } from './grid/costs-along.js';
export { type RequestOptions, Scheduler, type SchedulerOptions } from './grid/frames/scheduler.js';
export { SlicedSearch } from './grid/frames/sliced-search.js';
export { Grid, type GridEdge, type GridLink } from './grid/grid.js';
export type { FloorPoint, Point } from './grid/map/point.js';
export type { GridShape, Layout, Wrap } from './grid/map/shape.js';
export { MAX_CELLS } from './grid/map/size.js';
export { type Tile, type TileCosts, WALL } from './grid/map/tile-costs.js';
export type { PathfinderOptions } from './grid/movement/settings.js';
export {
  findMultiTurnPath,
  findMultiTurnRange,
  type MultiTurnOptions,
  type MultiTurnRange,
  type MultiTurnRangeOptions,
  type MultiTurnResult,
} from './grid/multi-turn.js';
export { packPathfinder, unpackPathfinder } from './grid/pack-pathfinder.js';
export { Pathfinder } from './grid/pathfinder.js';
export type { Avoid, ExtraCost, FindPathOptions, Goal } from './grid/query/query.js';
export type { Range, RangeCell, RangeOptions } from './grid/range.js';
export { ShapedGrid } from './grid/shaped-grid.js';
export { hasLineOfSight, neighborsOf, regionSizes, wouldDisconnect } from './grid/survey.js';
export { type PackedGrid, packGrid, unpackGrid } from './grid/transfer.js';
export type { PositionOptions } from './grid/paths/frame.js';
export { findWaypoints, type WaypointOptions } from './grid/waypoints.js';

export { WendwayError } from './search/errors.js';
export type { PrepareOptions } from './search/options.js';
export type { PathResult, Reason } from './search/result.js';
