import { execFileSync } from 'node:child_process';
import { beforeEach, expect, test } from '@jest/globals';
import { useSite } from './support.js';

const site = useSite({ durable: true, refusals: [404] });
const script = execFileSync(
  'node_modules/.bin/esbuild',
  ['test/browser/react-page.ts', '--bundle', '--define:process.env.NODE_ENV="development"'],
  { encoding: 'utf8', maxBuffer: Infinity },
);

/** The page's streams, counted as it sends them. */
const COUNT_STREAMS = `
  window.streams = { opened: 0, open: new Set() };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const { call, cancel } = JSON.parse(text);
    if (call) this.calls = (this.calls ?? 0) + 1;
    if (/Ticks|gameInputs/.test(call)) streams.opened++, streams.open.add(this.calls);
    streams.open.delete(cancel);
    send.call(this, text);
  };`;

const run = (code: string) => site.page.evaluate(code);
/** `waitForFunction` needs `eval`, which the server's pages forbid. */
const until = (condition: string) =>
  run(
    `new Promise(function check(done) { ${condition} ? done() : requestAnimationFrame(() => check(done)); })`,
  );
const streams = () => run('({ opened: streams.opened, open: streams.open.size })');
const newSokoban = () => run('gridcade.api.createSokobanGame().then(({ id }) => id)');

beforeEach(async () => {
  // Any document of the server will do, if it runs no script of its own.
  await site.page.goto('/client.js');
  await run(`${COUNT_STREAMS}\n${script}`);
  await run('gridcade.signIn()');
});

test('StrictMode opens one stream, renders reopen nothing, and unmounting closes it', async () => {
  const id = await newSokoban();
  await run(`show('sokoban', '${id}')`);
  await until(`game.connection === 'live'`);
  await run(`window.before = game; show('sokoban', '${id}')`);
  expect(await run('[seen[0], game === before, Object.isFrozen(game)]')).toEqual([
    { connection: 'connecting', error: null },
    true,
    true,
  ]);
  expect(await streams()).toEqual({ opened: 1, open: 1 });

  await run('unmount()');
  await until(`before.live.connection === 'closed'`);
  expect(await streams()).toEqual({ opened: 1, open: 0 });
});

test.each([
  ['frames', '{}', false],
  ['synced play', '{ rules: { ...xonix } }', true],
])(
  'a real-time game plays on in %s, and earlier snapshots stay as they were',
  async (_, options, isSynced) => {
    await run(
      `gridcade.api.createXonixGame({ input: { ranked: false } }).then(({ id }) => show('xonix', id, () => (${options})))`,
    );
    await until(`game.connection === 'live'`);
    await run(`window.before = game; window.state = JSON.stringify(game.state); game.move('left')`);
    // With its stream closed, the game would pause after 60 ticks.
    await until('game.confirmed.tick > 90');

    expect(await run('game.isSynced')).toBe(isSynced);
    expect(
      await run(
        '[game.status, before.tick, JSON.stringify(before.state) === state, game.move === before.move]',
      ),
    ).toEqual(['playing', 0, true, true]);
    expect(await streams()).toEqual({ opened: 1, open: 1 });
  },
);

test('it follows the id and the rate, and never shows the game of an earlier id', async () => {
  const [first, second] = [await newSokoban(), await newSokoban()];
  expect(await run(`show('sokoban', null), game`)).toEqual({ connection: 'closed', error: null });
  await run(`show('sokoban', '${first}')`);
  await until(`game.connection === 'live'`);

  await run(`seen.length = 0; show('sokoban', 'abandoned'); show('sokoban', '${second}')`);
  await until(`game.connection === 'live'`);
  expect(await run('[...new Set(seen.map(({ id, error }) => id ?? error))]')).toEqual([null, second]);
  expect(await streams()).toEqual({ opened: 2, open: 1 });

  await run(`show('sokoban', '${second}', () => ({ rate: 5 }))`);
  await until(`game.connection === 'live'`);
  expect(await streams()).toEqual({ opened: 3, open: 1 });
});

test('an unknown id and a game of another kind are errors', async () => {
  for (const id of ['unknown', await newSokoban()]) {
    await run(`show('xonix', '${id}')`);
    await until('game.error');
    expect(await run('[game.connection, game.error.code, game.live]')).toEqual([
      'closed',
      'NOT_FOUND',
      undefined,
    ]);
  }
});

test('it waits for a server that is away', async () => {
  const id = await newSokoban();
  await site.restartServer(async () => {
    await run(`show('sokoban', '${id}')`);
    await until(`game.connection === 'reconnecting'`);
  });
  await until(`game.connection === 'live'`);
  expect(await run('[game.id, game.error]')).toEqual([id, null]);
});

test('useGame leaves the game open, and knows of an error that came while it was unmounted', async () => {
  await run(
    'gridcade.api.createSokobanGame().then((created) => follow((window.live = gridcade.watch(created))))',
  );
  await until(`game.connection === 'live'`);
  await run('unmount()');
  expect(await streams()).toEqual({ opened: 1, open: 1 });

  await run('gridcade.api.deleteGame({ id: live.id })');
  await until(`live.connection === 'closed'`);
  expect(await run('follow(live), [game.connection, game.error.code]')).toEqual(['closed', 'NOT_FOUND']);
});
