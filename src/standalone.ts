// The entry of the single files for a page with no bundler.
export * from './formats/index.js';
export * from './index.js';
export * from './mesh/index.js';
export * from './render/index.js';
