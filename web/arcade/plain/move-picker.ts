import { h } from '../dom.js';
import type { Input } from './scene.js';
import { choicesOf, type Schema, schemaForm } from './schema-form.js';
import { capitalised, labelOf, phraseOf, spaced } from './words.js';

const MAX_BUTTONS = 200;
/** With more inputs than this, filling in the form is quicker than looking for the button. */
const FEW_BUTTONS = 12;

/** Offers the legal inputs as buttons and, where those are many or not listed, a form. */
export class MovePicker {
  readonly element: HTMLElement;
  private readonly buttons = h('div', { className: 'plain-moves', role: 'group', ariaLabel: 'Moves' });
  private readonly hints: HTMLElement;
  private readonly form: HTMLDetailsElement;
  private offered = '';
  private isOpen = false;

  constructor(
    private readonly schema: Schema,
    private readonly onMove: (input: Input) => void,
  ) {
    const fields = schemaForm(schema);
    const form = h('form', {}, fields.element, h('button', { className: 'primary' }, 'Move'));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.choose(fields.read());
    };
    const hints = Object.entries(schema.properties ?? {}).map(
      ([name, { description }]) => description && h('p', {}, `${labelOf(name)}: ${description}`),
    );
    this.hints = h('small', { className: 'muted', hidden: true }, ...hints);
    this.form = h('details', { hidden: true }, h('summary', {}, 'Fill in a move'), form);
    this.element = h('div', { className: 'plain-picker' }, this.hints, this.form, this.buttons);
  }

  /** While the player must wait, what was offered stays, so that neither the layout nor the focus moves. */
  offer(legalInputs: readonly Input[], labels: readonly string[], isOpen: boolean): void {
    this.isOpen = isOpen;
    const inputs = legalInputs.length > 0 ? legalInputs : this.everyInput();
    const offered = JSON.stringify(inputs);
    if (isOpen && offered !== this.offered) {
      this.offered = offered;
      this.lay(inputs, labels);
    }
    for (const button of this.element.querySelectorAll('button')) button.ariaDisabled = String(!isOpen);
  }

  private lay(inputs: readonly Input[], labels: readonly string[]): void {
    const focused = this.buttons.contains(document.activeElement) ? document.activeElement : null;
    const buttons = inputs
      .slice(0, MAX_BUTTONS)
      .map((input, index) =>
        h(
          'button',
          { type: 'button', onclick: () => this.choose(input) },
          labels[index] ?? this.nameOf(input),
        ),
      );
    this.buttons.replaceChildren(...buttons);
    if (focused) (buttons.find((it) => it.textContent === focused.textContent) ?? buttons[0])?.focus();
    // Labels need no explaining, and the descriptions of the fields are written for programmers.
    this.hints.hidden = inputs.length === 0 || labels.length > 0;
    // A field that no button fills in, such as a line of chat, can only be typed.
    const isAllListed = Object.keys(this.schema.properties ?? {}).every((name) =>
      inputs.some((input) => name in input),
    );
    if (
      inputs.length === 0 ||
      !isAllListed ||
      (inputs.length > FEW_BUTTONS && labels.length === 0) ||
      inputs.length > MAX_BUTTONS
    )
      this.form.hidden = false;
    if (inputs.length === 0) this.form.open = true;
  }

  private choose(input: Input): void {
    if (this.isOpen) this.onMove(input);
  }

  /** Returns the inputs of a kind that lists none, if its input is a single choice. */
  private everyInput(): Input[] {
    const [only, ...others] = Object.entries(this.schema.properties ?? {});
    if (!only) return [{}];
    const [name, field] = only;
    const choices = others.length === 0 ? choicesOf(field) : undefined;
    if (!choices) return [];
    return [...choices.map((value) => ({ [name]: value })), ...(this.schema.required ? [] : [{}])];
  }

  private nameOf(input: Input): string {
    const { properties = {} } = this.schema;
    const parts = Object.entries(input).map(([name, value]) => {
      if (properties[name]?.enum) return spaced(phraseOf(value));
      return `${spaced(name)}${typeof value === 'number' ? '' : ':'} ${phraseOf(value)}`;
    });
    const absent = Object.keys(properties).map((name) => `no ${spaced(name)}`);
    return capitalised((parts.length > 0 ? parts : absent).join(', ')) || 'Move';
  }
}
