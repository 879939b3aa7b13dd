// The most that one guest can ask for within the limits. Each sets itself up, and answers the request to repeat.
import { setTimeout as sleep } from 'node:timers/promises';

const SIDE = 128;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** As many boxes as fit, with two squares for the player to walk between. */
const BIG_LEVEL = times(SIDE, (y) => {
  if (y === 0 || y === SIDE - 1) return '#'.repeat(SIDE);
  const [start, rest] = [
    ['   ', ' '],
    ['@$.', ' '],
    ['   ', ' '],
  ][y - 1] ?? ['***', '*'];
  return `#${start}${rest.repeat(SIDE - 5)}#`;
}).join('\n');

/** A box is pushed the length of a hall and back. */
const HALL = [
  '#'.repeat(126),
  `#${' '.repeat(124)}#`,
  `#@$${' '.repeat(122)}#`,
  `#.${' '.repeat(123)}#`,
  '#'.repeat(126),
].join('\n');
const THERE_AND_BACK = '400(120rurrd120lulld)';

const sokoban = (guest, text) =>
  guest.must('POST', '/v1/sokoban/games', { level: { text }, visibility: 'public' });
const stepped = (guest, kind, more) => guest.must('POST', `/v1/${kind}/games`, { clock: 'stepped', ...more });
const aliases = (field) => `{ ${times(50, (n) => `a${n}: ${field}`).join(' ')} }`;

async function longGame(guest) {
  const { id } = await sokoban(guest, HALL);
  for (let piece = 0; piece < 3; piece++)
    await guest.must('POST', `/v1/sokoban/games/${id}/moves`, { lurd: THERE_AND_BACK });
  return id;
}

function differentQueries(id) {
  const ghosts = times(10, (n) => `a${n}: ghosts { x y direction state }`).join(' ');
  const selection = (n) => `{ n${n}: revision state { ${ghosts} } }`;
  return times(90, (n) => `subscription { pacmanTicks(id: "${id}", rate: 60) ${selection(n)} }`);
}

/** Real-time games, each watched on a socket of its own. The request steers them, 20 times a second each. */
async function watchLive(guest, games, queriesOf) {
  const ids = [];
  while (ids.length < games) {
    const { id } = await guest.must('POST', '/v1/pacman/games', { lives: 99 });
    await guest.subscribe(queriesOf(id));
    ids.push(id);
  }
  let turn = 0;
  return async () => {
    await sleep(300 / games);
    const direction = Math.floor(++turn / games) % 2 ? 'left' : 'right';
    return guest.ask('POST', `/v1/pacman/games/${ids[turn % games]}/moves`, { direction });
  };
}

export const COSTLY_REQUESTS = {
  async frames(guest) {
    const { id } = await sokoban(guest, BIG_LEVEL);
    await guest.must('POST', `/v1/sokoban/games/${id}/moves`, { lurd: '250(ud)' });
    return () => guest.anonymous('GET', `/v1/sokoban/games/${id}/frames?first=500`);
  },
  async framesInGraphql(guest) {
    const { id } = await sokoban(guest, BIG_LEVEL);
    await guest.must('POST', `/v1/sokoban/games/${id}/moves`, { lurd: '250(ud)' });
    const query = `{ sokobanFrames(id: "${id}", first: 500) { items { state { boxes { x y } goals { x y } } } } }`;
    return () => guest.ask('POST', '/graphql', { query });
  },
  async aliases(guest) {
    const { id } = await sokoban(guest, HALL);
    const query = aliases(
      `simulateSokoban(id: "${id}", input: { lurd: "${THERE_AND_BACK}" }) { events { type x y } }`,
    );
    return () => guest.ask('POST', '/graphql', { query });
  },
  async simulateFromThePast(guest) {
    const id = await longGame(guest);
    return () => guest.ask('POST', `/v1/sokoban/games/${id}/simulations`, { at: 290_000, lurd: 'u' });
  },
  autopilot: (guest) => async () => {
    const created = await guest.ask('POST', '/v1/pacman/games', {
      clock: 'stepped',
      autopilot: true,
      lives: 99,
    });
    return created.ok
      ? guest.ask('POST', `/v1/pacman/games/${created.json().id}/steps`, { ticks: 36_000 })
      : created;
  },
  async schedule(guest) {
    const { id } = await stepped(guest, 'pacman');
    const schedule = times(30_000, (n) => ({ atTick: 1 + (n % 9), direction: 'up' }));
    const body = Buffer.from(JSON.stringify({ ticks: 10, schedule }));
    return () => guest.ask('POST', `/v1/pacman/games/${id}/simulations`, body);
  },
  async scheduleInGraphql(guest) {
    const { id } = await stepped(guest, 'pacman');
    const schedule = times(30_000, (n) => ({ atTick: 1 + (n % 9), direction: 'UP' }));
    const query = `query ($schedule: [ScheduledMoveInput!]) {
      simulatePacman(id: "${id}", input: { ticks: 10, schedule: $schedule }) { status } }`;
    const body = Buffer.from(JSON.stringify({ query, variables: { schedule } }));
    return () => guest.ask('POST', '/graphql', body);
  },
  async invalidSchedule(guest) {
    const { id } = await stepped(guest, 'pacman');
    const body = Buffer.from(JSON.stringify({ ticks: 10, schedule: times(300_000, () => ({})) }));
    return () => guest.ask('POST', `/v1/pacman/games/${id}/simulations`, body);
  },
  manyFields(guest) {
    const body = Buffer.from(JSON.stringify(Object.fromEntries(times(90_000, (n) => [`k${n}`, 0]))));
    return () => guest.ask('POST', '/v1/pacman/games', body);
  },
  newDocuments: (guest) => () => {
    const field = `a${crypto.randomUUID().slice(0, 8)}: __typename`;
    const games = 'games(first: 1) { items { id name kind status player { id name } revision createdAt } }';
    return guest.ask('POST', '/graphql', { query: `{ ${field} ${times(20, () => games).join(' ')} }` });
  },
  verifySolution: (guest) => () =>
    guest.ask('POST', '/v1/sokoban/solutions/verify', { level: { text: BIG_LEVEL }, lurd: '50000(ud)' }),
  createBigGames: (guest) => async () => {
    const created = await guest.ask('POST', '/v1/sokoban/games', { level: { text: BIG_LEVEL } });
    return created.ok ? guest.ask('DELETE', `/v1/games/${created.json().id}`) : created;
  },
  async manySubscriptions(guest) {
    const { id } = await stepped(guest, 'pacman', { lives: 99 });
    await guest.subscribe(differentQueries(id));
    return () => guest.ask('POST', `/v1/pacman/games/${id}/steps`, { ticks: 1 });
  },
  manyLiveQueries: (guest) => watchLive(guest, 1, differentQueries),
  manyRates: (guest) =>
    watchLive(guest, 5, (id) =>
      times(60, (n) => `subscription { pacmanTicks(id: "${id}", rate: ${n + 1}) { revision } }`),
    ),
  manyFollowers: (guest) =>
    watchLive(guest, 5, (id) => times(100, () => `subscription { gameInputs(id: "${id}") { tick } }`)),
  uploadForm(guest) {
    const head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n';
    const body = Buffer.from(`${head}${'\r\n--edg'.repeat(2_200_000)}\r\n--edge--\r\n`);
    const headers = { 'content-type': 'multipart/form-data; boundary=edge' };
    return () => guest.ask('POST', '/v1/sokoban/collections', body, { headers });
  },
  uploadInGraphql(guest) {
    const query = 'mutation ($base64: String) { importSokobanCollection(input: { base64: $base64 }) { id } }';
    const base64 = Buffer.from(times(900, () => BIG_LEVEL).join('\n\n')).toString('base64');
    const body = Buffer.from(JSON.stringify({ query, variables: { base64 } }));
    return () => guest.ask('POST', '/graphql', body);
  },
  async verifyAndHangUp(guest) {
    const { id } = await sokoban(guest, BIG_LEVEL);
    const replay = await guest.must('GET', `/v1/games/${id}/replay`);
    const inputs = times(900_000, (n) => ({ lurd: n % 2 ? 'd' : 'u' }));
    const body = Buffer.from(JSON.stringify({ ...replay, inputs }));
    return () => guest.ask('POST', '/v1/replays/verify', body, { signal: AbortSignal.timeout(3000) });
  },
  async keyedWrites(guest) {
    const { id } = await sokoban(guest, HALL);
    const keyed = () => ({ headers: { 'idempotency-key': crypto.randomUUID() } });
    return async () => {
      await guest.ask('POST', `/v1/sokoban/games/${id}/restart`, {});
      return guest.ask('POST', `/v1/sokoban/games/${id}/moves`, { lurd: THERE_AND_BACK }, keyed());
    };
  },
  async undoAndRedo(guest) {
    const id = await longGame(guest);
    return async () => {
      await guest.ask('POST', `/v1/sokoban/games/${id}/undo`, { count: 100_000 });
      await guest.ask('POST', `/v1/sokoban/games/${id}/redo`, { count: 100_000 });
      return guest.anonymous('GET', '/v1/games/live');
    };
  },
  async listBigGames(guest) {
    for (let games = 0; games < 50; games++) await sokoban(guest, BIG_LEVEL);
    return () => guest.ask('GET', '/v1/games');
  },
  async watchBigGame(guest) {
    const { id } = await sokoban(guest, BIG_LEVEL);
    for (let streams = 0; streams < 10; streams++) guest.watch(`/v1/sokoban/games/${id}/ticks`);
    return () => guest.ask('POST', `/v1/sokoban/games/${id}/moves`, { lurd: 'ud' });
  },
  async exportReplay(guest) {
    const id = await longGame(guest);
    return () => guest.ask('GET', `/v1/games/${id}/replay`);
  },
  async fork(guest) {
    const id = await longGame(guest);
    return () => guest.ask('POST', `/v1/sokoban/games/${id}/forks`, {});
  },
  solve: (guest) => () =>
    guest.ask(
      'POST',
      '/v1/sokoban/solutions',
      { level: { text: BIG_LEVEL }, maxMs: 60_000 },
      { signal: AbortSignal.timeout(3000) },
    ),
  async levelFiles(guest) {
    const { id } = await guest.must(
      'POST',
      '/v1/sokoban/collections',
      Buffer.from(times(200, () => BIG_LEVEL).join('\n\n')),
    );
    const path = `/v1/sokoban/collections/${id}`;
    return async () => {
      await guest.ask('GET', `${path}/levels?first=500`);
      return guest.ask('GET', `${path}/export`);
    };
  },
  async introspection(guest) {
    const { getIntrospectionQuery } = await import('graphql');
    return () => guest.ask('POST', '/graphql', { query: getIntrospectionQuery() });
  },
  async syncedInputs(guest) {
    const { id } = await guest.must('POST', '/v1/xonix/games', { lives: 9, ranked: false });
    await guest.subscribe(
      times(90, () => `subscription { gameInputs(id: "${id}") { tick moves checksum } }`),
    );
    let seq = 0;
    return () => guest.ask('POST', `/v1/games/${id}/inputs`, { seq: ++seq, input: { direction: 'left' } });
  },
  async snapshots(guest) {
    const stages = times(100, () => ({ width: 100, height: 100, enemies: [{ kind: 'ball', period: 10 }] }));
    const { id } = await guest.must('POST', '/v1/xonix/games', { stages });
    return () => guest.ask('GET', `/v1/games/${id}/inputs`, undefined, { signal: AbortSignal.timeout(50) });
  },
  turfBots: (guest) => async () => {
    const created = await guest.ask('POST', '/v1/turf/games', { seats: 8, bots: 7, seconds: 600 });
    if (created.ok) guest.watch(`/v1/turf/games/${created.json().id}/ticks`);
    return created;
  },
  matchAndLeave: (guest) => async () => {
    const matched = await guest.ask('POST', '/v1/turf/matches', { seats: 8, ranked: true });
    await guest.ask('GET', '/v1/games/open');
    await guest.ask('GET', '/v1/turf/ratings?around=me');
    return matched.ok ? guest.ask('POST', `/v1/games/${matched.json().id}/leave`, {}) : matched;
  },
  async exportPlayer(guest) {
    await longGame(guest);
    for (let games = 0; games < 20; games++) await sokoban(guest, BIG_LEVEL);
    return () => guest.ask('GET', '/v1/players/me/export');
  },
  transfers: (guest) => async () => {
    await guest.anonymous('GET', '/v1/kinds');
    await guest.anonymous('POST', '/v1/players/transfers', { code: 'AAAA-AAAA' });
    return guest.ask('POST', '/v1/players/me/transfer');
  },
};
