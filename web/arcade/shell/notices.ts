import { h } from '../dom.js';
import { messageOf } from './error-words.js';

export { messageOf };

const LEAST_SHOWN_MS = 4000;
const MS_PER_CHARACTER = 70;

function notify(message: string, className: string): void {
  const notice = h('p', { className }, message);
  document.getElementById('notices')?.replaceChildren(notice);
  setTimeout(() => notice.remove(), Math.max(LEAST_SHOWN_MS, message.length * MS_PER_CHARACTER));
}

export function say(message: string): void {
  notify(message, '');
}

export function fail(error: unknown): void {
  const wasCalledOff = error instanceof DOMException && error.name === 'AbortError';
  if (!wasCalledOff) notify(messageOf(error), 'failure');
}
