import type { GameOf, Gridcade } from 'gridcade/client';

const WAREHOUSE = `
 #######
##  .  #
# $ #$ ##
# .$@ . #
## $#  ##
 # .   #
 #######`;

export const demoSetup = { level: { text: WAREHOUSE } };

/** Sokoban has no autopilot, but it has a solver. */
export async function solveDemo({ api }: Gridcade, game: GameOf<'sokoban'>): Promise<GameOf<'sokoban'>> {
  const { lurd } = await api.hintSokoban({ id: game.id });
  return lurd ? (await api.moveSokoban({ id: game.id, input: { lurd } })).game : game;
}
