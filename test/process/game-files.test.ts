import { readFile } from 'node:fs/promises';
import { createClient } from '@hey-api/openapi-ts';
import { describe, expect, test } from '@jest/globals';
import { buildSchema, validateSchema } from 'graphql';
import { useProject } from '../support/project.js';
import { spawnDev, spawnServer } from '../support/server-process.js';

const IMPORT = "import { defineGame, z } from 'gridcade/game';\n";
const REQUIRE = "const { defineGame, z } = require('gridcade/game');\n";
const SERVER = { PORT: '0', DATABASE_URL: 'memory:', LOG_LEVEL: 'silent' };

const pile = (kind: string, more = '') => `defineGame({
  kind: '${kind}',
  title: 'Pile',
  input: z.object({ take: z.int().min(1).max(3) }),
  view: z.object({ stones: z.int() }),
  start: () => ({ stones: 5 }),
  apply(state, { take }) { state.stones -= take; },
  outcome: ({ stones }) => (stones > 0 ? null : ['won']),
  ${more}
})`;
const fileOf = (kind: string, more?: string) => `${IMPORT}export default ${pile(kind, more)};`;

const kindsServed = (environment: Record<string, string>, args?: string[]) =>
  kindsOf(spawnServer({ ...SERVER, ...environment }, undefined, args));

async function kindsOf(server: ReturnType<typeof spawnServer>) {
  const url = await server.url;
  if (!url) throw new Error((await server.exited).stderr);
  try {
    const { items } = await (await fetch(`${url}/v1/kinds`)).json();
    return items.map(({ kind }) => kind);
  } finally {
    await server.stop('SIGTERM');
  }
}

describe.each([
  ['beside an installation', true],
  ['with no installation', false],
])('%s', (_where, installed) => {
  const project = useProject({ installed });

  test('every sort of module is served, whatever package.json says', async () => {
    const games = (type: string) => ({
      [`${type}/esm.js`]: fileOf(`${type}-esm`),
      [`${type}/esm.mjs`]: fileOf(`${type}-mjs`),
      [`${type}/plain.js`]: `${REQUIRE}module.exports = ${pile(`${type}-plain`)};`,
      [`${type}/compiled.cjs`]: `${REQUIRE}exports.__esModule = true;\nexports.default = ${pile(`${type}-compiled`)};`,
      [`${type}/typed.ts`]: `${IMPORT}import { Stones } from './parts/stones.js';
        export default ${pile(`${type}-typed`, 'score: (): number => Stones.Many,')};`,
    });
    for (const type of ['module', 'commonjs'])
      await project.write({
        ...games(type),
        [`${type}/package.json`]: JSON.stringify({ type }),
        [`${type}/parts/stones.ts`]: 'export enum Stones { Many = 9 }',
      });
    const files = Object.keys({ ...games('module'), ...games('commonjs') }).map(project.path);

    const kinds = ['module', 'commonjs'].flatMap((type) =>
      ['esm', 'mjs', 'plain', 'compiled', 'typed'].map((sort) => `${type}-${sort}`),
    );
    expect(await kindsServed({ BUILT_IN_GAMES: 'off' }, ['--game', ...files])).toEqual(kinds);
    expect(await kindsOf(spawnDev(project.folder, files))).toEqual(kinds);
  });

  test('the paths of a tsconfig.json resolve, and one that cannot be read does no harm', async () => {
    await project.write({
      'aliased/tsconfig.json':
        '{ "compilerOptions": { /* Short names. */ "paths": { "@/*": ["./lib/*"] } } }',
      'aliased/lib/stones.ts': 'export const STONES = 9;',
      'aliased/src/game.ts': `import { STONES } from '@/stones.js';\n${fileOf('aliased', 'score: () => STONES,')}`,
      'pruned/tsconfig.json': '{ "extends": "not-installed/tsconfig.json" }',
      'pruned/game.ts': fileOf('pruned'),
    });
    const files = ['aliased/src/game.ts', 'pruned/game.ts'].map(project.path);

    expect(await kindsServed({ BUILT_IN_GAMES: 'off' }, ['--game', ...files])).toEqual(['aliased', 'pruned']);
    expect(await kindsOf(spawnDev(project.folder, files))).toEqual(['aliased', 'pruned']);
  });

  test.each([
    ['missing.js', undefined, /: There is no such file\.\n$/],
    ['syntax.ts', `${IMPORT}const a = {;`, /Unexpected token.*syntax\.ts:2:11\n$/s],
    ['named.js', `${IMPORT}export const game = ${pile('named')};`, /: It has no default export/],
    ['factory.js', 'export default () => 1;', /: Its default export must be a game definition/],
    ['throws.js', '\n\nthrow new Error("No art");', /Error: No art\n +at .*throws\.js:3:\d+\)?\n$/],
    ['imports.js', "import './art.js';", /Cannot find module '\.\/art\.js'/],
    [
      'reserved.js',
      fileOf('own', 'setup: z.object({ seed: z.int() }),'),
      /: setup\.seed: This name is reserved/,
    ],
    ['clash.js', fileOf('sokoban'), /: kind: There is already a version 1 of sokoban/],
    [
      'list.js',
      `${IMPORT}export default [${pile('a')}, ${pile('b', 'start: 1,')}];`,
      /, game 2: start: Must be a f/,
    ],
  ])('does not start with %s, and says why', async (file, text, cause) => {
    if (text) await project.write({ [file]: text });

    const { code, stderr } = await project.run(['serve', '--game', file], SERVER);

    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^gridcade: ${file}`));
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/dist.src|node_modules|node:/);
  });

  test('stops in good order though its game has left a timer running', async () => {
    await project.write({ 'timer.js': `${fileOf('timer')}\nsetInterval(() => {}, 1000);` });
    const server = spawnServer({ ...SERVER, GAMES: project.path('timer.js') });
    await server.url;

    expect(await server.stop('SIGTERM')).toEqual({ code: 0, signal: null, stderr: '' });
  });

  test('gets schemas that code generators take', async () => {
    await project.write({ 'tall.js': fileOf('tall-pile') });

    const { code } = await project.run(['schemas', '--out', 'api/v1', '--game', 'tall.js'], {
      BUILT_IN_GAMES: 'off',
    });
    const read = (name: string) => readFile(project.path(name), 'utf8');
    await createClient({
      input: JSON.parse(await read('api/v1/openapi.json')),
      output: project.path('generated'),
      plugins: ['@hey-api/typescript'],
      logs: { level: 'silent', file: false },
    });
    const schema = buildSchema(await read('api/v1/schema.graphql'));

    expect(code).toBe(0);
    expect(await read('generated/types.gen.ts')).toMatch(/type TallPileState = {\s+stones: number;\s+}/);
    expect(validateSchema(schema)).toEqual([]);
    expect(schema.getMutationType().getFields()).toHaveProperty('moveTallPile');
    expect(schema.getType('SokobanGame')).toBeUndefined();
  });

  test.each([
    ['its game', '', 0, 'stdout', /^won\.json: valid: status won\n$/],
    ['changed rules', 'start: () => ({ stones: 9 }),', 1, 'stdout', /not valid: status is playing/],
    [
      'rules that throw',
      'apply() { throw new Error("Oops"); },',
      1,
      'stderr',
      /pile failed\. Error: Oops\n +at .*pile\.js/,
    ],
  ])('verifies a replay by %s', async (_what, more, code, output, message) => {
    const inputs = [3, 2].map((take) => ({ seat: 0, tick: 0, input: { take } }));
    const start = { format: 2, kind: 'pile', rulesVersion: 1, setup: {}, seats: 1, key: '0'.repeat(64) };
    await project.write({
      'pile.js': fileOf('pile', more),
      'won.json': JSON.stringify({ ...start, inputs, result: { status: 'won' } }),
    });

    expect(await project.run(['verify', 'won.json', '--game', 'pile.js'])).toMatchObject({
      code,
      [output]: expect.stringMatching(message),
    });
  });
});
