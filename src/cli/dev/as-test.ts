import { inspect } from 'node:util';
import { isMove, type LogEntry } from '../../domain/game/engine/log-entry.js';
import { seatsIn } from '../../domain/game/engine/roster.js';
import type { BenchGame } from './bench-game.js';
import type { Export } from './build.js';

/** Writes a test for `node:test` that plays the game so far, and expects what the seats now see. */
export function asTest(bench: BenchGame, { specifier, index }: Export): string {
  const { engine, rules, table, point } = bench;
  const isTurnGame = rules.pace === 'turn';
  const played = bench.past.history.filter((entry, count) =>
    isTurnGame ? count < point : entry.tick <= point,
  );
  let tick = 0;
  const stepTo = (last: number): string[] => {
    const ticks = last - tick;
    tick = last;
    return ticks > 0 ? [`game.step(${ticks});`] : [];
  };
  const viewers = rules.secret ? seatsIn(engine) : [0];
  const options = { ...table.setup, seats: table.seats, seed: table.seed };
  const lines = [
    `const game = createGame(rules${index === undefined ? '' : `[${index}]`}, ${code(options)});`,
    '',
    ...played.flatMap((entry) => [...(isMove(entry) ? [] : stepTo(entry.tick)), ...callsOf(entry)]),
    ...stepTo(engine.tick),
    '',
    `assert.equal(game.view().status, ${code(engine.status)});`,
    ...viewers.map((seat) => `assert.deepEqual(game.view(${seat}).state, ${code(engine.view(seat).state)});`),
  ];
  return [
    "import assert from 'node:assert/strict';",
    "import { test } from 'node:test';",
    "import { createGame } from 'gridcade/engine';",
    `import rules from ${code(specifier)};`,
    '',
    `test(${code(`${rules.definition.title}, up to ${isTurnGame ? 'step' : 'tick'} ${point}`)}, () => {`,
    lines.join('\n').replace(/^(?=.)/gm, '  '),
    '});',
    '',
  ].join('\n');
}

function callsOf(entry: LogEntry): string[] {
  if (isMove(entry)) {
    const { seat, tick, input } = entry;
    return [`game.input(${code(input)}, ${code(tick > 0 ? { seat, atTick: tick } : { seat })});`];
  }
  if ('timer' in entry) return ['game.fireTimer();'];
  if ('join' in entry) return ['game.join();'];
  return ('leave' in entry ? entry.leave : entry.forfeit).map((seat) => `game.leave(${seat});`);
}

/** Writes plain data as JavaScript. */
function code(value: unknown): string {
  return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: 100 });
}
