export type { Bounds, Polygon } from './geometry.js';
export { type MeshPathOptions, NavMesh, type NavMeshOptions } from './nav-mesh.js';
export { MAX_POINTS, PolygonMap } from './polygon-map.js';
