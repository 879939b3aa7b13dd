import { beforeEach, describe, expect, test } from '@jest/globals';
import { createGame, sokoban } from '../../src/sdk/engine/index.js';
import { type Client, pathOf } from '../support/client.js';
import { outcomeOf, problemOf } from '../support/refusal.js';
import { useServer } from '../support/test-server.js';
import { CLASSIC_SOLUTION } from '../unit/sokoban/classic-solution.js';
import { CORRIDOR, HALL } from './levels.js';

const server = useServer();
let ann: Client;
beforeEach(async () => void (ann = await server.guest()));

const typesOf = (events) => events.map(({ type }) => type);
const undo = (game, count?) => ann.post(`${pathOf(game)}/undo`, { count });
const redo = (game, count?) => ann.post(`${pathOf(game)}/redo`, { count });
const restart = (game) => ann.post(`${pathOf(game)}/restart`);

test('lists its open steps as legal inputs, and still has no bot', async () => {
  const game = await ann.create('sokoban', CORRIDOR);
  const [left, right] = [{ direction: 'left' }, { direction: 'right' }];
  expect(game.legalInputs).toEqual([right]);
  expect((await ann.move(game, right)).game.legalInputs).toEqual([left, right]);
  const { items } = await ann.get(`${pathOf(game)}/frames`);
  expect(items.map(({ legalInputs }) => legalInputs)).toEqual([[right], [left, right]]);
  expect((await ann.move(game, { lurd: 'rr' })).game).toMatchObject({ status: 'won', legalInputs: [] });

  expect((await ann.get('/v1/kinds')).items[0]).toMatchObject({ kind: 'sokoban', hasBot: false });
  const local = createGame(sokoban, CORRIDOR);
  expect(local.view().legalInputs).toEqual([right]);
  expect(() => local.playBot(0)).toThrow('has no bot');
});

describe('the classic level', () => {
  test('is the default', async () => {
    const game = await ann.create('sokoban');

    expect(game).toMatchObject({
      status: 'playing',
      clock: 'turn',
      revision: 0,
      setup: { collection: 'classic', number: 1 },
      state: { player: { x: 11, y: 8 }, moves: 0, legalMoves: ['up'], canUndo: false, canRedo: false },
    });
    expect(game.board).toEqual([
      '    #####          ',
      '    #   #          ',
      '    #$  #          ',
      '  ###  $##         ',
      '  #  $ $ #         ',
      '### # ## #   ######',
      '#   # ## #####  ..#',
      '# $  $          ..#',
      '##### ### #@##  ..#',
      '    #     #########',
      '    #######        ',
    ]);
  });

  test('is solved in one request', async () => {
    const created = await ann.create('sokoban', { level: { collection: 'classic', number: 1 } });

    const { game, applied, blocked, events } = await ann.move(created, { lurd: CLASSIC_SOLUTION });

    const pushes = CLASSIC_SOLUTION.replace(/[lurd]/g, '').length;
    expect({ applied, blocked }).toEqual({ applied: CLASSIC_SOLUTION.length, blocked: null });
    expect(game).toMatchObject({ status: 'won', revision: 1, state: { moves: applied, pushes } });
    expect(game.state.boxes).toEqual(game.state.goals);
    expect(events.at(-1).type).toBe('solved');
  });

  test('is solved key by key over a WebSocket, with a restart half-way', async () => {
    const { id } = await ann.create('sokoban');
    const directions = { l: 'LEFT', u: 'UP', r: 'RIGHT', d: 'DOWN' };
    const move =
      'mutation ($id: ID!, $to: Direction) { moveSokoban(id: $id, input: {direction: $to}) { applied } }';
    const play = async (lurd: string) => {
      const socket = ann.socket();
      for (const letter of lurd.toLowerCase()) await socket.graphql(move, { id, to: directions[letter] });
    };

    await play(CLASSIC_SOLUTION.slice(0, 200));
    await server.restart();
    await play(CLASSIC_SOLUTION.slice(200));

    expect(await ann.get(`/v1/games/${id}`)).toMatchObject({
      status: 'won',
      revision: CLASSIC_SOLUTION.length,
    });
  });
});

describe('a move', () => {
  test('reports pushes, and the win', async () => {
    const { game, events } = await ann.move(await ann.create('sokoban', CORRIDOR), { lurd: '3r' });

    expect(game).toMatchObject({ status: 'won', board: ['#######', '#   @*#', '#######'] });
    expect(typesOf(events)).toEqual(['box_pushed', 'box_pushed', 'box_stored', 'solved']);
  });

  test.each([
    ['wall', '#@ $ .#', 'rur', 1],
    ['box', '#@ $$..#', '2rl', 1],
    ['solved', '#@ $ .#', '3rl', 3],
  ])('that is blocked (%s) keeps the steps before and drops the rest', async (reason, row, lurd, index) => {
    const wall = '#'.repeat(row.length);
    const game = await ann.create('sokoban', { level: { text: [wall, row, wall].join('\n') } });

    expect(await ann.move(game, { lurd })).toMatchObject({
      applied: index,
      blocked: { index, reason },
      game: { state: { moves: index } },
    });
  });

  test('into a dead end says so, and the game goes on', async () => {
    const created = await ann.create('sokoban', { level: { text: '######\n#.@$ #\n######' } });

    const { game, events } = await ann.move(created, { direction: 'right' });

    expect(game).toMatchObject({ status: 'playing', state: { deadlocked: true } });
    expect(typesOf(events)).toContain('deadlocked');
  });

  test.each([
    [{ lurd: 'dux' }, 'INVALID_INPUT'],
    [{ direction: 'none' }, 'INVALID_INPUT'],
    [{ lurd: '50000(du)d' }, 'LIMIT_EXCEEDED'],
  ])('of %j is %s, and none of it is made', async (move, code) => {
    const game = await ann.create('sokoban', HALL);

    expect(await outcomeOf(ann.move(game, move))).toBe(code);
    expect(await ann.read(game)).toEqual(game);
  });

  test('may have 100,000 steps', async () => {
    const game = await ann.create('sokoban', HALL);

    expect(await ann.move(game, { lurd: '50000(du)' })).toMatchObject({ applied: 100_000 });
  });
});

describe('a move to a place', () => {
  const push = { from: { x: 3, y: 1 }, to: { x: 5, y: 1 } };

  test('walks round boxes, in steps that are undone one by one', async () => {
    const { game, applied } = await ann.move(await ann.create('sokoban', HALL), { walkTo: { x: 3, y: 1 } });

    expect(applied).toBe(4);
    expect(game.state).toMatchObject({ player: { x: 3, y: 1 }, pushes: 0 });
    expect((await undo(game)).game.state.player).toEqual({ x: 3, y: 2 });
  });

  test('pushes a box there, which lasts across a restart of the server', async () => {
    const { game, events } = await ann.move(await ann.create('sokoban', CORRIDOR), { push });
    await server.restart();

    expect(typesOf(events)).toEqual(['box_pushed', 'box_pushed', 'box_stored', 'solved']);
    expect(await ann.read(game)).toMatchObject({ status: 'won', state: { moves: 3, pushes: 2 } });
  });

  test.each([
    { walkTo: { x: 4, y: 1 } },
    { walkTo: { x: -1, y: 0 } },
    { push: { ...push, to: { x: 1, y: 1 } } },
  ])('is blocked if there is no way, as for %j', async (move) => {
    const game = await ann.create('sokoban', CORRIDOR);

    expect(await ann.move(game, move)).toMatchObject({
      applied: 0,
      blocked: { index: 0, reason: 'unreachable' },
      game: { board: game.board },
    });
  });

  test.each([
    { walkTo: { x: 2 } },
    { walkTo: { x: 1.5, y: 1 } },
    { walkTo: { x: 2, y: 1, z: 0 } },
    { push: { from: push.from } },
    { push, walkTo: { x: 2, y: 1 } },
  ])('is refused as %j', async (move) => {
    expect(await outcomeOf(ann.move(await ann.create('sokoban', CORRIDOR), move))).toBe('INVALID_INPUT');
  });

  test('is the same in GraphQL', async () => {
    const { id } = await ann.create('sokoban', CORRIDOR);
    const mutation = `mutation ($id: ID!, $goal: PositionInput!) {
      blocked: moveSokoban(id: $id, input: {walkTo: $goal}) { blocked { index reason } }
      walked: moveSokoban(id: $id, input: {walkTo: {x: 2, y: 1}}) { applied }
      pushed: moveSokoban(id: $id, input: {push: {from: {x: 3, y: 1}, to: $goal}}) { applied game { status } }
    }`;

    expect(await ann.graphql(mutation, { id, goal: push.to })).toEqual({
      blocked: { blocked: { index: 0, reason: 'UNREACHABLE' } },
      walked: { applied: 1 },
      pushed: { applied: 2, game: { status: 'WON' } },
    });
  });
});

describe('history', () => {
  let start;
  let won;
  beforeEach(async () => {
    start = await ann.create('sokoban', CORRIDOR);
    won = (await ann.move(start, { lurd: 'rrr' })).game;
  });

  test('undo takes back one step, and reopens a won game', async () => {
    expect((await undo(won)).game).toMatchObject({
      status: 'playing',
      board: ['#######', '#  @$.#', '#######'],
      state: { moves: 2, pushes: 1, canUndo: true, canRedo: true },
    });
  });

  test('undo and redo count in steps, and stop at the ends', async () => {
    expect((await undo(won, 2)).game.state.moves).toBe(1);
    expect((await undo(won, 99)).game.board).toEqual(start.board);
    expect((await redo(won)).game.state.moves).toBe(1);
    expect((await redo(won, 99)).game).toMatchObject({ status: 'won', state: won.state });
  });

  test('restart undoes everything and keeps it to redo, also across a restart of the server', async () => {
    expect((await restart(won)).game.state).toEqual({ ...start.state, canRedo: true });
    await server.restart();

    const { game, events } = await redo(won, 3);

    expect(game).toMatchObject({ status: 'won', board: won.board });
    expect(typesOf(events)).toContain('solved');
  });

  test('a move clears what could be redone', async () => {
    await undo(won);

    const { game } = await ann.move(won, { direction: 'left' });

    expect(game.state.canRedo).toBe(false);
    expect((await redo(won)).game.state).toEqual(game.state);
  });

  test('is the same in GraphQL', async () => {
    const mutation = `mutation ($id: ID!) {
      undoSokoban(id: $id) { game { state { moves } } }
      restartSokoban(id: $id) { game { state { moves } } }
      redoSokoban(id: $id, input: {count: 3}) { game { status } }
    }`;

    expect(await ann.graphql(mutation, { id: won.id })).toEqual({
      undoSokoban: { game: { state: { moves: 2 } } },
      restartSokoban: { game: { state: { moves: 0 } } },
      redoSokoban: { game: { status: 'WON' } },
    });
  });
});

describe('a level', () => {
  test('is read from text, with its title and rows made equal', async () => {
    const text = '; Tiny\r\n####\r\n#--##\r\n#@$.#\r\n#####\r\n';

    expect(await ann.create('sokoban', { level: { text } })).toMatchObject({
      setup: { collection: null, number: null, title: 'Tiny' },
      board: ['#### ', '#  ##', '#@$.#', '#####'],
    });
  });

  test('that starts solved needs a push to be won', async () => {
    const game = await ann.create('sokoban', { level: { text: '#####\n#@ *#\n#####' } });

    expect(game.status).toBe('playing');
    expect((await ann.move(game, { direction: 'right' })).game.status).toBe('playing');
  });

  test.each([
    ['hello', /no level/],
    ['#####\n#@$.#\n# ###', /not closed.*row 3, column 2/],
    ['#####\n# $.#\n#####', /no player/],
    ['######\n#@$.@#\n######', /2 players.*row 2, column 2.*row 2, column 5/],
    ['######\n#@$$.#\n######', /2 boxes.*1 goal/],
  ])('of %j is refused with the cause', async (text, cause) => {
    expect(await problemOf(ann.create('sokoban', { level: { text } }))).toMatchObject({
      code: 'INVALID_LEVEL',
      detail: expect.stringMatching(cause),
    });
    expect((await ann.get('/v1/games')).items).toEqual([]);
  });

  test.each([
    [{ collection: 'classic', number: 999 }, 'NOT_FOUND'],
    [{ collection: 'unheard-of', number: 1 }, 'NOT_FOUND'],
    [{ collection: 'classic' }, 'INVALID_INPUT'],
    [{ collection: 'classic', number: 1, ...CORRIDOR.level }, 'INVALID_INPUT'],
  ])('given as %j is %s', async (level, code) => {
    expect(await outcomeOf(ann.create('sokoban', { level }))).toBe(code);
  });

  test('is at most 128 wide', async () => {
    const ofWidth = (width: number) => {
      const wall = '#'.repeat(width);
      return { level: { text: [wall, `${'#@$.'.padEnd(width - 1)}#`, wall].join('\n') } };
    };

    expect(await outcomeOf(ann.create('sokoban', ofWidth(128)))).toBe('OK');
    expect(await outcomeOf(ann.create('sokoban', ofWidth(129)))).toBe('LIMIT_EXCEEDED');
  });
});

test('a turn game can be neither paused nor resumed', async () => {
  const game = await ann.create('sokoban');

  expect(await outcomeOf(ann.pause(game))).toBe('WRONG_CLOCK');
  expect(await outcomeOf(ann.resume(game))).toBe('WRONG_CLOCK');
});
