export type { EffectName } from './effects.js';
export { playEffect, playMusic } from './jukebox.js';
export type { TuneName } from './tunes.js';
