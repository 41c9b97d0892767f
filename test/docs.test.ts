import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { format } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { wendway } from './cli/helpers.js';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
const FENCE = /^```(\w*)\n(.*?)^```$/gms;

const read = (path: string) => readFileSync(path, 'utf8');
const proseOf = (page: string) => read(page).replace(FENCE, '');

function blocksOf(language: string) {
  return PAGES.flatMap((page) =>
    [...read(page).matchAll(FENCE)]
      .filter((match) => match[1] === language)
      .map(({ 2: code, index, input }) => {
        const line = input.slice(0, index).split('\n').length;
        return { place: `${page}:${line}`, name: `${basename(page, '.md')}-${line}`, code };
      }),
  );
}

describe('TypeScript blocks', () => {
  // Inside the package, where its name resolves to the build and its types.
  const folder = resolve('build/docs');
  const blocks = blocksOf('ts');
  let typeCheck: { status: number | null; stdout: string };

  beforeAll(() => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    for (const { name, code } of blocks) writeFileSync(join(folder, `${name}.ts`), code);
    const compilerOptions = { strict: true, target: 'es2023', module: 'nodenext', types: ['node'] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    typeCheck = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], {
      encoding: 'utf8',
    });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('agree with the types that ship', () => {
    expect(typeCheck.stdout).toBe('');
    expect(typeCheck.status).toBe(0);
  });

  test.for(blocks)('$place prints what it says', async ({ name, code }) => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    await import(join(folder, `${name}.js`));
    const promised = Array.from(
      code.matchAll(/console\.log\(.*\); \/\/ (.*)/g),
      ([, text]) => text,
    );
    expect(log.mock.calls.map((values) => format(...values))).toEqual(promised);
  });
});

test.for(blocksOf('console'))('$place shows what the command prints', ({ code }) => {
  const [before, ...runs] = code.split(/^\$ wendway /m);
  expect(before).toBe('');
  for (const run of runs) {
    const [command, ...lines] = run.trimEnd().split('\n');
    const pattern = lines.map((line) =>
      line === '…' ? '(.*\n)*' : `${line.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}\n`,
    );
    const { stdout, stderr } = wendway(command);
    expect(stdout + stderr).toMatch(new RegExp(`^${pattern.join('')}$`));
  }
});

function anchorsOf(page: string) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.for([...PAGES, 'bench/README.md'])('the links of %s lead somewhere', (page) => {
  const links = Array.from(proseOf(page).matchAll(/\]\((?!\w+:)(.+?)\)/g), ([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

const INDEXES = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter(
  (path) => basename(path) === 'index.ts',
);

test.for(INDEXES)('the API names every export of src/%s', (index) => {
  const lists = read(join('src', index)).match(/(?<=\{)[^}]+/g)!;
  const names = lists.join().match(/\w+(?=\s*(,|$))/g)!;
  const api = read('docs/api.md');
  expect(names.filter((name) => !new RegExp(`\`(new )?${name}[\`(]`).test(api))).toEqual([]);
});
