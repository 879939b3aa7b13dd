import { describe, expect, jest, test } from '@jest/globals';
import { GridcadeError } from '../../../src/domain/common/errors.js';
import { Stopped } from '../../../src/domain/features/job.js';
import { Relay } from '../../../src/infra/cluster/relay.js';
import { FakeTimers, settle } from '../../support/fake-timers.js';
import { Watcher } from '../runtime/watcher.js';

test('spectators get their stream back after a failover, although the one who opened it has left', async () => {
  const timers = new FakeTimers();
  const relay = new Relay(timers, () => undefined);
  const links: any[] = [];
  function spectate() {
    const watcher = new Watcher();
    const upstream = async (link) => {
      if (watcher.outcome) throw new Stopped('The caller went away.');
      link.send({ board: [`link ${links.push(link)}`], changes: [], events: [] });
    };
    relay.add(watcher, upstream, 0, false);
    return watcher;
  }
  const [first, second] = [spectate(), spectate()];
  first.end();
  await settle();

  links[0].end(new GridcadeError('UNAVAILABLE', 'The node that ran this game is gone.'));
  await timers.advance(1000);

  expect(second.frames.map(({ board }) => board)).toEqual([['link 1'], ['link 2']]);
});

describe('a relay whose viewers fall behind', () => {
  const frame = (text: string) => ({ board: [text], changes: [], events: [] });

  function watched() {
    const relay = new Relay(new FakeTimers(), () => undefined);
    const links: any[] = [];
    async function spectate() {
      const watcher = new Watcher();
      const upstream = (link) => settle().then(() => void link.send(frame(`link ${links.push(link)}`)));
      relay.add(watcher, upstream, 0, false);
      await settle();
      return watcher;
    }
    return { links, spectate };
  }

  test('asks for nothing more once they all have, until one has caught up', async () => {
    const { links, spectate } = watched();
    const [first, second] = [await spectate(), await spectate()];

    first.stopReading();
    expect(links[0].send(frame('a'))).toBe(true);
    second.stopReading();
    expect(links[0].send(frame('b'))).toBe(false);

    const drained = jest.fn();
    void links[0].drained().then(drained);
    await settle();
    expect(drained).not.toHaveBeenCalled();
    first.readOn();
    await settle();
    expect(drained).toHaveBeenCalled();
  });

  test('does not show a newcomer the game as it was when they did', async () => {
    const { links, spectate } = watched();
    (await spectate()).stopReading();
    links[0].send(frame('old'));

    expect((await spectate()).frames).toEqual([frame('link 2')]);
    await expect(links[0].ended).resolves.toBeUndefined();
  });
});
