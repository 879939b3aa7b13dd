import { describe, expect, it } from '@jest/globals';
import { keptToken, rest, useSite } from './support.js';

const UPRIGHT = [
  { width: 320, height: 568 },
  { width: 360, height: 560 },
  { width: 375, height: 553 },
  { width: 412, height: 600 },
];
const SIZES = [...UPRIGHT, ...UPRIGHT.map(({ width, height }) => ({ width: height, height: width }))];
const SETUPS = { pacman: {}, xonix: {}, turf: { seats: 8, bots: 7 } };
/** Of the window's shorter side. */
const LEAST_BOARD_SHARE = 0.75;
const LEAST_BUTTON_PIXELS = 44;

/** What reaches out of the window, or out of a box that clips or scrolls it. */
const CUT_OFF = `[...document.querySelectorAll('a, button, input, select, canvas, dd, .stage li')]
  .filter((element) => element.checkVisibility())
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let box = element.parentElement; box; box = box.parentElement)
      if (getComputedStyle(box).overflow !== 'visible') frames.push(box.getBoundingClientRect());
    return frames.some((it) => left < it.left - 1 || top < it.top - 1 || right > it.right + 1 || bottom > it.bottom + 1);
  })
  .map((element) => element.ariaLabel ?? element.textContent)`;

const TOO_SMALL = `[...document.querySelectorAll('button, .button, select, .brand')]
  .filter((element) => element.checkVisibility())
  .filter((element) => Math.min(element.offsetWidth, element.offsetHeight) < ${LEAST_BUTTON_PIXELS})
  .map((element) => element.ariaLabel ?? element.textContent)`;

/** The height of what is painted on the canvas, which scales a board to fit. */
const BOARD = `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))).then(() => {
  const canvas = document.querySelector('canvas.fill');
  const { width, height } = canvas;
  const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, width, height).data.buffer);
  const [first, last] = [pixels.findIndex(Boolean), pixels.findLastIndex(Boolean)];
  return (Math.floor(last / width) - Math.floor(first / width) + 1) / devicePixelRatio;
})`;

const site = useSite({ device: { hasTouch: true, deviceScaleFactor: 2 } });

async function open(kind: string, setup: object, screen: string) {
  await site.page.goto('/#/settings');
  await site.page.getByRole('heading', { name: 'Settings' }).waitFor();
  const { id } = await rest(site, `POST /v1/${kind}/games`, await keptToken(site), setup);
  await site.page.goto(`/#/${screen}/${id}`);
  await site.page.locator('.stage canvas.fill').waitFor();
}

async function expectToFit(size: (typeof SIZES)[number]) {
  await site.page.setViewportSize(size);
  const boardHeight = await site.page.evaluate<number>(BOARD);
  expect({ ...size, cutOff: await site.page.evaluate(CUT_OFF) }).toEqual({ ...size, cutOff: [] });
  expect({ ...size, tooSmall: await site.page.evaluate(TOO_SMALL) }).toEqual({ ...size, tooSmall: [] });
  expect(boardHeight).toBeGreaterThanOrEqual(LEAST_BOARD_SHARE * Math.min(size.width, size.height));
}

describe('on a small phone, upright and sideways', () => {
  it.each(Object.entries(SETUPS))('%s shows its whole board and controls', async (kind, setup) => {
    await open(kind, setup, 'game');
    for (const size of SIZES) {
      await expectToFit(size);
      expect(await site.page.getByRole('button', { name: /^Steer/ }).count()).toBe(4);
    }
    await site.page.getByRole('link', { name: 'Gridcade' }).tap();
    await site.page.getByRole('heading', { name: 'Gridcade' }).waitFor();
  });

  it('a replay shows its whole board and controls', async () => {
    await open('xonix', {}, 'replay');
    for (const size of SIZES) await expectToFit(size);
  });

  it('the board stays where it is as banners come and go', async () => {
    const { page } = site;
    await page.setViewportSize(SIZES[0]);
    await open('xonix', { ranked: true }, 'game');
    const board = () => page.locator('canvas.fill').boundingBox();
    await page.getByRole('heading', { name: 'Ready?' }).waitFor();
    const before = await board();
    await page.getByRole('button', { name: 'Steer left' }).tap();
    await page.locator('.banner:empty').waitFor({ state: 'attached' });
    expect(await board()).toEqual(before);
    await page.getByRole('button', { name: 'Pause' }).tap();
    await page.getByText('Pauses left').waitFor();
    expect(await board()).toEqual(before);
  });

  it('a notice is clear of the heading', async () => {
    const { page } = site;
    await page.setViewportSize(SIZES[0]);
    await page.goto('/#/settings');
    await page.getByRole('button', { name: 'Save' }).tap();
    await page.evaluate('scrollTo(0, 0)');
    const notice = (await page.locator('#notices p').boundingBox())!;
    const heading = (await page.locator('h1').boundingBox())!;
    expect(notice.y).toBeGreaterThan(heading.y + heading.height);
  });

  it('the navigation fits', async () => {
    await site.page.setViewportSize(SIZES[0]);
    await site.page.goto('/#/live');
    await site.page.getByRole('heading', { name: /Live/ }).waitFor();
    expect(await site.page.evaluate(CUT_OFF)).toEqual([]);
    expect(await site.page.evaluate('document.documentElement.scrollWidth')).toBe(SIZES[0].width);
  });
});
