export type { Draw, Drawing, DrawingTools, Moment, Tilt } from './drawing.js';
export { ease, type EasingOptions } from './easing.js';
export { type ErrorCode, GridcadeError } from './errors.js';
export type * from './generated/types.gen.js';
export { Gridcade, type GridcadeOptions } from './gridcade.js';
export type { KindClient, Ratings, WaitingMatch } from './kind-client.js';
export type {
  AnyFrame,
  AnyGame,
  CreateOptions,
  FrameOf,
  GameOf,
  Kind,
  KnownGame,
  MatchOptions,
  MoveOf,
  TypesOf,
} from './kind-types.js';
export { applyFrame } from './live-game.js';
export type {
  ConnectionState,
  KnownLiveGame,
  LiveGame,
  LiveGameEvents,
  LiveGameOf,
  WatchOptions,
} from './live-game.js';
export type { Api, CallOptions } from './rest.js';
export type { TokenStorage } from './stored-guests.js';
export { textOf } from '../../domain/game/definition/event.js';
