import { fileURLToPath } from 'node:url';
import { mergeConfig } from 'vite';
import arcade from '../arcade/vite.config.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default mergeConfig(arcade, {
  root: here('.'),
  experimental: { renderBuiltUrl: (file) => `/dev/${file}` },
  build: { outDir: here('../../dist/workbench') },
});
