import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { gridcade } from '../support/cli.js';
import { useProject } from '../support/project.js';

/** The checkout has no tsx. test/package runs a project's own `npm test`. */
const LOADER = pathToFileURL('node_modules/jiti/lib/jiti-register.mjs').href;

const studio = useProject();
const read = (path: string) => readFile(studio.path(path), 'utf8');

test.each([
  ['turn', 'boxes'],
  ['cards', 'auction'],
  ['realtime', 'sumo'],
  ['daily', 'flood'],
])('the %s template passes `check` and its own tests', async (template, kind) => {
  expect(await studio.run(['new', template, '--template', template])).toMatchObject({ code: 0, stderr: '' });

  const cwd = studio.path(template);
  const [checked, tested] = await Promise.all([
    gridcade(['check', `src/${kind}.ts`, '--seconds', '0.5'], {}, cwd),
    promisify(execFile)(
      process.execPath,
      ['--import', LOADER, '--test-reporter=tap', `src/${kind}.test.ts`],
      { cwd },
    ),
  ]);

  expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining('passed') });
  expect(tested.stdout).toMatch(/^# pass [1-9]\n# fail 0$/m);
  expect(await read(`${template}/src/${kind}.drawing.ts`)).toContain('export default draw');
  for (const file of ['package.json', 'Dockerfile', 'README.md']) {
    expect(await read(`${template}/${file}`)).toContain(`src/${kind}.ts`);
    expect(await read(`${template}/${file}`)).not.toContain('{{');
  }
});

test('a folder may have any name, and the next commands can be pasted', async () => {
  const { stdout } = await studio.run(['new', "games/Ann's Big Game"]);

  expect(stdout).toContain(`  cd 'games/Ann'\\''s Big Game'\n  npm install\n  npm run dev\n`);
  expect(JSON.parse(await read("games/Ann's Big Game/package.json")).name).toBe('ann-s-big-game');
});

test('it writes in the current folder, beside what is there', async () => {
  await studio.write({ 'here/notes.txt': 'Mine' });

  const { stdout } = await gridcade(['new', '.'], {}, studio.path('here'));

  expect(stdout).toMatch(/Next:\n\n {2}npm install\n/);
  expect(await readdir(studio.path('here'))).toEqual(
    expect.arrayContaining(['.dockerignore', '.gitignore', 'notes.txt', 'vendor']),
  );
});

test('if one of its files exists, it writes none', async () => {
  await studio.write({ 'taken/src/boxes.ts': 'Mine' });

  expect(await studio.run(['new', 'taken'])).toEqual({
    code: 1,
    stdout: '',
    stderr: 'gridcade: Cannot write a project in taken: it already has src/boxes.ts. Nothing was written.\n',
  });
  expect(await readdir(studio.path('taken'), { recursive: true })).toEqual(['src', 'src/boxes.ts']);
  expect(await read('taken/src/boxes.ts')).toBe('Mine');
});

test('a file in place of the folder gives one line', async () => {
  await studio.write({ 'a-file': '' });

  expect(await studio.run(['new', 'a-file'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gridcade: Cannot write a project in a-file: .*not a directory.*\n$/),
  });
});

test('an unknown template is refused with the names of the others', async () => {
  expect(await studio.run(['new', 'chess', '--template', 'shared'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('turn, cards, realtime, daily'),
  });
  expect(await readdir(studio.folder)).not.toContain('chess');
});
