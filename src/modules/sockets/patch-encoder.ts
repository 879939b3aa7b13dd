import { type Patch, patchBetween } from '../../domain/common/patch.js';
import { isHeavy } from '../../domain/common/weight.js';
import type { Message } from '../../runtime/streams/stream-sink.js';
import type { FrameEncoder } from '../streaming/socket-sink.js';

/** A frame goes to its viewers one after another, so remembering the last patch is enough to make each once. */
const last: { from?: Message | undefined; to?: Message; json: string } = { json: '' };

/** Sends each message of a stream as a patch of the one before. */
export class PatchEncoder implements FrameEncoder {
  readonly isHeavy = isHeavy;
  private sent: Message | undefined;

  encode(frame: Message): string {
    if (last.from !== this.sent || last.to !== frame) {
      last.json = JSON.stringify(patchBetween(this.sent, frame));
      last.from = this.sent;
      last.to = frame;
    }
    this.sent = frame;
    return last.json;
  }

  /** A heavy frame goes whole, since comparing it could not be done in turns. */
  complete(frame: Message): Promise<Patch> {
    this.sent = undefined;
    return Promise.resolve([frame]);
  }
}
