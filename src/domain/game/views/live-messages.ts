// The WebSocket subprotocol between the server and gridcade/client. Each message is JSON, spelled as in REST.
// Calls carry no ids, because both ends count them, from 1.
import type { OrderedInput } from '../engine/input-order.js';

export const LIVE_PROTOCOL = 'gridcade.1';

/** Runs an operation, which is named as in GraphQL. */
export interface LiveCall {
  readonly call: string;
  readonly args?: object | undefined;
  readonly input?: unknown;
  readonly idempotencyKey?: string | undefined;
}

export const SEND_INPUT = 'sendInput';

/** Short for another call of `sendInput`, to the same game as the last one. A `gap` of 0 stands for `held`. */
export type PackedInput = [
  seq: number,
  atTick: number | undefined,
  gap: number | undefined,
  input: unknown,
  afterSeq?: number,
];

/** The server sends it back. */
export const PING = 0;

export type ClientMessage =
  { readonly token: string } | LiveCall | PackedInput | { readonly cancel: number } | typeof PING;

/** A call gets one value or a problem. A stream gets a `Patch` for each of its values, and then its end or a problem. */
export type ServerMessage<Problem> =
  | [call: number, value: unknown]
  | [call: number, value: null, problem: Problem]
  | [endedCall: number]
  | typeof PING;

export function packInput({ seq, atTick, gap, held, input, afterSeq }: OrderedInput): PackedInput {
  const packed: PackedInput = [seq, atTick, held ? 0 : gap, input];
  if (afterSeq !== undefined) packed.push(afterSeq);
  return packed;
}

export function unpackInput([seq, atTick, gap, input, afterSeq]: readonly unknown[]): object {
  return { seq, atTick, gap: gap === 0 ? undefined : gap, held: gap === 0, input, afterSeq };
}
