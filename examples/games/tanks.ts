import { defineGame, math, z } from 'gridcade/game';

const Axis = z.number().min(-1).max(1).default(0);
const Stick = z.object({ drive: Axis, turn: Axis, fire: z.boolean().default(false) });
const BODY = { x: z.number(), y: z.number(), angle: z.number().describe('In radians, clockwise from east.') };
const Tank = z.object({ ...BODY, armour: z.int() }).meta({ id: 'Tank' });
const Shell = z.object({ ...BODY, seat: z.int() }).meta({ id: 'Shell' });
type Body = Omit<z.infer<typeof Shell>, 'seat'>;

interface State {
  tanks: (z.infer<typeof Tank> & { stick: z.infer<typeof Stick>; reloadTicks: number })[];
  shells: z.infer<typeof Shell>[];
  ticksLeft: number;
}

const SIZE = 100;
const TANK_RADIUS = 3;
export const TICKS_PER_SECOND = 30;
const PER_TICK = { drive: 0.5, turn: 0.1, shell: 2 };

const teamOf = (seat: number) => seat % 2;
const distance = (a: Body, b: Body) => math.hypot(a.x - b.x, a.y - b.y);
const clamp = (value: number, min: number, max: number) => Math.min(max, Math.max(min, value));
const enemiesOf = ({ tanks }: State, seat: number) =>
  tanks.filter(({ armour }, other) => armour > 0 && teamOf(other) !== teamOf(seat));

/** `Math.cos` differs between JavaScript engines, so a browser would drift from the server. `math.cos` does not. */
function advance(body: Body, step: number): void {
  body.x += step * math.cos(body.angle);
  body.y += step * math.sin(body.angle);
}

export default defineGame({
  kind: 'tanks',
  title: 'Tanks',
  description: 'Two against two, on an open field.',
  help: 'Drive, turn and fire. Three hits wreck a tank. After two minutes, the team with more armour wins.',
  seats: { min: 4, max: 4 },
  ticksPerSecond: TICKS_PER_SECOND,
  secret: false,
  inputMode: 'latest',
  input: Stick,
  view: z.object({ tanks: z.array(Tank), shells: z.array(Shell), ticksLeft: z.int() }),
  events: ['fired', 'hit'],

  start: (): State => ({
    tanks: [0, 1, 2, 3].map((seat) => ({
      x: teamOf(seat) === 0 ? 10 : 90,
      y: seat < 2 ? 30 : 70,
      angle: teamOf(seat) * Math.PI,
      armour: 3,
      stick: Stick.parse({}),
      reloadTicks: 0,
    })),
    shells: [],
    ticksLeft: 120 * TICKS_PER_SECOND,
  }),
  team: teamOf,

  tick(state, inputs, { emit }) {
    state.ticksLeft--;
    for (const [seat, tank] of state.tanks.entries()) {
      if (tank.armour === 0) continue;
      // `hold` sends nothing while a stick is still, so the last input stays in force.
      tank.stick = inputs[seat] ?? tank.stick;
      tank.angle += tank.stick.turn * PER_TICK.turn;
      advance(tank, tank.stick.drive * PER_TICK.drive);
      tank.x = clamp(tank.x, 0, SIZE);
      tank.y = clamp(tank.y, 0, SIZE);
      if (tank.reloadTicks > 0) tank.reloadTicks--;
      if (!tank.stick.fire || tank.reloadTicks > 0) continue;
      tank.reloadTicks = TICKS_PER_SECOND;
      state.shells.push({ x: tank.x, y: tank.y, angle: tank.angle, seat });
      emit({ type: 'fired', seat });
    }

    state.shells = state.shells.filter((shell) => {
      advance(shell, PER_TICK.shell);
      const victim = enemiesOf(state, shell.seat).find((tank) => distance(tank, shell) <= TANK_RADIUS);
      if (!victim) return [shell.x, shell.y].every((at) => at >= 0 && at <= SIZE);
      victim.armour--;
      emit({ type: 'hit', seat: state.tanks.indexOf(victim) });
      return false;
    });
  },

  // A wrecked tank still wins if its partner does, so no seat is decided before the end.
  outcome({ tanks, ticksLeft }) {
    const armour = [0, 1].map((team) => tanks[team].armour + tanks[team + 2].armour);
    if (ticksLeft > 0 && !armour.includes(0)) return null;
    if (armour[0] === armour[1]) return tanks.map(() => 'drawn');
    return tanks.map((_, seat) => (armour[teamOf(seat)] === Math.max(...armour) ? 'won' : 'lost'));
  },

  /** Five times a second, it steers towards the nearest enemy with an unsteady hand. */
  bot(state, { seat, random }) {
    const tank = state.tanks[seat];
    if (tank.armour === 0 || state.ticksLeft % 6 > 0) return undefined;
    const [enemy] = enemiesOf(state, seat).sort((a, b) => distance(tank, a) - distance(tank, b));
    const error = math.atan2(enemy.y - tank.y, enemy.x - tank.x) - tank.angle + (random.pick(5) - 2) / 10;
    const isAhead = math.cos(error) > 0.9;
    const turn = isAhead ? math.sin(error) : math.sin(error) < 0 ? -1 : 1;
    return { drive: distance(tank, enemy) > 30 ? 1 : 0, turn, fire: isAhead };
  },
});
