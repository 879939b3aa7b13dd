import { defineGame, math, z } from 'gridcade/game';

const Axis = z.number().min(-1).max(1).default(0);
const Push = z.object({ x: Axis, y: Axis });
const Vector = z.object({ x: z.number(), y: z.number() });
type Vector = z.infer<typeof Vector>;

const Wrestler = z.object({ at: Vector, speed: Vector, push: Vector, isOut: z.boolean() });
type Wrestler = z.infer<typeof Wrestler>;

const State = z.object({ ringRadius: z.number(), wrestlers: z.array(Wrestler) });
type State = z.infer<typeof State>;

export const RING_RADIUS = 44;
export const BODY_RADIUS = 5;
const PER_TICK = { push: 0.08, speedKept: 0.95, shrink: 0.025 };
/** Above 1, two bodies part faster than they met. */
const BOUNCE = 1.4;

// `Math.hypot` differs between JavaScript engines, so a browser would drift from the server. `math.hypot` does not.
const lengthOf = ({ x, y }: Vector) => math.hypot(x, y);
const plus = (a: Vector, b: Vector, times = 1) => ({ x: a.x + b.x * times, y: a.y + b.y * times });
const minus = (a: Vector, b: Vector) => plus(a, b, -1);
const scaled = (vector: Vector, times: number) => plus({ x: 0, y: 0 }, vector, times);
const atMostOne = (vector: Vector) => scaled(vector, 1 / Math.max(1, lengthOf(vector)));
const standing = ({ wrestlers }: State) => wrestlers.filter(({ isOut }) => !isOut);

function collide(a: Wrestler, b: Wrestler): void {
  const gap = minus(b.at, a.at);
  const distance = lengthOf(gap);
  if (distance === 0 || distance >= 2 * BODY_RADIUS) return;
  const direction = scaled(gap, 1 / distance);
  const closing = minus(a.speed, b.speed);
  const impulse = (Math.max(0, closing.x * direction.x + closing.y * direction.y) * (1 + BOUNCE)) / 2;
  const overlap = BODY_RADIUS - distance / 2;
  a.speed = plus(a.speed, direction, -impulse);
  b.speed = plus(b.speed, direction, impulse);
  a.at = plus(a.at, direction, -overlap);
  b.at = plus(b.at, direction, overlap);
}

export default defineGame({
  kind: 'sumo',
  title: 'Sumo',
  description: 'Shove the others out of a shrinking ring.',
  help: 'Move with the arrow keys or WASD, or drag on the ring. The last one in the ring wins.',
  seats: { min: 2, max: 4 },
  ticksPerSecond: 30,
  // Nothing is hidden, so a browser may run the rules too, and show a push at once.
  secret: false,
  inputMode: 'latest',
  input: Push,
  view: State,
  events: ['fell'],

  start: ({ seats }): State => ({
    ringRadius: RING_RADIUS,
    wrestlers: Array.from({ length: seats }, (_, seat) => {
      const angle = (2 * Math.PI * seat) / seats;
      const at = scaled({ x: math.cos(angle), y: math.sin(angle) }, -RING_RADIUS / 2);
      return { at, speed: { x: 0, y: 0 }, push: { x: 0, y: 0 }, isOut: false };
    }),
  }),

  tick(state, inputs, { emit }) {
    state.ringRadius -= PER_TICK.shrink;
    for (const [seat, wrestler] of state.wrestlers.entries()) {
      if (wrestler.isOut) continue;
      // An input acts on one tick only, so the state remembers the last one.
      wrestler.push = atMostOne(inputs[seat] ?? wrestler.push);
      wrestler.speed = plus(scaled(wrestler.speed, PER_TICK.speedKept), wrestler.push, PER_TICK.push);
      wrestler.at = plus(wrestler.at, wrestler.speed);
      wrestler.isOut = lengthOf(wrestler.at) > state.ringRadius;
      if (wrestler.isOut) emit({ type: 'fell', seat, text: `{${seat}} is out` });
    }
    const bodies = standing(state);
    for (const [index, a] of bodies.entries()) for (const b of bodies.slice(index + 1)) collide(a, b);
  },

  // A seat that is out has lost at once, while the others play on.
  outcome(state) {
    const isOver = standing(state).length <= 1;
    return state.wrestlers.map(({ isOut }) => (isOut ? 'lost' : isOver ? 'won' : null));
  },

  /** About five times a second, it charges at the nearest rival, or turns back from the edge. */
  bot(state, { seat, random }) {
    const me = state.wrestlers[seat];
    if (me.isOut || random.pick(6) > 0) return undefined;
    const ahead = plus(me.at, me.speed, 12);
    const [toRival] = standing(state)
      .filter((other) => other !== me)
      .map(({ at }) => minus(at, me.at))
      .sort((a, b) => lengthOf(a) - lengthOf(b));
    const heading = lengthOf(ahead) > 0.7 * state.ringRadius ? scaled(ahead, -1) : toRival;
    const angle = math.atan2(heading.y, heading.x) + (random.pick(5) - 2) / 10;
    return { x: math.cos(angle), y: math.sin(angle) };
  },
});
