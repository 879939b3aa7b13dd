import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { gridcade } from '../support/cli.js';
import { useProject } from '../support/project.js';

const project = useProject();

const pile = (more: string, top = '') => `import { defineGame, z } from 'gridcade/game';
${top}
export default defineGame({
  kind: 'pile',
  title: 'Pile',
  input: z.object({ take: z.int().min(1).max(3) }),
  view: z.object({ stones: z.int() }),
  start: () => ({ stones: 9 }),
  apply(state, { take }) { state.stones -= take; },
  outcome: ({ stones }) => (stones > 0 ? null : ['won']),
  ${more}
});`;

test('the example games pass', async () => {
  const files = readdirSync('examples/games').filter(
    (name) => /^[\w-]+\.ts$/.test(name) && name !== 'all.ts',
  );

  const { code, stdout, stderr } = await gridcade([
    'check',
    ...files.map((name) => `examples/games/${name}`),
  ]);

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  // Liar’s Dice has two versions.
  expect(stdout.match(/ passed: \d/g)).toHaveLength(files.length + 1);
});

test('a flaw is told with its place, and with a command that finds it again', async () => {
  await project.write({
    'pile.ts': pile('score: ({ stones }) => (stones === -2 ? (null as any).points : 0),'),
  });

  const found = await project.run(['check', 'pile.ts', '--seconds', '50']);
  const [, command] = /Repeat +gridcade (.*)/.exec(found.stderr);

  expect(found.code).toBe(1);
  expect(found.stderr.split('\n')).toEqual([
    'pile.ts: pile throws.',
    '  score threw.',
    "  TypeError: Cannot read properties of null (reading 'points')",
    expect.stringMatching(/^ +at .*score .*pile\.ts:11:\d+\)$/),
    expect.stringMatching(/^ {2}Start +{"seed":\d+,"seats":1}$/),
    expect.stringMatching(/^ {2}Inputs +\[.*{"seat":0,"input":{"take":3}}]$/),
    expect.stringMatching(/^ {2}Repeat +gridcade check pile\.ts --seed \d+$/),
    '',
  ]);
  expect(await project.run(command.split(' '))).toEqual(found);
});

test('it says so when no game ended', async () => {
  await project.write({ 'pile.js': pile('outcome: () => null,') });

  const { code, stdout } = await project.run(['check', 'pile.js', '--seed', '1']);

  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^pile\.js: pile was checked only in part, as no game ended.*\n.* after 20,000 moves/,
  );
});

test.each([
  [
    'chance while loading',
    pile('', 'const LUCK = Math.random();'),
    /loaded, it called Math\.random.*\n +at .*pile\.js:2:/,
  ],
  ['what would stop start-up', pile("kind: 'xonix',"), /^gridcade: pile\.js: kind: There is already/],
  [
    'a game that it cannot play',
    pile("input: z.object({ word: z.string() }), apply: (_s, _i, { refuse }) => refuse('No.'),"),
    /could not be checked: .* Give it legal or bot/,
  ],
])('it fails for %s', async (_what, text, cause) => {
  await project.write({ 'pile.js': text });

  expect(await project.run(['check', 'pile.js', '--seed', '1'])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});
