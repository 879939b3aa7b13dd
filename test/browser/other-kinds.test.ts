import { describe, expect, test } from '@jest/globals';
import connectFour from '../../examples/games/connect-four.js';
import snake from '../../examples/games/snake.js';
import { keptToken, rest, useSite } from './support.js';

describe('the arcade, with only a studio’s games', () => {
  const site = useSite({
    games: [snake, connectFour],
    drawings: {
      snake: 'examples/games/snake.drawing.js',
      'connect-four': 'examples/games/connect-four.drawing.ts',
    },
    environment: { BUILT_IN_GAMES: 'off' },
    refusals: [404],
  });
  const heading = (name: string) => site.page.getByRole('heading', { name, exact: true }).waitFor();
  const entries = () => site.page.locator('.entries > li').allTextContents();
  const signIn = async () => {
    await site.page.goto('/#/settings');
    await heading('Settings');
    return keptToken(site);
  };

  test('has them in its menu, and plays one from its setup form by keys', async () => {
    await site.page.goto('/');
    await site.page.getByText('Score 10').waitFor();
    expect(await site.page.locator('.machine h2').allTextContents()).toEqual(['Snake', 'Connect Four']);

    await site.page.getByRole('link', { name: 'Play Snake' }).press('Enter');
    await site.page.getByLabel('Size').fill('6');
    await site.page.keyboard.press('Enter');
    await heading('Ready?');
    await site.page.keyboard.press('ArrowUp');
    await heading('Game over');

    const { items } = await rest(site, 'GET /v1/games', await keptToken(site));
    expect(items).toMatchObject([{ status: 'lost', setup: { size: 6 }, state: { heading: 'up' } }]);
  });

  test('plays through a studio’s drawing', async () => {
    const { id } = await rest(site, 'POST /v1/connect-four/games', await signIn(), { bots: 1 });
    await site.page.goto(`/#/game/${id}`);
    await site.page.getByRole('button', { name: 'Drop in column 2' }).click();
    await site.page.getByRole('button', { name: 'Drop in column 2, which holds red' }).waitFor();
  });

  test('lists their saved and live games, scores and ratings', async () => {
    const token = await signIn();
    const { player, token: other } = await rest(site, 'POST /v1/players', undefined, { name: 'Bea' });
    const ranked = await rest(site, 'POST /v1/snake/games', token, { ranked: true, clock: 'stepped' });
    await rest(site, `POST /v1/snake/games/${ranked.id}/steps`, token, { ticks: 20 });
    const ask = (asker: string) => rest(site, 'POST /v1/connect-four/matches', asker, { ranked: true });
    const [match] = await Promise.all([ask(token), ask(other)]);

    await site.page.goto('/#/live');
    await heading('Live games');
    expect(await entries()).toContainEqual(expect.stringMatching(/Bea.*Connect Four/));

    await rest(site, `POST /v1/games/${match.id}/leave`, other);
    await site.page.goto('/#/saved');
    await heading('Saved games');
    expect(await entries()).toEqual([
      expect.stringContaining(`Connect Fourwith ${player.name} · won · ranked`),
      expect.stringMatching(/^Snake\d+ points · lost · ranked/),
    ]);

    await site.page.goto('/#/leaderboard/snake/stepped');
    await site.page.getByText('(you)').waitFor();
    await site.page.getByRole('link', { name: 'Connect Four' }).click();
    await site.page.getByText('Bea · 1 game').waitFor();
    expect((await entries())[0]).toMatch(/^1Rating .*\(you\)/);
  });

  test('says why a link leads to no game, and where to go', async () => {
    const { token } = await rest(site, 'POST /v1/players');
    const { id } = await rest(site, 'POST /v1/snake/games', token, {});
    await site.page.goto(`/#/game/${id}`);
    await site.page.getByText('It was deleted, or it is private.').waitFor();
    await site.page.getByRole('link', { name: 'Live games' }).click();
    await heading('Live games');

    await rest(site, `DELETE /v1/games/${id}`, token);
    await site.page.goto(`/#/replay/${id}`);
    await heading('This game is not here');
    await site.page.goto('/#/new/pacman');
    await site.page.getByText('This server has no game called pacman.').waitFor();
  });
});
