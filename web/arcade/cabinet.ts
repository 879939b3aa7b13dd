import type { FrameOf, GameOf, Gridcade, Kind, LiveGame } from 'gridcade/client';

/** A game at one instant, live or from its past. */
export interface Moment<K extends Kind> extends Pick<FrameOf<K>, 'state' | 'status' | 'events'> {
  readonly board: readonly string[];
  /** It does not follow from the moment before, as after a keyframe or a seek: draw it without gliding there. */
  readonly jump: boolean;
}

/** Something on the page that holds timers or listeners until it is disposed of. */
export interface View {
  readonly element: HTMLElement;
  dispose(): void;
}

/** Draws a game at the display's rate, smoothly between moments. It fills the box that its element is given. */
export interface Scene<K extends Kind> extends View {
  show(moment: Moment<K>): void;
}

/** What the arcade offers a cabinet. */
export interface Arcade {
  readonly gridcade: Gridcade;
  /** Goes to the screen that plays this game. */
  play(game: { readonly id: string }): void;
  /** Tells the player briefly, on screen and through a screen reader. */
  say(message: string): void;
  /** Shows what went wrong. */
  fail(error: unknown): void;
}

/** All that is particular to one kind of game. */
export interface Cabinet<K extends Kind, S extends Scene<K> = Scene<K>> {
  readonly kind: K;
  readonly title: string;
  readonly tagline: string;
  /** The goal, the pieces and the controls, for keyboard and touch. */
  instructions(): HTMLElement;
  /** A `backdrop` has no panel and makes no sound. */
  scene(options: { readonly backdrop: boolean }): S;
  /** Gives the player the game: listens to keys and to the scene, and answers the buttons to show with it. */
  controls(arcade: Arcade, game: GameOf<K>, live: LiveGame<K>, scene: S): View;
  /** Where the player chooses what to play, ending in `arcade.play`. */
  lobby(arcade: Arcade): View;
  /** One line on how a game stands, for lists. */
  summary(game: GameOf<K>): string;
}
