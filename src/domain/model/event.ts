/** Something that happened in play, for sounds and animations. `x` and `y` name a board cell. */
export interface GameEvent<Type extends string = string> {
  readonly type: Type;
  readonly tick: number | null;
  readonly x: number | null;
  readonly y: number | null;
  readonly points: number | null;
  readonly subject: string | null;
}

export function gameEvent<Type extends string>(
  type: Type,
  { tick = null, x = null, y = null, points = null, subject = null }: Partial<Omit<GameEvent, 'type'>>,
): GameEvent<Type> {
  return { type, tick, x, y, points, subject };
}
