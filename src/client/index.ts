export { type ErrorCode, GridcadeError } from './errors.js';
export type * from './generated/types.gen.js';
export { Gridcade, type GridcadeOptions, type TokenStorage } from './gridcade.js';
export { applyFrame } from './live-game.js';
export type {
  ConnectionState,
  FrameOf,
  GameOf,
  Kind,
  LiveGame,
  LiveGameEvents,
  MoveOf,
} from './live-game.js';
export type { Api, CallOptions } from './rest.js';
