import type { OrderedInput } from '../../../domain/game/engine/input-order.js';
import { SEND_INPUT } from '../../../domain/game/views/live-messages.js';
import type { InputReceipt, Update } from '../../../domain/game/views/sync.js';
import type { Socket } from '../socket.js';

/** The network operations of synced play. */
export interface Transport {
  /** Resolves when the stream completes or `signal` aborts it. */
  follow(onUpdate: (update: Update) => void, signal: AbortSignal): Promise<void>;
  send(input: OrderedInput, signal: AbortSignal): Promise<InputReceipt>;
  /** The last few round-trip times, in milliseconds. */
  readonly roundTrips: readonly number[];
}

export function socketTransport(id: string, socket: Socket): Transport {
  const args = { id };
  return {
    follow: (onUpdate, signal) =>
      socket.subscribe(
        { call: 'gameInputs', args },
        (value) => {
          const update = value as Update;
          if (update.snapshot) socket.measureRoundTrips();
          onUpdate(update);
        },
        signal,
      ),
    send: (input, signal) =>
      socket.request({ call: SEND_INPUT, args, input }, signal) as Promise<InputReceipt>,
    roundTrips: socket.roundTrips,
  };
}
