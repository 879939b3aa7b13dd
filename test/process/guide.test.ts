import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { useProject } from '../support/project.js';
import { spawnDev, spawnServer } from '../support/server-process.js';

// A link stands in for the installation, which test/package tries.
const project = useProject();

const blocksOf = (page: string, language: string) =>
  [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
const node = (args: string[]) => promisify(execFile)(process.execPath, args, { cwd: project.folder });

const [rules, drawing, unitTest, play] = blocksOf('your-game', 'ts');
const [, dev, check, serve, run] = blocksOf('your-game', 'sh').map((line) => line.trim().split(' ').slice(2));
/** Stands in for tsx, which a project installs. */
const typescript = (args: string[]) => node([`${process.cwd()}/node_modules/.bin/jiti`, ...args]);

beforeAll(() =>
  project.write({
    'package.json': '{ "type": "module" }',
    'src/pig.ts': rules,
    'src/pig.drawing.ts': drawing,
    'src/pig.test.ts': unitTest,
    'src/play.ts': play,
    'src/tanks.ts': readFileSync('examples/games/tanks.ts'),
    'src/tanks.drawing.ts': blocksOf('drawings', 'ts')[0],
    'pig.js': rules,
  }),
);

test('the guide’s code compiles', async () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    types: ['node'],
  };
  const typeRoots = [`${process.cwd()}/node_modules/@types`];
  await project.write({
    'tsconfig.json': JSON.stringify({ compilerOptions: { ...compilerOptions, typeRoots }, include: ['src'] }),
  });

  const { stdout } = await node([`${process.cwd()}/node_modules/.bin/tsc`]).catch((failure) => failure);
  expect(stdout).toBe('');
});

test('the guide’s game passes its check and its test', async () => {
  expect(await project.run(check)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^src\/pig\.ts: pig passed/),
  });
  expect((await typescript(['src/pig.test.ts'])).stdout).toMatch(/pass 1\n.*fail 0/);
});

test.each([
  ['dev', () => spawnDev(project.folder, dev.slice(1))],
  [
    'serve',
    () => spawnServer({ PORT: '0', DATABASE_URL: 'memory:' }, undefined, [serve[1], project.path(serve[2])]),
  ],
])('%s has the guide’s game and drawing, and its player prints what the guide says', async (_, start) => {
  const server = start();
  try {
    const url = (await server.url)!;
    await project.write({ 'src/play.ts': play.replace('http://localhost:8080', url) });

    expect([(await typescript(run)).stdout]).toEqual(blocksOf('your-game', 'text'));
    expect(await (await fetch(`${url}/drawings/pig.js`)).text()).toContain('in the pot');
  } finally {
    await server.stop('SIGTERM');
  }
});

test('the reference’s code runs', async () => {
  const code = [
    "import pig from './pig.js';",
    ...blocksOf('definitions', 'js'),
    'console.log(status, toMove);',
  ];
  await project.write({ 'reference.js': code.join('\n') });

  expect((await node(['reference.js'])).stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\nplaying \[ 0 ]\n$/m);
});
