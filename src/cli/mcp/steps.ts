import { isDeepStrictEqual } from 'node:util';
import type { AnyGame, KindClient } from '../../sdk/client/index.js';
import { type Fields, isOver, type KindInfo, placeOf, ticksPerMove } from './model.js';

const MAX_STILL_SECONDS = 4;

export interface Move {
  readonly input?: Fields | undefined;
  readonly ticks?: number | undefined;
}

/**
 * Plays a move of a stepped game, and returns the game afterwards. Unless the agent chose the ticks, it goes on while
 * everything stands still, so that a countdown does not take dozens of calls.
 */
export async function step(
  client: KindClient,
  kind: KindInfo,
  before: AnyGame,
  move: Move,
  signal: AbortSignal,
): Promise<AnyGame> {
  const ticks = move.ticks ?? ticksPerMove(kind);
  const lastTick = (before.tick ?? 0) + (move.ticks ?? MAX_STILL_SECONDS * (kind.ticksPerSecond ?? 0));
  for (let { input } = move; ; input = undefined) {
    const { game, events } = await client.step(before.id, { ticks, ...input }, { signal });
    const isDone = isOver(game) || (game.tick ?? 0) >= lastTick;
    if (isDone || events.length > 0 || !standsStill(before, game)) return game;
  }
}

/** Whether only counters have changed. In a state without positions, any number may be one, so that never counts. */
function standsStill(before: AnyGame, after: AnyGame): boolean {
  const sceneOf = ({ board, state }: AnyGame): unknown[] => [
    board,
    ...Object.values(state).filter((value) => typeof value !== 'number'),
  ];
  return (
    Object.values(after.state).flat().some(placeOf) && isDeepStrictEqual(sceneOf(before), sceneOf(after))
  );
}
