import type { Inspection } from '../../src/cli/dev/protocol.js';
import { h } from '../arcade/dom.js';
import { fail, say } from '../arcade/shell/notices.js';
import { button, select } from '../arcade/shell/widgets.js';
import type { Send } from './connection.js';

const LATENCIES_MS = [0, 50, 100, 200, 400, 1000];

/** The controls of the game's time: pausing, going to any point, the timer and the latency. */
export class Transport {
  readonly element: HTMLElement;
  private readonly run = button(
    'Play',
    () => this.send({ type: 'run', isOn: !this.shown?.isRunning }),
    'primary',
  );
  private readonly back = button('Back', () => this.goTo((this.shown?.point ?? 1) - 1));
  private readonly slider = h('input', { type: 'range', min: '0', ariaLabel: 'Point in the game' });
  private readonly place = h('output');
  private readonly timer = button('', () => this.send({ type: 'fireTimer' }));
  private readonly join = button('Add a player', () => this.send({ type: 'join' }));
  private shown: Inspection | undefined;
  private isSeeking = false;

  constructor(
    private readonly send: Send,
    onLatency: (ms: number) => void,
  ) {
    const latencies = LATENCIES_MS.map(
      (ms) => [String(ms), ms > 0 ? `${ms} ms round trip` : 'No latency'] as const,
    );
    this.slider.oninput = () => this.followSlider().catch(fail);
    this.timer.hidden = this.join.hidden = true;
    this.element = h(
      'div',
      { className: 'transport row' },
      this.run,
      this.back,
      button('Forward', () => this.goTo((this.shown?.point ?? 0) + 1)),
      this.slider,
      this.place,
      this.timer,
      this.join,
      select('Latency', latencies, '0', (ms) => onLatency(Number(ms))),
      button('Copy as a test', () => this.copyTest()),
    );
  }

  show(inspection: Inspection): void {
    const { isRunning, point, end, timer, canJoin } = (this.shown = inspection);
    this.run.textContent = isRunning ? 'Pause' : 'Play';
    this.back.disabled = point === 0;
    this.slider.max = String(end);
    if (!this.isSeeking) this.slider.valueAsNumber = point;
    this.place.textContent = `${point} of ${end}`;
    this.timer.hidden = !timer;
    this.timer.textContent = timer && `Fire the timer (${timer.id}, ${timer.seconds} s)`;
    this.join.hidden = !canJoin;
  }

  goTo(point: number): Promise<unknown> {
    return this.send({ type: 'goTo', point });
  }

  /** Each point means playing the log again, so those that the slider only passes are left out. */
  private async followSlider(): Promise<void> {
    if (this.isSeeking) return;
    this.isSeeking = true;
    try {
      for (let point = -1; point !== this.slider.valueAsNumber;)
        await this.goTo((point = this.slider.valueAsNumber));
    } finally {
      this.isSeeking = false;
    }
  }

  private async copyTest(): Promise<void> {
    const text = await this.send({ type: 'copyTest' });
    if (text === undefined) return;
    await navigator.clipboard.writeText(text);
    say('The test is copied. Save it beside the game’s file.');
  }
}
