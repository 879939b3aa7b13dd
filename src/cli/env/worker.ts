import { parentPort, workerData } from 'node:worker_threads';
import { GridcadeError } from '../../domain/common/errors.js';
import { OperatorError } from '../../infra/operator-error.js';
import { Batch } from './batch.js';
import type { OpenEnvironment } from './environment.js';
import type { Message } from './messages.js';
import { CELL_PIXELS, paint } from './paint.js';

type Request =
  | { readonly type: 'open'; readonly count: number; readonly options: unknown }
  | { readonly type: 'play' }
  | {
      readonly type: 'ansi' | 'rgb_array' | 'view' | 'replay';
      readonly index: number;
      readonly previous: boolean;
    };

interface Reply {
  readonly value?: unknown;
  readonly error?: string;
  readonly bytes?: Uint8Array;
}

const { open } = (await import(workerData as string)) as { open: OpenEnvironment };
const warned = new Set<string>();
const newWarnings: string[] = [];
let batch: Batch;

parentPort?.on('message', (request: Message) => {
  void replyTo(request)
    .catch(asRefusal)
    .then(({ bytes = new Uint8Array(), ...fields }) => {
      const json = JSON.stringify({ ...fields, warnings: newWarnings.splice(0) });
      parentPort?.postMessage({ json, bytes } satisfies Message);
    });
});

async function replyTo({ json, bytes }: Message): Promise<Reply> {
  const request = JSON.parse(json) as Request;
  if (request.type === 'open') {
    batch = new Batch(await open(request.options, warn), request.count);
    const { actions, grid, features = [], figures, levels = [], stepsPerSecond } = batch.environment;
    return { value: { actions, grid, features, figures, levels, stepsPerSecond } };
  }
  if (request.type === 'play') {
    batch.play(new Int32Array(bytes.buffer));
    return { bytes: batch.results };
  }

  const episode = batch.episode(request.index, request.previous);
  switch (request.type) {
    case 'view': {
      const { board, state } = episode.view();
      return { value: { board, state } };
    }
    case 'replay':
      return { value: episode.replay() };
    case 'ansi': {
      const { rows, caption } = episode.picture();
      return { value: [...rows, caption, ''].join('\n') };
    }
    case 'rgb_array': {
      const { grid, palette } = batch.environment;
      const [height = 0, width = 0] = grid?.shape.slice(-2) ?? [];
      const pixels = paint(episode.picture().rows, height, width, palette);
      return { value: [height * CELL_PIXELS, width * CELL_PIXELS, 3], bytes: pixels };
    }
  }
}

/** Any other error is a bug, and ends the process. */
function asRefusal(error: unknown): Reply {
  if (error instanceof OperatorError || error instanceof GridcadeError) return { error: error.message };
  throw error;
}

function warn(message: string): void {
  if (!warned.has(message)) newWarnings.push(message);
  warned.add(message);
}
