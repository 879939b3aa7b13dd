import { local } from '../storage.js';

/** How a player likes to play a kind with others. */
export interface Preferences {
  readonly seats?: number | undefined;
  readonly turnSeconds?: number | undefined;
  /** This applies to a match. */
  readonly ranked?: boolean;
  /** Whether strangers may also join a game that has an invite. */
  readonly open?: boolean;
}

const keyOf = (kind: string): string => `gridcade.together ${kind}`;

/** Returns the preferences that were last chosen in this browser. */
export function preferencesOf(kind: string): Preferences {
  try {
    return { ...(JSON.parse(local.getItem(keyOf(kind)) ?? '{}') as Preferences) };
  } catch {
    return {};
  }
}

export function changePreferences(kind: string, change: Preferences): void {
  local.setItem(keyOf(kind), JSON.stringify({ ...preferencesOf(kind), ...change }));
}
