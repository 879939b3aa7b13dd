import { describe, expect, it } from '@jest/globals';
import { Inbox } from '../../src/modules/sockets/inbox.js';
import { FakeTimers } from '../support/fake-timers.js';

function inboxWith(players: number) {
  const timers = new FakeTimers();
  const inbox = new Inbox(timers);
  const others = Array.from({ length: players }, () => ({ isPlaying: true }));
  for (const other of others) inbox.add(other, () => undefined);
  // The test's own player takes this one's place, and the batch starts empty.
  inbox.remove(others.pop()!);
  const handled: unknown[] = [];
  const send = (sender: any, message: unknown) => inbox.add(sender, () => handled.push(message));
  return { timers, inbox, others, handled, send };
}

describe('the inbox of sockets', () => {
  it('keeps nobody waiting on a quiet server', () => {
    const { handled, send } = inboxWith(9);
    send({ isPlaying: true }, 'input');
    expect(handled).toEqual(['input']);
  });

  it('on a busy one gathers only the messages of players, for a beat at most and in order', async () => {
    const { timers, handled, send } = inboxWith(5000);
    const player = { isPlaying: true };
    send(player, 'input');
    player.isPlaying = false;
    send(player, 'goodbye');
    send({ isPlaying: false }, 'step');
    expect(handled).toEqual(['step']);

    await timers.advance(16);
    expect(handled).toEqual(['step', 'input', 'goodbye']);
  });

  it('handles the last message of a player who leaves, and is quiet again once all have', () => {
    const { inbox, others, handled, send } = inboxWith(5000);
    send(others[0], 'last');
    for (const other of others) inbox.remove(other);
    send({ isPlaying: true }, 'input');
    expect(handled).toEqual(['last', 'input']);
  });

  it('lets no flood pile up', () => {
    const { handled, send } = inboxWith(5000);
    const player = { isPlaying: true };
    for (let count = 0; count < 1000; count++) send(player, count);
    expect(handled.length).toBeGreaterThan(1000 - 64);
  });
});
