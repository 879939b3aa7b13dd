import type { Draw, Moment } from 'gridcade/client';
import css from './hearts.css';
import type hearts from './hearts.js';
import { h, icon, setText, styles } from './kit/dom.js';

export const buttons = false;

type Now = Moment<typeof hearts>;

/** Clockwise from the viewer, as the turn goes. */
const SIDES = ['south', 'west', 'north', 'east'];
const RANKS: Record<string, string> = { T: '10', J: 'jack', Q: 'queen', K: 'king', A: 'ace' };
const SUITS: Record<string, { name: string; path: string }> = {
  C: { name: 'clubs', path: 'M8 10a5 5 0 1 1 8 0a5 5 0 1 1-3 7q0 4 3 6H8q3-2 3-6a5 5 0 1 1-3-7' },
  D: { name: 'diamonds', path: 'M12 1q4 6 9 11q-5 5-9 11q-4-6-9-11q5-5 9-11' },
  S: { name: 'spades', path: 'M12 1C8 6 2 9 2 14c0 5 6 6 9 3q0 4-3 6h8q-3-2-3-6c3 3 9 2 9-3c0-5-6-8-10-13' },
  H: { name: 'hearts', path: 'M12 22C8 17 1 13 1 8c0-6 8-8 11-2c3-6 11-4 11 2c0 5-7 9-11 14' },
};

/** Makes an element show a card, or hides it if there is none. */
function paint<Face extends HTMLElement>(face: Face, card: string | undefined): Face {
  face.hidden = card === undefined;
  if (card === undefined || face.dataset.card === card) return face;
  const [rank, suit] = card;
  const { name, path } = SUITS[suit];
  face.dataset.card = card;
  face.ariaLabel = `${RANKS[rank] ?? rank} of ${name}`;
  face.replaceChildren(h('b', {}, rank === 'T' ? '10' : rank), icon(path), icon(path));
  return face;
}

const blankCard = (place = '') => h('span', { className: `card ${place}`, role: 'img' });

function lastTrickIn(log: Now['log']) {
  const end = log.findLastIndex(({ type }) => type === 'took_trick');
  if (end < 0) return undefined;
  const plays = log
    .slice(0, end)
    .filter((event) => event.type === 'played')
    .slice(-4);
  return { ...log[end], plays: plays.map(({ seat, data }) => ({ seat, card: data.card })) };
}

function promptOf({ state: { passTo, passed, trick }, status, toMove, mySeat, names }: Now): string {
  if (status !== 'playing') return '';
  if (mySeat === null || !toMove.includes(mySeat))
    return toMove.length > 1 ? 'Cards are being passed' : `Waiting for ${names[toMove[0]]}`;
  if (passTo !== null) return `Pass ${['3 cards', '2 more', '1 more'][passed.length]} to ${names[passTo]}`;
  return trick.length === 0 ? 'Your lead' : `Follow ${SUITS[trick[0].card[1]].name} if you can`;
}

const draw: Draw<typeof hearts> = (element, { move }) => {
  const places = SIDES.map((side) => {
    const [name, points] = [h('b', { className: 'clipped' }), h('span')];
    return {
      name,
      points,
      plate: h('p', { className: `plate ${side}` }, name, points),
      played: blankCard(side),
    };
  });
  const passedCards = [blankCard(), blankCard(), blankCard()];
  const lastCards = SIDES.map(() => blankCard());
  const taker = h('figcaption');
  const last = h('figure', {}, h('div', {}, ...lastCards), taker);
  const prompt = h('p', { className: 'prompt', role: 'status' });
  // The buttons stay while their cards change, so the keyboard keeps its place in the hand.
  const slots = Array.from({ length: 13 }, () => h('button', { className: 'card' }));
  const hand = h('div', { className: 'hand', role: 'group', ariaLabel: 'Your hand' }, ...slots);
  const middle = h('div', { className: 'middle' }, ...places.map(({ played }) => played), ...passedCards);
  const plates = places.map(({ plate }) => plate);
  const table = h('div', { className: 'table' }, ...plates, middle, last, prompt, hand);
  element.append(styles(css), table);

  function showTable({ state, log, names, mySeat, toMove }: Now): void {
    const lastTrick = lastTrickIn(log);
    const passing = state.passTo === null ? [] : state.passed;
    // A finished trick lies there until the next lead, or nobody would see its fourth card.
    const finished = state.trick.length === 0 && passing.length === 0 ? lastTrick : undefined;
    places.forEach(({ name, points, plate, played }, side) => {
      const seat = (side + (mySeat ?? 0)) % 4;
      name.textContent = seat === mySeat ? 'You' : names[seat];
      points.replaceChildren(
        String(state.scores[seat]),
        h('em', { title: 'In this hand' }, ` +${state.taken[seat]}`),
      );
      plate.classList.toggle('to-move', toMove.includes(seat));
      paint(played, (finished?.plays ?? state.trick).find((play) => play.seat === seat)?.card);
      played.classList.toggle('beaten', finished !== undefined && finished.seat !== seat);
    });
    passedCards.forEach((face, index) => paint(face, passing[index]));
    last.hidden = !lastTrick;
    if (!lastTrick) return;
    lastCards.forEach((face, index) => paint(face, lastTrick.plays[index]?.card));
    const who = lastTrick.seat === mySeat ? 'You' : names[lastTrick.seat ?? 0];
    taker.textContent = `${who} took the last trick${lastTrick.points ? ` (+${lastTrick.points})` : ''}`;
  }

  function showHand({ state, log, legalInputs, mySeat }: Now): void {
    const isJustPassed = state.hand.length === 13 && state.passed.length === 3;
    const received = isJustPassed ? log.findLast((event) => event.type === 'received')?.data.cards : [];
    hand.hidden = mySeat === null;
    hand.classList.toggle('choosing', legalInputs.length > 0);
    slots.forEach((slot, index) => {
      const card = state.hand[index];
      const isLegal = legalInputs.some((input) => input.card === card);
      paint(slot, card).ariaDisabled = String(!isLegal);
      slot.classList.toggle('received', received?.includes(card) ?? false);
      // The second half of a double click would play the card that has moved into this place.
      slot.onclick = ({ detail }) => isLegal && detail < 2 && move({ card });
    });
  }

  return {
    show(now) {
      table.classList.toggle('still', now.jump);
      showTable(now);
      showHand(now);
      setText(prompt, promptOf(now));
    },
  };
};

export default draw;
