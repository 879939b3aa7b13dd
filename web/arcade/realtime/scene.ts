import type { Direction } from 'gridcade/client';
import type { Moment, Scene } from '../cabinet.js';
import { animatedCanvas } from '../canvas.js';
import { h } from '../dom.js';
import { playEffect } from '../sound/index.js';
import type { Context } from './draw.js';
import { type Instant, Playback } from './playback.js';
import './realtime.css';

export type RealtimeKind = 'pacman' | 'xonix';
export type Effect = Parameters<typeof playEffect>[0];

export interface RealtimeScene<K extends RealtimeKind> extends Scene<K> {
  /** Shows a pressed direction at once, before the server has heard of it. */
  acknowledge(direction: Direction): void;
}

export interface Picture<K extends RealtimeKind> extends Instant<Moment<K>> {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly nowMs: number;
  readonly pressed: Direction | undefined;
}

export interface Painter<K extends RealtimeKind> {
  /** A moment comes on screen. There is none `before` it after a seek. */
  reach(moment: Moment<K>, before: Moment<K> | undefined): void;
  paint(context: Context, picture: Picture<K>): void;
}

export interface Panel<K extends RealtimeKind> {
  readonly element: HTMLElement;
  show(state: Moment<K>['state']): void;
}

interface Parts<K extends RealtimeKind> {
  readonly label: string;
  readonly backdrop: boolean;
  readonly painter: Painter<K>;
  readonly panel: () => Panel<K>;
  readonly sounds: Partial<Record<Moment<K>['events'][number]['type'], Effect>>;
}

const ACKNOWLEDGE_MS = 300;

/** Keeps picture, panel and sound in step with one playhead. */
export function realtimeScene<K extends RealtimeKind>(parts: Parts<K>): RealtimeScene<K> {
  const { label, backdrop, painter, sounds } = parts;
  const panel = backdrop ? undefined : parts.panel();
  let press: { direction: Direction; untilMs: number } | undefined;

  const sound = ({ events }: Moment<K>): void => {
    const effects = events.map(({ type }) => sounds[type as keyof typeof sounds]);
    for (const effect of new Set<Effect | undefined>(effects)) if (effect) playEffect(effect);
  };
  const playback = new Playback<Moment<K>>((moment, before) => {
    painter.reach(moment, before);
    panel?.show(moment.state);
    if (before && !backdrop) sound(moment);
  });
  const canvas = animatedCanvas(label, (context, width, height, nowMs) => {
    const instant = playback.advance(nowMs);
    if (!instant) return;
    const pressed = press && nowMs < press.untilMs ? press.direction : undefined;
    context.save();
    painter.paint(context, { ...instant, width, height, nowMs, pressed });
    context.restore();
  });

  const board = h('div', { className: 'realtime-board' }, canvas.element);
  return {
    element: h(
      'div',
      { className: 'realtime-scene' },
      h('div', { className: 'realtime-layout' }, panel?.element, board),
    ),
    show: (moment) => playback.add(moment, performance.now()),
    acknowledge(direction) {
      press = { direction, untilMs: performance.now() + ACKNOWLEDGE_MS };
    },
    dispose: () => canvas.dispose(),
  };
}
