import { beforeEach, describe, expect, jest, test } from '@jest/globals';
import { buildClientSchema, getIntrospectionQuery, graphqlSync } from 'graphql';
import { Gate } from '../../src/modules/api/gate.js';
import { type Client, GRAPHQL_TRANSPORTS, pathOf, STREAM_TRANSPORTS } from '../support/client.js';
import { everyFieldOf, inRestSpelling } from '../support/graphql-schema.js';
import { BIG_LEVEL, HALL } from '../support/large-levels.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { slowDown } from '../support/slow-down.js';
import { useServer } from '../support/test-server.js';

const thereAndBack = (times: number) => ({ lurd: `${times}(120rurrd120lulld)` });

async function pagesOf(client: Client, path: string) {
  const pages = [await client.get(path)];
  for (let cursor; (cursor = pages.at(-1).nextCursor);)
    pages.push(await client.get(`${path}&after=${cursor}`));
  return pages.map(({ items }) => items);
}

describe('large answers', () => {
  const server = useServer();
  let ann: Client;
  beforeEach(async () => {
    ann = await server.guest();
  });
  const bigGame = () => ann.create('sokoban', { level: { text: BIG_LEVEL } });

  test('a page of frames ends at its size, and the next goes on from there', async () => {
    const game = await bigGame();
    await ann.move(game, { lurd: '6(ud)' });

    const pages = await pagesOf(ann, `${pathOf(game)}/frames?first=500`);

    expect(pages.map(({ length }) => length)).toEqual([10, 3]);
    expect(pages.flat().map(({ state }) => state.moves)).toEqual([...Array(13).keys()]);
    expect(pages.map(([first]) => first.board.length)).toEqual([128, 128]);
  });

  test('so does a page of games', async () => {
    const ids = [];
    for (let games = 0; games < 12; games++) ids.unshift((await bigGame()).id);

    const pages = await pagesOf(ann, '/v1/games?first=50');

    expect(pages).toHaveLength(2);
    expect(pages.flat().map(({ id }) => id)).toEqual(ids);
  });

  test('and a page of levels', async () => {
    const { id } = await ann.post(
      '/v1/sokoban/collections',
      Buffer.from(Array(300).fill(BIG_LEVEL).join('\n\n')),
    );

    const pages = await pagesOf(ann, `/v1/sokoban/collections/${id}/levels?first=500`);

    expect(pages).toHaveLength(2);
    expect(pages.flat().map(({ number }) => number - 1)).toEqual([...Array(300).keys()]);
  });

  test.each(GRAPHQL_TRANSPORTS)('over %s, GraphQL answers what REST does', async (via) => {
    const game = await bigGame();
    await ann.move(game, { lurd: 'ur' });
    const query = `query ($no: Boolean = false) {
      sokobanGame(id: "${game.id}") ${everyFieldOf('SokobanGame')}
      list: games { items { __typename ...Mine ... on PacmanGame { name } id @include(if: $no) } nextCursor } }
      fragment Mine on SokobanGame { steps: lurd state { a: boxes { x } b: boxes { y } legalMoves } }`;

    const { sokobanGame, list } = await ann.graphql(query, {}, { via });

    const { state, ...rest } = await ann.read(game);
    expect(inRestSpelling('SokobanGame', sokobanGame)).toMatchObject({ state, ...rest });
    const [a, b] = [state.boxes.map(({ x }: any) => ({ x })), state.boxes.map(({ y }: any) => ({ y }))];
    const item = { __typename: 'SokobanGame', steps: 'ur', state: { a, b, legalMoves: ['LEFT', 'RIGHT'] } };
    expect(JSON.stringify(list)).toBe(JSON.stringify({ items: [item], nextCursor: null }));
  });

  test.each(GRAPHQL_TRANSPORTS)('over %s, introspection answers what graphql-js would', async (via) => {
    const whole = await ann.graphql(getIntrospectionQuery({ inputValueDeprecation: true }), {}, { via });
    const schema = buildClientSchema(whole);
    const source = `query ($name: String!, $no: Boolean = false) { __typename ...Types none: __type(name: "No") { name }
      __schema @include(if: $no) { description } }
      fragment Types on Query { __type(name: $name) { __typename kind fields { name type { ofType { name } } } } }`;
    const variableValues = { name: 'SokobanGame' };

    expect(whole).toEqual(
      graphqlSync({ schema, source: getIntrospectionQuery({ inputValueDeprecation: true }) }).data,
    );
    expect(JSON.stringify(await ann.graphql(source, variableValues, { via }))).toBe(
      JSON.stringify(graphqlSync({ schema, source, variableValues }).data),
    );
  });

  test.each(GRAPHQL_TRANSPORTS)('over %s, an operation inside a large result runs once', async (via) => {
    const game = await bigGame();
    await ann.move(game, { lurd: 'ur' });
    const calls = jest.spyOn(Gate.prototype, 'pass');

    const { sokobanGame } = await ann.graphql(
      `{ sokobanGame(id: "${game.id}") { lurd state { boxes { x } moves } id } }`,
      {},
      { via },
    );

    expect(calls.mock.calls.map(([{ name }]) => name)).toEqual(['sokobanGame', 'lurd']);
    calls.mockRestore();
    const boxes = game.state.boxes.map(({ x }: any) => ({ x }));
    expect(JSON.stringify(sokobanGame)).toBe(
      JSON.stringify({ lurd: 'ur', state: { boxes, moves: 2 }, id: game.id }),
    );
  });

  test('one that aliases repeat too often is refused by name', async () => {
    for (let games = 0; games < 2; games++) await bigGame();
    const fields = Array.from({ length: 50 }, (_, n) => `a${n}: state { boxes { x y } goals { x y } }`);
    const query = `{ games { items { ... on SokobanGame { ${fields.join(' ')} } } } }`;

    expect(await problemOf(ann.graphql(query))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      detail: 'The limit is 4 MB in a GraphQL response, besides its largest field.',
    });
  });

  test.each(STREAM_TRANSPORTS)('over %s, heavy and light frames come in order', async (via) => {
    const game = await ann.create('sokoban', { level: { text: HALL } });
    const stream = await ann.watch(game, { via });

    const { events } = await ann.move(game, thereAndBack(10));
    await ann.move(game, { direction: 'up' });

    await stream.until(({ revision }: any) => revision === 2);
    expect(stream.frames.map((frame: any) => frame.events)).toEqual([[], events, []]);
  });

  test('a subscription that cannot be compiled gets every frame', async () => {
    const game = await ann.create('sokoban', { level: { text: HALL } });
    const query = `subscription ($id: ID!) { sokobanTicks(id: $id) { revision board @skip(if: true) } }`;
    const stream = await ann.socket().subscribe(query, { id: game.id }, (data) => data.sokobanTicks);

    for (const direction of ['up', 'down']) await ann.move(game, { direction });

    await stream.until(({ revision }: any) => revision === 2);
    expect(stream.frames).toEqual([{ revision: 0 }, { revision: 1 }, { revision: 2 }]);
  });
});

describe('large requests', () => {
  const server = useServer();
  const schedule = Array.from({ length: 3000 }, (_, n) => ({
    atTick: n + 1,
    direction: n < 2900 ? 'none' : 'DOWN',
  }));
  async function simulate(steps: object) {
    const ann = await server.guest();
    return ann.post(`${pathOf(await ann.create('xonix', { seed: 1 }))}/simulations`, steps);
  }

  test('a long list is read to its end', async () => {
    const whole = await simulate({ ticks: 2910, schedule });

    expect(whole).toEqual(await simulate({ ticks: 2910, schedule: schedule.slice(2900) }));
    expect(whole).not.toEqual(await simulate({ ticks: 2910 }));
  });

  test.each([5, 2999])('a fault in its item %i is named', async (index) => {
    const steps = { ticks: 1, schedule: schedule.map((move, n) => (n === index ? { atTick: 1 } : move)) };

    expect((await problemOf(simulate(steps))).errors).toEqual([
      { path: `schedule.${index}.direction`, message: 'Required' },
    ]);
  });

  describe.each(GRAPHQL_TRANSPORTS)('as a variable over %s', (via) => {
    const moves = schedule.map((move) => ({ ...move, direction: move.direction.toUpperCase() }));
    async function simulateWith(input: object) {
      const ann = await server.guest();
      const { id } = await ann.create('xonix', { seed: 1 });
      const query = `query ($id: ID!, $input: SimulationInput!) {
        simulateXonix(id: $id, input: $input) { state { player { x y } } } }`;
      return ann.graphql(query, { id, input }, { via });
    }

    test('a long list is read to its end', async () => {
      const whole = await simulateWith({ ticks: 2910, schedule: moves });

      expect(whole).toEqual(await simulateWith({ ticks: 2910, schedule: moves.slice(2900) }));
      expect(whole).not.toEqual(await simulateWith({ ticks: 2910 }));
    });

    test.each([{ atTick: 1 }, { atTick: 1, direction: 'UP', speed: 2 }, null])(
      'its item %j is refused as in a short one',
      async (item) => {
        const short = await problemOf(simulateWith({ ticks: 1, schedule: [item] }));
        const long = await problemOf(simulateWith({ ticks: 1, schedule: [...moves, item] }));

        expect(short.detail).toContain('input.schedule[0]');
        expect(long).toMatchObject({ code: 'INVALID_INPUT', detail: short.detail.replace('[0]', '[3000]') });
      },
    );
  });

  test('several at once from one address are all answered, even after a fault', async () => {
    const requests = [-1, 1, 2, 3].map((ticks) => simulate({ ticks, schedule }));

    expect(await Promise.all(requests.map(outcomeOf))).toEqual(['INVALID_INPUT', 'OK', 'OK', 'OK']);
  });

  test.each([
    ['1,000 fields in an object', Object.fromEntries(schedule.map((move, n) => [n, move]))],
    ['1,100,000 items in a list', Array(1_100_001).fill(0)],
    ['1,100,000 objects and lists in a body', Array(600_000).fill([[]])],
  ])('the limit is %s', async (limit, inputs) => {
    const ann = await server.guest();

    expect((await problemOf(ann.post('/v1/replays/verify', { inputs }))).detail).toBe(
      `The limit is ${limit}.`,
    );
  });

  test('what is in a string counts for nothing', async () => {
    const ann = await server.guest();
    const text = `; ${'\\"{,'.repeat(20_000)}\n\n${HALL}`;
    const query =
      'mutation ($text: String) { made: importSokobanCollection(input: { text: $text }) { levelCount } }';

    expect(await ann.graphql(query, { text })).toEqual({ made: { levelCount: 1 } });
  });
});

describe('storage', () => {
  const server = useServer({ MAX_MEGABYTES_PER_PLAYER: '1' });

  test('a retry of a write with a large outcome answers the same', async () => {
    const ann = await server.guest();
    const game = await ann.create('sokoban', { level: { text: HALL } });
    const first = await ann.move(game, thereAndBack(20), { key: 'once' });

    expect(await ann.move(game, thereAndBack(20), { key: 'once' })).toEqual(first);
    expect(first.events).toHaveLength(4800);
  });

  test('large receipts count towards the quota', async () => {
    const ann = await server.guest();
    const game = await ann.create('sokoban', { level: { text: HALL } });
    const outcomes = [];
    for (let write = 0; write < 60; write++) {
      await ann.post(`${pathOf(game)}/restart`).catch(() => undefined);
      outcomes.push(
        await outcomeOf(ann.move(game, { lurd: '120rurrd120lulld120r' }, { key: `key ${write}` })),
      );
    }
    expect([outcomes[0], outcomes.at(-1)]).toEqual(['OK', 'LIMIT_EXCEEDED']);
  });

  test('a game is snapshotted after much work, however few its inputs', async () => {
    const ann = await server.guest();
    const game = await ann.create('sokoban', { level: { text: HALL } });
    await ann.move(game, { lurd: 'u40000(rl)' });
    const clock = slowDown(server, 0.2);

    await ann.post(`${pathOf(game)}/undo`, { count: 80_000 });

    clock.mockRestore();
    expect(await server.storage.games.get(game.id)).toMatchObject({ snapshot: { logLength: 2 }, tail: [] });
  });
});

describe('memory', () => {
  const server = useServer({ MAX_MEGABYTES_IN_MEMORY: '5' });
  const held = async () => Number(/^gridcade_games_in_memory (\d+)/m.exec(await server.metrics())?.[1]);

  test('large games are let go when idle, and refused while too many are in use', async () => {
    const ann = await server.guest();
    const games = [];
    for (let count = 0; count < 5; count++)
      games.push(await ann.create('sokoban', { level: { text: BIG_LEVEL } }));
    expect(await held()).toBe(2);

    for (const game of games.slice(0, 2)) await ann.watch(game, { via: 'sse' });

    expect(await problemOf(ann.read(games[2]))).toMatchObject({
      code: 'UNAVAILABLE',
      detail: 'The server is at its limit of 5 MB of large games in use. Try again later.',
    });
    expect(await ann.create('xonix')).toMatchObject({ status: 'paused' });
  });
});

describe('a write whose caller goes away', () => {
  const server = useServer();

  test('stops, and changes nothing', async () => {
    const ann = await server.guest();
    const created = await ann.create('pacman', { clock: 'stepped', autopilot: true, lives: 99 });
    const stream = await ann.watch(created);
    const game = await ann.read(created);
    const leaving = new AbortController();
    let readings = 0;
    const clock = slowDown(server, 1, () => void (++readings === 100 && leaving.abort()));

    await expect(ann.step(game, { ticks: 36_000 }, { signal: leaving.signal })).rejects.toThrow('aborted');

    expect(await ann.read(game)).toEqual(game);
    clock.mockRestore();
    expect(readings).toBeLessThan(9000);
    await ann.step(game, { ticks: 1 });
    expect(await stream.until(({ revision }: any) => revision === 1)).toMatchObject({ state: { tick: 1 } });
  });
});

describe('an address that is over its limit', () => {
  const server = useServer({ RATE_LIMIT: 'on', RATE_LIMIT_PER_ADDRESS: '100' });

  test('is told so however large its body, and is served again later', async () => {
    const ann = await server.guest();
    const upload = () => outcomeOf(ann.post('/v1/sokoban/collections', HALL + '\n'.repeat(1_000_000)));

    expect([await upload(), await upload(), await upload()]).toEqual(['OK', 'RATE_LIMITED', 'RATE_LIMITED']);
    await server.passMs(20_000);
    expect(await upload()).toBe('OK');
  });
});

describe('charges', () => {
  const server = useServer({ RATE_LIMIT: 'on', RATE_LIMIT_PER_PLAYER: '10' });

  test('a player pays for the bytes of an answer', async () => {
    const [ann, bob] = [await server.guest(), await server.guest()];
    const game = await ann.create('sokoban', { level: { text: BIG_LEVEL } });
    await ann.read(game);

    expect(await outcomeOf(ann.get('/v1/players/me'))).toBe('RATE_LIMITED');
    expect(await outcomeOf(bob.get('/v1/players/me'))).toBe('OK');
  });

  test('and for time', async () => {
    const ann = await server.guest();
    const game = await ann.create('pacman', { clock: 'stepped' });
    const clock = slowDown(server, 5);
    await ann.post(`${pathOf(game)}/simulations`, { ticks: 1500 });
    clock.mockRestore();

    expect(await outcomeOf(ann.get('/v1/players/me'))).toBe('RATE_LIMITED');
  });

  test('a stream that overdraws skips frames until it has been paid for', async () => {
    const [ann, bob] = [await server.guest(), await server.guest()];
    const game = await ann.create('sokoban', { level: { text: BIG_LEVEL }, visibility: 'public' });
    const stream = await bob.watch(game, { via: 'sse' });
    const move = `mutation { moveSokoban(id: "${game.id}", input: { lurd: "ud" }) { applied } }`;
    for (let revision = 1; revision <= 4; revision++) {
      await ann.graphql(move);
      if (revision <= 2) await stream.until((frame: any) => frame.revision === revision);
    }

    await server.passMs(6000);

    await stream.until(({ revision }: any) => revision === 4);
    expect(stream.frames.map(({ revision, board }: any) => [revision, board !== null])).toEqual([
      [0, true],
      [1, false],
      [2, false],
      [4, true],
    ]);
  });
});
