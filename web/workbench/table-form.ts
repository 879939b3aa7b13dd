import type { Table } from '../../src/cli/dev/protocol.js';
import type { KindInfo } from '../arcade/cabinet.js';
import { h } from '../arcade/dom.js';
import { type Schema, schemaForm } from '../arcade/plain/schema-form.js';
import { fail } from '../arcade/shell/notices.js';
import { select } from '../arcade/shell/widgets.js';
import type { Send } from './connection.js';

/** The form that starts a new game, filled in with the options of the current one. */
export function tableForm(
  kinds: readonly KindInfo[],
  kindInfo: KindInfo,
  table: Table,
  send: Send,
): HTMLElement {
  const { kind, seats: range, schemas } = kindInfo;
  const number = (value: number, min: number, max: number): HTMLInputElement =>
    h('input', { type: 'number', required: true, value: String(value), min: String(min), max: String(max) });
  const seats = number(table.seats, range.min, range.max);
  const seed = number(table.seed, 0, 2 ** 31 - 1);
  const { properties = {} }: Schema = schemas.setup;
  const filled = Object.entries(properties).map(
    ([name, field]) => [name, { ...field, default: table.setup[name] ?? field.default }] as const,
  );
  const setup = schemaForm({ ...schemas.setup, properties: Object.fromEntries(filled) });
  // A value that was left alone must follow its default when that is edited.
  const changed = (): Table['setup'] =>
    Object.fromEntries(
      Object.entries(setup.read()).filter(
        ([name, value]) => JSON.stringify(value) !== JSON.stringify(properties[name]?.default),
      ),
    );

  const switchTo = (chosen: string): void => {
    const other = kinds.find((it) => it.kind === chosen) ?? kindInfo;
    const fresh = { ...table, kind: chosen, seats: other.seats.min, setup: {} };
    form.replaceWith(tableForm(kinds, other, fresh, send));
    send({ type: 'start', ...fresh }).catch(fail);
  };
  const form = h(
    'form',
    { className: 'row', ariaLabel: 'New game' },
    kinds.length > 1
      ? select(
          'Game',
          kinds.map((it) => [it.kind, it.title]),
          kind,
          switchTo,
        )
      : h('strong', {}, kindInfo.title),
    range.min < range.max && h('label', {}, 'Seats', seats),
    h('label', {}, 'Seed', seed),
    setup.element,
    h('button', {}, 'New game'),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    send({
      type: 'start',
      kind,
      seats: seats.valueAsNumber,
      seed: seed.valueAsNumber,
      setup: changed(),
    }).catch(fail);
  };
  return form;
}
