import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { licences } from '../scripts/licences.js';
import { mendJpeg } from '../scripts/mend-jpeg.js';

const TYPEFACE = fileURLToPath(import.meta.resolve('@fontsource-variable/inter'));

export default defineConfig({
  // Relative addresses let the site stand in any folder of any host.
  base: './',
  resolve: { tsconfigPaths: true },
  plugins: [licences('licenses/page.txt', [TYPEFACE])],
  worker: { plugins: () => [mendJpeg, licences('licenses/worker.txt')] },
  build: {
    outDir: '../dist/playground',
    emptyOutDir: true,
    target: 'es2023',
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
