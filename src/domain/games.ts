import { Rulebook } from './model/rulebook.js';
import { pacman } from './pacman/rules.js';
import { sokoban } from './sokoban/rules.js';
import { xonix } from './xonix/rules.js';

/** The one registration of a game. The server loads `modules/KIND/KIND.module.ts` for each kind listed here. */
export const RULEBOOK = new Rulebook([sokoban, pacman, xonix]);
