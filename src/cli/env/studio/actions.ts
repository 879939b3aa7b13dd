import { hasCode } from '../../../domain/common/errors.js';
import { KeyedRandom, keyFrom } from '../../../domain/game/engine/keyed-random.js';
import type { Rules } from '../../../domain/game/engine/rules.js';
import type { LocalGame } from '../../../sdk/engine/local-game.js';
import { branchesOf, choicesOf, describe, fieldsOf, type Schema } from './schema.js';

const MAX_ACTIONS = 10_000;
const SURVEY = { games: 100, steps: 3000 };

/** Equal inputs have equal keys, whatever the order of their fields. */
export function keyOf(input: unknown): string {
  return JSON.stringify(input, (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

/** Returns every input that the schema allows, in the schema's order, or undefined if they are too many. */
export function inputsInSchema(rules: Rules): object[] | undefined {
  const inputs = valuesOf(describe(rules.definition.input, 'input'))?.flatMap(
    (given) => rules.strictInput.safeParse(given).data ?? [],
  );
  return inputs && [...new Map(inputs.map((input) => [keyOf(input), input])).values()];
}

/** Returns the inputs that `legal` offers in random games, sorted. The games are the same in every run. */
export function inputsInPlay(newGame: (seed: number) => LocalGame): object[] | undefined {
  const found = new Map<string, object>();
  const random = new KeyedRandom(keyFrom('survey'));
  for (let seed = 0, steps = 0; seed < SURVEY.games && steps < SURVEY.steps; seed++) {
    const game = newGame(seed);
    while (game.view().status === 'playing' && steps++ < SURVEY.steps) {
      const { seats, tick, timer } = game.view();
      const moves = seats.flatMap(({ seat }) =>
        game.view(seat).legalInputs.map((input) => ({ seat, input })),
      );
      for (const { input } of moves) found.set(keyOf(input), input);
      if (found.size > MAX_ACTIONS) return undefined;

      const move = moves[random.pick(moves.length || 1)];
      if (move) tryInput(game, move.input, move.seat);
      if (tick !== null) game.step();
      else if (!move && timer) game.fireTimer();
    }
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return found.size > 0 ? [...found].sort(([a], [b]) => compare(a, b)).map(([, input]) => input) : undefined;
}

/** Returns false if the rules refuse the input. */
export function tryInput(game: LocalGame, input: object, seat: number): boolean {
  try {
    game.enter(input, seat);
    return true;
  } catch (error) {
    if (hasCode(error, 'ILLEGAL_MOVE')) return false;
    throw error;
  }
}

function valuesOf(schema: Schema): unknown[] | undefined {
  const branches = branchesOf(schema)?.map(valuesOf);
  if (branches) return branches.every((values) => values !== undefined) ? branches.flat() : undefined;
  const choices = choicesOf(schema);
  if (choices) return choices;
  switch (schema.type) {
    case 'null':
      return [null];
    case 'boolean':
      return [false, true];
    case 'integer':
      return integersOf(schema);
    case 'array':
      return schema.prefixItems && !schema.items
        ? product((schema.prefixItems as Schema[]).map(valuesOf))
        : undefined;
    case 'object':
      return objectsOf(schema);
    default:
      return undefined;
  }
}

function integersOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Schema): number[] | undefined {
  const first = typeof exclusiveMinimum === 'number' ? exclusiveMinimum + 1 : (minimum ?? -Infinity);
  const last = typeof exclusiveMaximum === 'number' ? exclusiveMaximum - 1 : (maximum ?? Infinity);
  const length = last - first + 1;
  return length <= MAX_ACTIONS ? Array.from({ length }, (_, index) => first + index) : undefined;
}

function objectsOf(schema: Schema): object[] | undefined {
  const entries = fieldsOf(schema)?.map(({ key, schema: field, isOptional }) => {
    const given = valuesOf(field)?.map((value) => [[key, value] as const]);
    return given && isOptional && !('default' in field) ? [[], ...given] : given;
  });
  return entries && product(entries)?.map((chosen) => Object.fromEntries(chosen.flat()));
}

/** Returns every way to take an item from each list. The last list varies fastest. */
function product<T>(lists: readonly (readonly T[] | undefined)[]): T[][] | undefined {
  let ways: T[][] = [[]];
  for (const list of lists) {
    if (!list || ways.length * list.length > MAX_ACTIONS) return undefined;
    ways = ways.flatMap((way) => list.map((item) => [...way, item]));
  }
  return ways;
}
