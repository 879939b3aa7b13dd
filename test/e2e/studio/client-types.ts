// Never run: examples.test.ts compiles it against the built package.
import { type Game, Gridcade, type KnownGame, type LiveGame, type LiveGameOf } from 'gridcade/client';
import type { Definition } from 'gridcade/game';
import { useGame, useLiveGame } from 'gridcade/react';
import type connectFour from '../../../examples/games/connect-four.js';
import hearts from '../../../examples/games/hearts.js';
import tanks from '../../../examples/games/tanks.js';

const url = 'http://localhost:8080';
const gridcade = new Gridcade({ url, kinds: [hearts, tanks] });
const typesOnly = new Gridcade<typeof hearts | typeof connectFour>({ url });

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type Returned<Id extends keyof typeof gridcade.api> = Awaited<ReturnType<(typeof gridcade.api)[Id]>>;
type Ours = KnownGame<typeof hearts | typeof tanks>;

true satisfies Same<Ours['kind'], 'sokoban' | 'pacman' | 'xonix' | 'hearts' | 'tanks'>;
true satisfies Same<Returned<'game'>, Ours>;
true satisfies Same<Returned<'joinGame'>, Ours>;
true satisfies Same<Returned<'joinByCode'>, Ours>;
true satisfies Same<Returned<'importReplay'>, Ours>;
true satisfies Same<Returned<'liveGames'>['items'], Ours[]>;
true satisfies Same<Returned<'openGames'>['items'], Ours[]>;
true satisfies Same<Returned<'createPacmanGame'>['kind'], 'pacman'>;

export async function list(): Promise<void> {
  const [game] = (await gridcade.api.games({ kind: 'hearts' })).items;
  // @ts-expect-error The client was not given that kind.
  await gridcade.api.games({ kind: 'chess' });
  // @ts-expect-error Not every kind has a hand.
  void game.state.hand;
  if (game.kind === 'pacman') gridcade.watch(game).state.dotsLeft satisfies number;
  if (game.kind === 'hearts') {
    game.state.hand satisfies string[];
    gridcade.watch(game).state.hand satisfies string[];
    // @ts-expect-error That is no move in Hearts.
    await gridcade.watch(game).move({ column: 3 });
  }

  const live = gridcade.watch(game);
  live.on('frame', ({ revision }) => revision satisfies number);
  if (live.kind === 'hearts') live.state.hand satisfies string[];
  if (live.kind === 'xonix') live.state.percent satisfies number;
  const snapshot = useGame(live);
  if (snapshot.kind === 'hearts') snapshot.state.hand satisfies string[];

  const joined = await typesOnly.api.joinByCode({ input: { code: 'ABCDEF' } });
  if (joined.kind === 'connect-four') await typesOnly.watch(joined).move({ column: 3 });
  (await typesOnly.kind('connect-four').get('id')).state.turn satisfies number;
  await typesOnly.kind('chess').create({ any: 'thing' });

  (await new Gridcade({ url }).api.games()).items satisfies Game[];
  (await idsOf(gridcade)) satisfies string[];
}

async function idsOf<D extends Definition>(client: Gridcade<D>): Promise<string[]> {
  return (await client.api.games()).items.map(({ id }) => id);
}

export async function useHooks(pacman: LiveGame<'pacman'>, untyped?: LiveGameOf): Promise<void> {
  useGame(pacman).state.dotsLeft satisfies number;
  await useGame(pacman).move('left');
  // @ts-expect-error There may be no game.
  void useGame(untyped).board.length;

  const game = useLiveGame(typesOnly.kind('connect-four'), null);
  game.error?.code satisfies string | undefined;
  // @ts-expect-error It may not have loaded.
  void game.state.turn;
  if (!game.live) return;
  game.state.turn satisfies number;
  await game.move({ column: 3 });
  // @ts-expect-error A column is a number.
  await game.move({ column: 'left' });
  // @ts-expect-error A snapshot does not change.
  game.status = 'won';
}
