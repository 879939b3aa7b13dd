import type { CheckReport, Inspection, LogLine } from '../../src/cli/dev/protocol.js';
import { h } from '../arcade/dom.js';

const LINE_WIDTH = 44;
const CHECK_WORDS = { running: 'Check is running', passed: 'Check passed', failed: 'Check failed' };

/** What no player sees: the whole state, the log with everyone's events, and the verdict of `check`. */
export class Inspector {
  private readonly state = h('pre', { tabIndex: 0 });
  private readonly log = h('ol', { tabIndex: 0 });
  private readonly verdict = h('summary');
  private readonly report = h('pre');
  private readonly check = h('details', {}, this.verdict, this.report);
  readonly element = h(
    'aside',
    {},
    this.check,
    h('section', { ariaLabel: 'Whole state' }, h('h2', {}, 'Whole state'), this.state),
    h('section', { ariaLabel: 'Log' }, h('h2', {}, 'Log'), this.log),
  );
  private shownLog = '';

  constructor(goTo: (point: number) => void) {
    // Not on click, since a running game replaces its lines while the button is down.
    this.log.onpointerdown = this.log.onclick = ({ target, type, detail }: MouseEvent) => {
      const line = (target as Element).closest('button');
      if (line && (type === 'pointerdown' || detail === 0)) goTo(Number(line.value));
    };
  }

  show({ state, lines, point }: Inspection): void {
    const text = formatted(state);
    if (text !== this.state.textContent) this.state.textContent = text;
    const shown = JSON.stringify([point, lines]);
    if (shown === this.shownLog) return;
    this.shownLog = shown;
    const items = lines.map((line) => itemOf(line, point));
    this.log.replaceChildren(...items);
    const latest = items[lines.findLastIndex((line) => line.point <= point)];
    this.log.scrollTop = (latest?.offsetTop ?? 0) - 0.7 * this.log.clientHeight;
  }

  showCheck({ status, text }: CheckReport): void {
    if (this.check.className !== status) this.check.open = status === 'failed';
    this.check.className = status;
    this.verdict.textContent = CHECK_WORDS[status];
    this.report.textContent = text;
  }
}

function itemOf({ point, text, isEvent }: LogLine, now: number): HTMLElement {
  const className = [isEvent && 'event', point > now && 'ahead'].filter(Boolean).join(' ');
  const number = h('span', { className: 'muted' }, isEvent ? '' : String(point));
  return h(
    'li',
    { className },
    h('button', { type: 'button', value: String(point) }, number, h('span', {}, text)),
  );
}

/** Writes JSON with as much on each line as fits. */
function formatted(value: unknown, indent = ''): string {
  const flat = JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  if (typeof value !== 'object' || value === null || indent.length + flat.length <= LINE_WIDTH) return flat;
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const isFlat = value.every((item) => typeof item !== 'object');
    return isFlat
      ? flat
      : `[\n${value.map((item) => inner + formatted(item, inner)).join(',\n')}\n${indent}]`;
  }
  const fields = Object.entries(value).map(
    ([name, field]) => `${inner}"${name}": ${formatted(field, inner)}`,
  );
  return `{\n${fields.join(',\n')}\n${indent}}`;
}
