import { describe, expect, test } from '@jest/globals';
import { liarsDice } from '../../examples/games/liars-dice.js';
import snake from '../../examples/games/snake.js';
import { defineGame, z } from '../../src/sdk/game/index.js';
import { keptToken, rest, useSite } from './support.js';

const MARKUP = '<img src=x onerror=alert(1)>';

const graffiti = defineGame({
  kind: 'graffiti',
  title: MARKUP,
  description: MARKUP,
  setup: z.object({ motto: z.string().default(MARKUP).describe(MARKUP) }),
  input: z.object({ text: z.string().describe(MARKUP), marks: z.array(z.int()).optional() }),
  view: z.object({ wall: z.array(z.string()), marks: z.array(z.int()) }),
  events: ['wrote'],
  start: ({ setup }) => ({ wall: [setup.motto], marks: [] as number[] }),
  apply(state, { text, marks = [] }, { emit, refuse }) {
    if (text === 'no') return refuse(MARKUP);
    state.wall.push(text);
    state.marks = marks;
    emit({ type: 'wrote', subject: text });
  },
  outcome: ({ wall }) => (wall.length > 2 ? ['drawn'] : null),
  board: () => [MARKUP],
});

const tally = defineGame({
  kind: 'tally',
  title: 'Tally',
  input: z.object({}),
  view: z.object({ count: z.int() }),
  start: () => ({ count: 0 }),
  apply: (state) => void state.count++,
  outcome: () => null,
});

describe('the plain cabinet', () => {
  const site = useSite({
    games: [liarsDice, graffiti, snake, { ...snake, kind: 'adder' }, tally],
    durable: true,
    drawings: { adder: 'examples/games/snake.drawing.js' },
    environment: { BUILT_IN_GAMES: 'off' },
    refusals: [403],
  });
  const button = (name: string) => site.page.getByRole('button', { name, exact: true });
  const shown = (name: string, page = site.page) => page.locator(`dt:text-is("${name}") + dd`);
  const open = async (kind: string, options: object) => {
    await site.page.goto('/#/settings');
    await site.page.getByRole('heading', { name: 'Settings' }).waitFor();
    const game = await rest(site, `POST /v1/${kind}/games`, await keptToken(site), options);
    await site.page.goto(`/#/game/${game.id}`);
    return game;
  };

  test('plays a secret game by keyboard, and shows each viewer only their part', async () => {
    const { id, invite } = await open('liars-dice', { dice: 1, visibility: 'public' });
    await site.page.getByLabel('Room code').waitFor();
    const { token } = await rest(site, 'POST /v1/players', undefined, { name: 'Bea' });
    await rest(site, `POST /v1/games/${id}/join`, token, { invite });
    const { state } = await rest(site, `GET /v1/games/${id}`, await keptToken(site));

    await button('Bid 1 die showing 1').press('Enter');
    await site.page.getByRole('log').getByText('bids 1 die showing 1').waitFor();
    await site.page.getByText('among all 2 dice there is at least 1 die showing 1').waitFor();
    expect(await shown('Dice left').textContent()).toBe('You: 1\nBea: 1');
    expect(await shown('My dice').textContent()).toBe(String(state.myDice));
    const stranger = await site.visitAsStranger(`/#/game/${id}`);
    expect(await shown('My dice', stranger).textContent()).toBe('none');
    await stranger.goto(`/#/replay/${id}`);
    await stranger.getByRole('heading', { name: 'No replay yet' }).waitFor();

    await rest(site, `POST /v1/liars-dice/games/${id}/moves`, token, { bid: { count: 2, face: 6 } });
    await button('Challenge').waitFor();
    await site.page.keyboard.press('Enter');
    await site.page
      .getByRole('log')
      .getByText(/challenges a (true|false) bid/)
      .waitFor();
    expect(await rest(site, `GET /v1/games/${id}`, token)).toMatchObject({ status: 'finished' });
  });

  test('explains a game, and has its log again after a reload', async () => {
    const { id, invite } = await open('liars-dice', {});
    await site.page.getByLabel('Room code').waitFor();
    const { token } = await rest(site, 'POST /v1/players', undefined, { name: 'Bea' });
    await rest(site, `POST /v1/games/${id}/join`, token, { invite });
    const log = site.page.getByRole('log');
    await button('Bid 1 die showing 2').click();
    await log.getByText('showing 2').waitFor();
    await button('Help').click();
    await site.page.getByText('A bid claims that').waitFor();

    await site.page.reload();
    await log.getByText('showing 2').waitFor();
    await rest(site, `POST /v1/liars-dice/games/${id}/moves`, token, { bid: { count: 2, face: 6 } });
    await log.getByText('Bea bids 2 dice showing 6').waitFor();
    expect(await log.getByRole('listitem').count()).toBe(2);
  });

  test('plays one move for a double click, even if the answer comes between its halves', async () => {
    await open('tally', {});
    await button('Move').hover();
    await site.page.mouse.down();
    await site.page.mouse.up();
    await shown('Count').getByText('1').waitFor();
    await site.page.mouse.down({ clickCount: 2 });
    await site.page.mouse.up({ clickCount: 2 });
    await button('Move').press('Enter');
    await shown('Count').getByText('2').waitFor();

    const { items } = await rest(site, 'GET /v1/games', await keptToken(site));
    expect(items[0].state).toEqual({ count: 2 });
  });

  test('says so if a move cannot be sent', async () => {
    await open('tally', {});
    await button('Move').click();
    await shown('Count').getByText('1').waitFor();
    await site.restartServer(async () => {
      await site.page
        .getByText(/reconnecting/i)
        .first()
        .waitFor();
      await button('Move').press('Enter');
      await site.page.getByText('that move was not made').waitFor();
    });
  });

  test('makes forms from the schemas, and keeps a game’s texts as text', async () => {
    const expectText = async (selector: string) => {
      await site.page.locator(selector).getByText(MARKUP).first().waitFor();
      expect(await site.page.locator('img').count()).toBe(0);
    };
    await site.page.goto('/');
    await expectText('.machine h2');
    await site.page.locator('.machine dd').getByText(MARKUP).first().waitFor({ state: 'attached' });
    expect(await site.page.locator('img').count()).toBe(0);
    await site.page.getByRole('link', { name: `Play ${MARKUP}` }).click();
    await expectText('.plain-fields');
    await button('Play').click();

    await site.page.getByRole('textbox', { name: 'Text' }).fill('no');
    await button('Move').click();
    await expectText('#notices');
    await site.page.getByRole('textbox', { name: 'Text' }).fill(MARKUP);
    await site.page.getByLabel('Marks').fill('[1,');
    await button('Move').click();
    await site.page.getByLabel('Marks').fill('[1, 2]');
    await button('Move').click();
    await expectText('[role=log]');
    expect(await shown('Wall').textContent()).toBe(`${MARKUP}, ${MARKUP}`);
    expect(await shown('Marks').textContent()).toBe('1, 2');

    await button('Move').click();
    await shown('Wall').getByText(`${MARKUP}, ${MARKUP}, ${MARKUP}`).waitFor();
    await site.page.goto('/#/saved');
    await site.page.locator('.entries').getByText('drawn').waitFor();
    await expectText('.entries');
  });

  test('steers a tick game by a swipe', async () => {
    await open('snake', {});
    await site.page.getByRole('heading', { name: 'Ready?' }).waitFor();
    const { x, y } = (await site.page.getByRole('img', { name: 'The board' }).boundingBox())!;
    await site.page.mouse.move(x + 20, y + 20);
    await site.page.mouse.down();
    await site.page.mouse.move(x + 20, y + 80);
    await shown('Heading').getByText('down').waitFor();
  });

  test.each([
    ['does not parse', 'export default (', 'Unexpected end'],
    ['has no default export', 'export const draw = 1', 'not a function'],
    ['throws as it shows', `export default () => ({ show() { throw Error('${MARKUP}') } })`, MARKUP],
  ])('draws plainly, and says so, if a drawing %s', async (_, body, cause) => {
    await site.page.route('**/drawings/adder.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body }),
    );
    await open('adder', {});
    const alert = site.page.getByRole('alert').filter({ hasText: 'drawn plainly' });
    expect(await alert.textContent()).toContain(cause);
    expect(await shown('Heading').textContent()).toBe('right');
  });
});
