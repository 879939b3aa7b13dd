import { afterEach, expect, jest, test } from '@jest/globals';
import { Gridcade } from 'gridcade/client';
import { useGame, useLiveGame } from 'gridcade/react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';

afterEach(() => void jest.restoreAllMocks());

test('a server renders a game as loading, and sends no request', () => {
  const fetch = jest.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('It must not be called'));
  const gridcade = new Gridcade({ url: 'http://localhost' });
  const Status = () => `${useLiveGame(gridcade.kind('xonix'), 'id').connection} ${useGame(null).connection}`;

  expect(renderToString(createElement(Status))).toBe('connecting closed');
  expect(fetch).not.toHaveBeenCalled();
});
