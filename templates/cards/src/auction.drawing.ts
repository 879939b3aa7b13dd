import type { Draw } from 'gridcade/client';
import type auction from './auction.js';

const PAGE = `
  <style>
    main { height: 100%; display: grid; place-content: center; justify-items: center; gap: 3cqmin }
    main { color: #eee; font: 4.5cqmin system-ui; text-align: center }
    p { margin: 0; max-width: 94cqw; min-height: 1.3em; overflow-wrap: anywhere }
    h2 { margin: 0; font-size: 18cqmin; line-height: 1; color: #ffd166 }
    h2.debt { color: #ff7096 }
    .last { opacity: 0.7 }
    .hand { display: flex; flex-wrap: wrap; justify-content: center; gap: 2cqmin; width: 76cqmin }
    button { width: 17cqmin; height: 21cqmin; padding: 0; border: 0; border-radius: 2cqmin }
    button { background: #f8f4e8; color: #222; font: 700 8cqmin system-ui; cursor: pointer }
    button:disabled { opacity: 0.4; cursor: default }
  </style>
  <main><p class="last"></p><h2></h2><p class="hint"></p><div class="hand"></div></main>`;

/** The cards are the buttons, so the arcade need not add its own. */
export const buttons = false;

function hintFor(prize: number | null, myBid: number | null) {
  if (prize === null) return 'All is sold';
  if (myBid !== null) return `You bid ${myBid}. Waiting for the others`;
  return prize > 0 ? 'The highest bid takes this prize' : 'The lowest bid takes this debt';
}

const draw: Draw<typeof auction> = (element, { move }) => {
  element.innerHTML = PAGE;
  const [last, hint] = element.querySelectorAll('p');
  const offer = element.querySelector('h2')!;
  const hand = element.querySelector('.hand')!;

  function buttonFor(card: number, mayBid: boolean) {
    const button = document.createElement('button');
    button.textContent = String(card);
    button.disabled = !mayBid;
    button.onclick = () => move({ card });
    return button;
  }

  return {
    show({ state, toMove, mySeat, names }) {
      const { prize, myBid, lastBids } = state;
      const mayBid = toMove.some((seat) => seat === mySeat);
      // A name is a player's own text, so it goes in `textContent` and never in HTML.
      last.textContent = lastBids.map((bid, seat) => `${names[seat]} bid ${bid}`).join(' · ');
      offer.textContent = prize?.toLocaleString('en', { signDisplay: 'always' }) ?? '';
      offer.classList.toggle('debt', prize !== null && prize < 0);
      hint.textContent = hintFor(prize, myBid);
      hand.replaceChildren(...state.hand.map((card) => buttonFor(card, mayBid)));
    },
  };
};

export default draw;
