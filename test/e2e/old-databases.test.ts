import { readdirSync, readFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import connectFour from '../../examples/games/connect-four.js';
import liarsDice from '../../examples/games/liars-dice.js';
import snake from '../../examples/games/snake.js';
import { boardAt, PERIODS } from '../../src/domain/features/rankings/periods.js';
import tally from '../fixtures/writer/tally.js';
import { ADMIN_TOKEN, adminOf } from '../support/admin.js';
import { pathOf } from '../support/client.js';
import { useServer } from '../support/test-server.js';

/** What a release answered when it opened its own file: see write-database.js. Later ones may add fields. */
interface Recording {
  ticksPlayedOn: number;
  games: RecordedGame[];
  reads: Exchange[];
  retries: Exchange[];
}
type RecordedGame = { what: string; token: string; others?: string[]; game: any; replay?: any; later?: any };
type Exchange = { token: string; method: string; path: string; body?: unknown; key?: string; answer?: any };

const FIXTURES = 'test/fixtures';
const versions = readdirSync(FIXTURES).flatMap((name) => /^(.+)\.sqlite$/.exec(name)?.[1] ?? []);

const COUNTDOWN_MS = 3000;

const LOG_BEFORE_SNAPSHOTS = `log_entries
  WHERE position < (SELECT log_length FROM snapshots WHERE snapshots.game_id = log_entries.game_id)`;

/**
 * Clocks stand still while the server is down, so a deadline is later than it was, and a room code has expired. And
 * Sokoban now lists the steps that are open to its player.
 */
const timeless = (recorded: object) =>
  JSON.parse(JSON.stringify(recorded), (key, value) => {
    if (value?.kind === 'sokoban' && value.legalInputs && value.toMove.includes(value.mySeat))
      return { ...value, legalInputs: value.state.legalMoves.map((direction: string) => ({ direction })) };
    if (key === 'timer' && value?.endsAt) return { ...value, endsAt: expect.any(String) };
    if (value?.kind && value.code) return { ...value, code: null };
    return ['deadline', 'serverTime'].includes(key) && value ? expect.any(String) : value;
  });

describe.each(versions)('a database written by %s', (version) => {
  const server = useServer({ ADMIN_TOKEN }, [connectFour, ...liarsDice, snake, tally]);
  const { ticksPlayedOn, games, reads, retries }: Recording = JSON.parse(
    readFileSync(join(FIXTURES, `${version}.json`), 'utf8'),
  );
  const undecided = games.filter(({ game }) => !['won', 'lost', 'finished'].includes(game.status));
  const shared = undecided.filter(({ game }) => game.seats?.length > 1);
  const alone = undecided.filter((recorded) => !shared.includes(recorded));

  /** Starts the server on a fresh copy of the file, less the rows given. */
  async function open({ without }: { without?: string } = {}) {
    await server.stop();
    await copyFile(join(FIXTURES, `${version}.sqlite`), join(server.folder, 'gridcade.sqlite'));
    if (without) await server.query(`DELETE FROM ${without}`);
    await server.start();
  }

  async function expectAnswer({ token, method, path, body, key, answer }: Exchange) {
    const client = token === ADMIN_TOKEN ? adminOf(server) : server.withToken(token);
    const given = await client.rest(method, path, body, { key });
    expect({ answer: given }).toMatchObject(timeless({ answer }));
  }

  async function expectAsItWas({ token, game }: RecordedGame) {
    expect(await server.withToken(token).read(game)).toMatchObject(timeless(game));
  }

  async function expectVerified(replay: object) {
    expect(await server.anonymous.post('/v1/replays/verify', replay)).toMatchObject({ valid: true });
  }

  async function playOn({ token, game }: RecordedGame) {
    const player = server.withToken(token);
    if (game.clock === 'turn') {
      for (const action of ['redo', 'undo']) await player.post(`${pathOf(game)}/${action}`);
      await player.move(game, { lurd: 'lur' });
    } else if (game.clock === 'stepped') {
      await player.step(game, { ticks: ticksPlayedOn });
    } else {
      await player.resume(game);
      await server.passTicks(ticksPlayedOn);
      await player.pause(game);
    }
    return player.read(game);
  }

  async function playOnTogether({ token, others = [], game }: RecordedGame) {
    const players = [token, ...others].map((each) => server.withToken(each));
    if (game.status === 'waiting') {
      players.push(await server.guest());
      await players[1].post(`/v1/games/${game.id}/join`, { invite: game.invite });
    } else if (game.clock === 'turn') {
      const views = await Promise.all(players.map((player) => player.read(game)));
      const mover = views.findIndex(({ legalInputs }) => legalInputs.length > 0);
      await players[mover].move(game, views[mover].legalInputs[0]);
    } else if (game.clock === 'stepped') {
      await players[0].step(game, { ticks: ticksPlayedOn });
    } else {
      await Promise.all(players.map((player) => player.watch(game)));
      await server.passMs(COUNTDOWN_MS);
      await server.passTicks(ticksPlayedOn);
    }
    return players;
  }

  describe('as it is', () => {
    beforeAll(() => open());

    test.each(games)('has its game of $what', async (recorded) => {
      const { token, game, replay } = recorded;
      await expectAsItWas(recorded);
      // That of a ranked or shared game is sealed until the game ends.
      if (!replay) return;
      expect(await server.withToken(token).get(`/v1/games/${game.id}/replay`)).toMatchObject(replay);
      await expectVerified(replay);
    });

    test.each(reads)('answers $path', expectAnswer);

    test.each(retries)('answers a retry of $key, and writes nothing', async (retry) => {
      const written = () => server.query('SELECT id, revision, log_length FROM games ORDER BY id');
      const before = await written();

      await expectAnswer(retry);
      expect(await written()).toEqual(before);
    });
  });

  describe('played on', () => {
    beforeAll(() => open());

    test.each(alone)('goes on with its game of $what', async (recorded) => {
      const { token, game, replay, later } = recorded;
      const now = await playOn(recorded);

      if (later) expect(now).toMatchObject({ board: later.board, state: later.state });
      else
        expect(now).toMatchObject({
          autopilot: game.autopilot,
          state: { tick: game.state.tick + ticksPlayedOn },
        });
      // The new entries follow the old ones in one log.
      if (replay) await expectVerified(await server.withToken(token).get(`/v1/games/${game.id}/replay`));
    });

    for (const recorded of shared)
      test(`goes on with its game of ${recorded.what}`, async () => {
        const { game, later } = recorded;
        const players = await playOnTogether(recorded);
        const now = await players[0].read(game);

        expect(now).toMatchObject({ status: 'playing', ...later });
        if (game.clock === 'turn') expect(now.revision).toBeGreaterThan(game.revision);
        else expect(now.tick).toBeGreaterThan(game.tick);
        // Ending it unseals its replay.
        await players.at(-1)!.post(`/v1/games/${game.id}/leave`);
        if (game.kind === tally.kind) await players[0].post(`/v1/games/${game.id}/leave`);
        await expectVerified(await players[0].get(`/v1/games/${game.id}/replay`));
      });
  });

  test('has its results on the leaderboards of their day and week', async () => {
    await open();
    const [{ at }] = await server.query('SELECT max(at) AS at FROM results');
    // A daily challenge has one board for its date, and no periods.
    const leaderboards = await server.query(
      `SELECT DISTINCT chart FROM results WHERE chart NOT LIKE 'daily%'`,
    );
    expect(leaderboards).not.toEqual([]);

    for (const { chart } of leaderboards) {
      const [all, ...others] = PERIODS.map((period) =>
        server.storage.leaderboards.of(boardAt(chart, period, at)),
      );
      const entries = await all.after(undefined, 99);
      for (const board of [all, ...others]) {
        expect(await board.after(undefined, 99)).toEqual(entries);
        expect(await board.countThrough(entries.at(-1)!)).toBe(entries.length);
      }
    }
  });

  describe('without its snapshots', () => {
    beforeAll(() => open({ without: 'snapshots' }));

    test.each(games)('restores its game of $what from the log', expectAsItWas);
  });

  // A server that ignored a snapshot would have no way to arrive at the game.
  describe('without the log that its snapshots cover', () => {
    beforeAll(() => open({ without: LOG_BEFORE_SNAPSHOTS }));

    async function expectRestoredFromSnapshot(recorded: RecordedGame) {
      const [{ covered, tail }] = await server.query(
        `SELECT log_length AS covered, (SELECT count(*) FROM log_entries WHERE game_id = it.game_id) AS tail
        FROM snapshots AS it WHERE game_id = '${recorded.game.id}'`,
      );
      expect(Math.min(covered, tail)).toBeGreaterThan(0);
      await expectAsItWas(recorded);
    }

    test.each(games.filter(({ what }) => what.endsWith('long')))(
      'restores its game of $what from the snapshot and the log after it',
      expectRestoredFromSnapshot,
    );
  });
});
