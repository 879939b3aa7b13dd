import { execFile } from 'node:child_process';
import { expect, test } from '@jest/globals';
import hearts from '../../../examples/games/hearts.js';
import tanks from '../../../examples/games/tanks.js';
import werewolf from '../../../examples/games/werewolf.js';
import { textOf } from '../../../src/sdk/client/index.js';
import { recorded, signedIn, until } from '../../support/live-games.js';
import { useServer } from '../../support/test-server.js';

const server = useServer({}, [hearts, werewolf, tanks]);

const COMPILE_MS = 120_000;
const eventsOf = ({ frames }) => frames.flatMap(({ events }) => events);

/** Lets time pass in small steps, since bots and synced clients wait for real messages in between. */
async function passUntil(fits: () => boolean, stepMs: number) {
  for (let step = 0; step < 500 && !fits(); step++) await server.passMs(stepMs);
  expect(fits()).toBe(true);
}

test('Hearts is played with bots, and a missed turn costs only that card', async () => {
  const kind = (await signedIn(server, 'Ann')).kind(hearts);
  const live = await recorded(server, kind.watch(await kind.create({ bots: 3, turnSeconds: 20 })));
  const passed = live.state.hand.slice(0, 3);
  expect(live).toMatchObject({ toMove: [0, 1, 2, 3], description: expect.stringContaining('0 of 3') });
  expect(live.legalLabels).toHaveLength(13);

  for (const card of passed) await live.move({ card });
  await passUntil(() => live.state.passTo === null && live.toMove.includes(0), 400);
  expect(live.state).toMatchObject({ passed, hand: { length: 13 } });

  await server.passMs(20_000);
  await passUntil(() => live.state.hand.length === 12, 10);
  expect(live.seats[0]).toMatchObject({ left: false, bot: false, outcome: null });
  const log = (await kind.events(live.id)).items.map((event) => textOf(event, ['Ann', 'B', 'C', 'D']));
  expect(log.filter((line) => line!.includes('passes you'))).toEqual([expect.stringMatching(/^D passes/)]);
  expect(log).toContainEqual(expect.stringMatching(/^Ann plays the /));
});

test('five friends start Werewolf by room code, and the night reaches only those who are awake', async () => {
  const [host, ...friends] = await Promise.all([...'ABCDE'].map((name) => signedIn(server, name)));
  const { id } = await host.kind(werewolf).create({ seats: 10 });
  const { code } = await host.api.createRoomCode({ id });
  for (const friend of friends) await friend.api.joinByCode({ input: { code: code.toLowerCase() } });
  await host.api.startGame({ id, input: { bots: false } });
  const players = [host, ...friends];
  const lives = await Promise.all(
    players.map(async (it) => recorded(server, it.kind(werewolf).watch(await it.api.game({ id })))),
  );
  const [wolf, seer, villager] = ['wolf', 'seer', 'villager'].map((role) =>
    lives.find(({ state, mySeat }) => state.roles[mySeat!] === role)!,
  );
  const readAsVillager = () => players[villager.mySeat!].api.game({ id });
  const atDusk = await readAsVillager();
  expect(atDusk).toMatchObject({ seats: { length: 5 }, toMove: [], timer: { id: 'night' } });

  await wolf.move({ say: 'Hungry' });
  await wolf.move({ target: seer.mySeat! });
  const { events } = await seer.move({ target: wolf.mySeat! });
  expect(events).toMatchObject([{ type: 'saw', data: { target: wolf.mySeat, isWolf: true } }]);
  expect(await readAsVillager()).toEqual(atDusk);

  await server.passMs(30_100);
  for (const live of lives) await until(live, () => live.state.phase === 'talk');
  expect([wolf, seer, villager].map((live) => eventsOf(live).map(({ type }) => type))).toEqual([
    ['said', 'chose', 'died', 'phase_began'],
    ['saw', 'died', 'phase_began'],
    ['died', 'phase_began'],
  ]);
  expect(eventsOf(villager)[0]).toMatchObject({ seat: seer.mySeat, data: { role: 'seer' } });
});

test('a held stick drives a tank in synced play, and the client agrees with the server', async () => {
  const kind = (await signedIn(server, 'Ann')).kind(tanks);
  const game = await kind.create({ bots: 3 });
  const live = await recorded(server, kind.watch(game, { rules: tanks, timers: server.timers }));
  await passUntil(() => live.status === 'playing', 100);

  for (const turn of [1, -1, 0.5]) live.hold({ drive: 1, turn, fire: true });
  await passUntil(() => live.confirmed.tick! > 45 && live.confirmed.state.tanks[0].y > 35, 20);

  expect(live).toMatchObject({ isSynced: true, resyncs: 0, seats: [0, 1, 0, 1].map((team) => ({ team })) });
  expect(eventsOf(live)).toContainEqual(expect.objectContaining({ type: 'fired', seat: 0 }));
});

test(
  'definitions give types to events, lists, live games and hooks',
  async () => {
    const options =
      '--ignoreConfig --noEmit --strict --skipLibCheck --target es2023 --module nodenext --types node';
    const files = ['test/e2e/studio/event-types.ts', 'test/e2e/studio/client-types.ts'];
    const args = ['node_modules/typescript/bin/tsc', ...options.split(' '), ...files];
    const result = await new Promise((resolve) =>
      execFile(process.execPath, args, (error, stdout) => resolve({ code: error?.code ?? 0, stdout })),
    );
    expect(result).toEqual({ code: 0, stdout: '' });
  },
  COMPILE_MS,
);
