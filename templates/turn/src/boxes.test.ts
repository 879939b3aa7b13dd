import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'gridcade/engine';
import boxes from './boxes.js';

test('whoever closes a box scores, and moves again', () => {
  const game = createGame(boxes, { seats: 2 });

  game.input({ x: 1, y: 0 }, { seat: 0 });
  game.input({ x: 0, y: 1 }, { seat: 1 });
  game.input({ x: 2, y: 1 }, { seat: 0 });
  game.input({ x: 1, y: 2 }, { seat: 1 });

  assert.deepEqual(game.view().state.points, [0, 1]);
  assert.deepEqual(game.view().toMove, [1]);
});

test('a line is drawn only once', () => {
  const game = createGame(boxes, { seats: 2 });
  game.input({ x: 1, y: 0 }, { seat: 0 });

  assert.throws(() => game.input({ x: 1, y: 0 }, { seat: 1 }), /free line/);
});

test('bots play until every box is taken', () => {
  const game = createGame(boxes, { seats: 2, size: 2 });

  while (game.view().toMove.length > 0) game.playBot(game.view().toMove[0], { playouts: 10 });

  const [first, second] = game.view().state.points;
  assert.equal(first + second, 4);
});
