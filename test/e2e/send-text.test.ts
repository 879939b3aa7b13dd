import { on, once } from 'node:events';
import { expect, test } from '@jest/globals';
import WebSocket, { WebSocketServer } from 'ws';
import { sendText } from '../../src/modules/streaming/send-text.js';

test('text of any size and alphabet reaches a WebSocket client whole and in order', async () => {
  const texts = [0, 63, 125, 126, 127, 255, 256, 65_535, 65_536].flatMap((length) =>
    ['x', 'é', '😀'].map((letter) => letter.repeat(length)),
  );
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket, request) => {
    for (const text of texts) sendText(socket, request.socket, text);
    socket.close();
    sendText(socket, request.socket, 'too late'.repeat(20));
  });
  await once(server, 'listening');

  const client = new WebSocket(`ws://127.0.0.1:${(server.address() as any).port}`);
  const received: string[] = [];
  for await (const [data] of on(client, 'message', { close: ['close'] })) received.push(String(data));
  server.close();

  expect(received).toEqual(texts);
});
