import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const server = process.env.GRIDCADE_URL ?? 'http://127.0.0.1:8080';

export default defineConfig({
  root: here('.'),
  base: './',
  // The page is served at the root, which may be under a path prefix, and its files under static/.
  experimental: {
    renderBuiltUrl: (file, { hostType }) =>
      hostType === 'html' ? `./static/arcade/${file}` : { relative: true },
  },
  resolve: {
    alias: {
      'gridcade/client': here('../../src/sdk/client/index.ts'),
      'gridcade/engine': here('../../src/sdk/engine/index.ts'),
    },
  },
  build: {
    outDir: here('../../dist/public/arcade'),
    emptyOutDir: true,
    rolldownOptions: {
      // Only Node ever loads ws.
      external: ['ws'],
      // So that a game's rules come without the other games'.
      treeshake: { moduleSideEffects: [{ test: /[\\/]src[\\/](domain|engine)[\\/]/, sideEffects: false }] },
    },
  },
  server: {
    host: '127.0.0.1',
    proxy: { '/v1': server, '/drawings': server, '/guest': server, '/graphql': { target: server, ws: true } },
  },
});
