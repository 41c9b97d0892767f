import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The tests of what ships: the tarball, the command, the manual and the playground's page. */
const ON_THE_BUILD = [
  'test/{package,docs}.test.ts',
  'test/{cli,package}/**/*.test.ts',
  'test/playground/**/{browser,files,page,server}.test.ts',
  'test/**/*.build.test.ts',
];

/** The tests on real data are short to read but long to run. Started last, they would run alone. */
class DataFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rankOf = ({ moduleId }: TestSpecification): number =>
      Number(!moduleId.endsWith('.data.test.ts'));
    return (await super.sort(files)).toSorted((one, other) => rankOf(one) - rankOf(other));
  }
}

export default defineConfig({
  test: {
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    sequence: { sequencer: DataFirst },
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
