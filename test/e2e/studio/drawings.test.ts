import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import snake from '../../../examples/games/snake.js';
import { loadGameFiles } from '../../../src/server/files/game-files.js';
import { createServer, type ServerOptions } from '../../../src/server/index.js';

const DRAWING = 'examples/games/snake.drawing.js';
const OTHER_DRAWING = 'examples/games/connect-four.drawing.ts';
const serve = (options: ServerOptions) =>
  createServer({ port: 0, databaseUrl: 'memory:', builtInGames: false, logLevel: 'silent', ...options });

describe('a studio’s drawing', () => {
  test.each([
    ['lies beside its definition', async () => ({ games: await loadGameFiles(['examples/games/snake.ts']) })],
    ['is named', async () => ({ games: [snake], drawings: { snake: DRAWING } })],
  ])('is listed and served if it %s', async (_, options) => {
    const server = await serve((await options()) as ServerOptions);
    try {
      const { items }: any = await (await fetch(`${server.url}/v1/kinds`)).json();
      const response = await fetch(server.url + items[0].drawing);
      expect(response.headers.get('content-type')).toBe('text/javascript; charset=utf-8');
      expect(await response.text()).toBe(readFileSync(DRAWING, 'utf8'));
      expect((await fetch(`${server.url}/drawings/other.js`)).status).toBe(404);
    } finally {
      await server.close();
    }
  });

  test('is sent again only if it has changed', async () => {
    const fetchFrom = async (drawing: string, etag = '') => {
      const server = await serve({ games: [snake], drawings: { snake: drawing } });
      try {
        const response = await fetch(`${server.url}/drawings/snake.js`, {
          headers: { 'if-none-match': etag },
        });
        return { status: response.status, etag: response.headers.get('etag')!, text: await response.text() };
      } finally {
        await server.close();
      }
    };
    const { etag } = await fetchFrom(DRAWING);

    expect(await fetchFrom(DRAWING, etag)).toEqual({ status: 304, etag, text: '' });
    expect(await fetchFrom(OTHER_DRAWING, etag)).toMatchObject({ status: 200 });
  });

  test.each([
    [{ snake: 'absent.js' }, /The drawing of snake cannot be read.*absent\.js/],
    [{ snake: 'test/fixtures/one-door.xsb' }, /The drawing of snake cannot be read.*one-door\.xsb/],
    [{ snek: DRAWING }, 'drawings.snek: No game of this kind is served.'],
  ])('stops the start if it is misnamed: %j', async (drawings, message) => {
    await expect(serve({ games: [snake], drawings })).rejects.toThrow(message);
  });
});
