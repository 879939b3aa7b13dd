import { checkLimit } from '../../domain/common/errors.js';
import { weigh, weighInPieces } from '../../domain/common/weight.js';
import type { Work } from '../../domain/common/work.js';
import type { Job } from '../../domain/features/job.js';
import { type SelectedField, Selection, type Target } from './selection.js';

const MEGABYTE = 1024 * 1024;
/** Aliases could repeat a large result fifty times, and each megabyte of it takes several in memory. */
const MAX_REPEATED_MEGABYTES = 4;
const OBJECTS_BETWEEN_YIELDS = 200;

type Data = Record<string, unknown>;

/** An operation of the API that is selected in an item of a list. It runs after the plain data is complete. */
interface PendingOperation {
  readonly field: SelectedField;
  readonly parent: unknown;
  readonly data: Data;
}

/**
 * Reduces large results to the fields that one request selects, in the turns of its job. graphql-js does this in one
 * step, which takes 300 ms for a result of 4 MB. Operations that are selected outside any list are left to graphql-js.
 */
export class Completion {
  private objects = 0;
  private bytes = 0;
  private largestBytes = 0;

  constructor(private readonly job: Job) {}

  /** `context` is for the operations that are selected in the items of a list. */
  complete(result: unknown, target: Target, context?: unknown): Promise<unknown> {
    return this.completeResult(result, Selection.of(target), context);
  }

  private async completeResult(result: unknown, selection: Selection, context: unknown): Promise<unknown> {
    const bytes = await this.job.run(weighInPieces(result));
    this.largestBytes = Math.max(this.largestBytes, bytes);
    if (selection.leaf) return this.completeLeaf(result, selection, bytes);
    const operations: PendingOperation[] = [];
    const completed = await this.job.run(this.completeValue(result, selection, operations));
    for (const { field, parent, data } of operations)
      data[field.key] = await this.completeResult(
        await field.read(parent, context),
        field.selection,
        context,
      );
    return completed;
  }

  private *completeValue(
    value: unknown,
    selection: Selection,
    operations: PendingOperation[],
  ): Work<unknown> {
    if (value === null || value === undefined || selection.leaf) return this.completeLeaf(value, selection);
    if (selection.item) {
      const items: unknown[] = [];
      for (const item of value as unknown[])
        items.push(yield* this.completeValue(item, selection.item, operations));
      return items;
    }
    if (++this.objects % OBJECTS_BETWEEN_YIELDS === 0) yield;
    const data: Data = {};
    for (const field of selection.fieldsOf(value)) {
      const { key, selection: inner } = field;
      this.bytes += key.length;
      if (field.isOperation) {
        // Null keeps the field's place among the keys.
        data[key] = null;
        operations.push({ field, parent: value, data });
      } else if (inner.leaf) data[key] = this.completeLeaf(field.read(value), inner);
      else data[key] = yield* this.completeValue(field.read(value), inner, operations);
    }
    return data;
  }

  private completeLeaf(value: unknown, { leaf }: Selection, bytes = weigh(value)): unknown {
    this.bytes += bytes;
    const megabytes = (this.bytes - this.largestBytes) / MEGABYTE;
    checkLimit(megabytes, MAX_REPEATED_MEGABYTES, 'MB in a GraphQL response, besides its largest field');
    return value === null || value === undefined ? null : leaf?.serialize(value);
  }
}
