import type { Choices } from './choices.js';
import { SPEEDS, type Unit } from './units.js';

/** What sort of units to make. */
export interface Build {
  readonly size: number | 'mixed';
  readonly speed: number | 'mixed' | undefined;
}

/** The values on offer for each part of a build, with their names on the page. */
export const BUILDS: { readonly [Name in keyof Build]: Choices<Build[Name]> } = {
  size: [...[1, 2, 3].map((side) => [side, `${side}×${side}`] as const), ['mixed', 'Mixed']],
  speed: [
    [undefined, 'Standard'],
    [SPEEDS.slow, 'Slow'],
    [SPEEDS.medium, 'Medium'],
    [SPEEDS.fast, 'Fast'],
    ['mixed', 'Mixed'],
  ],
};

/** Mixed units take these in turn. The two lengths have no common factor, so all pairs occur. */
const MIXTURES = { size: [1, 2, 1, 1, 1, 1, 1], speed: Object.values(SPEEDS) };

/** The unit with some or all of a build. Its place in a list decides its share of a mixture. */
export function rebuilt(unit: Unit, build: Partial<Build>, index: number): Unit {
  const parts = (Object.keys(build) as (keyof Build)[]).map((name) => {
    const mixture = MIXTURES[name];
    return [name, build[name] === 'mixed' ? mixture[index % mixture.length] : build[name]];
  });
  return { ...unit, ...Object.fromEntries(parts) };
}

/** The build that some units have in common. */
export function buildOf([first, ...others]: readonly Unit[]): Build {
  const common = <Name extends keyof Build>(name: Name): Unit[Name] | 'mixed' =>
    others.every((unit) => unit[name] === first[name]) ? first[name] : 'mixed';
  return { size: common('size'), speed: common('speed') };
}
