import { describe, expect, it } from '@jest/globals';
import type { Client } from '../support/client.js';
import { PAINT_MS, useSlowSite } from './slow-site.js';

/** Its only ball hardly moves, and no gift appears. */
const CALM = { seed: 1, stages: [{ raffles: 0, enemies: [{ kind: 'ball', period: 60 }] }] };

/** The middle of the Xonix player's white diamond on the canvas, in cells from the field's corner. */
const PLAYER_ON_SCREEN = `(() => {
  const canvas = document.querySelector('canvas.fill');
  const { width, height } = canvas;
  const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, width, height).data.buffer);
  let [x, y, count] = [0, 0, 0];
  for (let at = pixels.indexOf(0xffffffff); at >= 0; at = pixels.indexOf(0xffffffff, at + 1))
    [x, y, count] = [x + (at % width) + 0.5, y + Math.floor(at / width) + 0.5, count + 1];
  const cell = Math.floor(Math.min(width, height) / 46.5);
  return { x: (x / count - width / 2) / cell + 22, y: (y / count - height / 2) / cell + 22 };
})()`;

const COUNT_NOTES = `{
  const { start } = OscillatorNode.prototype;
  window.notes = 0;
  OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
}`;

const NOTE_CAPTIONS = `{
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.captions = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (...given) { captions.add(given[0]); fillText.apply(this, given); };
}`;

const site = useSlowSite();
const { server, pass, until } = site;
let player: Client;
let gameId: string;

const heading = (name: string) => site.page.getByRole('heading', { name });
const press = (key: string) => site.page.keyboard.press(key);
const onScreen = () => site.page.evaluate<{ x: number; y: number }>(PLAYER_ON_SCREEN);
const readout = (name: string) => site.page.locator(`dt:text-is("${name}") + dd`).innerText();
const onServer = () => player.get(`/v1/games/${gameId}`);
const setHidden = (value: boolean) =>
  site.page.evaluate(`Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'))`);

async function open(kind: string, input: object = {}) {
  player = await server.guest();
  await site.page.addInitScript(`localStorage.setItem('gridcade:token', '${player.token}'); ${COUNT_NOTES}`);
  await site.visit('/#/settings');
  await until(heading('Settings'));
  await site.page.getByRole('checkbox', { name: 'Music' }).dispatchEvent('click');
  ({ id: gameId } = await player.post(`/v1/${kind}/games`, input));
  await site.page.goto(`/#/game/${gameId}`);
  await until(site.page.getByRole('button', { name: 'Share' }));
  // The socket opens, and measures the link.
  await pass(1500);
}

/** With the player standing still. */
async function start(setup: object = CALM) {
  await open('xonix', setup);
  await press('p');
  await until(site.page.getByRole('button', { name: 'Pause' }));
  await pass(300);
}

/** Goes on until the player is seen to set out for the cell at which to turn. */
async function walk(key: string, isThere: (at: { x: number; y: number }) => boolean) {
  await press(key);
  await until(async () => isThere(await onScreen()));
}

describe('the arcade, 150 ms from its server', () => {
  it('shows a key on the next tick', async () => {
    await start();
    expect((await onScreen()).x).toBeCloseTo(22, 0);
    await press('ArrowRight');
    // The tick, and the glide to it.
    await pass(2 * PAINT_MS);
    expect((await onScreen()).x).toBeGreaterThan(22.15);
    expect((await onServer()).state.player).toEqual({ x: 22, y: 0, direction: 'none' });
  });

  it('captures on the server the rectangle that the player drew', async () => {
    await start();
    await walk('ArrowDown', ({ y }) => y > 9.15);
    await press('ArrowUp'); // A slip, which would cost a life.
    await walk('ArrowRight', ({ x }) => x > 31.15);
    await walk('ArrowUp', ({ y }) => y < 0.5);
    await pass(300);

    const { board, state } = await onServer();
    const row = (land: number) => `#${'.'.repeat(21)}${'#'.repeat(land).padEnd(22, '.')}#`;
    expect(board.slice(1, 12)).toEqual([...Array(10).fill(row(11)), row(0)]);
    expect(state.lives).toBe(3);
    expect(await readout('Score')).toBe(state.score.toLocaleString('en'));
  });

  it('goes on after a pause from the very picture that was paused', async () => {
    await start();
    await walk('ArrowDown', ({ y }) => y > 3);
    await press('p');
    await until(heading('Paused'));
    await pass(300);
    let last = await onScreen();
    const { y: pausedAt } = last;
    await press('p');
    await until(heading('1'));
    expect((await onScreen()).y).toBeCloseTo(pausedAt, 1);
    await until(async () => !(await heading('1').isVisible()));
    for (let paints = 0; paints < 30; paints++) {
      await pass(PAINT_MS);
      const next = await onScreen();
      expect(Math.abs(next.y - last.y)).toBeLessThan(1);
      last = next;
    }
    expect(last.y - pausedAt).toBeGreaterThan(6);
    expect(last.y - pausedAt).toBeLessThan(9);
  });

  it('sounds a capture once, though a stall makes it happen again', async () => {
    await start({ ...CALM, stages: [{ ...CALM.stages[0], height: 10 }] });
    site.link.goSilent();
    await press('ArrowDown');
    await until(async () => (await readout('Score')) !== '0');
    const notes = await site.page.evaluate('notes');
    expect(notes).toBeGreaterThan(0);

    // The key arrives late, so the capture is taken back and made again.
    site.link.restore();
    await until(async () => (await readout('Score')) === '0');
    await pass(1200);
    const { state } = await onServer();
    expect(state.score).toBeGreaterThan(0);
    expect(await readout('Score')).toBe(state.score.toLocaleString('en'));
    expect(await site.page.evaluate('notes')).toBe(notes);
  });

  it('ends a game only on the server’s word', async () => {
    await start({ ...CALM, lives: 1, stages: [{ ...CALM.stages[0], seconds: 2 }] });
    await pass(700);
    site.link.goSilent();
    await until(async () => (await readout('Lives')) === '0');
    await pass(200);
    expect(await heading('Game over').count()).toBe(0);
    expect(await site.page.evaluate('notes')).toBe(0);
    site.link.restore();
    await until(heading('Game over'));
    expect(await site.page.evaluate('notes')).toBeGreaterThan(0);
  });

  it('says that the link is silent, and then that the game has paused, which it did within 3 s', async () => {
    await open('pacman');
    await press('ArrowLeft');
    await pass(1000);
    site.link.goSilent();
    await pass(500);
    await press('ArrowRight'); // It arrives after the pause, and must not end that.
    const silentMs = 500 + (await until(heading('Connection lost')));
    expect(silentMs).toBeLessThan(2100);
    await press('ArrowUp');
    expect(await site.page.getByText('that move was not made').count()).toBe(1);
    await pass(3000 - PAINT_MS - silentMs);
    const paused = await onServer();
    expect(paused).toMatchObject({ status: 'paused', pauseReason: 'absent' });

    site.link.restore();
    await pass(1000);
    expect(await onServer()).toMatchObject({ status: 'paused', tick: paused.tick });
    expect(await site.page.locator('.banner').innerText()).toMatch(/^Paused\s+The connection dropped/);
    await press('ArrowLeft');
    await until(async () => (await onServer()).state.score > paused.state.score);
  });

  it('says what a silent link has cost', async () => {
    await start({ ...CALM, stages: [{ ...CALM.stages[0], height: 10 }] });
    site.link.goSilent();
    await press('ArrowDown');
    await until(heading('Connection lost'));
    const shown = await readout('Score');
    await pass(2200);
    site.link.restore();
    await until(site.page.getByText(`You lost ${shown} points.`));
    expect(await readout('Score')).toBe('0');
  });

  it('announces only a death that the server confirms', async () => {
    const crossTrail = async (livesLeft: string) => {
      for (const key of ['Down', 'Right', 'Up', 'Left']) {
        await press(`Arrow${key}`);
        await pass(key === 'Down' ? 400 : 160);
      }
      await until(async () => (await readout('Lives')) === livesLeft);
    };
    const isAnnounced = () => site.page.evaluate<boolean>(`captions.has('CROSSED YOUR TRAIL')`);
    await start();
    await site.page.evaluate(NOTE_CAPTIONS);
    await crossTrail('2');
    await until(isAnnounced);
    // The words fade.
    await pass(1900);
    await site.page.evaluate('captions.clear()');

    site.link.goSilent();
    await crossTrail('1');
    await until(heading('Connection lost'));
    // The last update may have come a second before the silence, and the server pauses only after three.
    await pass(2200);
    site.link.restore();
    await until(heading('Paused'));
    expect([await readout('Lives'), await isAnnounced()]).toEqual(['2', false]);
  });

  describe('in a hidden tab, whose timers fire once a second', () => {
    async function hideFor(seconds: number) {
      await setHidden(true);
      for (let second = 0; second < seconds; second++) {
        for (let beat = 0; beat < 20; beat++)
          await Promise.all([server.passMs(50), site.page.waitForTimeout(10)]);
        await site.page.clock.fastForward(1000);
      }
      await setHidden(false);
    }

    it('pauses the player’s game, and goes on with it', async () => {
      await start();
      await walk('ArrowDown', ({ y }) => y > 2);
      await hideFor(5);
      await until(heading('Paused'));
      await pass(200);
      const { state, pauseReason } = await onServer();
      expect(pauseReason).toBe('player');
      // The pause may catch it anywhere on its glide into that cell.
      expect(Math.ceil((await onScreen()).y - 0.1)).toBe(state.player.y);
      await walk('ArrowRight', ({ x }) => x > 30);
      expect((await onServer()).status).toBe('playing');
    });

    it('lets the autopilot play on, and catches up with it', async () => {
      await open('pacman', { autopilot: true });
      await hideFor(10);
      const { status, state } = await onServer();
      expect(status).toBe('playing');
      expect(state.score).toBeGreaterThan(200);
      expect(await until(async () => Number(await readout('Dots left')) <= state.dotsLeft)).toBeLessThan(500);
      expect(await site.page.locator('.banner, .overlay').allInnerTexts()).toEqual(['', '']);
    });
  });
});
