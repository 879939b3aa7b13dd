import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe } from '@jest/globals';
import { openStorage } from '../../../src/infra/open-storage.js';
import { newDatabase, POSTGRES_URL } from '../../support/postgres.js';
import { storageContract } from './storage-contract.js';

const folder = mkdtempSync(join(tmpdir(), 'gridcade-'));
let files = 0;
afterAll(() => rmSync(folder, { recursive: true }));

describe('in memory', () => storageContract(() => openStorage('memory:')));
describe('on SQLite', () => storageContract(() => openStorage(`sqlite:${folder}/${files++}.sqlite`)));
if (POSTGRES_URL)
  describe('on PostgreSQL', () => storageContract(async () => openStorage(await newDatabase(POSTGRES_URL))));
