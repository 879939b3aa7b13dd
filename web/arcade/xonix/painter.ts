import type { XonixEffects, XonixState } from 'gridcade/client';
import type { Moment, Points } from '../cabinet.js';
import { type Context, disc, place, pulse, ring, type Sprite } from '../realtime/draw.js';
import { VisualEffects } from '../realtime/visual-effects.js';
import { cellsOf, centreOf, frameGrid } from '../realtime/grid.js';
import type { Painter, Picture } from '../realtime/scene.js';
import { celebrate, DeathAnnouncer } from './celebrations.js';
import { EFFECTS } from './effects.js';
import { Field } from './field.js';
import { Gliders } from './gliders.js';
import { enemySprite, GIFT_COLOURS, giftSprite, playerSprite, TRAIL_COLOUR } from './sprites.js';
import { PLAYER_TICKS_PER_STEP } from './turns.js';

export function pointsOf({ player, enemies }: XonixState): Points {
  return { player, ...Object.fromEntries(enemies.map((enemy) => [enemy.id, enemy])) };
}

export class XonixPainter implements Painter<'xonix'> {
  private readonly field = new Field();
  private readonly gliders = new Gliders();
  private readonly effects = new VisualEffects();
  private readonly deaths = new DeathAnnouncer(this.effects);

  reach(moment: Moment<'xonix'>, before: Moment<'xonix'> | undefined): void {
    const startsAfresh =
      moment.jump ||
      before?.state.stage !== moment.state.stage ||
      moment.state.tick < before.state.tick ||
      moment.events.some(({ type }) => type === 'life_lost');
    if (startsAfresh) this.gliders.clear();
    this.deaths.reach(moment, before);
    if (!before) return this.effects.clear();
    for (const event of moment.events) celebrate(this.effects, event, moment, before);
  }

  paint(context: Context, picture: Picture<'xonix'>): void {
    const { board, state } = picture.moment;
    this.field.draw(context, board, frameGrid(context, board, picture.width, picture.height));
    drawTrail(context, picture.moment);
    for (const gift of state.gifts) {
      place(context, centreOf(gift), 1.05 + 0.12 * pulse(picture.tick, 60), giftSprite(gift.kind));
    }
    this.drawEnemies(context, picture);
    this.drawPlayer(context, picture);
    this.effects.draw(context);
  }

  private drawEnemies(context: Context, { moment: { state, points }, tick }: Picture<'xonix'>): void {
    for (const enemy of state.enemies) {
      const at = centreOf(this.gliders.follow(enemy.id, points?.[enemy.id] ?? enemy, enemy.period, tick));
      place(
        context,
        at,
        0.85,
        enemySprite(enemy.kind, { x: enemy.dx, y: enemy.dy }, state.effects.freezeTicks > 0),
      );
    }
  }

  private drawPlayer(context: Context, { moment: { state, points }, tick }: Picture<'xonix'>): void {
    const at = centreOf(
      this.gliders.follow('player', points?.player ?? state.player, PLAYER_TICKS_PER_STEP, tick),
    );
    place(context, at, 1, aura(state.effects));
    place(context, at, 0.85, playerSprite);
  }
}

/** A ring for each effect, which runs down with it. */
function aura(effects: XonixEffects): Sprite {
  return (context) => {
    disc(context, `${TRAIL_COLOUR}30`, 0, 0, 1.2);
    EFFECTS.filter(({ timer }) => effects[timer] > 0).forEach(({ timer, fullTicks, gift }, index) => {
      const radius = 1.25 + 0.35 * index;
      ring(context, `${GIFT_COLOURS[gift]}50`, radius, 0.22);
      ring(context, GIFT_COLOURS[gift], radius, 0.22, effects[timer] / fullTicks);
    });
  };
}

function drawTrail(context: Context, { board, state: { player, effects } }: Moment<'xonix'>): void {
  context.fillStyle = effects.shieldTicks > 0 ? GIFT_COLOURS.shield : TRAIL_COLOUR;
  context.beginPath();
  for (const { x, y } of cellsOf(board, '+')) {
    // The player is still gliding into the newest cell.
    if (x !== player.x || y !== player.y) context.roundRect(x + 0.12, y + 0.12, 0.76, 0.76, 0.2);
  }
  context.fill();
}
