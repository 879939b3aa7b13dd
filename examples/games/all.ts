import connectFour from './connect-four.js';
import hearts from './hearts.js';
import liarsDice from './liars-dice.js';
import snake from './snake.js';
import tanks from './tanks.js';
import werewolf from './werewolf.js';
import word from './word-of-the-day.js';

export default [connectFour, snake, ...liarsDice, hearts, werewolf, tanks, word];
