import {
  type Commit,
  type GamePlace,
  type GameQuery,
  GameResources,
} from '../../domain/features/game-resources.js';
import type { Receipt } from '../../domain/features/receipts.js';
import type { LogEntry, SavedGame } from '../../domain/model/game-record.js';
import { compareText, type KeptGame, settle, type Tables } from './tables.js';

export class InMemoryGameResources extends GameResources {
  constructor(private readonly tables: Tables) {
    super();
  }

  get(id: string): Promise<SavedGame | undefined> {
    const kept = this.tables.games.get(id);
    return Promise.resolve(kept && savedFrom(kept));
  }

  list({ playerId, kind, statuses, after, limit }: GameQuery): Promise<SavedGame[]> {
    const games = [...this.tables.games.values()]
      .filter(({ origin }) => origin.playerId === playerId && origin.kind === (kind ?? origin.kind))
      .filter(({ progress }) => statuses?.includes(progress.status) ?? true)
      .filter((game) => !after || lastPlayedFirst(after, placeOf(game)) < 0)
      .sort((a, b) => lastPlayedFirst(placeOf(a), placeOf(b)));
    return Promise.resolve(games.slice(0, limit).map(savedFrom));
  }

  log(id: string, from: number, to: number): Promise<LogEntry[]> {
    return Promise.resolve(this.tables.games.get(id)?.log.slice(from, to) ?? []);
  }

  store(commits: readonly Commit[]): Promise<void> {
    const { games, players } = this.tables;
    return settle(() => {
      for (const { origin, progress } of commits) {
        if (!players.has(origin.playerId)) throw new Error('The player is gone');
        if (progress.commits !== (games.get(origin.id)?.progress.commits ?? 0) + 1) {
          throw new Error('A commit is not the next of its game');
        }
      }
      this.tables.keepReceipts(commits.map(({ receipt }) => receipt));
      for (const { origin, progress, entries, snapshot, marks } of commits) {
        for (const mark of marks) this.tables.keepIfBest(origin.playerId, mark);
        const kept = games.get(origin.id);
        const log = kept?.log ?? [];
        for (const entry of entries) log.push(entry);
        games.set(origin.id, { origin, progress, snapshot: snapshot ?? kept?.snapshot ?? null, log });
      }
    });
  }

  delete(id: string, receipt: Receipt | null): Promise<void> {
    return settle(() => {
      this.tables.keepReceipts([receipt]);
      this.tables.games.delete(id);
    });
  }

  pauseInterrupted(): Promise<void> {
    for (const [id, game] of this.tables.games) {
      if (game.origin.clock !== 'realtime' || game.progress.status !== 'playing') continue;
      this.tables.games.set(id, {
        ...game,
        progress: { ...game.progress, status: 'paused', pauseReason: 'restart' },
      });
    }
    return Promise.resolve();
  }
}

function savedFrom({ origin, progress, snapshot, log }: KeptGame): SavedGame {
  return { origin, progress, snapshot, tail: log.slice(snapshot?.logLength ?? 0) };
}

function placeOf({ origin, progress }: KeptGame): GamePlace {
  return { updatedAt: progress.updatedAt, id: origin.id };
}

function lastPlayedFirst(a: GamePlace, b: GamePlace): number {
  return b.updatedAt - a.updatedAt || compareText(b.id, a.id);
}
