import type { Command, Message } from '../../src/cli/dev/protocol.js';
import { HOME } from '../shared/home.js';

const RECONNECT_MS = 500;

export type Send = (command: Command) => Promise<string | undefined>;

/** Connects to `gridcade dev`, and again whenever it comes back. A command that is refused rejects with the reason. */
export function connect(onMessage: (message: Message) => void, onLost: () => void): Send {
  const waiting = new Map<number, (reply: { result?: string | undefined; error?: string }) => void>();
  let lastId = 0;
  let socket: WebSocket;

  function open(): void {
    socket = new WebSocket(`${HOME.replace(/^http/, 'ws')}/dev/socket`);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data as string) as Message;
      if (message.type === 'reply') waiting.get(message.id)?.(message);
      else onMessage(message);
    };
    socket.onclose = () => {
      for (const settle of waiting.values()) settle({});
      onLost();
      setTimeout(open, RECONNECT_MS);
    };
  }

  open();
  return (command) =>
    new Promise((resolve, reject) => {
      if (socket.readyState !== WebSocket.OPEN) return resolve(undefined);
      const id = ++lastId;
      waiting.set(id, ({ result, error }) => {
        waiting.delete(id);
        if (error === undefined) resolve(result);
        else reject(new Error(error));
      });
      socket.send(JSON.stringify({ id, command }));
    });
}
