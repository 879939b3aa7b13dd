import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'gridcade/engine';
import sumo from './sumo.js';

test('a wrestler who runs out of the ring loses', () => {
  const game = createGame(sumo, { seats: 2 });

  game.input({ x: -1 }, { seat: 0 });
  game.step(60);

  assert.deepEqual(
    game.view().seats.map(({ outcome }) => outcome),
    ['lost', 'won'],
  );
});

test('a charge shoves a rival out', () => {
  const game = createGame(sumo, { seats: 2 });

  game.input({ x: 1 }, { seat: 0 });
  const [fall] = game.step(90);

  assert.equal(fall.seat, 1);
});
