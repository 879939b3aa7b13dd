import { expect, it } from '@jest/globals';
import { gameFrom, pictureOf, play, sideBySide } from './picture.js';

const EXAMPLES = [
  {
    rule: 'a capture fills the side without the ball',
    command: 'down',
    pictures: `
      #########    #########
      #..+....#    ####....#
      #..+..o.# -> ####..o.#
      #..p....#    ####....#
      #########    ###P#####`,
    then: { percent: 42, score: 90 },
  },
  {
    rule: 'with a ball on each side, only the trail is gained',
    command: 'down',
    pictures: `
      #########    #########
      #..+....#    #..#....#
      #o.+..o.# -> #o.#..o.#
      #..p....#    #..#....#
      #########    ###P#####`,
    then: { percent: 14, score: 30 },
  },
  {
    rule: 'only balls protect a region',
    command: 'down',
    pictures: `
      #########    #########
      #g.e+...#    #G#E#...#
      #.d.+.o.# -> ##D##.o.#
      #...p...#    #####...#
      #########    ####P####`,
    then: { percent: 57, score: 120 },
  },
  {
    rule: 'a region does not leak through a corner',
    command: 'left',
    pictures: `
      #########    #########
      #..#....#    ####....#
      #..#..o.# -> ####..o.#
      #p#.....#    P##.....#
      #########    #########`,
    then: { percent: 38, score: 50 },
  },
  {
    rule: 'reversing onto the trail costs a life, shield or not',
    given: { round: { effects: { shieldTicks: 100 } } },
    command: 'up',
    pictures: `
      #########    ####P####
      #.+.....#    #.......#
      #.p...o.# -> #.....o.#
      #.......#    #.......#
      #########    #########`,
    then: { lives: 2, effects: { shieldTicks: 0 } },
  },
  {
    rule: 'a ball that hits the trail stops there',
    given: { enemies: [{ due: true, dx: -1, dy: 1 }] },
    pictures: `
      #########    ####P####
      #..+o...#    #..o....#
      #..+....# -> #.......#
      #..p....#    #.......#
      #########    #########`,
    then: { lives: 2 },
  },
  {
    rule: 'balls bounce off a corner, a wall and a tip',
    given: { enemies: [{ due: true, dx: -1, dy: -1 }, { due: true }, { due: true }] },
    pictures: `
      ####P####    ####P####
      #o......#    #o......#
      #...o...# -> #....o..#
      #.o..#..#    #..o.#..#
      #########    #########`,
    then: {
      enemies: [
        { dx: 1, dy: 1 },
        { dx: 1, dy: -1 },
        { dx: 1, dy: -1 },
      ],
    },
  },
  {
    rule: 'player and chaser cannot swap cells',
    given: { enemies: [{ due: true, spawn: { x: 7, y: 3 } }] },
    command: 'right',
    pictures: `
      #PC######    ####P####
      #.......#    #.......#
      #...o...# -> #...o...#
      #.......#    #......c#
      #########    #########`,
    then: { lives: 2 },
  },
  {
    rule: 'with the last ball killed, a capture takes both sides',
    given: { round: { effects: { killerTicks: 100 } } },
    command: 'down',
    ticks: 5,
    pictures: `
      #########    #########
      #..+....#    #########
      #..p....# -> #########
      #..o....#    #########
      #########    ###P#####`,
    then: { percent: 100, lives: 4, score: 2160 },
  },
  {
    rule: 'a trail outlives the cell it set out from',
    given: { enemies: [{ due: true, dx: 1, dy: 0 }] },
    pictures: `
      #########    #########
      ##E#....#    ###e....#
      #..+..o.# -> #..+..o.#
      #..p....#    #..p....#
      #########    #########`,
    then: { percent: 9, lives: 3 },
  },
  {
    rule: 'an eater spares the player’s cell and the border',
    given: {
      enemies: [
        { due: true, dx: 0, dy: -1 },
        { due: true, dx: 0, dy: -1 },
      ],
    },
    pictures: `
      #########    ######E##
      ##P...e.#    ##P.....#
      #.e.o...# -> #...o...#
      #.......#    #.......#
      #########    #########`,
    then: { percent: 9, lives: 3 },
  },
  {
    rule: 'a ball on the trail reopens its cell and joins both sides',
    given: { enemies: [{ onTrail: true }], round: { effects: { shieldTicks: 100 } } },
    command: 'down',
    pictures: `
      #########    #########
      #..+....#    #..#....#
      #..o....# -> #..o....#
      #..p....#    #..#....#
      #########    ###P#####`,
    then: { percent: 9, score: 20 },
  },
];

it.each(EXAMPLES)('$rule', ({ given, command, ticks, pictures, then }) => {
  const [before, after] = sideBySide(pictures);
  const game = gameFrom(before, given);
  play(game, command, ticks);
  expect(pictureOf(game)).toEqual(after);
  expect(game.view()).toMatchObject(then);
});
