import type { Demo, Moment, Scene } from '../cabinet.js';
import { TICKS_PER_SECOND, type Turf } from './riders.js';

const SEATS = 6;
const SECONDS = 60;
/** The demo skips its opening, so that it has something to show even when it stands still. */
const OPENING_TICKS = 6 * TICKS_PER_SECOND;

const random = {
  pick: (count: number): number => Math.floor(Math.random() * count),
  shuffle: <Item>(items: readonly Item[]): Item[] => [...items],
};
const NO_EVENT = { seat: null, x: null, y: null, points: null, subject: null };

/** The server has no game without a player, so here bots play one in the page. */
export async function turfDemo(scene: Scene<Turf>): Promise<Demo> {
  const { rules } = await import('./rules.js');
  const state = rules.start({ setup: { seconds: SECONDS }, seats: SEATS, random });
  let events: Moment<Turf>['events'] = [];

  const step = (): void => {
    const tick = state.tick + 1;
    const inputs = state.riders.map((_, seat) => rules.bot?.(state, { seat, random }));
    events = [];
    rules.tick?.(state, inputs, {
      tick,
      random,
      emit: (event) => events.push(Object.assign({ tick }, NO_EVENT, event)),
    });
  };
  const show = (jump: boolean): void =>
    scene.show({
      state: rules.view.parse(rules.show?.(state, null)),
      board: [...(rules.board?.(state, null) ?? [])],
      tick: state.tick,
      status: 'playing',
      seats: [],
      mySeat: null,
      toMove: [],
      legalInputs: [],
      legalLabels: [],
      timer: null,
      events,
      jump,
    });

  while (state.tick < OPENING_TICKS) step();
  show(true);
  return async (signal) => {
    while (!signal.aborted && !rules.outcome(state)) {
      step();
      show(false);
      await new Promise((resolve) => setTimeout(resolve, 1000 / TICKS_PER_SECOND));
    }
  };
}
