import { type GraphQLLeafType, type GraphQLResolveInfo, isEnumType } from 'graphql';
import type { Message } from '../../runtime/streams/stream-sink.js';
import { Selection } from './selection.js';

type Writer = (value: unknown) => string;

/** Writes a subscription's results as JSON. It is shared by every game and viewer that uses the same document. */
export class FrameQuery {
  private static readonly byOperation = new WeakMap<object, FrameQuery>();

  private readonly write: Writer;
  private readonly prefix: string;
  // A frame goes to its viewers one after another, so remembering the last is enough to encode each once.
  private lastFrame: Message | undefined;
  private lastText = '';

  /** Returns undefined if a variable may decide, by `@skip` or `@include`, what is selected. */
  static of(info: GraphQLResolveInfo): FrameQuery | undefined {
    if (Object.values(info.variableValues).some((it) => typeof it === 'boolean')) return undefined;
    const query = this.byOperation.get(info.operation) ?? new FrameQuery(info);
    this.byOperation.set(info.operation, query);
    return query;
  }

  private constructor(info: GraphQLResolveInfo) {
    this.write = writerOf(Selection.of(info));
    this.prefix = `{"data":{"${info.path.key}":`;
  }

  encode(frame: Message): string {
    if (frame !== this.lastFrame) this.lastText = `${this.prefix}${this.write(frame)}}}`;
    this.lastFrame = frame;
    return this.lastText;
  }
}

/** A frame already fits its schema and has no asynchronous fields, so this does without the checks of an executor. */
function writerOf(selection: Selection): Writer {
  const { leaf, item } = selection;
  const write = leaf ? leafWriter(leaf) : item ? listWriter(item) : objectWriter(selection);
  return (value) => (value === null || value === undefined ? 'null' : write(value));
}

function leafWriter(type: GraphQLLeafType): Writer {
  const write: Writer = (value) => JSON.stringify(type.serialize(value));
  if (type.name === 'Int') return String;
  if (!isEnumType(type)) return write;
  const names = new Map(type.getValues().map(({ name, value }) => [value as unknown, `"${name}"`]));
  return (value) => names.get(value) ?? write(value);
}

function listWriter(item: Selection): Writer {
  const write = writerOf(item);
  return (items) => {
    let json = '';
    for (const it of items as unknown[]) json += json === '' ? write(it) : `,${write(it)}`;
    return `[${json}]`;
  };
}

function objectWriter(selection: Selection): Writer {
  const fields = selection.fieldsOf(undefined).map((field, index) => ({
    before: `${index === 0 ? '' : ','}"${field.key}":`,
    field,
    write: writerOf(field.selection),
  }));
  return (object) => {
    let json = '{';
    for (const { before, field, write } of fields) json += before + write(field.read(object));
    return `${json}}`;
  };
}
