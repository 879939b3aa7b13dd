import { z } from 'zod';
import { OperatorError } from './infra/operator-error.js';

function whole(min: number, max: number, fallback: number): z.ZodType<number, string | undefined> {
  const message = `must be a whole number from ${min} to ${max}`;
  const digits = z.string().regex(/^\d+$/, message);
  return digits.transform(Number).pipe(z.number().min(min, message).max(max, message)).default(fallback);
}

/** Each is read from the variable of the same name in UPPER_SNAKE. */
const Settings = z.object({
  host: z.string().default('127.0.0.1'),
  port: whole(0, 65_535, 8080),
  databaseUrl: z
    .string()
    .regex(/^(sqlite:.+|memory:)$/, 'must be sqlite:PATH or memory:')
    .default('sqlite:data/gridcade.sqlite'),
  logLevel: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),
  maxRunningGames: whole(1, 1_000_000, 10_000),
  maxRunningGamesPerPlayer: whole(1, 1_000_000, 100),
  maxIdleGames: whole(0, 1_000_000, 2000),
});
export type Settings = z.output<typeof Settings>;

function variableOf(setting: PropertyKey | undefined): string {
  return String(setting).replace(/[A-Z]/g, '_$&').toUpperCase();
}

export function readSettings(environment: Readonly<Record<string, string | undefined>>): Settings {
  const given = Object.keys(Settings.shape).map((name) => [name, environment[variableOf(name)]?.trim()]);
  const { data, error } = Settings.safeParse(Object.fromEntries(given.filter(([, value]) => value)));
  if (data) return data;
  throw new OperatorError(
    error.issues.map(({ path, message }) => `${variableOf(path[0])} ${message}`).join('; '),
  );
}
