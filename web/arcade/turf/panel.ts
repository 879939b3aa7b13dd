import type { Moment } from '../cabinet.js';
import { h } from '../dom.js';
import { icon } from '../realtime/legend.js';
import { readout, readouts, setText } from '../realtime/readout.js';
import type { Panel } from '../realtime/scene.js';
import { minutesAndSeconds } from '../shell/when.js';
import { nameOf } from '../together/seats.js';
import { deathOf } from './celebrations.js';
import { isAlive, percentOf, placeOf, secondsOf, shareOf, type Turf } from './riders.js';
import { liveryOf, riderSprite } from './sprites.js';
import './panel.css';

const HURRY_SECONDS = 10;

export function turfPanel(): Panel<Turf> {
  const time = readout('Time');
  const land = readout('Your land');
  const place = readout('Place');
  const list = h('ul', { className: 'turf-shares', ariaLabel: 'Shares of land' });
  const news = h('p', { className: 'visually-hidden', role: 'status' });
  const shares: Share[] = [];
  let death: string | undefined;

  return {
    element: h('div', { className: 'realtime-panel' }, readouts(time, land, place), list, news),
    show(moment) {
      const { state, mySeat } = moment;
      const seconds = secondsOf(state.ticksLeft);
      time.show(minutesAndSeconds(seconds), seconds <= HURRY_SECONDS);

      const mine = state.riders[mySeat ?? -1];
      for (const { element } of [land, place]) element.toggleAttribute('hidden', !mine);
      if (mine && mySeat !== null) {
        land.show(shareOf(mine.land));
        place.show(`${placeOf(moment, mySeat)} of ${state.riders.length}`);
      }
      setText(news, (death = deathOf(moment, death)) ?? '');

      while (shares.length < state.riders.length) shares.push(share(list, shares.length));
      for (const show of shares) show(moment);
    },
  };
}

type Share = (moment: Moment<Turf>) => void;

/** Adds a seat's line to the list. */
function share(list: HTMLElement, seat: number): Share {
  const name = h('span', { className: 'name' });
  const figure = h('b');
  const item = list.appendChild(h('li', {}, icon(riderSprite(seat)), name, figure));
  item.style.setProperty('--colour', liveryOf(seat).colour);
  item.title = liveryOf(seat).name;

  return ({ state: { riders }, seats, mySeat }) => {
    const rider = riders[seat];
    const sitter = seats[seat];
    if (!rider || !sitter) return;
    const most = Math.max(1, ...riders.map(({ land }) => land));
    setText(name, seat === mySeat ? 'You' : nameOf(sitter));
    setText(figure, `${Math.round(percentOf(rider.land))}%`);
    item.style.setProperty('--lead', `${(100 * rider.land) / most}%`);
    item.classList.toggle('mine', seat === mySeat);
    item.classList.toggle('left', sitter.left);
    item.classList.toggle('dead', !isAlive(rider));
  };
}
