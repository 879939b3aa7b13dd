import type { Draw, DrawingTools, Moment, Tilt } from 'gridcade/client';
import { asMinutes, h, setText, styles } from './kit/dom.js';
import css from './tanks.css';
import { Field, TEAMS } from './tanks.field.js';
import tanks, { TICKS_PER_SECOND } from './tanks.js';

export const rules = tanks;
export const buttons = false;

type Now = Moment<typeof tanks>;

/** Only the newest input of a tick is sent, so a quick tap is held for this long. */
const TAP_TICKS = 3;

/** The stick points where the tank should go, which is easier for a thumb than steering. */
function towards({ x, y }: Tilt, angle: number) {
  const error = Math.atan2(y, x) - angle;
  const turn = Math.cos(error) > 0.95 ? 3 * Math.sin(error) : Math.sin(error) < 0 ? -1 : 1;
  const drive = Math.hypot(x, y) * Math.max(0, Math.cos(error));
  // Rounded, so that a thumb at rest sends nothing.
  return { drive: Math.round(drive * 10) / 10, turn: Math.round(turn * 10) / 10 };
}

/** Joins the keys, the stick and the fire button into one input. */
function controls({ hold, keys, stick }: DrawingTools<typeof tanks>) {
  const knob = h('i');
  const pad = h('div', { className: 'stick' }, knob);
  const trigger = h('button', { className: 'fire' }, 'Fire');
  const hint = h('p', { className: 'hint' }, 'Arrows or WASD drive. Space fires.');
  const element = h('div', {}, pad, trigger, hint);
  let held: ReadonlySet<string> = new Set();
  let tilt: Tilt = { x: 0, y: 0 };
  let [angle, tapTicks, isPressed] = [0, 0, false];
  let sent = { drive: 0, turn: 0, fire: false };

  function send(): void {
    const down = (...codes: string[]) => Number(codes.some((code) => held.has(code)));
    const byKeys = {
      drive: down('ArrowUp', 'KeyW') - down('ArrowDown', 'KeyS'),
      turn: down('ArrowRight', 'KeyD') - down('ArrowLeft', 'KeyA'),
    };
    const { drive, turn } = Math.hypot(tilt.x, tilt.y) > 0.2 ? towards(tilt, angle) : byKeys;
    const fire = isPressed || held.has('Space') || tapTicks > 0;
    if (drive !== sent.drive || turn !== sent.turn || fire !== sent.fire)
      hold((sent = { drive, turn, fire }));
  }
  function tap(): void {
    tapTicks = TAP_TICKS;
    send();
  }

  keys((codes, typed) => {
    held = codes;
    if (typed === ' ') tap();
    else send();
  });
  stick(pad, (pushed) => {
    tilt = pushed;
    knob.style.translate = `${tilt.x * 60}% ${tilt.y * 60}%`;
    send();
  });
  trigger.onpointerdown = ({ pointerId }) => {
    trigger.setPointerCapture(pointerId);
    isPressed = true;
    tap();
  };
  trigger.addEventListener('lostpointercapture', () => (isPressed = false));
  // A click without a pointer comes from a keyboard or a screen reader.
  trigger.onclick = ({ detail }) => detail === 0 && tap();

  return {
    element,
    show({ state, mySeat, canPlay, status }: Now): void {
      element.hidden = !canPlay || !['playing', 'paused'].includes(status);
      if (mySeat === null) return;
      angle = state.tanks[mySeat].angle;
      tapTicks = Math.max(0, tapTicks - 1);
      send();
    },
  };
}

const draw: Draw<typeof tanks> = (element, tools) => {
  const canvas = h('canvas', { role: 'img', ariaLabel: 'The battlefield' });
  const field = new Field(canvas);
  const player = controls(tools);
  const scores = TEAMS.map(({ name }) => h('b', { className: name.toLowerCase(), role: 'status' }));
  const clock = h('span', { role: 'timer' });
  const header = h('header', {}, scores[0], clock, scores[1]);
  element.append(styles(css), h('div', { className: 'game' }, header, canvas), player.element);

  return {
    show(now) {
      const { state, mySeat } = now;
      scores.forEach((score, team) => {
        const armour = state.tanks[team].armour + state.tanks[team + 2].armour;
        setText(
          score,
          `${TEAMS[team].name}${mySeat !== null && mySeat % 2 === team ? ' (you)' : ''} ${armour}`,
        );
      });
      setText(clock, asMinutes(state.ticksLeft / TICKS_PER_SECOND));
      field.show(now);
      player.show(now);
    },
    dispose: () => field.dispose(),
  };
};

export default draw;
