import { type Child, h } from '../../dom.js';
import { isOver } from '../games.js';
import { row } from '../widgets.js';
import type { Message } from './message.js';
import { messageFor } from './messages.js';
import type { GameSession } from './game-session.js';
import './play.css';

/** Combines a scene with the messages about its game, which go above it or over it. `below` follows the banner. */
export function withMessages(session: GameSession, scene: HTMLElement, below?: Child): Child[] {
  const banner = h('div', { className: 'banner', role: 'status' });
  const overlay = h('div', { className: 'overlay', role: 'status' });
  let shown = '';
  session.observe(() => {
    const message = messageFor(session);
    // An unchanged message is left alone, so that it keeps the focus and is not read out twice.
    const words = JSON.stringify([message?.heading, message?.text]);
    if (words === shown) return;
    shown = words;
    banner.replaceChildren();
    overlay.replaceChildren();
    if (!message) return;
    const element = (message.place ? overlay : banner).appendChild(render(message));
    // The focus does not go to a button, which a key that was meant for the game would press.
    if (isOver(session.game) && (message.actions || session.isShared)) element.querySelector('h2')?.focus();
  });
  return [banner, below, h('div', { className: 'scene-box' }, scene, overlay)];
}

function render({ place, heading, text, isQuiet, actions }: Message): HTMLElement {
  return h(
    'div',
    { className: place ?? (isQuiet ? 'quiet' : '') },
    h('h2', { tabIndex: -1 }, heading),
    text && h('p', {}, text),
    actions && row(...actions),
  );
}
