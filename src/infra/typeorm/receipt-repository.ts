import { LessThan, type QueryRunner } from 'typeorm';
import { type Receipt, ReceiptResources } from '../../domain/features/receipts.js';
import type { Database } from './database.js';
import { ReceiptEntity, type ReceiptRow } from './entities.js';

export function receiptRow(receipt: Receipt): ReceiptRow {
  return { ...receipt, outcome: JSON.stringify(receipt.outcome) };
}

/** For the transaction of the write that the receipt is for. */
export async function insertReceipt(runner: QueryRunner, receipt: Receipt | null): Promise<void> {
  if (receipt) await runner.manager.insert(ReceiptEntity, receiptRow(receipt));
}

export class ReceiptRepository extends ReceiptResources {
  constructor(private readonly database: Database) {
    super();
  }

  async get(playerId: string, key: string): Promise<Receipt | undefined> {
    const row = await this.database.reader.findOneBy(ReceiptEntity, { playerId, key });
    return row ? { ...row, outcome: JSON.parse(row.outcome) } : undefined;
  }

  deleteOlderThan(time: number): Promise<void> {
    return this.database.write(({ manager }) => manager.delete(ReceiptEntity, { createdAt: LessThan(time) }));
  }
}
