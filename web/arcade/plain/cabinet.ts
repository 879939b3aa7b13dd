import type { Cabinet, KindInfo } from '../cabinet.js';
import { h } from '../dom.js';
import { scoreText } from '../shell/score.js';
import { counted } from '../shell/counted.js';
import { plainControls } from './controls.js';
import { importDrawing } from './drawing-module.js';
import { plainLobby } from './lobby.js';
import { PlainScene } from './scene.js';
import { steeringOf } from './steering.js';
import './plain.css';

/** Plays any kind from the server's description of it. */
export function plainCabinet(kindInfo: KindInfo): Cabinet<unknown, PlainScene> {
  return {
    kind: kindInfo.kind,
    title: kindInfo.title,
    tagline: kindInfo.description ?? outline(kindInfo),
    synced: { loadRules: () => importDrawing(kindInfo) },
    showsLog: kindInfo.pace === 'turn',
    instructions: () => instructions(kindInfo),
    scene: ({ backdrop }) => new PlainScene(kindInfo, { backdrop }),
    controls: (arcade, _game, live, scene) => plainControls(kindInfo, arcade, live, scene),
    lobby: (arcade) => plainLobby(kindInfo, arcade),
    summary({ seats, mySeat }) {
      const score = seats[mySeat ?? 0]?.score ?? null;
      return score === null ? '' : scoreText(kindInfo, score);
    },
  };
}

function outline({ seats: { min, max }, pace }: KindInfo): string {
  const players = min === max ? counted(min, 'player') : `${min} to ${max} players`;
  return `For ${players}, ${pace === 'turn' ? 'in turns' : 'in real time'}.`;
}

function instructions(kindInfo: KindInfo): HTMLElement {
  const lines = [
    kindInfo.description,
    ...(kindInfo.help?.split('\n') ?? []),
    outline(kindInfo),
    kindInfo.secret && 'Each player sees only their own part of the game.',
    // A drawing may have controls of its own.
    kindInfo.drawing === null && howToMove(kindInfo),
  ];
  return h('div', { className: 'plain-help' }, ...lines.map((line) => line && h('p', {}, line)));
}

function howToMove(kindInfo: KindInfo): string {
  return steeringOf(kindInfo)
    ? 'Steer with the arrow keys or WASD, or swipe.'
    : 'Choose each move from the buttons beside the game, or fill it in.';
}
