import { describe, expect, test } from '@jest/globals';
import { outcomeOf } from '../../support/refusal.js';
import { useServer } from '../../support/test-server.js';
import { DAILY, DAY, dice, finishDaily, goTo, meOf, namesOn } from './support.js';

describe('in Berlin', () => {
  const server = useServer({ DAILY_TIME_ZONE: 'Europe/Berlin' }, [dice]);

  test.each([
    ['2030-03-30T22:59:59Z', '2030-03-30', '2030-03-30T23:00:00.000Z'],
    ['2030-03-30T23:00:00Z', '2030-03-31', '2030-03-31T22:00:00.000Z'],
    ['2030-03-31T22:00:00Z', '2030-04-01', '2030-04-01T22:00:00.000Z'],
    ['2030-10-27T22:30:00Z', '2030-10-27', '2030-10-27T23:00:00.000Z'],
    ['2030-10-27T23:00:00Z', '2030-10-28', '2030-10-28T23:00:00.000Z'],
  ])('%s is on %s, which ends at %s', async (time, date, endsAt) => {
    goTo(server, time);
    const ann = await server.guest();

    expect((await ann.post(DAILY)).daily).toBe(date);
    expect(await ann.get(DAILY)).toMatchObject({ date, endsAt });
  });

  test('a streak runs through a day of 23 hours', async () => {
    const ann = await server.guest();
    for (const time of ['2031-03-29T22:59:00Z', '2031-03-30T21:59:00Z', '2031-03-30T22:01:00Z']) {
      goTo(server, time);
      await finishDaily(ann);
    }

    expect(await meOf(ann)).toMatchObject({ streak: 3 });
  });
});

describe('in UTC', () => {
  const server = useServer({}, [dice]);

  test('a game under way at midnight plays on and does not count', async () => {
    goTo(server, '2030-02-01T23:59:58Z');
    const [ann, bob] = [await server.guest('Ann'), await server.guest('Bob')];
    const late = await ann.post(DAILY);
    await ann.move(late, { dice: 3 });
    await finishDaily(bob);
    const stream = await ann.watch(late);

    await server.passMs(3000);
    await ann.move(late, { dice: 0 });

    await stream.until(({ status }) => status === 'won');
    expect(await bob.read(late)).toMatchObject({ visibility: 'public', daily: '2030-02-01' });
    expect([await namesOn(ann, '2030-02-01'), await namesOn(ann)]).toEqual([['Bob'], []]);
    expect(await meOf(ann, '2030-02-01')).toEqual({
      gameId: late.id,
      attempted: true,
      rank: null,
      streak: 0,
      bestStreak: 0,
    });
    expect(await ann.post(DAILY)).toMatchObject({ daily: '2030-02-02', status: 'playing' });
  });

  test('a real-time game runs through midnight', async () => {
    goTo(server, '2030-02-03T23:59:59Z');
    const ann = await server.guest();
    const game = await ann.post('/v1/xonix/daily');
    await ann.resume(game);
    await ann.watch(game);
    expect(await outcomeOf(server.anonymous.read(game))).toBe('NOT_FOUND');

    await server.passMs(2000);

    expect(await server.anonymous.read(game)).toMatchObject({ status: 'playing', visibility: 'public' });
    // It is still ranked, and so shows nothing ahead while it runs.
    expect(await outcomeOf(ann.get(`/v1/games/${game.id}/replay`))).not.toBe('OK');
    await ann.delete(`/v1/games/${game.id}`);
  });

  test('a streak lasts until a whole day is missed', async () => {
    goTo(server, '2030-03-01T12:00:00Z');
    const ann = await server.guest();
    const streaks: string[] = [];
    for (const plays of [true, true, true, false, false, true, true]) {
      if (plays) await finishDaily(ann);
      const { streak, bestStreak } = await meOf(ann);
      streaks.push(`${streak}/${bestStreak}`);
      server.timers.stall(DAY);
    }

    expect(streaks).toEqual(['1/1', '2/2', '3/3', '3/3', '0/3', '1/3', '2/3']);
  });

  test('a loss is a finished challenge', async () => {
    const ann = await server.guest();
    let game = await ann.post(DAILY);
    while (game.status === 'playing') ({ game } = await ann.move(game, { dice: 3 }));

    expect([game.status, await meOf(ann)]).toMatchObject(['lost', { streak: 1, rank: 1 }]);
  });
});
