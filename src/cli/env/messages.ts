import { OperatorError } from '../../infra/operator-error.js';

// A message is the tag, the lengths of its two parts as little-endian uint32, its JSON and its bytes. The other side is
// python/gridcade/_child.py.

/** Its digit is the version of the protocol. */
const TAG = 'GCE1';
const HEADER_BYTES = 12;

export interface Message {
  readonly json: string;
  readonly bytes: Uint8Array;
}

/** Returns all that comes before the message's bytes, which may be too many to copy. */
export function headerOf({ json, bytes }: Message): Buffer {
  const header = Buffer.from(TAG.padEnd(HEADER_BYTES) + json);
  header.writeUInt32LE(header.length - HEADER_BYTES, 4);
  header.writeUInt32LE(bytes.length, 8);
  return header;
}

export async function* readMessages(input: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  let unread = Buffer.alloc(0);
  for await (const chunk of input) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= HEADER_BYTES) {
      if (unread.toString('latin1', 0, TAG.length) !== TAG)
        throw new OperatorError('The command env is only for the Python package of the same release.');
      const jsonEnd = HEADER_BYTES + unread.readUInt32LE(4);
      const end = jsonEnd + unread.readUInt32LE(8);
      if (unread.length < end) break;
      yield {
        json: unread.toString('utf8', HEADER_BYTES, jsonEnd),
        bytes: new Uint8Array(unread.subarray(jsonEnd, end)),
      };
      unread = unread.subarray(end);
    }
  }
}
