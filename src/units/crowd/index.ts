export { Crowd, type CrowdOptions, type CrowdUnitOptions } from './crowd.js';
export { packCrowd, unpackCrowd } from './pack-crowd.js';
export type { CrowdUnit } from './unit.js';
