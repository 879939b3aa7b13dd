import { ask } from '../shared/graphql.js';
import { EXAMPLES } from './examples.js';

const STORAGE_KEY = 'gridcade:example-games';
const MAX_REMEMBERED_IDS = 200;

const GAMES_IN_PLAY = '{ games(status: [PLAYING, PAUSED], first: 500) { items { id name } } }';
const RESUME = 'mutation ($id: ID!) { resumeGame(id: $id) { id } }';

/** The contents of an example's tab. */
export async function tabOf({ query, game }, authorization) {
  if (!game) return { query, variables: '' };
  return { query, variables: JSON.stringify({ id: await idOf(game, authorization) }, null, 2) };
}

/**
 * Readies the game that a request is about, and answers its id: a new one, if the game is gone or over.
 * Answers undefined unless the request is an example with an id that this page filled in.
 */
export async function readyGameFor({ operationName, variables }, authorization) {
  const example = EXAMPLES.find(({ name }) => name === operationName);
  if (!example?.game || !filledInIds().includes(variables?.id)) return undefined;
  const id = await idOf(example.game, authorization);
  if (example.resumes) await ask(RESUME, { variables: { id }, authorization });
  return id;
}

async function idOf(game, authorization) {
  const { games } = await ask(GAMES_IN_PLAY, { authorization });
  const { id } = games.items.find(({ name }) => name === game.name) ?? (await create(game, authorization));
  const ids = [...filledInIds().filter((other) => other !== id), id];
  localStorage.setItem(STORAGE_KEY, ids.slice(-MAX_REMEMBERED_IDS).join(' '));
  return id;
}

async function create({ name, create, input = '' }, authorization) {
  const mutation = `mutation ($name: String) { game: ${create}(input: { name: $name ${input} }) { id } }`;
  const { game } = await ask(mutation, { variables: { name }, authorization });
  return game;
}

function filledInIds() {
  return localStorage.getItem(STORAGE_KEY)?.split(' ') ?? [];
}
