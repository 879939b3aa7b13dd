import { beforeEach, describe, expect, jest, test } from '@jest/globals';
import { type Client, pathOf } from '../support/client.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { Stream } from '../support/stream.js';
import { useServer } from '../support/test-server.js';
import { APIS, call, titled } from './either-api.js';
import { finish, PACMAN, pictureOf, playedTo, playOn, PLAYS, SOKOBAN, TICK_PLAYS } from './plays.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

const faultsIn = async (request) => (await problemOf(request)).errors.map(({ path }) => path);

describe.each(APIS)('over %s', (api) => {
  describe.each(PLAYS)('in $kind', (play) => {
    const { kind, middle, end } = play;
    const fork = ({ id }, input = {}, { as = ann, ...rest }: any = {}) =>
      call(as, api, `fork${titled(kind)}Game`, { id, input, ...rest });
    const simulate = ({ id }, input) => call(ann, api, `simulate${titled(kind)}`, { id, input });
    const frames = ({ id }, args) => call(ann, api, `${kind}Frames`, { id, ...args });

    describe('a fork', () => {
      test.each([0, 1, middle, end - 1])('at %i is the game as it was, and goes on as it did', async (at) => {
        const source = await playedTo(ann, play, end);

        const copy = await fork(source, { at });

        expect(pictureOf(copy)).toEqual(pictureOf(await playedTo(ann, play, at)));
        expect(pictureOf((await playOn(ann, copy, play, at, end)).game)).toEqual(pictureOf(source));
        expect(await ann.read(source)).toEqual(source);
      });

      test('of a public game, from now, is the stranger’s own and private', async () => {
        const bob = await server.guest();
        const source = await playedTo(ann, play, middle, { visibility: 'public' });

        const copy = await fork(source, { name: 'Mine' }, { as: bob });

        expect(copy).toMatchObject({ ...pictureOf(source), clock: source.clock, revision: 0 });
        expect(copy).toMatchObject({ name: 'Mine', player: bob.player, visibility: 'private' });
      });

      test('keeps its whole past when the source’s player is deleted', async () => {
        const bob = await server.guest();
        const source = await playedTo(ann, play, end, { visibility: 'public' });
        const replay = await ann.get(`/v1/games/${source.id}/replay`);
        const copy = await fork(source, {}, { as: bob });

        await ann.delete('/v1/players/me');

        expect(await bob.get(`/v1/games/${copy.id}/replay`)).toEqual(replay);
      });

      test('is made once for a key, also after the source has gone', async () => {
        const source = await playedTo(ann, play, middle);
        const first = await fork(source, {}, { idempotencyKey: 'k' });
        await ann.delete(`/v1/games/${source.id}`);

        expect(await fork(source, {}, { idempotencyKey: 'k' })).toEqual(first);
        expect(await outcomeOf(fork(source, { at: 1 }, { idempotencyKey: 'k' }))).toBe(
          'IDEMPOTENCY_KEY_REUSED',
        );
        expect((await ann.get('/v1/games')).items).toHaveLength(1);
      });
    });

    describe('a simulation', () => {
      test('gives what real play then gives, and stores nothing', async () => {
        const game = await playedTo(ann, play, middle);
        const store = jest.spyOn(server.storage.games, 'store');

        const simulated = await simulate(game, play.between(middle, end));

        expect(store).not.toHaveBeenCalled();
        store.mockRestore();
        expect(await ann.read(game)).toEqual(game);
        const { game: real, events } = await playOn(ann, game, play, middle, end);
        expect(events).not.toEqual([]);
        expect(simulated).toMatchObject({ ...pictureOf(real), status: real.status, events });
      });

      test('may start from an earlier point', async () => {
        const game = await playedTo(ann, play, end);

        const simulated = await simulate(game, { at: 1, ...play.between(1, middle) });

        expect(pictureOf(simulated)).toEqual(pictureOf(await playedTo(ann, play, middle)));
      });
    });

    describe('past frames', () => {
      test.each([7, 500])('in pages of %i hold the true board and every event once', async (first) => {
        const start = await playedTo(ann, play, 0);
        const { game, events } = await playOn(ann, start, play, 0, end);
        const seen = new Stream();

        let after: string | undefined;
        do {
          const page = await frames(game, { rate: 2, first, after });
          expect(page.items[0].board).not.toBeNull();
          for (const frame of page.items) seen.push(frame);
          after = page.nextCursor;
        } while (after);

        const spacing = play === SOKOBAN ? 1 : 30;
        expect(seen.frames.map(({ state }) => state.tick ?? state.moves)).toEqual(
          Array.from({ length: end / spacing + 1 }, (_, index) => index * spacing),
        );
        expect({ board: seen.board, state: seen.frames.at(-1).state }).toEqual(pictureOf(game));
        expect(seen.events).toEqual(events);
      });

      test('begin with the game as it was at `from`', async () => {
        const { items } = await frames(await playedTo(ann, play, end), { from: middle, first: 1 });

        expect(items).toMatchObject([{ ...pictureOf(await playedTo(ann, play, middle)), events: [] }]);
      });
    });

    test('a point in the future, or a cursor of no list, is refused by name', async () => {
      const game = await playedTo(ann, play, middle);

      expect(await faultsIn(fork(game, { at: middle + 1 }))).toEqual(['at']);
      expect(await faultsIn(simulate(game, { at: middle + 1, ...play.between(0, 1) }))).toEqual(['at']);
      expect(await faultsIn(frames(game, { from: middle + 1 }))).toEqual(['from']);
      expect(await faultsIn(frames(game, { after: '3_abc' }))).toEqual(['after']);
      expect(await faultsIn(frames(game, { after: `3_${middle + 1}` }))).toEqual(['after']);
    });
  });
});

describe.each(TICK_PLAYS)('in $kind', (play) => {
  test('a fork onto the real-time clock waits for its player', async () => {
    const source = await playedTo(ann, play, play.middle);

    const fork = await ann.post(`${pathOf(source)}/forks`, { clock: 'realtime' });

    expect(fork).toMatchObject({
      ...pictureOf(source),
      clock: 'realtime',
      status: 'paused',
      pauseReason: 'new',
    });
  });

  test('a pending move acts in a simulation, but is no part of a fork', async () => {
    const [game, untouched] = [await playedTo(ann, play, 0), await playedTo(ann, play, 0)];
    await ann.move(game, { direction: 'right', atTick: 300 });
    const after = async (it) => (await ann.step(it, { ticks: 320 })).game.state;

    const fork = await ann.post(`${pathOf(game)}/forks`);
    const { state } = await ann.post(`${pathOf(game)}/simulations`, { ticks: 320 });

    const unsteered = await after(untouched);
    expect(state).toEqual(await after(game));
    expect(state).not.toEqual(unsteered);
    expect(await after(fork)).toEqual(unsteered);
  });

  test('a lost game can be taken up a tick before its end', async () => {
    const lost = await finish(ann, await playedTo(ann, play, 0, { lives: 1 }));
    const forkAt = (at: number) => ann.post(`${pathOf(lost)}/forks`, { at });

    expect((await forkAt(lost.state.tick)).status).toBe('lost');
    expect((await forkAt(lost.state.tick - 1)).status).toBe('playing');
  });
});

test('a Pac-Man fork still holds the joystick', async () => {
  const fork = await ann.post(`${pathOf(await playedTo(ann, PACMAN, PACMAN.end))}/forks`, { at: 350 });

  expect(fork.state.pacman.heldDirection).toBe('up');
});

test('Sokoban’s past is the current line, without what was taken back', async () => {
  const game = await playedTo(ann, SOKOBAN, 10);
  await ann.post(`${pathOf(game)}/undo`, { count: 8 });
  await ann.move(game, { lurd: 'rr' });

  const fork = await ann.post(`${pathOf(game)}/forks`, { at: 3 });

  expect(await ann.get(`${pathOf(fork)}/lurd`)).toEqual({ lurd: 'ulr' });
});
