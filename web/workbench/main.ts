import { Gridcade } from 'gridcade/client';
import type { Health, Message } from '../../src/cli/dev/protocol.js';
import { h } from '../arcade/dom.js';
import { importDrawing } from '../arcade/plain/drawing-module.js';
import { fail } from '../arcade/shell/notices.js';
import { HOME } from '../shared/home.js';
import { connect } from './connection.js';
import { Inspector } from './inspector.js';
import { Panes } from './panes.js';
import { tableForm } from './table-form.js';
import { Transport } from './transport.js';

const send = connect(receive, () =>
  showFault('gridcade dev has stopped. This page goes on when it is back.'),
);
const panes = new Panes(send);
const transport = new Transport(send, (ms) => setLatency((latencyMs = ms)));
const inspector = new Inspector((point) => void transport.goTo(point).catch(fail));
const form = h('div');
const fault = h('pre', { className: 'fault', role: 'alert', hidden: true });
const refusal = h('p', { className: 'refusal', role: 'status', hidden: true });
let latencyMs = 0;
let isSynced = false;
/** Counts the tables, so that one that was slow to load cannot replace a later one. */
let tables = 0;

document.body.prepend(
  h(
    'header',
    { className: 'row' },
    h('h1', {}, 'Workbench'),
    form,
    h('a', { href: './', target: '_blank' }, 'Arcade'),
  ),
  transport.element,
  fault,
  refusal,
  h('main', {}, panes.element, inspector.element),
);

function receive(message: Message): void {
  switch (message.type) {
    case 'table':
      return void openTable(message).catch(fail);
    case 'sights':
      return panes.receive(message.sights);
    case 'health':
      return showHealth(message.health);
    case 'inspection':
      refusal.hidden = message.inspection.refusal === null;
      refusal.textContent = message.inspection.refusal;
      transport.show(message.inspection);
      inspector.show(message.inspection);
  }
}

async function openTable({ build, table }: Extract<Message, { type: 'table' }>): Promise<void> {
  const count = ++tables;
  panes.suspend();
  const { items } = await new Gridcade({ url: HOME }).api.kinds();
  const served = items.find(({ kind }) => kind === table.kind);
  if (!served) return;
  // A browser never runs the module at one address twice.
  const kindInfo = { ...served, drawing: served.drawing && `${served.drawing}?build=${build}` };
  // If this fails, so does each pane's drawing, which reports it.
  const { rules } = await importDrawing(kindInfo).catch(() => ({ rules: undefined }));
  if (count !== tables) return;
  // A game of several seats is sealed, and then shares its state only if it says that nothing is secret.
  isSynced =
    rules?.ticksPerSecond !== undefined && (rules.secret === false || (!rules.secret && table.seats === 1));
  setLatency(latencyMs);
  document.title = `${kindInfo.title} · Gridcade workbench`;
  form.replaceChildren(tableForm(items, kindInfo, table, send));
  panes.draw(kindInfo, build);
}

/** Synced play hides latency by predicting. Without it, moves and frames simply arrive late. */
function setLatency(ms: number): void {
  panes.delayMs = isSynced ? 0 : ms / 2;
  send({ type: 'predict', latencyMs: isSynced ? ms : 0 }).catch(() => undefined);
}

function showHealth({ buildFault, playFault, check }: Health): void {
  showFault(buildFault === null ? playFault : `${buildFault}\n\nThe last good rules keep running.`);
  inspector.showCheck(check);
}

function showFault(text: string | null): void {
  fault.hidden = text === null;
  fault.textContent = text;
}
