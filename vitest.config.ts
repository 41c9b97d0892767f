import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** The tests of what ships: the tarball, the command, the manual and the playground's page. */
const ON_THE_BUILD = [
  'test/{package,docs}.test.ts',
  'test/{cli,package}/**/*.test.ts',
  'test/playground/**/{browser,files,page,server}.test.ts',
  'test/**/*.build.test.ts',
];

export default defineConfig({
  test: {
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    restoreMocks: true,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        // Here 'wendway' means src/, so these tests need no build.
        resolve: {
          alias: [
            { find: /^wendway(\/\w+)?$/, replacement: `${import.meta.dirname}/src$1/index.ts` },
          ],
        },
        test: {
          name: 'source',
          include: ['test/**/*.test.ts'],
          exclude: ON_THE_BUILD,
          // Loading and compiling src/ for each file takes longer than most files' tests.
          isolate: false,
        },
      },
      {
        extends: true,
        test: {
          name: 'build',
          include: ON_THE_BUILD,
          server: { deps: { external: [/[\\/]dist[\\/]/] } },
        },
      },
    ],
  },
});
