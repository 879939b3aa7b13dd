import type { AnyGame, Seat } from 'gridcade/client';
import { type Child, h } from '../dom.js';
import { cabinetOf } from '../shell/cabinets.js';
import type { Shell } from '../shell/screen.js';
import { about, button } from '../shell/widgets.js';
import { isFree, nameOf, teamOf } from './seats.js';
import { isMatch } from './tables.js';

/** A row for each seat of a waiting game. The player may move to a free one if `mayChoose`. */
export function seatRows(
  { gridcade }: Shell,
  { id, seats, mySeat, player }: AnyGame,
  mayChoose: boolean,
): HTMLElement[] {
  const sitButton = ({ seat }: Seat): HTMLElement => {
    const sit = button('Sit here', () => gridcade.api.joinGame({ id, input: { seat } }));
    return Object.assign(sit, { ariaLabel: `Sit in seat ${seat + 1}` });
  };
  return seats.map((seat) => {
    const isMine = seat.seat === mySeat;
    const details = [
      `Seat ${seat.seat + 1}`,
      teamOf(seat),
      isMine && 'you',
      mayChoose && seat.player?.id === player.id && 'host',
      !isMine && seat.player !== null && !seat.connected && 'away',
    ];
    return isFree(seat)
      ? h('li', { className: 'free-seat' }, about('Free seat', ...details), mayChoose && sitButton(seat))
      : h('li', {}, about(nameOf(seat), ...details));
  });
}

/** The buttons that start a game without waiting for its free seats, for a player who may. */
export function startButtons({ gridcade, player }: Shell, game: AnyGame): Child[] {
  const { id, kind, seats, mySeat, ranked } = game;
  if (mySeat === null || ranked || !(isMatch(game) || game.player.id === player.id)) return [];
  const { kindInfo } = cabinetOf(kind);
  const taken = seats.filter((seat) => !isFree(seat)).length;
  const start = (bots: boolean) => () => gridcade.api.startGame({ id, input: { bots } });
  return [
    taken >= Math.max(2, kindInfo.seats.min) &&
      button(`Start with ${taken} players`, start(false), 'primary'),
    kindInfo.hasBot && button('Fill up with bots', start(true)),
  ];
}
