import type { KindInfo } from '../cabinet.js';
import { h } from '../dom.js';
import { labelOf, phraseOf } from './words.js';
import './plain.css';

/** The part of JSON Schema that forms are made from. */
export interface Schema {
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
}

export interface Fields {
  /** Put it in a `form`, which checks the fields when it is submitted. Disable it to leave them out of that. */
  readonly element: HTMLFieldSetElement;
  /** What has been filled in, without the fields that are empty. */
  read(): Record<string, unknown>;
}

interface Control {
  readonly element: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
  /** Undefined if it is empty. */
  readonly read: () => unknown;
}

/** The fields of a kind's setup, with their defaults. It is hidden if there are none. */
export function setupForm({ schemas }: KindInfo): Fields {
  return schemaForm(schemas.setup);
}

/** No field of an object that may be left out is required, since leaving them all empty is how to leave it out. */
export function schemaForm({ properties = {}, required = [] }: Schema, isNeeded = true): Fields {
  const fields = Object.entries(properties).map(([name, schema]) => ({
    name,
    ...fieldOf(schema.title ?? labelOf(name), schema, isNeeded && required.includes(name)),
  }));
  const elements = fields.map(({ element }) => element);
  return {
    element: h('fieldset', { className: 'plain-fields', hidden: fields.length === 0 }, ...elements),
    read: () =>
      Object.fromEntries(
        fields.map(({ name, read }) => [name, read()] as const).filter(([, value]) => value !== undefined),
      ),
  };
}

/** The values of a schema that has only a few. */
export function choicesOf(schema: Schema): readonly unknown[] | undefined {
  if ('const' in schema) return [schema.const];
  return schema.type === 'boolean' ? [true, false] : schema.enum;
}

function fieldOf(
  label: string,
  schema: Schema,
  isNeeded: boolean,
): { element: HTMLElement; read: () => unknown } {
  const hint = schema.description && h('small', { className: 'muted' }, schema.description);
  if (schema.properties) {
    const group = schemaForm(schema, isNeeded);
    group.element.prepend(h('legend', {}, label, ' ', hint));
    const read = (): unknown => (isNeeded || Object.keys(group.read()).length > 0 ? group.read() : undefined);
    return { element: group.element, read };
  }
  const { element, read } = controlOf(schema, isNeeded);
  element.required = isNeeded;
  return { element: h('label', {}, h('span', {}, label), element, hint), read };
}

function controlOf(schema: Schema, isNeeded: boolean): Control {
  const choices = choicesOf(schema);
  if (choices) return choiceControl(choices, schema.default, isNeeded);
  if (schema.type === 'integer' || schema.type === 'number') return numberControl(schema);
  if (schema.type !== 'string') return jsonControl(schema);
  const element = h('input', { value: phraseOf(schema.default ?? '') });
  return { element, read: () => element.value || undefined };
}

function choiceControl(choices: readonly unknown[], preset: unknown, isNeeded: boolean): Control {
  const values = isNeeded || preset !== undefined ? choices : [undefined, ...choices];
  const options = values.map((value) =>
    h('option', { selected: value === preset }, value === undefined ? '' : labelOf(phraseOf(value))),
  );
  const element = h('select', {}, ...options);
  return { element, read: () => values[element.selectedIndex] };
}

function numberControl({ type, minimum, maximum, default: preset }: Schema): Control {
  const element = h('input', { type: 'number', step: type === 'integer' ? '1' : 'any' });
  // zod gives every integer the bounds of a safe one, which would only throw the steps off.
  const bound = (limit = Infinity): string =>
    Math.abs(limit) < Number.MAX_SAFE_INTEGER ? String(limit) : '';
  Object.assign(element, { min: bound(minimum), max: bound(maximum), value: phraseOf(preset ?? '') });
  return { element, read: () => (element.value === '' ? undefined : element.valueAsNumber) };
}

/** For lists, unions and whatever else has no control of its own. */
function jsonControl({ default: preset }: Schema): Control {
  const value = preset === undefined ? '' : JSON.stringify(preset);
  const element = h('textarea', { value, rows: 2, placeholder: 'JSON', spellcheck: false });
  const read = (): unknown => (element.value.trim() ? JSON.parse(element.value) : undefined);
  element.oninput = () => {
    try {
      read();
      element.setCustomValidity('');
    } catch {
      element.setCustomValidity('Write this as JSON, such as [1, 2] or "text".');
    }
  };
  return { element, read };
}
