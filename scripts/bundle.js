// Makes every script in dist/ but the playground's. A few files load several times faster than a
// hundred.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { licences } from './licences.js';
import { mendJpeg } from './mend-jpeg.js';

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const ENTRIES = {
  index: 'src/index.ts',
  'mesh/index': 'src/mesh/index.ts',
  'formats/index': 'src/formats/index.ts',
  'render/index': 'src/render/index.ts',
};

/** The searches stay in one file, since the engine cannot fold a constant that another holds. */
const CORE = { groups: [{ name: 'core', test: /src.(search|graph|grid|units)[\\/]/ }] };

/**
 * Libraries that are not `dependencies` are bundled. @exodus/bytes is one: little of it is used, and
 * it would refuse to install on the oldest Node that wendway supports.
 */
const modules = {
  input: ENTRIES,
  plugins: [mendJpeg, licences('LICENSES.txt')],
  external: (id) =>
    Object.keys(dependencies).some((name) => id === name || id.startsWith(`${name}/`)),
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js', sourcemap: true, codeSplitting: CORE },
};

/** For Jest and older Nodes. It holds its libraries, since some of them are ES modules only. */
const commonJs = {
  input: ENTRIES,
  platform: 'browser',
  plugins: [mendJpeg, licences('LICENSES.txt')],
  output: {
    dir: 'dist/cjs',
    format: 'cjs',
    chunkFileNames: 'chunks/[name].js',
    codeSplitting: CORE,
  },
};

/** All entries and their libraries in one file, for a page with no bundler. */
function standalone(fileName, format) {
  return {
    input: 'src/standalone.ts',
    platform: 'browser',
    plugins: [mendJpeg, licences('LICENSES.txt')],
    output: {
      dir: 'dist/standalone',
      entryFileNames: fileName,
      format,
      name: 'wendway',
      codeSplitting: false,
      // A script tag reads the file in the page's encoding, which may not be UTF-8.
      minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
      postBanner: `/*! wendway ${version}. Its licence, and those of its libraries, are in LICENSES.txt. */`,
    },
  };
}

/** CommonJS starts faster than ES modules. Each command and reader loads on demand. */
const command = {
  input: { wendway: 'src/cli/main.ts' },
  platform: 'node',
  preserveEntrySignatures: false,
  plugins: [mendJpeg, licences('LICENSES.txt')],
  output: {
    dir: 'dist/bin',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    minify: true,
    // Each file costs as much as a short search, so all that a text map needs is in one, and all that
    // a table of edges needs in another.
    codeSplitting: {
      groups: [
        { name: 'common', test: /src.(cli.main|cli.path|formats.maps.text)\.ts$/, priority: 1 },
        { name: 'tables', test: /src.formats.graphs.tables\.ts$/ },
      ],
    },
  },
};

rmSync('dist', { recursive: true, force: true });
await build([
  modules,
  commonJs,
  standalone('wendway.js', 'esm'),
  standalone('wendway.global.js', 'iife'),
  command,
]);
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs", "sideEffects": false }\n');
chmodSync('dist/bin/wendway.cjs', 0o755);
