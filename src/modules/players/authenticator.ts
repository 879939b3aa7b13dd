import { Injectable } from '@nestjs/common';
import { PlayerResources } from '../../domain/features/player-resources.js';
import { GridcadeError } from '../../domain/model/errors.js';
import type { Player } from '../../domain/model/player.js';
import type { FrameSink } from '../../runtime/frame-sink.js';
import { hashOf, playerIdIn } from './token.js';

export function unauthenticated(cause: string): GridcadeError {
  const remedy = 'Send "Authorization: Bearer TOKEN"; POST /v1/players or createGuest gives a token.';
  return new GridcadeError('UNAUTHENTICATED', `${cause}. ${remedy}`);
}

export function invalidToken(): GridcadeError {
  return unauthenticated('This token is not, or no longer, valid');
}

export function tokenOf(authorization: unknown): string | undefined {
  if (authorization === undefined || authorization === null || authorization === '') return undefined;
  const token = typeof authorization === 'string' ? /^Bearer +(\S+)$/i.exec(authorization)?.[1] : undefined;
  if (token === undefined) throw unauthenticated('The authorization is malformed');
  return token;
}

/** Says whose a token is, for a request and for as long as a stream stays open. */
@Injectable()
export class Authenticator {
  /** By player, the token that each open stream came with. */
  private readonly streams = new Map<string, Map<FrameSink, string>>();

  constructor(private readonly players: PlayerResources) {}

  async authenticate(token: string): Promise<Player> {
    const id = playerIdIn(token);
    const player = id === undefined ? undefined : await this.players.get(id);
    if (player?.tokenHash !== hashOf(token)) throw invalidToken();
    return { id: player.id, name: player.name };
  }

  endWhenRevoked(playerId: string, token: string, sink: FrameSink): void {
    const streams = this.streams.get(playerId) ?? new Map<FrameSink, string>();
    this.streams.set(playerId, streams.set(sink, token));
    void sink.ended.then(() => {
      streams.delete(sink);
      if (streams.size === 0) this.streams.delete(playerId);
    });
    // It may have been revoked while it was being checked.
    void this.recheck(token, sink);
  }

  /** Ends the player's streams whose token has stopped working. */
  async recheckStreams(playerId: string): Promise<void> {
    const streams = [...(this.streams.get(playerId) ?? [])];
    await Promise.all(streams.map(([sink, token]) => this.recheck(token, sink)));
  }

  private async recheck(token: string, sink: FrameSink): Promise<void> {
    try {
      await this.authenticate(token);
    } catch (error) {
      const unchecked = new GridcadeError('UNAVAILABLE', 'The token could not be checked. Subscribe again.');
      sink.end(error instanceof GridcadeError ? error : unchecked);
    }
  }
}
