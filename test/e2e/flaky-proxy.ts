import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { TestHost } from '../support/test-host.js';

/** An unreliable network in front of a server, at an address that outlasts its restarts. Gone when the test ends. */
export async function flakyProxy(host: TestHost) {
  const sockets = new Set<Socket>();
  let doomed: string | undefined;
  let lost = 0;

  const listener = createServer((near) => {
    const { hostname, port } = new URL(host.url);
    const far = connect(Number(port), hostname);
    const cut = () => [near, far].forEach((socket) => socket.destroy());
    for (const socket of [near, far]) sockets.add(socket.on('error', cut).on('close', cut));
    near.pipe(far);
    far.on('data', (chunk) => {
      if (doomed === undefined || !chunk.includes(doomed)) return void near.write(chunk);
      doomed = undefined;
      lost++;
      cut();
    });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  return host.closeAfterTest({
    url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}`,
    get lostAnswers() {
      return lost;
    },
    /** Cuts the connection in place of passing on the next answer that has this text. */
    loseAnswerWith(text: string) {
      doomed = text;
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => listener.close(resolve));
    },
  });
}
