import type {
  AnyFrame,
  AnyGame,
  FrameOf,
  GameOf,
  Gridcade,
  Kind,
  KindPage,
  LiveGame,
  LiveGameOf,
  Steer,
  TypesOf,
  WatchOptions,
} from 'gridcade/client';
import type { Point } from './realtime/geometry.js';
import type { Boards } from './shell/boards.js';

type Definition = NonNullable<WatchOptions['rules']>;

/** `K` is the name of a kind with generated types, the type of a definition, or `unknown` for any kind. */
type Types<K> = K extends Kind
  ? { game: GameOf<K>; frame: FrameOf<K>; live: LiveGame<K> }
  : K extends Definition
    ? { game: TypesOf<K>['game']; frame: TypesOf<K>['frame']; live: LiveGameOf<K> }
    : { game: AnyGame; frame: AnyFrame; live: LiveGameOf };

/** The server's description of a kind: its seats, pace and schemas, and whether it has a bot, a leaderboard or ratings. */
export type KindInfo = KindPage['items'][number];

/** The positions of the moving pieces, by name. */
export type Points = Readonly<Record<string, Point>>;

/** A game at one instant, live or from its past. */
export interface Moment<K = unknown> extends Pick<
  AnyFrame,
  'status' | 'tick' | 'timer' | 'seats' | 'mySeat' | 'toMove' | 'legalLabels'
> {
  readonly state: Types<K>['frame']['state'];
  readonly events: Types<K>['frame']['events'];
  readonly legalInputs: Types<K>['frame']['legalInputs'];
  readonly board: readonly string[];
  /** True after a keyframe or a seek. The scene then draws it without animating from the previous moment. */
  readonly jump: boolean;
  /** The view in words, if the kind describes it. */
  readonly description?: string | null;
  /** The events before this moment's. A jump without them begins an empty log. */
  readonly past?: Types<K>['frame']['events'] | undefined;
  /** Where to draw the pieces while a correction is being eased. By default, where the state has them. */
  readonly points?: Points | undefined;
  /** The last tick that the server has confirmed, if this moment may be a prediction. */
  readonly confirmedTick?: number | null | undefined;
}

/** Something on the page that holds timers or listeners until it is disposed of. */
export interface View {
  readonly element: HTMLElement;
  dispose(): void;
}

/** Draws a game at the display's rate, smoothly between moments. It fills the box that its element is given. */
export interface Scene<K = unknown> extends View {
  show(moment: Moment<K>): void;
  /** Shows what moments do not carry, such as the name of the level. */
  introduce?(game: Types<K>['game']): void;
}

/** Plays on from the picture that a scene shows, until the game ends or `signal` aborts. */
export type Demo = (signal: AbortSignal) => Promise<void>;

/** For a kind of several seats, the shell shows the ways of playing together below it. */
export interface LobbyView extends View {
  /** Returns the chosen setup for a game with others. Throws if the choice is not valid. */
  readonly setup?: () => object;
}

/** The moves of one game that the server does not have yet. */
export interface UnsavedMoves {
  readonly gameId: string;
  readonly stepCount: number;
  /** Resolves once they are saved, or the server has refused them. */
  settled(): Promise<void>;
}

/** What the arcade offers a cabinet. */
export interface Arcade {
  readonly gridcade: Gridcade;
  /** Goes to the screen that plays this game. */
  play(game: { readonly id: string }): void;
  /** Shows the player a brief message, which a screen reader also announces. */
  say(message: string): void;
  /** Shows what went wrong. */
  fail(error: unknown): void;
}

/** What it takes to run a game's rules in the page, ahead of the server. */
export interface Synced<K = unknown> {
  loadRules(): Promise<Pick<WatchOptions, 'rules'>>;
  /** Returns the pieces that glide to their place after a wrong prediction. */
  readonly pointsOf?: (state: Moment<K>['state']) => Points;
  /** A correction that is longer than this is shown at once. */
  readonly maxEasedDistance?: number;
  /** Returns the direction that the joystick holds. Steering that way again changes nothing. */
  readonly heldSteer?: (state: Moment<K>['state']) => Steer;
}

/** Everything in the arcade that is specific to one kind of game. */
export interface Cabinet<K = unknown, S extends Scene<K> = Scene<K>> {
  readonly kind: string;
  readonly title: string;
  readonly tagline: string;
  readonly synced?: Synced<K>;
  /** Whether its scene wants the events from before the page was opened, as a moment's `past`. */
  readonly showsLog?: boolean;
  /** Whether moves can be taken back. A game's past may then change, and its end is left for the controls to show. */
  readonly canUndo?: boolean;
  /** The goal, the pieces and the controls, for keyboard and touch. */
  instructions(): HTMLElement;
  /** A `backdrop` has no panel and makes no sound. */
  scene(options: { readonly backdrop: boolean }): S;
  /** Lets the player control the game with keys and the scene. Returns the buttons to show with it. */
  controls(arcade: Arcade, game: Types<K>['game'], live: Types<K>['live'], scene: S): View | Promise<View>;
  /** Sends the moves that earlier visits left unsaved. A cabinet that has this plays on offline, and reports that itself. */
  sendUnsaved?(arcade: Pick<Arcade, 'gridcade'>): readonly UnsavedMoves[];
  /** Returns the view in which the player chooses what to play. It ends by calling `arcade.play`. */
  lobby(arcade: Arcade): LobbyView;
  /** Shows the first picture of a demo that needs no server. */
  demo?(scene: S): Promise<Demo>;
  /** The setup of the game that the server plays as the demo. */
  readonly demoSetup?: object;
  /** For a kind with no autopilot. Plays the demo's game to its end, so that its replay can be shown. */
  solveDemo?(gridcade: Gridcade, game: Types<K>['game']): Promise<Types<K>['game']>;
  /** Whether the lobby is so long that the instructions go above it, closed. */
  readonly hasLongLobby?: boolean;
  /** Returns a setup in a few words, for players who look for a match. By default its fields are listed. */
  describeSetup?(setup: Types<K>['game']['setup']): string;
  /** Returns a one-line summary of a game, for lists. */
  summary(game: Types<K>['game']): string;
  /** Returns the length of a turn game's replay, if that is not its number of moves. */
  stepsOf?(game: Types<K>['game']): number;
  /** Returns what tells an unnamed game from others of its kind, such as its level. */
  subtitleOf?(game: Types<K>['game']): string;
  /** Returns an entry of the kind's own leaderboards in words. By default that is its score. */
  figuresOf?(entry: object): string;
  livesOf?(state: Moment<K>['state']): number;
  /** Returns a link or button of its own for the game's toolbar. */
  tool?(arcade: Arcade, game: Types<K>['game']): HTMLElement;
  /** Opens the kind's own leaderboards at a route's segments. They call `onChoice` when the player picks another. */
  boards?(arcade: Arcade, path: readonly string[], onChoice: () => void): Promise<Boards>;
}

/** The cabinet of a kind that this server serves. */
export interface ServedCabinet extends Cabinet {
  readonly kindInfo: KindInfo;
}
