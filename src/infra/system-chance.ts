import { randomUUID } from 'node:crypto';
import { Chance } from '../domain/features/ports.js';

export class SystemChance extends Chance {
  id(): string {
    return randomUUID();
  }
}
