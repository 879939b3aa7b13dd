import { beforeEach, expect, test } from '@jest/globals';
import connectFour from '../../../examples/games/connect-four.js';
import { liarsDice } from '../../../examples/games/liars-dice.js';
import type { Gridcade } from '../../../src/sdk/client/index.js';
import { recorded, signedIn, until } from '../../support/live-games.js';
import { useServer } from '../../support/test-server.js';
import { flakyProxy } from '../flaky-proxy.js';
import { bids, taps } from './support.js';

const server = useServer({}, [connectFour, liarsDice, bids, taps]);

let [ann, bob, cat]: Gridcade[] = [];
beforeEach(async () => {
  [ann, bob, cat] = await Promise.all(['Ann', 'Bob', 'Cat'].map((name) => signedIn(server, name)));
});

const watch = (gridcade: Gridcade, game) => recorded(server, gridcade.kind(game.kind).watch(game));

/** The live games of the creator, and of one who is invited. */
async function byInvite(definition, options = {}, guest = bob) {
  const game = await ann.kind(definition).create(options);
  const joined = await guest.api.joinGame({ id: game.id, input: { invite: game.invite! } });
  return Promise.all([watch(ann, joined), watch(guest, joined)]);
}

test('two clients play Connect Four by invite, and they and a spectator see every move and the result', async () => {
  const { id, invite, ...created } = await ann.kind(connectFour).create({ visibility: 'public' });
  const first = await watch(ann, { id, ...created });
  const spectator = await watch(cat, await cat.api.game({ id }));
  expect(first).toMatchObject({ status: 'waiting', mySeat: 0, toMove: [], legalInputs: [] });
  await expect(first.move({ column: 0 })).rejects.toMatchObject({ code: 'NOT_STARTED', status: 409 });

  const second = await watch(bob, await bob.api.joinGame({ id, input: { invite: invite! } }));
  const everyone = [first, second, spectator];
  for (const [turn, column] of [3, 0, 3, 0, 3, 0, 3].entries()) {
    const mover = everyone[turn % 2];
    await until(mover, () => mover.toMove.includes(mover.mySeat!));
    expect(mover.legalInputs).toContainEqual({ column });
    await mover.move({ column });
  }

  for (const live of everyone) {
    await until(live, () => live.status === 'finished');
    const discs = live.frames.flatMap(({ changes }) => changes.map(({ x, y, cell }) => `${cell}${x}${y}`));
    expect(discs).toEqual(['X35', 'O05', 'X34', 'O04', 'X33', 'O03', 'X32']);
    expect(live.board).toEqual(['.......', '.......', '...X...', 'O..X...', 'O..X...', 'O..X...']);
    expect(live.seats).toMatchObject([
      { player: { name: 'Ann' }, outcome: 'won', rank: 1 },
      { player: { name: 'Bob' }, outcome: 'lost', rank: 2 },
    ]);
  }
  expect(everyone.map(({ mySeat }) => mySeat)).toEqual([0, 1, null]);
  expect(spectator.frames.flatMap(({ legalInputs }) => legalInputs)).toEqual([]);
});

test('a live game goes on after a move that is out of turn or illegal', async () => {
  const [first, second] = await byInvite(connectFour);

  await expect(second.move({ column: 0 })).rejects.toMatchObject({ code: 'NOT_YOUR_TURN', status: 409 });
  for (let turn = 0; turn < 6; turn++) await [first, second][turn % 2].move({ column: 0 });
  const [illegal, next] = [first.move({ column: 0 }), first.move({ column: 1 })];

  await expect(illegal).rejects.toMatchObject({ code: 'ILLEGAL_MOVE', message: 'Column 0 is full.' });
  await next;
  await until(second, () => second.board.at(-1) === 'XX.....');
  expect(second).toMatchObject({ connection: 'live', toMove: [1] });
  expect(second.legalInputs.map(({ column }) => column)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a move whose answer is lost counts once, though the turn has passed', async () => {
  const proxy = await flakyProxy(server);
  const [first, second] = await byInvite(connectFour, {}, await signedIn(proxy));
  await first.move({ column: 0 });
  await until(second, () => second.toMove.includes(1));
  proxy.loseAnswerWith(',{"events":[]}]');

  expect(await second.move({ column: 1 })).toEqual({ events: [] });

  await until(second, () => second.toMove.includes(0));
  expect([proxy.lostAnswers, second.board.at(-1)]).toEqual([1, 'XO.....']);
});

test('two seats that move at the same time both count', async () => {
  const [first, second] = await byInvite(bids);

  await Promise.all([first.move({ bid: 3 }), second.move({ bid: 5 })]);

  await until(first, () => first.status === 'finished');
  expect(first.state).toEqual({ bids: [3, 5] });
});

test('a spectator who joins has the seat, and its secrets, in the same live game', async () => {
  const game = await ann.kind(liarsDice).create({ dice: 2, open: true });
  const live = await watch(bob, (await bob.api.openGames()).items[0]);
  expect(live).toMatchObject({ id: game.id, mySeat: null, state: { myDice: null } });

  const { state } = await bob.api.joinGame({ id: game.id });

  await until(live, () => live.status === 'playing');
  expect(live).toMatchObject({ mySeat: 1, state });
  expect(live.state.myDice).toHaveLength(2);
});

test('each seat of a tick game counts its own `seq`', async () => {
  const [first, second] = await byInvite(taps);
  for (let tap = 0; tap < 3; tap++) await first.move({ by: 1 });

  expect(await second.move({ by: 100 })).toEqual({ appliedAtTick: 1, highestSeq: 1 });
  expect(await first.move({ by: 2 })).toEqual({ appliedAtTick: 4, highestSeq: 4 });
  await server.passMs(3200);

  await until(first, () => first.connection === 'closed');
  expect(first).toMatchObject({ status: 'finished', tick: 1, state: { counts: [1, 100] } });
});

test('a ranked match is found, left and rated', async () => {
  const game = await ann.kind(connectFour).match({ ranked: true });
  const live = await watch(ann, game);
  expect(live.status).toBe('waiting');

  expect(await bob.kind('connect-four').match({ ranked: true })).toMatchObject({ id: game.id });
  await until(live, () => live.status === 'playing');
  await bob.api.leaveGame({ id: game.id });

  await until(live, () => live.status === 'finished');
  expect(live.seats[live.mySeat!]).toMatchObject({ player: { name: 'Ann' }, outcome: 'won' });
  expect((await cat.kind(connectFour).ratings()).items).toMatchObject([
    { rank: 1, player: { name: 'Ann' }, games: 1 },
    { rank: 2, player: { name: 'Bob' }, games: 1 },
  ]);
  const around = { around: 'me', first: 1 } as const;
  expect((await bob.kind(connectFour).ratings(around)).items).toMatchObject([
    { rank: 2, player: { name: 'Bob' } },
  ]);
  expect((await cat.kind(connectFour).ratings(around)).items).toEqual([]);
});
