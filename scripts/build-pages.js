// Gathers the arcade, /admin, /playground, /docs and /client.js in dist/public, so that they need no CDN and none of these
// packages at run time. The workbench goes to dist/workbench, which `serve` never gives out.
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';

const PUBLIC = 'dist/public';
const SOURCES = ['playground', 'docs', 'shared'];
const VENDORED = {
  '@noble/hashes': ['LICENSE'],
  graphiql: ['graphiql.min.js', 'graphiql.min.css', 'LICENSE'],
  'graphql-ws': ['umd/graphql-ws.min.js', 'LICENSE.md'],
  react: ['umd/react.production.min.js', 'LICENSE'],
  'react-dom': ['umd/react-dom.production.min.js', 'LICENSE'],
  'swagger-ui-dist': [
    'swagger-ui-bundle.js',
    'swagger-ui-bundle.js.LICENSE.txt',
    'swagger-ui.css',
    'LICENSE',
    'NOTICE',
  ],
  uqr: ['LICENSE'],
  zod: ['LICENSE'],
};

for (const folder of SOURCES) cpSync(join('web', folder), join(PUBLIC, folder), { recursive: true });

for (const [name, files] of Object.entries(VENDORED)) {
  for (const file of files)
    cpSync(join('node_modules', name, file), join(PUBLIC, 'vendor', name, basename(file)));
}

for (const page of ['arcade', 'admin', 'workbench'])
  await build({ configFile: `web/${page}/vite.config.js`, logLevel: 'warn' });

await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    outDir: PUBLIC,
    emptyOutDir: false,
    lib: { entry: 'src/sdk/client/index.ts', formats: ['es'], fileName: 'client' },
    // Only Node ever loads ws.
    rolldownOptions: {
      external: ['ws'],
      // Synced play is a second file, which shares the first rather than a third.
      preserveEntrySignatures: 'allow-extension',
      output: {
        minify: true,
        chunkFileNames: 'client-synced.js',
        postBanner: ({ isEntry }) =>
          isEntry ? '' : '// Includes /static/vendor/zod/LICENSE and /static/vendor/@noble/hashes/LICENSE',
      },
    },
  },
});
