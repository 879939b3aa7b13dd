import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { enumOf } from '../../domain/common/schemas.js';
import { Rulebook } from '../../domain/game/engine/rulebook.js';
import type { Rules } from '../../domain/game/engine/rules.js';
import { pageType } from '../api/fields.js';
import { operation } from '../api/operation.js';
import { serve } from '../api/serve.js';
import { plainJsonSchema } from '../games/common/served-schemas.js';
import { Drawings } from './drawings.js';

const JsonSchema = z.record(z.string(), z.unknown()).meta({ graphqlScalar: 'JSON' });

const Kind = z
  .object({
    kind: z.string().describe('Its name in its routes.'),
    title: z.string().describe('Its display name.'),
    description: z.string().nullable().describe('What it is about.'),
    help: z.string().nullable().describe('How to play, as plain text.'),
    version: z.int().describe('The version of the rules that new games get.'),
    pace: enumOf(
      'Pace',
      ['turn', 'tick'],
      'Turn: nothing happens between moves. Tick: time passes.',
    ).describe('How it is played.'),
    seats: z
      .object({ min: z.int().describe('The minimum.'), max: z.int().describe('The maximum.') })
      .meta({ id: 'SeatRange', description: 'A range of numbers of seats.' })
      .describe('How many seats a game may have.'),
    secret: z.boolean().describe('Whether each seat sees only its own part of a game.'),
    ticksPerSecond: z.int().nullable().describe('Null for a turn game.'),
    inputMode: enumOf(
      'InputMode',
      ['queue', 'latest'],
      'Queue: a second real-time move for one tick takes the next tick. Latest: it replaces the first.',
    )
      .nullable()
      .describe('Null for a turn game.'),
    hasBot: z.boolean().describe('Whether a bot can take a seat.'),
    hasBotStrengths: z.boolean().describe('Whether a create takes `options.botStrength`.'),
    takesLateJoins: z.boolean().describe('Whether an unranked game takes more players after its start.'),
    scoreOrder: enumOf('ScoreOrder', ['highest', 'lowest'], 'Which score is best.').describe(
      'Which of its scores is best.',
    ),
    hasLeaderboard: z.boolean().describe('Whether it has a leaderboard of scores.'),
    daily: z.boolean().describe('Whether it has a daily challenge.'),
    hasRatings: z.boolean().describe('Whether it has matches and ratings.'),
    drawing: z
      .string()
      .nullable()
      .describe('The path of the module that draws it in the arcade, if it came with one.'),
    schemas: z
      .object({
        setup: JsonSchema.describe('The kind’s own fields for creating a game.'),
        input: JsonSchema.describe('The fields of a move.'),
        view: JsonSchema.describe('A game’s `state`.'),
      })
      .meta({ id: 'KindSchemas', description: 'A kind’s own types, in JSON Schema.' })
      .describe('Enough to make forms for it.'),
  })
  .meta({ id: 'Kind', description: 'A game that this server serves.' });

@Injectable()
class Kinds {
  readonly items: readonly object[];

  constructor(rulebook: Rulebook, drawings: Drawings) {
    this.items = rulebook.latest.map((rules) => describeKind(rules, drawings));
  }
}

function describeKind(rules: Rules, drawings: Drawings): object {
  const { kind, definition, pace, seats } = rules;
  return {
    kind,
    title: definition.title,
    description: definition.description ?? null,
    help: definition.help ?? null,
    version: rules.version,
    pace,
    seats: { min: seats.min, max: seats.max },
    secret: rules.secret,
    ticksPerSecond: pace === 'tick' ? rules.ticksPerSecond : null,
    inputMode: pace === 'tick' ? rules.inputMode : null,
    hasBot: rules.hasBot,
    hasBotStrengths: rules.hasSearchingBot && seats.max > 1,
    takesLateJoins: definition.onJoin !== undefined,
    scoreOrder: definition.scoreOrder ?? 'highest',
    hasLeaderboard: rules.hasLeaderboard,
    daily: definition.daily ?? false,
    hasRatings: seats.max > 1,
    drawing: drawings.pathOf(kind),
    schemas: {
      setup: plainJsonSchema(rules.setup, 'input'),
      input: plainJsonSchema(definition.input, 'input'),
      view: plainJsonSchema(definition.view, 'output'),
    },
  };
}

const list = operation({
  tag: 'Kinds',
  summary: 'List the kinds of game that this server serves',
  description: 'They all fit on one page.',
  rest: 'GET /v1/kinds',
  graphql: 'query kinds',
  isLive: true,
  access: 'anyone',
  output: pageType('KindPage', Kind, 'The kinds of game.'),
  using: Kinds,
  run: ({ items }) => ({ items, nextCursor: null }),
});

export const KindsModule = serve('Kinds', [list], { providers: [Kinds] });
