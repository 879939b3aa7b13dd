import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';

/** The shortest header of a frame from a client: RFC 6455, section 5.2. */
const HEADER_BYTES = 6;

/**
 * ws buffers a message until all of it has arrived, and does not say how much it holds. This calls `listener` with
 * that amount after each read, give or take a few frame headers.
 */
export function onUnfinishedMessage(
  socket: WebSocket,
  connection: Duplex,
  listener: (bytes: number) => void,
): void {
  let bytes = 0;
  // Pings and pongs may come between the fragments of a message, so they do not end it.
  const skipControlFrame = (): void => void (bytes -= HEADER_BYTES);
  socket.on('ping', skipControlFrame).on('pong', skipControlFrame);
  socket.on('message', ({ length }: Buffer) => {
    bytes = Math.min(0, bytes - length - HEADER_BYTES);
  });
  // ws listened first, so the events above have already been emitted for this chunk.
  connection.on('data', ({ length }: Buffer) => {
    bytes = Math.max(0, bytes + length);
    listener(bytes);
  });
}
