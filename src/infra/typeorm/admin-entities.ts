import { EntitySchema } from 'typeorm';
import type { AuditEntry } from '../../domain/features/admin/audit.js';
import { columns, large, optionalText, primary, text, time } from './column-types.js';

export const AuditEntity = new EntitySchema<AuditEntry>({
  name: 'audit',
  columns: columns({ id: primary(text), at: time, action: text, target: text, address: optionalText }),
  indices: [
    { name: 'audit_in_order', columns: ['at', 'id'] },
    { name: 'audit_by_target', columns: ['target'] },
  ],
});

/**
 * For the nodes of a cluster: the last change to any player whose id begins with `prefix`. A trigger of PostgreSQL
 * writes it, so no write can forget to. By prefix, it stays small and keeps no trace of a deleted player.
 */
export const PlayerChangeEntity = new EntitySchema<{ prefix: string; serial: number }>({
  name: 'player_changes',
  columns: columns({ prefix: primary(text), serial: large }),
  indices: [{ name: 'player_changes_in_order', columns: ['serial'] }],
});
