import { type KindInfo, ticksPerMove } from '../model.js';
import { fieldLines } from './schema.js';

/** Returns all that an agent needs before it plays a kind. */
export function kindText(info: KindInfo): string {
  const { kind, title, description, help, ticksPerSecond, schemas } = info;
  const setup = [...seatLines(info), ...fieldLines(schemas.setup)];
  return [
    `## ${kind}: ${title}`,
    description,
    help,
    ticksPerSecond === null
      ? 'It is played in turns.'
      : `It has ${ticksPerSecond} ticks a second. A move plays as many as you give in ticks. The default is ${ticksPerMove(info)}, or more while nothing moves.`,
    'The fields of an input:',
    ...fieldLines(schemas.input),
    ...(setup.length > 0 ? ['The fields of a setup:', ...setup] : []),
  ]
    .filter(Boolean)
    .join('\n');
}

function seatLines({ seats: { min, max }, hasBot }: KindInfo): string[] {
  if (max === 1) return [];
  const seats = `  seats?: ${min === max ? min : `integer ${min}..${max} = ${min}`}`;
  return hasBot
    ? [seats, '  bots?: integer  // By default bots take all the other seats. People take any that are left.']
    : [`${seats}  // It has no bot, so people take the other seats.`];
}
