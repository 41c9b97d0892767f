// Polyanya in C++, timed by its own clock. It gets our triangles, and merges them its own way. So its
// PreprocessMap must do only the last step, which merges, and write coordinates with all their digits.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Point } from 'wendway';
import type { Query } from './scenes.js';

const NO_TRIANGLE = -1;

/** The time and the length of each query. */
export function runPolyanya(
  binary: string,
  triangles: Point[][],
  queries: Query[],
): { micros: number; length: number }[] {
  const folder = mkdtempSync(join(tmpdir(), 'wendway-bench-'));
  const write = (name: string, lines: string[]): void =>
    writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
  try {
    mkdirSync(join(folder, 'index_data'));
    write('index_data/Poly-CDT--scene.mesh', meshFile(triangles));
    write('scene.map', ['type octile', 'height 1', 'width 1', 'map', '.']);
    write(
      'scene.scen',
      ['version 1'].concat(
        queries.map(({ from, to }) => `0 scene.map 1 1 ${from.x} ${from.y} ${to.x} ${to.y} 0`),
      ),
    );
    execFileSync(binary, ['-full', 'scene.map', 'scene.scen'], { cwd: folder });
    const table = readFileSync(join(folder, 'result.csv'), 'utf8').trim();
    return Papa.parse<Record<string, number>>(table, {
      header: true,
      dynamicTyping: true,
    }).data.map((line) => ({ micros: line.time_cost / 1000, length: line.path_length }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Version 2 of Polyanya's format: each vertex and each triangle, with the triangles round it. */
function meshFile(triangles: Point[][]): string[] {
  const vertices = new Map<
    string,
    { number: number; fan: { triangle: number; angle: number; next: number; previous: number }[] }
  >();
  const corners = triangles.map((triangle) =>
    triangle.map(({ x, y }) => {
      const name = `${x} ${y}`;
      if (!vertices.has(name)) vertices.set(name, { number: vertices.size, fan: [] });
      return vertices.get(name)!;
    }),
  );
  const leftOf = new Map<string, number>();
  corners.forEach((three, triangle) =>
    three.forEach(({ number, fan }, index) => {
      const [from, to] = [triangles[triangle][index], triangles[triangle][(index + 1) % 3]];
      const [next, previous] = [three[(index + 1) % 3].number, three[(index + 2) % 3].number];
      fan.push({ triangle, angle: Math.atan2(to.y - from.y, to.x - from.x), next, previous });
      leftOf.set(`${number} ${next}`, triangle);
    }),
  );
  const vertexLines = [...vertices].map(([name, { fan }]) => {
    const round = fan
      .toSorted((one, other) => one.angle - other.angle)
      .flatMap(({ triangle, next }, index, all) =>
        all.at(index - 1)!.previous === next ? [triangle] : [NO_TRIANGLE, triangle],
      );
    return [name, round.length, ...round].join(' ');
  });
  const triangleLines = corners.map((three) => {
    const numbers = three.map(({ number }) => number);
    const beside = numbers.map(
      (number, index) => leftOf.get(`${number} ${numbers.at(index - 1)}`) ?? NO_TRIANGLE,
    );
    return [3, ...numbers, ...beside].join(' ');
  });
  return ['mesh', '2', `${vertices.size} ${triangles.length}`, ...vertexLines, ...triangleLines];
}
