import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'gridcade/engine';
import auction from './auction.js';

/** A test can start from any position. */
function lastRound(prize: number) {
  const state = {
    hands: [[30], [7]],
    bids: [null, null],
    lastBids: [],
    prizes: [prize],
    discards: [],
    points: [0, 0],
  };
  return createGame(auction, { seats: 2 }, { state });
}

function scoresAfter(prize: number) {
  const game = lastRound(prize);
  game.input({ card: 30 }, { seat: 0 });
  game.input({ card: 7 }, { seat: 1 });
  return game.view().seats.map(({ score }) => score);
}

test('the highest bid takes a prize, and the lowest a debt', () => {
  assert.deepEqual(scoresAfter(8), [8, 0]);
  assert.deepEqual(scoresAfter(-5), [0, -5]);
});

test('a player sees no other hand, and no bid until all have bid', () => {
  const game = lastRound(8);

  game.input({ card: 30 }, { seat: 0 });

  assert.deepEqual(game.view(1).state, { hand: [7], myBid: null, prize: 8, lastBids: [] });
});

test('a player bids only a card that they hold', () => {
  assert.throws(() => lastRound(8).input({ card: 7 }, { seat: 0 }), /do not hold/);
});
