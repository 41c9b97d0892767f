import type * as core from 'wendway';
import type * as mesh from 'wendway/mesh';
import type * as render from 'wendway/render';
import type { Call } from './call.js';
import { CROWD_CALLS } from './crowds.js';
import { FLEET_CALLS } from './fleets.js';
import { GRAPH_CALLS } from './graphs.js';
import { GRID_CALLS } from './grids.js';
import { MESH_CALLS } from './meshes.js';
import { PICTURE_CALLS } from './pictures.js';
import { FINDER_CALLS, SEARCHES } from './searches.js';

type Exports = typeof core & typeof mesh & typeof render;

/** The names of an object's functions, after a prefix. */
type Methods<Owner, Prefix extends string> = {
  [Key in keyof Owner & string]: Owner[Key] extends (...args: never[]) => unknown
    ? `${Prefix}${Key}`
    : never;
}[keyof Owner & string];

/** The static and the ordinary methods of each exported class. */
type ClassMethods = {
  [Name in keyof Exports]: Exports[Name] extends { prototype: infer Instance }
    ? Name extends `${string}Error` | 'ShapedGrid'
      ? never
      : Methods<Exports[Name], `${Name}.`> | Methods<Instance, `${Name}.`>
    : never;
}[keyof Exports];

/** What the published types leave out. */
type Internal = 'Graph.of' | 'NavMesh.withObstacles' | 'PolygonMap.isFloor' | 'PolygonMap.wallsIn';

type PublicCall =
  | Methods<Exports, ''>
  | Exclude<ClassMethods, Internal>
  | Methods<core.Range, 'Range.'>
  | Methods<core.FlowField, 'FlowField.'>
  | Methods<core.MultiTurnRange, 'MultiTurnRange.'>
  | Methods<core.PathsFrom, 'PathsFrom.'>
  | Methods<core.AllPairs, 'AllPairs.'>;

/** Every row by its title. A public function or method that has none fails the check of types. */
export const CALLS: Record<string, Call> = {
  ...GRID_CALLS,
  ...SEARCHES,
  ...FINDER_CALLS,
  ...MESH_CALLS,
  ...GRAPH_CALLS,
  ...FLEET_CALLS,
  ...CROWD_CALLS,
  ...PICTURE_CALLS,
} satisfies Record<PublicCall, Call>;
