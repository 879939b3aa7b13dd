// The peers, with the same shape as `gridcade` in ../lib/system.js.
import { once } from 'node:events';
import { Client } from '@colyseus/sdk';
import { io } from 'socket.io-client';
import { forkServer } from '../lib/process.js';

function watched(room, onFrame) {
  room.reconnection.enabled = false;
  room.onStateChange((state) => onFrame(state.tick));
  return {
    id: room.roomId,
    steer: (turn) => room.send('steer', turn % 4),
    close: () => room.connection.close(),
  };
}

export const colyseus = {
  name: 'Colyseus',
  start: () => forkServer(new URL('colyseus-server.js', import.meta.url)),
  play: async (url, onFrame) => watched(await new Client(url).create('maze'), onFrame),
  spectate: async (url, id, onFrame) => watched(await new Client(url).joinById(id), onFrame),
};

async function lobby(url, path, body) {
  const init = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await fetch(`${url}/games/sokoban/${path}`, init)).json();
}

export const boardgame = {
  name: 'boardgame.io',
  start: () => forkServer(new URL('boardgame-server.js', import.meta.url)),
  /** Speaks its socket.io protocol directly: a move is acknowledged when the server's `update` arrives. */
  async sokoban(url) {
    const { matchID } = await lobby(url, 'create', { numPlayers: 1 });
    const { playerCredentials: credentials } = await lobby(url, `${matchID}/join`, {
      playerID: '0',
      playerName: 'bench',
    });
    const socket = io(`${url}/sokoban`, { transports: ['websocket'], reconnection: false, forceNew: true });
    socket.emit('sync', matchID, '0', credentials, 1);
    await once(socket, 'sync');
    let moves = 0;
    const move = async () => {
      const payload = { type: 'step', args: ['RDLU'[moves % 4]], playerID: '0', credentials };
      socket.emit('update', { type: 'MAKE_MOVE', payload }, moves, matchID, '0');
      const [, state] = await once(socket, 'update');
      if (state.G.moves !== ++moves) throw new Error('The move was not applied');
    };
    return { move, close: () => socket.close() };
  },
};
