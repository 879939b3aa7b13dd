import { z } from 'zod';
import { at } from '../../../domain/common/at.js';
import { invalidField } from '../../../domain/common/errors.js';
import { check } from '../../../domain/common/field-errors.js';
import { Rulebook } from '../../../domain/game/engine/rulebook.js';
import type { Rules } from '../../../domain/game/engine/rules.js';
import { OperatorError } from '../../../infra/operator-error.js';
import { createGame, type LocalGame } from '../../../sdk/engine/local-game.js';
import { withGames } from '../../games.js';
import {
  type Environment,
  type Episode,
  MaxSteps,
  type OpenEnvironment,
  Size,
  TURN_STEPS_PER_SECOND,
  type Warn,
} from '../environment.js';
import { FrameSkip, paceOf, Setup } from '../steering.js';
import { inputsInPlay, inputsInSchema, keyOf } from './actions.js';
import { lookOf, MAX_SYMBOLS, writeCharacters } from './board.js';
import { featuresOf } from './features.js';
import { type Guard, guardOf } from './guard.js';
import { Match } from './match.js';

const Options = z.strictObject({
  path: z.string(),
  kind: z.string().optional(),
  setup: Setup,
  seats: z.int().optional(),
  seat: z.int().min(0).default(0),
  playouts: z.int().min(1).default(30),
  frame_skip: FrameSkip.default(1),
  max_steps: MaxSteps.default(10_000),
  actions: z.array(z.unknown()).min(1).optional(),
  size: Size.optional(),
  symbols: z.string().max(MAX_SYMBOLS).default(''),
  max_items: z.int().min(1).default(16),
  timeout: z.number().positive().max(86_400).default(30),
});
type Options = z.output<typeof Options>;

export const open: OpenEnvironment = async (given, warn) => {
  const options = check(Options, given);
  const rulebook = await withGames({ game: [options.path] }, (definitions) => new Rulebook(definitions));
  const rules = chooseKind(rulebook, options);
  const guard = guardOf(rules.kind, options.timeout);
  return guard(() => environmentOf(rules, options, guard, warn));
};

function chooseKind({ latest, kinds }: Rulebook, { path, kind }: Options): Rules {
  const [rules, another] = latest.filter((it) => kind === undefined || it.kind === kind);
  if (rules && !another) return rules;
  throw invalidField('kind', `Must name one of the games in ${path}: ${kinds.join(', ')}`);
}

function environmentOf(rules: Rules, options: Options, guard: Guard, warn: Warn): Environment {
  const { definition } = rules;
  const {
    setup,
    seats = rules.seats.min,
    seat,
    playouts,
    frame_skip: frameSkip,
    max_steps: maxSteps,
  } = options;
  const newGame = (seed: number): LocalGame => createGame(definition, { ...setup, seats, seed });
  const first = newGame(0).view(seat);
  if (seats > 1 && !rules.hasBot)
    throw new OperatorError(`${rules.kind} has no bot for the other seats. Give it legal or bot.`);
  if (rules.pace === 'turn' && frameSkip > 1) throw invalidField('frame_skip', 'A turn game has no ticks');

  const inputs = listInputs(rules, options, newGame);
  const actions = rules.pace === 'tick' || definition.timer ? [...inputs, null] : inputs;
  const numbers = new Map(inputs.map((input, action) => [keyOf(input), action]));
  const features = featuresOf(definition.view, first.state, options.max_items, warn);
  const size = options.size ?? [first.board.length, first.board[0]?.length ?? 0];

  function writeMask({ seen, mayWait }: Match, mask: Uint8Array): void {
    if (!definition.legal) mask.fill(1);
    for (const input of seen.legalInputs) {
      const action = numbers.get(keyOf(input));
      if (action !== undefined) mask[action] = 1;
      else if (!options.actions)
        warn(`${rules.kind} offers inputs that have no action. List them all in actions.`);
    }
    if (actions.length > inputs.length) mask[inputs.length] = Number(mayWait);
  }

  const episodeOf = (match: Match): Episode => ({
    get isOver() {
      return match.isOver;
    },
    step: (action) => guard(() => match.play(actions[action] ?? null)),
    observe({ grid, state, mask, figures }) {
      writeCharacters(match.seen.board, options.symbols, grid, size);
      features.forEach(({ read }, index) => (state[index] = read(match.seen.state)));
      writeMask(match, mask);
      figures.set([match.score, Number(match.wasRefused)]);
    },
    view: () => match.seen,
    picture: () => ({
      rows: match.seen.board,
      caption: match.seen.description ?? JSON.stringify(match.seen.state),
    }),
    replay: () => guard(() => match.game.replay()),
  });

  return {
    actions,
    grid: at(size, 0) > 0 ? { shape: size, high: 255 } : null,
    features: features.map(({ name }) => name),
    figures: ['score', 'refused'],
    palette: lookOf,
    ...(rules.pace === 'tick'
      ? paceOf(definition, frameSkip, maxSteps)
      : { maxSteps, stepsPerSecond: TURN_STEPS_PER_SECOND }),
    start: (seed) => episodeOf(guard(() => new Match(newGame(seed), rules, { seat, playouts, frameSkip }))),
  };
}

function listInputs(rules: Rules, { actions }: Options, newGame: (seed: number) => LocalGame): object[] {
  const inputs =
    actions?.map((input, index) => rules.readStrictInput(input, ['actions', index])) ??
    inputsInSchema(rules) ??
    (rules.definition.legal && inputsInPlay(newGame));
  if (!inputs?.length)
    throw new OperatorError(
      `The inputs of ${rules.kind} cannot be listed. Give actions, a list of the inputs that the agent may choose from.`,
    );
  if (new Set(inputs.map(keyOf)).size < inputs.length) throw invalidField('actions', 'Must all be different');
  return inputs;
}
