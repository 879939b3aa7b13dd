import { expect, it } from '@jest/globals';
import { readSettings } from '../../src/settings.js';

it('has defaults for all that is unset or empty', () => {
  expect(readSettings({ PORT: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 8080,
    databaseUrl: 'sqlite:data/gridcade.sqlite',
  });
});

it('reads each setting from its variable', () => {
  expect(readSettings({ PORT: ' 0 ', MAX_RUNNING_GAMES: '5' })).toMatchObject({
    port: 0,
    maxRunningGames: 5,
  });
});

it.each([
  [{ PORT: 'eighty' }, 'PORT must be a whole number from 0 to 65535'],
  [{ PORT: '65536' }, 'PORT must be a whole number from 0 to 65535'],
  [{ DATABASE_URL: 'games.db' }, 'DATABASE_URL must be sqlite:PATH'],
])('refuses %j by name', (environment, message) => {
  expect(() => readSettings(environment)).toThrow(message);
});
