import { expect, test } from '@jest/globals';
import { Outbox } from '../../../src/runtime/jobs/outbox.js';
import { FakeTimers, settle } from '../../support/fake-timers.js';

const framesOf = (owner: string, count: number) => Array.from({ length: count }, (_, n) => `${owner} ${n}`);

function openOutbox() {
  const timers = new FakeTimers();
  const outbox = new Outbox(timers);
  const written: string[] = [];
  function post(owner: string, count: number, msEach: number) {
    for (const frame of framesOf(owner, count))
      outbox.post(owner, () => {
        timers.stall(msEach);
        written.push(frame);
      });
  }
  return { post, written };
}

test('frames are written at once for 10 ms, and then for 2 ms in each turn, in order', async () => {
  const { post, written } = openOutbox();
  post('ann', 40, 0.5);

  const counts = [];
  for (let turn = 0; turn < 6; turn++) {
    counts.push(written.length);
    await settle();
  }
  expect(counts).toEqual([20, 24, 28, 32, 36, 40]);
  expect(written).toEqual(framesOf('ann', 40));
});

test('frames that seem to take no time still do not all go in one turn', () => {
  const { post, written } = openOutbox();
  post('ann', 5000, 0);

  expect(written.length).toBeLessThan(1100);
});

test('a frame that must wait is not kept behind all of another owner’s', async () => {
  const { post, written } = openOutbox();
  post('ann', 1000, 0.5);
  post('bob', 1, 0.5);
  await settle();

  expect(written.slice(20, 22)).toEqual(['ann 20', 'bob 0']);
});

test('in later turns only those whose frames are waiting have to wait', async () => {
  const { post, written } = openOutbox();
  post('ann', 1000, 0.5);
  await settle();
  written.length = 0;

  post('ann', 1, 0.5);
  post('bob', 1, 0.5);

  expect(written).toEqual(['bob 0']);
});

test('a stall of the server makes no frame wait', () => {
  const { post, written } = openOutbox();
  post('ann', 1, 100);
  post('bob', 10, 0.5);

  expect(written).toHaveLength(11);
});

test('each turn has its own 10 ms', async () => {
  const { post, written } = openOutbox();
  for (let turn = 1; turn <= 3; turn++) {
    post('ann', 15, 0.5);
    expect(written).toHaveLength(turn * 15);
    await settle();
  }
});
