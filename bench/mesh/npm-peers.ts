// The navigation meshes that JavaScript has. Both take the floor as triangles, and make voxels of it.
import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { generateSoloNavMesh as generateForNavcat } from 'navcat/blocks';
import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh as generateForRecast } from 'recast-navigation/generators';
import type { Point } from 'wendway';
import type { Query } from './scenes.js';

/** The floor, level and facing up, in voxels. */
export interface Ground {
  positions: Float32Array;
  indices: Uint32Array;
}

/** Builds a mesh, and gives what answers a query with the points of a path, in voxels. */
export type Peer = (ground: Ground) => (query: Query) => Point[];

/** Room for the longest search. With Recast's defaults, long paths stop short. */
const MOST_NODES = 65_535;
const MOST_POINTS = 4096;

/** Nothing is eroded or dropped, and edges are not cut short. Both fail without height samples. */
const SHARED = {
  borderSize: 0,
  minRegionArea: 0,
  mergeRegionArea: 20,
  maxSimplificationError: 1.3,
  walkableSlopeAngle: 45,
};

/** The triangles of a floor, for voxels of this width. */
export function groundOf(triangles: Point[][], voxel: number): Ground {
  const points = triangles.flatMap((triangle) => triangle.toReversed());
  return {
    positions: Float32Array.from(points.flatMap(({ x, y }) => [x / voxel, 0, y / voxel])),
    indices: Uint32Array.from(points.keys()),
  };
}

/** The peers, by name. */
export async function npmPeers(): Promise<Record<string, Peer>> {
  await init();
  return { 'recast-navigation': recast, navcat };
}

const recast: Peer = ({ positions, indices }) => {
  const { navMesh } = generateForRecast(positions, indices, {
    ...SHARED,
    cs: 1,
    ch: 1,
    walkableRadius: 0,
    maxEdgeLen: 0,
    detailSampleDist: 6,
  });
  if (!navMesh) throw new Error('recast-navigation built no mesh');
  const query = new NavMeshQuery(navMesh, { maxNodes: MOST_NODES });
  const options = {
    halfExtents: { x: 2, y: 2, z: 2 },
    maxPathPolys: MOST_POINTS,
    maxStraightPathPoints: MOST_POINTS,
  };
  return ({ from, to }) =>
    query
      .computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y }, options)
      .path.map(({ x, z }) => ({ x, y: z }));
};

const navcat: Peer = (ground) => {
  const { navMesh } = generateForNavcat(ground, {
    ...SHARED,
    cellSize: 1,
    cellHeight: 1,
    walkableRadiusVoxels: 0,
    walkableRadiusWorld: 0,
    walkableClimbVoxels: 2,
    walkableClimbWorld: 2,
    walkableHeightVoxels: 2,
    walkableHeightWorld: 2,
    walkableSlopeAngleDegrees: SHARED.walkableSlopeAngle,
    maxEdgeLength: 0,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6,
    detailSampleMaxError: 1,
  });
  return ({ from, to }) =>
    findPath(
      navMesh,
      [from.x, 0, from.y],
      [to.x, 0, to.y],
      [2, 2, 2],
      DEFAULT_QUERY_FILTER,
    ).path.map(({ position }) => ({ x: position[0], y: position[2] }));
};
