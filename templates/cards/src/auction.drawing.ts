import type { Draw } from 'gridcade/client';
// Only the type, so the rules stay on the server.
import type auction from './auction.js';

const PAGE = `
  <style>
    main { height: 100%; display: grid; place-content: center; justify-items: center; gap: 3cqmin }
    main { color: #eee; font: 4.5cqmin system-ui; text-align: center }
    p { margin: 0 }
    h2 { margin: 0; font-size: 15cqmin; line-height: 1; color: #ffd166 }
    h2.debt { color: #ff7096 }
    .scores { max-width: 96cqw; overflow: hidden; white-space: pre; font-size: 4cqmin; opacity: 0.8 }
    .hand { display: flex; flex-wrap: wrap; justify-content: center; gap: 2cqmin; width: 76cqmin }
    button { width: 17cqmin; height: 19cqmin; padding: 0; border: 0; border-radius: 2cqmin }
    button { background: #f8f4e8; color: #222; font: 700 8cqmin system-ui; cursor: pointer }
    button:disabled { opacity: 0.4; cursor: default }
  </style>
  <main>
    <p class="scores"></p>
    <h2></h2>
    <p class="hint"></p>
    <div class="hand"></div>
  </main>`;

/** The cards are the buttons, so the arcade need not add its own. */
export const buttons = false;

function hintFor(prize: number | null, myBid: number | null) {
  if (prize === null) return 'All is sold';
  if (myBid !== null) return `You bid ${myBid}. Waiting for the others`;
  return prize > 0 ? 'The highest bid takes this prize' : 'The lowest bid takes this debt';
}

const draw: Draw<typeof auction> = (element, { move }) => {
  element.innerHTML = PAGE;
  const [scores, hint] = element.querySelectorAll('p');
  const offer = element.querySelector('h2')!;
  const cards = element.querySelector('.hand')!;

  return {
    show({ state, seats, toMove, mySeat, names }) {
      const { hand, prize, myBid, lastBids } = state;
      const lastBidOf = (seat: number) => (lastBids.length > 0 ? `, last bid ${lastBids[seat]}` : '');
      // A name is a player's own text, so it goes in `textContent` and never in HTML.
      scores.textContent = seats
        .map(({ seat, score }) => `${names[seat]}: ${score} points${lastBidOf(seat)}`)
        .join('\n');
      offer.textContent = prize?.toLocaleString('en', { signDisplay: 'always' }) ?? '';
      offer.classList.toggle('debt', prize !== null && prize < 0);
      hint.textContent = hintFor(prize, myBid);

      // The buttons are kept, so that another player's bid cannot swallow a click.
      while (cards.children.length < hand.length) cards.append(document.createElement('button'));
      for (const [index, button] of cards.querySelectorAll('button').entries()) {
        button.hidden = index >= hand.length;
        button.disabled = !toMove.some((seat) => seat === mySeat);
        button.textContent = String(hand[index] ?? '');
        button.onclick = () => move({ card: hand[index] });
      }
    },
  };
};

export default draw;
