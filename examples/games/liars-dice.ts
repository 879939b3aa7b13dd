import { defineGame, type Random, z } from 'gridcade/game';

const Bid = z
  .object({ count: z.int().min(1), face: z.int().min(1).max(6) })
  .meta({ id: 'Bid', description: 'A claim that at least `count` of all the dice show `face`.' });
type Bid = z.infer<typeof Bid>;

interface State {
  /** Each seat's dice. A seat with none is out. */
  cups: number[][];
  turn: number;
  /** The bid that stands in this round, and whose it is. */
  bid: Bid | null;
  bidder: number;
  /** The cups of the round before, which everyone has seen. */
  revealed: number[][];
}

const FACES = [1, 2, 3, 4, 5, 6];

const inWords = ({ count, face }: Bid) => `${count} ${count === 1 ? 'die' : 'dice'} showing ${face}`;
const roll = (dice: number, random: Random) => Array.from({ length: dice }, () => 1 + random.pick(6));

/** Every bid of more dice, or of as many with a higher face. */
function raises({ cups, bid }: State): Bid[] {
  return cups
    .flat()
    .flatMap((_, index) => FACES.map((face) => ({ count: index + 1, face })))
    .filter(({ count, face }) => !bid || (count - bid.count || face - bid.face) > 0);
}

/** This seat, or else the next that has dice. */
function firstInPlay(cups: number[][], seat: number): number {
  return cups[seat % cups.length].length > 0 ? seat % cups.length : firstInPlay(cups, seat + 1);
}

export const liarsDice = defineGame({
  kind: 'liars-dice',
  version: 2,
  title: 'Liar’s Dice',
  description: 'Raise the bid or challenge it. Whoever is wrong loses a die, and the last with dice wins.',
  help: `You see only your own dice. A bid claims that at least so many of all the dice show a face.
On your turn, bid more dice, or as many with a higher face, or challenge the bid that stands.
After a challenge, whoever was wrong loses a die and everyone rolls again. The last player with dice wins.`,
  seats: { min: 2, max: 6 },
  secret: true,
  setup: z.object({ dice: z.int().min(1).max(5).default(5).describe('How many each seat begins with.') }),
  input: z.object({ bid: Bid.optional().describe('Leave it out to challenge the bid that stands.') }),
  view: z.object({
    myDice: z.array(z.int()).nullable().describe('Null for a spectator.'),
    diceLeft: z.array(z.int()).describe('By seat.'),
    bid: Bid.nullable(),
    revealed: z
      .array(z.array(z.int()))
      .meta({ title: 'Last round', description: 'Each seat’s dice in the round before.' }),
  }),
  events: ['raised', 'challenged', 'lost_die'],

  start({ setup, seats, random }): State {
    const cups = Array.from({ length: seats }, () => roll(setup.dice, random));
    return { cups, turn: 0, bid: null, bidder: 0, revealed: [] };
  },

  toMove: ({ turn }) => [turn],
  legal: (state) => [...(state.bid ? [{}] : []), ...raises(state).map((bid) => ({ bid }))],
  label: ({ bid }) => (bid ? `Bid ${inWords(bid)}` : 'Challenge'),

  apply(state, { bid }, { seat, random, emit, refuse }) {
    if (bid) {
      if (!raises(state).some(({ count, face }) => count === bid.count && face === bid.face))
        return refuse('Bid higher, and no more dice than there are.');
      state.bid = bid;
      state.bidder = seat;
      state.turn = firstInPlay(state.cups, seat + 1);
      return emit({ type: 'raised', seat, text: `{${seat}} bids ${inWords(bid)}` });
    }

    if (!state.bid) return refuse('There is no bid to challenge.');
    const { count, face } = state.bid;
    const wasTrue = state.cups.flat().filter((die) => die === face).length >= count;
    const loser = wasTrue ? seat : state.bidder;
    state.revealed = state.cups;
    state.cups = state.cups.map((cup, owner) => roll(cup.length - (owner === loser ? 1 : 0), random));
    state.bid = null;
    state.turn = firstInPlay(state.cups, loser);
    emit({ type: 'challenged', seat, text: `{${seat}} challenges a ${wasTrue ? 'true' : 'false'} bid` });
    emit({ type: 'lost_die', seat: loser, text: `{${loser}} loses a die` });
  },

  // A seat is decided as soon as it has no dice, so those who last longer rank higher.
  outcome({ cups }) {
    const isOver = cups.filter((cup) => cup.length > 0).length === 1;
    return cups.map((cup) => (cup.length === 0 ? 'lost' : isOver ? 'won' : null));
  },

  // For the bot: the same game as this seat sees it, with the other cups rolled again.
  resample: (state, seat, random) => ({
    ...state,
    cups: state.cups.map((cup, owner) => (owner === seat ? cup : roll(cup.length, random))),
  }),

  show: ({ cups, bid, revealed }, seat) => ({
    myDice: seat === null ? null : cups[seat],
    diceLeft: cups.map((cup) => cup.length),
    bid,
    revealed,
  }),
  describe({ myDice, diceLeft, bid }) {
    const total = diceLeft.reduce((sum, dice) => sum + dice);
    const mine = myDice?.length ? `You rolled ${myDice.join(', ')}. ` : '';
    if (!bid) return `${mine}There are ${total} dice in play, and no bid yet.`;
    return `${mine}The bid says that among all ${total} dice there ${bid.count === 1 ? 'is' : 'are'} at least ${inWords(bid)}.`;
  },
});

/** Its ranks differ, so it is still served for the games that were played under it. */
const version1 = defineGame({
  ...liarsDice,
  version: 1,
  outcome(state) {
    const outcomes = liarsDice.outcome(state);
    return outcomes?.includes(null) ? null : outcomes;
  },
});

export default [version1, liarsDice];
