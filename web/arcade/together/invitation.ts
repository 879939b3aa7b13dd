import type { AnyGame } from 'gridcade/client';
import { encode } from 'uqr';
import { h } from '../dom.js';
import { linkToCopy } from '../shell/play/link-to-copy.js';

/** The white margin that a QR code needs, in modules. */
const QUIET_ZONE = 4;

/** The three ways to bring a friend into a game: a room code, a QR code and a link. */
export function invitation({ id, invite, code, visibility }: AnyGame): HTMLElement {
  // The invite is in the fragment, which a browser sends to no server.
  const url = new URL(`#/join/${id}/${invite}`, location.href).href;
  const who =
    visibility === 'public' ? 'The game is among the open games, too.' : 'Whoever has one of them may join.';
  return h(
    'div',
    { className: 'invitation' },
    h(
      'div',
      {},
      h('output', { ariaLabel: 'Room code' }, code ?? 'No code'),
      h(
        'p',
        { className: 'muted' },
        `Friends type this under “Join with a code”, scan the QR code, or open the link. ${who}`,
      ),
    ),
    qrCode(url),
    linkToCopy('Invite link', url),
  );
}

/** Draws a pixel for each module, which the style sheet enlarges. */
function qrCode(url: string): HTMLElement {
  const { size, data } = encode(url, { border: QUIET_ZONE });
  const canvas = h('canvas', { width: size, height: size, role: 'img', ariaLabel: 'QR code of the invite' });
  const context = canvas.getContext('2d');
  if (!context) return canvas;
  for (const [y, modules] of data.entries()) {
    for (const [x, isDark] of modules.entries()) {
      context.fillStyle = isDark ? '#000' : '#fff';
      context.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}
