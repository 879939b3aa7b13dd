import { type Moment, textOf } from 'gridcade/client';
import { h } from '../dom.js';
import { nameOfSeat } from '../shell/game-status.js';
import { labelOf, phraseOf, spaced } from './words.js';

const EVENTS_KEPT = 4;

/** A game's state as named lines, and what has happened lately. */
export class Readout {
  private readonly fields = h('dl');
  private readonly events = h('ol', { className: 'muted', role: 'log', ariaLabel: 'Events' });
  readonly element = h('div', { className: 'plain-readout', role: 'group', ariaLabel: 'State' });
  private shown = '';

  constructor() {
    // Safari scrolls a box by keyboard only if it can take the focus.
    this.element.tabIndex = 0;
    this.element.append(this.fields, this.events);
  }

  show(moment: Moment): void {
    const lines = Object.entries(moment.state).map(([name, value]) => [labelOf(name), phraseOf(value)]);
    if (moment.seats.length > 1)
      lines.push([
        'Seats',
        moment.seats.map((it) => `${it.seat}: ${nameOfSeat(it, moment.mySeat)}`).join(', '),
      ]);
    if (String(lines) !== this.shown)
      this.fields.replaceChildren(
        ...lines.map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))),
      );
    this.shown = String(lines);

    if (moment.jump) this.events.replaceChildren();
    for (const event of (moment.jump && moment.log.length > 0 ? moment.log : moment.events).slice(
      -EVENTS_KEPT,
    ))
      this.events.append(h('li', {}, textOf(event, moment.names) ?? told(event, moment)));
    while (this.events.childElementCount > EVENTS_KEPT) this.events.firstElementChild?.remove();
  }
}

function told({ type, seat, subject, points }: Moment['events'][number], { seats, mySeat }: Moment): string {
  const actor = seats.length > 1 ? seats.find((it) => it.seat === seat) : undefined;
  const what = actor ? `${nameOfSeat(actor, mySeat)}: ${spaced(type)}` : labelOf(type);
  return [what, subject, points !== null && `(${points})`].filter(Boolean).join(' ');
}
