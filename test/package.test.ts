import { isAscii } from 'node:buffer';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { build } from 'rolldown';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MANIFEST, scratch } from './cli/helpers.js';
import { BROWSER_PATH } from './playground/harness.js';

const file = scratch();
const installed = dirname(file('app/node_modules/wendway/package.json'));
const app = join(installed, '../..');
const command = join(installed, MANIFEST.bin.wendway);

function run(program: string, args: string[], cwd = app) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

// Installs the tarball as npm would, but with its dependencies linked, so as to need no network.
beforeAll(() => {
  // A copy without scripts is packed: some versions of npm would rebuild under the other tests.
  const source = dirname(file('source/package.json'));
  for (const name of readdirSync('.')) {
    if (['.git', 'node_modules', 'build'].includes(name)) continue;
    cpSync(name, join(source, name), { recursive: true });
  }
  file('source/package.json', JSON.stringify({ ...MANIFEST, scripts: {} }));
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--offline'], source));
  run('tar', ['-xzf', join(source, filename), '--strip-components=1'], installed);
  for (const name of Object.keys(MANIFEST.dependencies)) {
    symlinkSync(resolve('node_modules', name), file(`app/node_modules/${name}`), 'junction');
  }
  file('app/package.json', '{}');
});

test('the tarball holds the build, the manual and the examples, and no path of this machine', () => {
  expect(readdirSync(installed).toSorted().join(' ')).toBe(
    'CHANGELOG.md LICENSE README.md dist docs examples package.json',
  );
  const leaks = readdirSync(installed, { recursive: true, encoding: 'utf8' })
    .map((name) => join(installed, name))
    .filter((path) => statSync(path).isFile() && readFileSync(path).includes(resolve('src')));
  expect(leaks).toEqual([]);
});

/** Uses all four entries, and readers that load on demand. It is JavaScript and TypeScript. */
const SOLVE = `async function solve() {
  const bytes = new TextEncoder().encode('0,1,0\\n0,0,0');
  const { grid } = await readMap({ name: 'room.csv', bytes }, { costs: { 0: 1, 1: Infinity } });
  const { path, cost } = new Pathfinder(grid).findPath({ x: 0, y: 0 }, { x: 2, y: 0 });
  const picture = await readMap({ name: 'room.png', bytes: await renderPng(grid, { path }) });
  const bends = new NavMesh(PolygonMap.fromGrid(grid)).findPath({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 });
  return [renderText(grid, { path }), cost, bends.path.length, picture.format, grid instanceof Grid].join(' ');
}`;
const SOLVED = 'S#G\n*** 4 4 png true';
const NAMES = '{ Grid, NavMesh, Pathfinder, PolygonMap, readMap, renderPng, renderText }';

test.for([
  ['an ES module', 'nodenext', 'main.mts', 'main.mjs'],
  ['CommonJS', 'node16', 'main.cts', 'main.cjs'],
])("a strict TypeScript program uses all four entries as %s, without Node's types", (row) => {
  const [, module, source, output] = row;
  file(
    `app/${source}`,
    `import { Grid, Pathfinder } from 'wendway';
    import { readMap } from 'wendway/formats';
    import { NavMesh, PolygonMap } from 'wendway/mesh';
    import { renderPng, renderText } from 'wendway/render';
    ${SOLVE}
    // @ts-expect-error The types are there, and so this is refused.
    void (() => new Pathfinder(7));
    solve().then(console.log);`,
  );
  const compilerOptions = { strict: true, target: 'es2022', module, types: [] };
  file('app/tsconfig.json', JSON.stringify({ compilerOptions, files: [source] }));
  run(process.execPath, [resolve('node_modules/typescript/bin/tsc')]);
  expect(run(process.execPath, [output])).toBe(`${SOLVED}\n`);
});

test("require loads all four entries in Jest's default set-up", () => {
  const maps = ['courtyard.tmx', 'office.yaml'].map((name) =>
    join(installed, 'examples/maps', name),
  );
  file(
    'app/solve.test.js',
    `const { readFileSync } = require('node:fs');
    const { Grid, Pathfinder } = require('wendway');
    const { inspectMap, readMap } = require('wendway/formats');
    const { NavMesh, PolygonMap } = require('wendway/mesh');
    const { renderPng, renderText } = require('wendway/render');
    ${SOLVE}
    test('solves', async () => expect(await solve()).toBe(${JSON.stringify(SOLVED)}));
    test.each(${JSON.stringify(maps)})('reads %s', async (name) => {
      const readFile = (other) => readFileSync(require('node:path').join(name, '..', other));
      const { width } = await inspectMap({ name, bytes: readFileSync(name), readFile });
      expect(width).toBeGreaterThan(1);
    });`,
  );
  const jest = resolve('node_modules/jest/bin/jest.js');
  const report = JSON.parse(run(process.execPath, [jest, '--json', '--no-cache']));
  expect([report.numPassedTests, report.numTotalTests]).toEqual([3, 3]);
});

test.runIf(process.features.require_module)('require and import give the same classes', () => {
  const code =
    "import('wendway').then(({ Grid }) => console.log(Grid === require('wendway').Grid))";
  expect(run(process.execPath, ['-e', code])).toBe('true\n');
});

describe.runIf(BROWSER_PATH)('with no bundler, a page uses one file', () => {
  const report = `${SOLVE}; solve().then((text) => (document.title = JSON.stringify(text)));`;

  test.for([
    [
      'in a script tag',
      MANIFEST.unpkg,
      `<script src="one.js"></script><script>const ${NAMES} = wendway; ${report}</script>`,
    ],
    [
      'in an import',
      'dist/standalone/wendway.js',
      `<script type="module">import ${NAMES} from './one.js'; ${report}</script>`,
    ],
  ])('%s', async ([, script, html]) => {
    // Only ASCII reads the same on a page that names no encoding.
    expect(isAscii(readFileSync(join(installed, script)))).toBe(true);
    const server = createServer(({ url }, response) => {
      const isScript = url === '/one.js';
      response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
      response.end(isScript ? readFileSync(join(installed, script)) : html);
    });
    onTestFinished(() => void server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const browser = await chromium.launch({ executablePath: BROWSER_PATH });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await expect.poll(() => page.title(), { timeout: 20_000 }).toBe(JSON.stringify(SOLVED));
  });
});

const READERS = [
  '@rgrove/parse-xml',
  'fast-png',
  'iobuffer',
  'fflate',
  'jpeg-js',
  'papaparse',
  'yaml',
];
const GEOMETRY = ['@kninnug/constrainautor', 'delaunator', 'robust-predicates'];

test.for([
  ['LICENSES.txt', ['@exodus/bytes', 'jpeg-js']],
  ['bin/LICENSES.txt', [...READERS, 'commander']],
  ['cjs/LICENSES.txt', [...READERS, ...GEOMETRY]],
  ['standalone/LICENSES.txt', [...READERS, ...GEOMETRY]],
  ['playground/licenses/worker.txt', READERS],
  ['playground/licenses/page.txt', ['preact', 'comlink', '@fontsource-variable/inter']],
] as const)('dist/%s holds the licences of what is bundled there', ([path, libraries]) => {
  const notices = readFileSync(join(installed, 'dist', path), 'utf8');
  for (const folder of ['.', ...libraries.map((name) => `node_modules/${name}`)]) {
    expect(notices).toContain(readFileSync(`${folder}/LICENSE`, 'utf8').trim());
  }
});

test('a file under other terms than its library keeps its notice, and the licence that it names', () => {
  const notices = readFileSync(join(installed, 'dist/standalone/LICENSES.txt'), 'utf8');
  expect(notices).toMatch(/Copyright 2011 notmasteryet[^]*Adobe[^]*TERMS AND CONDITIONS FOR USE/);
});

test('the main entry loads no library', async () => {
  const input = file('app/everything.js', "export * from 'wendway';");
  const libraries = new Set();
  const external = (id) => !/^(wendway$|[./])/.test(id) && Boolean(libraries.add(id));
  const { output } = await build({ input, external, write: false });
  expect(output[0].exports).toContain('Fleet');
  expect([...libraries]).toEqual([]);
});

test("Grid and Pathfinder keep to the size limit in Vite's bundler, minified and gzipped", async () => {
  const input = file('app/entry.js', "export { Grid, Pathfinder } from 'wendway';");
  const { output } = await build({
    input,
    write: false,
    output: { minify: true, comments: false },
  });
  expect(output[0].code).toContain('findPath');
  expect(gzipSync(output[0].code).length).toBeLessThanOrEqual(
    1000 * parseFloat(MANIFEST['size-limit'][0].limit),
  );
});

test('the command solves a map that comes with it', () => {
  const map = join(installed, 'examples/maps/wall.txt');
  expect(run(command, ['path', map, '--step-costs', '10,14'])).toContain('cost 68, the cheapest');
  expect(run(command, ['--version'])).toBe(`${MANIFEST.version}\n`);
});

test('the command serves the playground', async () => {
  const server = spawn(command, ['play', '--no-open'], { cwd: app });
  onTestFinished(() => void server.kill());
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  const [address] = /http:\/\/127\.0\.0\.1\S+/.exec(String(output))!;
  const page = await (await fetch(address)).text();
  const script = await fetch(new URL(/<script.*src="(.+?)"/.exec(page)![1], address));
  expect(script.status).toBe(200);
  expect(script.headers.get('content-type')).toContain('javascript');
});
