import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { p } from './reference.js';

const DATA = process.env.WENDWAY_DATA;

const rowsOf = (name) =>
  readFileSync(`${DATA}/meshes/${name}`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));

test.skipIf(!DATA).for(['outlines', 'obstacles'])(
  'Iron Harvest, given as %s, has its published lengths',
  (kind) => {
    // Version 3 of Polyanya's format: vertices from 1, then faces that say if they are open.
    const [[vertexCount], ...rows] = rowsOf('iron-harvest.mesh').slice(2);
    const facesThat = (are) =>
      rows
        .slice(vertexCount)
        .filter(([isOpen]) => isOpen === are)
        .map(([, count, ...rest]) => rest.slice(0, count).map((vertex) => p(...rows[vertex - 1])));
    const frame = [2, 5, 12, 13].map((vertex) => p(...rows[vertex]));
    const map =
      kind === 'outlines' ? new PolygonMap(facesThat(1)) : new PolygonMap(frame, facesThat(0));
    const mesh = new NavMesh(map);
    if (kind === 'obstacles') mesh.prepare();
    const scenarios = rowsOf('iron-harvest.mesh.scen').slice(1);
    const wrong = scenarios.filter((row) => {
      const [fromX, fromY, toX, toY, length] = row.slice(4);
      return !(Math.abs(mesh.findPath(p(fromX, fromY), p(toX, toY)).cost - length) < 1e-5);
    });
    expect(scenarios).toHaveLength(2000);
    expect(wrong).toEqual([]);
  },
);
