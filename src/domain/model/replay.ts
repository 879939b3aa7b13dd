import { z } from 'zod';
import { withEnumsInLowerCase } from './enum-case.js';
import { checkLimit, GridcadeError } from './errors.js';
import { check } from './field-errors.js';
import { STATUSES } from './game-record.js';
import type { Game } from './game.js';
import { scratchGame } from './open-game.js';
import type { Rulebook } from './rulebook.js';
import type { Outcome, Rules, Tally } from './rules.js';
import { MAX_INPUTS_A_GAME, MAX_TICKS_A_GAME, TickInput } from './tick-game.js';
import { IllegalInput } from './turn-game.js';
import type { Work } from './work.js';

export const REPLAY_FORMAT = 1;

const INPUTS_BETWEEN_YIELDS = 500;

/** How a game stands: `playing` for as long as it is undecided, and its tally. */
export type ReplayResult = Readonly<Record<string, string | number>> & { readonly status: string };

/** A whole game in one self-contained file. */
export interface Replay {
  readonly format: number;
  readonly kind: string;
  readonly rulesVersion: number;
  readonly setup: unknown;
  readonly inputs: readonly unknown[];
  readonly result: ReplayResult;
}

/** A replay whose parts are all well formed, and the rules that it is for. */
export interface Script extends Replay {
  readonly rules: Rules;
}

export interface Verdict {
  readonly valid: boolean;
  /** Where the inputs really lead. */
  readonly result: ReplayResult;
  readonly mismatch: string | null;
}

export function standingOf({ engine }: Game): Outcome | 'playing' {
  return engine.outcome ?? 'playing';
}

export function resultOf(game: Game): ReplayResult {
  return { status: standingOf(game), ...game.tally() };
}

/** Checks the file's form. Throws INVALID_REPLAY if it is damaged, or from a newer release. */
export function* readReplay(file: unknown, rulebook: Rulebook): Work<Script> {
  const { format } = read(z.object({ format: z.int().min(1) }), file);
  if (format > REPLAY_FORMAT)
    throw invalidReplay(
      `Its format is ${format}, and this release reads up to ${REPLAY_FORMAT}. Upgrade Gridcade.`,
    );
  const { kind, rulesVersion } = read(
    z.object({ kind: z.string().max(100).toLowerCase(), rulesVersion: z.int().min(1) }),
    file,
  );
  if (!rulebook.kinds.includes(kind))
    throw invalidReplay(
      `Its kind is ${JSON.stringify(kind)}, and this release knows ${rulebook.kinds.join(', ')}.`,
    );
  const rules = rulebook.find(kind, rulesVersion);
  if (!rules)
    throw invalidReplay(
      `This release does not know version ${rulesVersion} of the rules of ${JSON.stringify(kind)}.`,
    );

  const { setup, inputs, result } = read(fileSchema(rules), file);
  checkLimit(inputs.length, MAX_INPUTS_A_GAME, 'inputs a game');
  return { format, kind, rulesVersion, setup, inputs: yield* readInputs(inputs, rules), result, rules };
}

/** Plays a script on a game that is at its start, and compares the result with the one claimed. */
export function* playScript({ inputs, result: claimed }: Script, game: Game): Work<Verdict> {
  const mismatches: string[] = [];
  try {
    yield* game.follow(inputs, Number(claimed.tick));
  } catch (error) {
    if (!(error instanceof IllegalInput)) throw asInvalidReplay(error);
    mismatches.push(error.message);
  }
  const late = inputs.findIndex((input) => (input as TickInput).atTick > game.position);
  if (late >= 0) mismatches.push(`inputs.${late} comes after the last tick`);

  const result = resultOf(game);
  for (const [name, value] of Object.entries(result)) {
    if (value !== claimed[name])
      mismatches.push(`${name} is ${value}, but the replay claims ${claimed[name] ?? ''}`);
  }
  return { valid: mismatches.length === 0, result, mismatch: mismatches.join('; ') || null };
}

export function* verifyReplay(file: unknown, rulebook: Rulebook): Work<Verdict> {
  const script = yield* readReplay(file, rulebook);
  return yield* playScript(script, startOf(script));
}

export function invalidReplay(cause: string, errors: GridcadeError['errors'] = []): GridcadeError {
  return new GridcadeError('INVALID_REPLAY', `This is not a valid replay. ${cause}`, errors);
}

/** Starting a game is the last check of its setup. */
export function startOf({ rules, setup }: Script): Game {
  try {
    return scratchGame(rules, setup);
  } catch (error) {
    throw asInvalidReplay(error);
  }
}

function fileSchema(rules: Rules): z.ZodType<Pick<Replay, 'setup' | 'inputs' | 'result'>> {
  const count = z.int().min(0);
  const tally: Record<keyof Tally, z.ZodInt> =
    rules.pace === 'tick'
      ? { score: count, tick: count.max(MAX_TICKS_A_GAME) }
      : Object.fromEntries(rules.measures.map((measure) => [measure, count]));
  return z.strictObject({
    format: z.int(),
    kind: z.string(),
    rulesVersion: z.int(),
    setup: rules.setup,
    // Checked one by one later, as there may be a million.
    inputs: z.custom<unknown[]>(Array.isArray, 'Must be a list'),
    result: z.strictObject({ status: z.enum(STATUSES), ...tally }),
  });
}

function* readInputs(inputs: readonly unknown[], rules: Rules): Work<unknown[]> {
  const schema: z.ZodType = rules.pace === 'tick' ? TickInput : rules.line;
  const checked: unknown[] = [];
  for (const [index, given] of inputs.entries()) {
    const input = read(schema, given, ['inputs', index]);
    if (index > 0 && (input as TickInput).atTick <= (checked[index - 1] as TickInput).atTick) {
      throw invalidReplay(`inputs.${index} is not for a later tick than the input before it.`);
    }
    checked.push(input);
    if (index % INPUTS_BETWEEN_YIELDS === 0) yield;
  }
  return checked;
}

function read<T>(schema: z.ZodType<T>, value: unknown, path: PropertyKey[] = []): T {
  try {
    return check(schema, withEnumsInLowerCase(schema, value), path);
  } catch (error) {
    throw asInvalidReplay(error);
  }
}

function asInvalidReplay(error: unknown): unknown {
  const refused = error instanceof GridcadeError && error.code !== 'LIMIT_EXCEEDED';
  return refused ? invalidReplay(error.message, error.errors) : error;
}
