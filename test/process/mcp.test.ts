import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text as readAll } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { type Agent, startAgent } from '../support/mcp-agent.js';

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** Reads the picture of a board as an agent would: by the numbers of its rows. */
function boardIn(text: string) {
  const [, picture] = /\n +0123\d*\n((?: ?\d+ .*\n)+)/.exec(text)!;
  const rows: string[] = [];
  for (const [, y, cells] of picture.matchAll(/^ ?(\d+) (.*)$/gm)) rows[Number(y)] = cells;
  return rows;
}

function find(board: string[], symbol: string) {
  const y = board.findIndex((row) => row?.includes(symbol));
  return [board[y].indexOf(symbol), y];
}

/** The first step of a shortest way from Pac-Man to a dot that passes no ghost. */
function towardsDot(board: string[]) {
  const queue: [number[], string?][] = [[find(board, 'P')]];
  const seen = new Set<string>();
  for (const [[x, y], first] of queue)
    for (const [direction, [dx, dy]] of Object.entries(STEPS)) {
      const next = [x + dx, y + dy];
      const cell = board[y + dy]?.[x + dx];
      if (cell === '.' || cell === 'o') return first ?? direction;
      if (cell === ' ' && !seen.has(next.join())) queue.push([next, first ?? direction]);
      seen.add(next.join());
    }
  return 'none';
}

const legalIn = (text: string) =>
  [...text.matchAll(/^(\{.*?\})(?: ".*")?$/gm)].map(([, it]) => JSON.parse(it));

describe('with a server of its own', () => {
  let agent: Agent;
  beforeAll(async () => {
    agent = await startAgent(['--game', 'examples/games/all.ts']);
  });
  afterAll(() => agent.close());

  test('has five tools, and explains each kind in under 2 kB', async () => {
    const { tools } = await agent.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['list_kinds', 'new_game', 'join_game', 'look', 'move']);

    const kinds = (await agent.use('list_kinds')).text.split('\n\n## ');
    expect(kinds.length).toBeGreaterThan(8);
    for (const kind of kinds) expect(Buffer.byteLength(kind)).toBeLessThan(2000);
    const { text } = await agent.use('list_kinds', { kind: 'sokoban' });
    expect(text).toBe(kinds[0]);
    expect(text).toMatch(/\$ box[^]*direction\?: "up"\|"down"[^]*level\?: \{collection/);
  });

  test('plays Sokoban to the end, and says what blocks a move', async () => {
    const start = await agent.use('new_game', {
      kind: 'sokoban',
      setup: { level: { text: '######\n#@$ .#\n######' } },
    });
    const { game } = start;
    expect(start).toMatchObject({ status: 'playing', yourTurn: true, legalInputs: [{ direction: 'right' }] });
    expect(boardIn(start.text)).toEqual(['######', '#@$ .#', '######']);

    expect(await agent.errorOf('move', { game, input: { direction: 'up' } })).toContain('blocked: wall');
    const { text } = await agent.use('move', { game, input: { lurd: 'ru' } });
    expect(text).toMatch(/stopped after step 1[^]*- box pushed at \(3,1\)/);

    const end = await agent.use('move', { game, input: legalIn(text).at(-1) });
    expect(end).toMatchObject({ status: 'won', yourTurn: false, legalInputs: [] });
    expect(end.text).toMatch(/- solved\n[^]*The game is over. You have won.$/);
    expect((await agent.use('look', { game })).text).not.toContain('- solved');
  });

  test('plays Pac-Man from its picture, and is told of every point', async () => {
    let view = await agent.use('new_game', { kind: 'pacman', setup: { lives: 1 } });
    expect(view.text).toContain('P = pacman, 0 1 2 3 = ghosts');
    expect(find(boardIn(view.text), 'P')).toEqual([13, 26]);
    expect(find(boardIn(view.text), '0')).toEqual([13, 14]);

    const texts: string[] = [];
    while (view.status === 'playing') {
      view = await agent.use('move', {
        game: view.game,
        input: { direction: towardsDot(boardIn(view.text)) },
      });
      texts.push(view.text);
    }
    const points = [...texts.join().matchAll(/ for (\d+) points/g)].reduce(
      (sum, [, it]) => sum + Number(it),
      0,
    );
    expect(points).toBeGreaterThan(500);
    expect(view.text).toContain(`score ${points},`);
    expect(view.text).toContain('You have lost.');
    expect(texts.join()).toContain('- life lost');
    // The countdown of 258 ticks takes few moves.
    expect(texts[2]).toContain('phase "play"');
    expect(Math.max(...texts.map((it) => Buffer.byteLength(it)))).toBeLessThan(2000);
  });

  test('plays as many ticks as it is asked to, and lists a large board by ranges', async () => {
    const { game } = await agent.use('new_game', { kind: 'xonix', setup: { seed: 1 } });
    await agent.use('move', { game, input: { direction: 'down' }, ticks: 20 });
    const { text } = await agent.use('move', { game, ticks: 20 });
    expect(text).toContain('y 0: 0-44=#\ny 1-10: 0=# 22=+ 44=#\ny 11-43: 0=# 44=#\n');
    expect(text).toMatch(/tick 40,[^]*player: \{\(22,10\)/);

    const turf = await agent.use('new_game', { kind: 'turf', setup: { seats: 3, seconds: 5 } });
    const end = await agent.use('move', { game: turf.game, ticks: 300 });
    expect(end.text).toMatch(/- seat \d "Bot \d": captured[^]*You have lost./);
  });

  test('plays a secret game against a bot, from a list of moves that is cut short', async () => {
    const setup = { options: { botStrength: 'easy' } };
    const many = await agent.use('new_game', { kind: 'liars-dice', setup: { ...setup, seats: 6 } });
    expect(many.text).toContain(`cut to the first ${legalIn(many.text).length} of 180`);
    expect(many.legalInputs).toHaveLength(180);
    expect(Buffer.byteLength(many.text)).toBeLessThan(2000);

    let view = await agent.use('new_game', { kind: 'liars-dice', setup: { ...setup, dice: 2 } });
    const { game } = view;
    expect(await agent.errorOf('move', { game, input: {} })).toContain('There is no bid to challenge.');
    let log = '';
    while (view.text.includes('It is your turn.')) {
      view = await agent.use('move', { game, input: legalIn(view.text)[0] });
      log += view.text;
    }
    expect(view.text).toMatch(/The game is over. You have (won|lost).$/);
    const diceLeft = /diceLeft: \[(\d) (\d)\]/.exec(view.text)!;
    expect(log.match(/loses a die/g)).toHaveLength(4 - Number(diceLeft[1]) - Number(diceLeft[2]));
  });

  test('opens a room that a person can join, at the address that it tells', async () => {
    const { game, code, text } = await agent.use('new_game', { kind: 'turf', setup: { bots: 0 } });
    expect(text).toContain(`The room code is ${code}.`);
    const [, url] = /join at (http:\/\/127\.0\.0\.1:\d+)\/#\/join\//.exec(text)!;
    expect(agent.client.getInstructions()).toContain(url);

    const person = await startAgent(['--url', url]);
    const joined = await person.use('join_game', { code }).finally(() => person.close());
    expect(joined.game).toBe(game);
  });

  test('names the cause of a failure', async () => {
    const { game } = await agent.use('new_game', { kind: 'sokoban' });
    const failures: [string, object, RegExp][] = [
      ['new_game', { kind: 'chess' }, /no kind "chess". The kinds are sokoban, pacman/],
      ['new_game', { kind: 'pacman', setup: { lifes: 1 } }, /lifes: Unknown field/],
      ['new_game', { kind: 'sokoban', setup: { level: { text: '#' } } }, /INVALID_LEVEL/],
      ['join_game', { code: 'CCCCCC' }, /NOT_FOUND.*code/],
      ['look', { game: 'none' }, /No such game/],
      ['move', { game, input: { direction: 'north' } }, /direction: Invalid option/],
      ['move', { game }, /needs an input/],
      ['move', { game, input: { direction: 'up' }, ticks: 2 }, /has no ticks/],
    ];
    for (const [tool, input, cause] of failures) expect(await agent.errorOf(tool, input)).toMatch(cause);
  });
});

test('writes only MCP to standard output, and exits when standard input closes', async () => {
  const args = ['dist/src/main.js', 'mcp', '--game', 'test/fixtures/noisy-game.ts'];
  const child = spawn(process.execPath, args, { env: { LOG_LEVEL: 'info' } });
  const [closed, stderr] = [once(child, 'close'), readAll(child.stderr)];
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const request = async (method: string, params: object) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  try {
    const clientInfo = { name: 'test', version: '1' };
    await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    const started = await request('tools/call', { name: 'new_game', arguments: { kind: 'noisy' } });
    const { game, text } = started.structuredContent;
    // The bot has the first move.
    expect(text).toMatch(/- seat 1 "Bot 1": took[^]*It is your turn./);
    const failed = await request('tools/call', { name: 'move', arguments: { game, input: { take: 2 } } });
    expect(failed.isError).toBe(true);
  } finally {
    child.stdin.end();
  }
  expect(await closed).toEqual([0, null]);
  expect((await lines.next()).done).toBe(true);
  for (const source of ['loading', 'the bot', 'a fault'])
    expect(await stderr).toContain(`noise from ${source}`);
});
