import type { Draw } from 'gridcade/client';
import sumo, { BODY_RADIUS, RING_RADIUS } from './sumo.js';

const COLOURS = ['#4cc9f0', '#ff7096', '#ffd166', '#80ed99'];

const PAGE = `
  <svg viewBox="-50 -50 100 100" style="display: block; width: 100%; height: 100%; user-select: none">
    <circle r="${RING_RADIUS}" fill="#fff1" />
    <circle class="ring" fill="#4a3b2a" stroke="#e9d8a6" />
    ${COLOURS.map(
      (colour) => `
        <g fill="${colour}" visibility="hidden">
          <circle r="${BODY_RADIUS}" />
          <text y="${-BODY_RADIUS - 2}" text-anchor="middle" font-size="4" font-family="system-ui"></text>
        </g>`,
    ).join('')}
  </svg>`;

/** With the rules in the browser, a push shows at once, however slow the network is. */
export { default as rules } from './sumo.js';
export const buttons = false;

const draw: Draw<typeof sumo> = (element, { hold, keys, stick }) => {
  element.innerHTML = PAGE;
  const ring = element.querySelector('.ring')!;
  const bodies = element.querySelectorAll('g');

  stick(element, hold);
  keys((held) => {
    const isDown = (...codes: string[]) => Number(codes.some((code) => held.has(code)));
    hold({
      x: isDown('ArrowRight', 'KeyD') - isDown('ArrowLeft', 'KeyA'),
      y: isDown('ArrowDown', 'KeyS') - isDown('ArrowUp', 'KeyW'),
    });
  });

  return {
    show({ state, mySeat, names }) {
      ring.setAttribute('r', String(Math.max(0, state.ringRadius)));
      for (const [seat, { at, isOut }] of state.wrestlers.entries()) {
        const body = bodies[seat];
        body.setAttribute('visibility', 'visible');
        body.setAttribute('transform', `translate(${at.x} ${at.y})`);
        body.setAttribute('opacity', isOut ? '0.25' : '1');
        // A name is a player's own text, so it goes in `textContent` and never in HTML.
        body.querySelector('text')!.textContent = seat === mySeat ? 'You' : names[seat];
      }
    },
  };
};

export default draw;
