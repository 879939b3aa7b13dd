import { type Moment as DrawnMoment, textOf } from 'gridcade/client';
import type { Moment } from '../cabinet.js';
import { h } from '../dom.js';
import type { Schema } from './schema-form.js';
import { labelOf, phraseOf, spaced } from './words.js';

/** A tick game has no log, and its events come too fast to read more of them. */
const TICK_EVENTS_KEPT = 4;
/** A list's length cannot tell that it has an item for each seat, but its description can. */
const BY_SEAT = /\b(?:by|per|each) (?:seat|player)\b/i;

type Shown = DrawnMoment & Pick<Moment, 'description'>;

/** A game's state as named lines, and its log in words. */
export class Readout {
  private readonly description = h('p', { className: 'plain-description' });
  private readonly fields = h('dl');
  // Safari scrolls a box by keyboard only if it can take the focus.
  private readonly events = h('ol', { className: 'muted', role: 'log', ariaLabel: 'Events', tabIndex: 0 });
  readonly element = h(
    'div',
    { className: 'plain-readout', role: 'group', ariaLabel: 'State', tabIndex: 0 },
    this.description,
    this.fields,
    this.events,
  );
  private shown = '';

  constructor(private readonly view: Schema) {}

  show(moment: Shown): void {
    this.description.hidden = !moment.description;
    if (this.description.textContent !== moment.description)
      this.description.textContent = moment.description ?? '';
    this.showFields(moment);
    this.showEvents(moment);
  }

  private showFields({ state, names, mySeat }: Shown): void {
    const nameOf = (seat: number): string => (seat === mySeat ? 'You' : (names[seat] ?? ''));
    const lines = Object.entries(state).map(([name, value]) => {
      const { title = labelOf(name), description = '' } = this.view.properties?.[name] ?? {};
      const isBySeat = Array.isArray(value) && value.length === names.length && BY_SEAT.test(description);
      return [
        title,
        isBySeat
          ? value.map((item, seat) => `${nameOf(seat)}: ${phraseOf(item)}`).join('\n')
          : phraseOf(value),
      ];
    });
    // Any other field may hold the number of a seat.
    if (names.length > 1)
      lines.push(['Seats', names.map((_, seat) => `${seat}: ${nameOf(seat)}`).join(', ')]);
    if (String(lines) !== this.shown)
      this.fields.replaceChildren(
        ...lines.map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))),
      );
    this.shown = String(lines);
  }

  /** Lines are added and not replaced, so that a screen reader reads out only the new ones. */
  private showEvents({ events, log, jump, tick, names }: Shown): void {
    const list = this.events;
    const kept = tick === null ? log.length : TICK_EVENTS_KEPT;
    const added = jump && tick === null ? log : events.slice(-kept);
    if (jump) list.replaceChildren();
    list.append(...added.map((event) => h('li', {}, textOf(event, names) ?? told(event, names))));
    while (list.childElementCount > kept) list.firstElementChild?.remove();
    if (added.length > 0) list.scrollTop = list.scrollHeight;
  }
}

/** Puts an event that has no text into words. */
function told({ type, seat, subject, points }: Shown['events'][number], names: readonly string[]): string {
  const actor = names.length > 1 ? names[seat ?? -1] : undefined;
  const what = actor ? `${actor}: ${spaced(type)}` : labelOf(type);
  return [what, subject, points !== null && `(${points})`].filter(Boolean).join(' ');
}
