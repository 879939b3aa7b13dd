// The public surface of `gridcade/react`. Nothing outside this folder imports React.
export { useGame, useLiveGame } from './hooks.js';
export type { GameSnapshot, NoGame } from './snapshot.js';
