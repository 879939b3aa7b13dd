import { defineGame, z } from 'gridcade/game';

const Role = z.enum(['wolf', 'seer', 'villager']).meta({ id: 'Role' });
const Phase = z.enum(['night', 'talk', 'vote']).meta({ id: 'Phase' });
type Role = z.infer<typeof Role>;
type Phase = z.infer<typeof Phase>;

interface State {
  phase: Phase;
  /** Roles are not given as `team`, because everyone sees a seat's team. */
  roles: Role[];
  living: number[];
  /** Whom each seat has chosen in this phase. */
  targets: (number | null)[];
}

const SECONDS = { night: 30, talk: 90, vote: 20 };
const NEXT = { night: 'talk', talk: 'vote', vote: 'night' } as const;
const OPENINGS = { night: 'Night falls', talk: 'The village wakes', vote: 'It is time to vote' };

const wolvesOf = ({ living, roles }: State) => living.filter((seat) => roles[seat] === 'wolf');

function isOver(state: State): boolean {
  const wolves = wolvesOf(state).length;
  return wolves === 0 || 2 * wolves >= state.living.length;
}

/** A choice is final, or a bot would choose again and again. */
function candidates({ phase, roles, living, targets }: State, seat: number): number[] {
  if (phase === 'talk' || targets[seat] !== null) return [];
  const isHunting = phase === 'night' && roles[seat] === 'wolf';
  return living.filter((other) => (isHunting ? roles[other] !== 'wolf' : other !== seat));
}

/** The living seats that most of these voters chose. */
function mostChosen({ living, targets }: State, voters: number[]): number[] {
  const votes = living.map((seat) => voters.filter((voter) => targets[voter] === seat).length);
  return living.filter((_, index) => votes[index] === Math.max(1, ...votes));
}

/** Returns the event that tells everyone. */
function kill(state: State, seat: number, how: string) {
  const role = state.roles[seat];
  state.living = state.living.filter((other) => other !== seat);
  return { type: 'died', seat, data: { role }, text: `{${seat}} ${how}, and was a ${role}` } as const;
}

export default defineGame({
  kind: 'werewolf',
  title: 'Werewolf',
  description: 'Find the wolves among you before they eat the village.',
  help: `One of you is a wolf, or two in a village of seven or more. One is the seer.
At night the wolves talk in private and choose a victim, and the seer learns whether one player is a wolf.
By day everyone talks and then votes. Whoever gets the most votes is hanged, and a tie spares everyone.
The village wins when the wolves are dead. The wolves win when they are as many as the others.`,
  seats: { min: 4, max: 10 },
  secret: true,
  hideTurns: true,
  // Otherwise a short turn clock would kill a slow wolf or seer, which shows that they were awake.
  onTimeout: 'bot',
  input: z.object({
    say: z.string().trim().min(1).max(200).optional().describe('At night only the wolves hear it.'),
    target: z.int().min(0).max(9).optional().describe('The seat to eat, to look at or to vote for.'),
  }),
  view: z.object({
    phase: Phase,
    living: z.array(z.int()),
    roles: z.array(Role.nullable()).describe('By seat. Null for a role that you do not know yet.'),
    targets: z
      .array(z.int().nullable())
      .describe('By seat, whom it has chosen in this phase, if you may know.'),
  }),
  events: {
    phase_began: z.object({ phase: Phase }),
    said: z.object({ words: z.string() }),
    chose: z.object({ target: z.int() }),
    saw: z.object({ target: z.int(), isWolf: z.boolean() }),
    died: z.object({ role: Role }),
  },

  start({ seats, random }): State {
    const special: Role[] = seats < 7 ? ['seer', 'wolf'] : ['seer', 'wolf', 'wolf'];
    const living = [...Array(seats).keys()];
    const roles = random.shuffle(living.map((index) => special[index] ?? 'villager'));
    return { phase: 'night', roles, living, targets: living.map(() => null) };
  },

  toMove: ({ phase, roles, living }) => living.filter((it) => phase !== 'night' || roles[it] !== 'villager'),
  // Chat is not listed, so bots keep quiet, and nobody has a deadline just for talking.
  legal: (state, seat) => candidates(state, seat).map((target) => ({ target })),
  label: ({ say, target }) => (target === undefined ? `Say “${say}”` : `Choose seat ${target}`),

  apply(state, { say, target }, { seat, emit, refuse }) {
    const isSeeing = state.phase === 'night' && state.roles[seat] === 'seer';
    const to = state.phase === 'night' ? wolvesOf(state) : undefined;
    if (target === undefined) {
      if (say === undefined) return refuse('Say something, or choose a target.');
      if (isSeeing) return refuse('Only the wolves talk at night.');
      // Otherwise a player's “{1}” would become a name.
      const text = `{${seat}}: ${say.replaceAll('{', '{{')}`;
      return emit({ type: 'said', seat, to, data: { words: say }, text });
    }

    if (say !== undefined) return refuse('Say something or choose a target, but not both at once.');
    if (!candidates(state, seat).includes(target)) return refuse(`You cannot choose seat ${target} now.`);
    state.targets[seat] = target;
    if (isSeeing) {
      const isWolf = state.roles[target] === 'wolf';
      const text = `{${target}} is ${isWolf ? 'a' : 'not a'} wolf`;
      emit({ type: 'saw', seat, to: [seat], data: { target, isWolf }, text });
    } else emit({ type: 'chose', seat, to, data: { target }, text: `{${seat}} chooses {${target}}` });
  },

  // Only the timer ends a phase. A night that ended early would show when its last player moved.
  timer: ({ phase }) => ({ id: phase, seconds: SECONDS[phase] }),
  onTimer(state, { random, emit }) {
    const isNight = state.phase === 'night';
    const chosen = mostChosen(state, isNight ? wolvesOf(state) : state.living);
    if (isNight && chosen.length > 0) emit(kill(state, chosen[random.pick(chosen.length)], 'is eaten'));
    else if (chosen.length === 1) emit(kill(state, chosen[0], 'is hanged'));
    const phase = (state.phase = NEXT[state.phase]);
    state.targets.fill(null);
    emit({ type: 'phase_began', data: { phase }, text: OPENINGS[phase] });
  },

  onLeave(state, { seat, emit }) {
    if (state.living.includes(seat)) emit(kill(state, seat, 'has left'));
  },

  // The dead win or lose with their side, so no seat is decided before the end.
  outcome(state) {
    if (!isOver(state)) return null;
    const haveWolvesWon = wolvesOf(state).length > 0;
    return state.roles.map((role) => ((role === 'wolf') === haveWolvesWon ? 'won' : 'lost'));
  },

  show(state, viewer) {
    const { phase, roles, living, targets } = state;
    const isWolf = (seat: number | null) => seat !== null && roles[seat] === 'wolf';
    const isKnown = (seat: number) =>
      isOver(state) || seat === viewer || !living.includes(seat) || (isWolf(viewer) && isWolf(seat));
    const isHunting = viewer !== null && wolvesOf(state).includes(viewer);
    const isHeard = (seat: number) => phase !== 'night' || seat === viewer || (isHunting && isWolf(seat));
    return {
      phase,
      living,
      roles: roles.map((role, seat) => (isKnown(seat) ? role : null)),
      targets: targets.map((target, seat) => (isHeard(seat) ? target : null)),
    };
  },
});
