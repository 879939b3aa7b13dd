import { dailyScreen } from './daily/board.js';
import { route } from './shell/router.js';
import type { Screen, Shell } from './shell/screen.js';
import { gameScreen } from './shell/screens/game.js';
import { leaderboardScreen } from './shell/screens/leaderboard.js';
import { liveScreen } from './shell/screens/live.js';
import { lobbyScreen } from './shell/screens/lobby.js';
import { menuScreen } from './shell/screens/menu.js';
import { withErrorPage } from './shell/screens/missing.js';
import { replayScreen } from './shell/screens/replay.js';
import { savedScreen } from './shell/screens/saved.js';
import { settingsScreen } from './shell/screens/settings.js';
import { enter } from './shell/session.js';
import { playMusic, type TuneName } from './sound/index.js';
import { TUNES } from './sound/tunes.js';
import { alerts } from './together/alerts.js';
import { joinScreen } from './together/join.js';
import { rematchScreen } from './together/rematch.js';

const screens = new Map<string, Screen>([
  ['', menuScreen],
  ['new', lobbyScreen],
  ['game', withErrorPage(gameScreen)],
  ['join', joinScreen],
  ['rematch', withErrorPage(rematchScreen)],
  ['replay', withErrorPage(replayScreen)],
  ['saved', savedScreen],
  ['live', liveScreen],
  ['leaderboard', leaderboardScreen],
  ['daily', dailyScreen],
  ['settings', settingsScreen],
]);

function tuneOf(kind = 'menu'): TuneName {
  return Object.hasOwn(TUNES, kind) ? (kind as TuneName) : 'menu';
}

async function enterWithAlerts(): Promise<Shell> {
  const shell = await enter();
  alerts.start(shell.gridcade);
  return shell;
}

route({ screens, enter: enterWithAlerts, onShow: ({ tune }) => playMusic(tuneOf(tune)) });
