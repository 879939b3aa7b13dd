import type { Api, SokobanGame } from 'gridcade/client';
import { type Command, type Line, predict } from './line.js';
import type { Room } from './room.js';
import { isAlike, standingOf } from './rules.js';

export interface KeeperListener {
  changed(line: Line, before: Line): void;
  /** The server found no way to push the box there. */
  refused(): void;
  failed(error: unknown): void;
}

/**
 * Plays ahead of the server. What the player sees is always the last answer with the unanswered commands on top.
 * One request is under way at a time, which keeps undo in order with steps, and what piles up meanwhile goes together.
 */
export class Keeper {
  line: Line;
  private confirmed: Line;
  private revision: number;
  private announcedRevision = 0;
  private readonly id: string;
  private readonly unanswered: Command[] = [];
  private sending: Promise<void> = Promise.resolve();

  constructor(
    private readonly api: Api,
    private readonly room: Room,
    game: SokobanGame,
    private readonly listener: KeeperListener,
  ) {
    ({ id: this.id, revision: this.revision } = game);
    this.confirmed = { standing: standingOf(game), done: [], undone: [], canRedo: game.state.canRedo };
    this.line = this.confirmed;
  }

  /** Answers false, and sends nothing, if the command is known to have no effect. */
  order(command: Command): boolean {
    const ahead = this.after(this.unanswered);
    if (ahead && predict(this.room, ahead, command) === ahead) return false;
    if (this.unanswered.push(command) === 1) this.sending = this.sendAll();
    this.publish();
    return true;
  }

  /** Takes note of a frame. One that is newer than every answer tells of a move made elsewhere. */
  notice(revision: number): void {
    this.announcedRevision = revision;
    if (this.unanswered.length === 0 && revision > this.revision) this.order({ type: 'refresh' });
  }

  /** Resolves once the server has caught up. */
  settled(): Promise<void> {
    return this.sending;
  }

  private async sendAll(): Promise<void> {
    try {
      for (let batch = this.nextBatch(); batch; batch = this.nextBatch()) {
        const expected = this.after(batch);
        await this.confirm(await this.send(batch, expected), expected);
        this.unanswered.splice(0, batch.length);
        this.publish();
      }
      this.notice(this.announcedRevision);
    } catch (error) {
      this.unanswered.length = 0;
      this.publish();
      this.listener.failed(error);
    }
  }

  /** The first command, with those of its type after it if their outcome is known. */
  private nextBatch(): [Command, ...Command[]] | undefined {
    const [first, ...rest] = this.unanswered;
    if (!first) return undefined;
    const end = rest.findIndex(({ type }) => type !== first.type);
    const alike = end < 0 ? rest : rest.slice(0, end);
    return this.after([first, ...alike]) ? [first, ...alike] : [first];
  }

  private async send([command]: [Command, ...Command[]], expected: Line | undefined): Promise<SokobanGame> {
    const { api, id, confirmed } = this;
    if (command.type === 'refresh' || expected === confirmed) return api.sokobanGame({ id });
    const count = expected && Math.abs(expected.standing.moves - confirmed.standing.moves);
    switch (command.type) {
      case 'steps': {
        const lurd = expected?.done.slice(confirmed.done.length).join('');
        return (await api.moveSokoban({ id, input: { lurd } })).game;
      }
      case 'push': {
        const push = { from: command.from, to: command.to };
        const { game, blocked } = await api.moveSokoban({ id, input: { push } });
        if (blocked?.reason === 'unreachable') this.listener.refused();
        return game;
      }
      case 'undo':
        return (await api.undoSokoban({ id, input: { count } })).game;
      case 'redo':
        return (await api.redoSokoban({ id, input: { count } })).game;
      case 'restart':
        return (await api.restartSokoban({ id })).game;
    }
  }

  private async confirm(game: SokobanGame, expected: Line | undefined): Promise<void> {
    const standing = standingOf(game);
    const known = expected ?? this.confirmed;
    const isForeseen = isAlike(known.standing, standing) && known.done.join('').length === standing.moves;
    const moves = isForeseen ? known : { done: await this.readMoves(), undone: [] };
    this.confirmed = { ...moves, standing, canRedo: game.state.canRedo };
    this.revision = game.revision;
  }

  /** Steps that carry on from the known ones count as one move. Of any others, each is a move. */
  private async readMoves(): Promise<string[]> {
    const { lurd } = await this.api.sokobanGameLurd({ id: this.id });
    const { done, standing } = this.confirmed;
    const onward = lurd.slice(standing.moves);
    return onward && done.join('') + onward === lurd ? [...done, onward] : lurd.split('');
  }

  private after(commands: readonly Command[]): Line | undefined {
    return commands.reduce<Line | undefined>(
      (line, command) => line && predict(this.room, line, command),
      this.confirmed,
    );
  }

  private publish(): void {
    const before = this.line;
    this.line = this.confirmed;
    for (const command of this.unanswered) {
      const next = predict(this.room, this.line, command);
      if (!next) break;
      this.line = next;
    }
    this.listener.changed(this.line, before);
  }
}
