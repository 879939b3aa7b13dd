import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'gridcade/engine';
import flood, { type Colour, SIZE } from './flood.js';

/** A test can start from any position. This one is red, then blue, and green for the rest. */
function stripes() {
  const rowOf = (colour: Colour, rows = 1) => Array<Colour>(SIZE * rows).fill(colour);
  const cells = [...rowOf('red'), ...rowOf('blue'), ...rowOf('green', SIZE - 2)];
  return createGame(flood, {}, { state: { cells, moves: 0 } });
}

test('filling the board wins, and the score is the number of moves', () => {
  const game = stripes();

  game.input({ colour: 'blue' });
  game.input({ colour: 'green' });

  assert.equal(game.view().status, 'won');
  assert.equal(game.view().seats[0].score, 2);
});

test('a colour must touch the flood', () => {
  assert.throws(() => stripes().input({ colour: 'green' }), /touches the flood/);
});

test('the same draws give the same board, as they do for everyone on one day', () => {
  const boardOf = (seed: number) => createGame(flood, { seed }).view().state.cells;

  assert.deepEqual(boardOf(1), boardOf(1));
  assert.notDeepEqual(boardOf(1), boardOf(2));
});
