import { h } from '../dom.js';

const SHOWN_MS = 4000;

function notify(message: string, className: string): void {
  const notice = h('p', { className }, message);
  document.getElementById('notices')?.replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

export function say(message: string): void {
  notify(message, '');
}

export function fail(error: unknown): void {
  const wasCalledOff = error instanceof DOMException && error.name === 'AbortError';
  if (!wasCalledOff) notify(messageOf(error), 'failure');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
