import { defineGame, z } from 'gridcade/game';

/** The state stays on the server. Players get only what `show` returns. */
interface State {
  hands: number[][];
  /** This round's cards, which lie face down. */
  bids: (number | null)[];
  lastBids: number[];
  /** The first is on offer, and the rest are face down. */
  prizes: number[];
  /** The cards of all earlier rounds. */
  discards: number[];
  points: number[];
}

const DECK = Array.from({ length: 40 }, (_, index) => index + 1);
const PRIZES = [-5, -3, 1, 2, 3, 4, 6, 8];

const ascending = (a: number, b: number) => a - b;

export default defineGame({
  kind: 'auction',
  title: 'Auction',
  description: 'Bid cards from a hidden hand for prizes, and dodge the debts.',
  help: 'Everyone bids one card from 1 to 40, face down. The highest takes a prize, and the lowest takes a debt. The most points win.',
  seats: { min: 2, max: 5 },
  // Each seat gets a view of its own.
  secret: true,
  input: z.object({ card: z.int() }),
  view: z.object({
    hand: z.array(z.int()),
    myBid: z.int().nullable(),
    prize: z.int().nullable(),
    lastBids: z.array(z.int()),
  }),
  events: ['took'],
  // The bot bids for a player who runs out of time.
  onTimeout: 'bot',
  botSeconds: 0.8,

  start({ seats, random }): State {
    const deck = random.shuffle(DECK);
    return {
      hands: Array.from({ length: seats }, () => deck.splice(0, PRIZES.length).sort(ascending)),
      bids: Array(seats).fill(null),
      lastBids: [],
      prizes: random.shuffle(PRIZES),
      discards: [],
      points: Array(seats).fill(0),
    };
  },

  // All bid at the same time.
  toMove: ({ bids }) => bids.flatMap((bid, seat) => (bid === null ? seat : [])),
  legal: ({ hands }, seat) => hands[seat].map((card) => ({ card })),
  label: ({ card }) => `Bid ${card}`,

  apply(state, { card }, { seat, emit, refuse }) {
    if (!state.hands[seat].includes(card)) return refuse('You do not hold that card.');
    state.hands[seat] = state.hands[seat].filter((held) => held !== card);
    state.bids[seat] = card;

    const bids = state.bids.filter((bid) => bid !== null);
    if (bids.length < state.bids.length) return;

    const [prize] = state.prizes.splice(0, 1);
    const taker = bids.indexOf(prize > 0 ? Math.max(...bids) : Math.min(...bids));
    state.points[taker] += prize;
    state.discards.push(...bids);
    state.lastBids = bids;
    state.bids.fill(null);
    emit({
      type: 'took',
      seat: taker,
      points: prize,
      text: `{${taker}} takes ${prize} with a bid of ${bids[taker]}`,
    });
  },

  // `seat` is null for a spectator.
  show: ({ hands, bids, prizes, lastBids }, seat) => ({
    hand: seat === null ? [] : hands[seat],
    myBid: seat === null ? null : bids[seat],
    prize: prizes.at(0) ?? null,
    lastBids,
  }),

  // Deals anew all that `seat` cannot see. The bot thinks about such deals, so it never cheats.
  resample(state, seat, random) {
    const seen = [...state.hands[seat], state.bids[seat], ...state.discards];
    const unseen = random.shuffle(DECK.filter((card) => !seen.includes(card)));
    return {
      ...state,
      hands: state.hands.map((hand, owner) => (owner === seat ? hand : unseen.splice(0, hand.length))),
      bids: state.bids.map((bid, owner) => (owner === seat || bid === null ? bid : unseen.splice(0, 1)[0])),
      prizes: [...state.prizes.slice(0, 1), ...random.shuffle(state.prizes.slice(1))],
    };
  },

  score: ({ points }, seat) => points[seat],

  outcome({ prizes, points }) {
    if (prizes.length > 0) return null;
    const best = Math.max(...points);
    const isTied = points.indexOf(best) !== points.lastIndexOf(best);
    return points.map((own) => (own < best ? 'lost' : isTied ? 'drawn' : 'won'));
  },
});
