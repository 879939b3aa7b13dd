import { Worker } from 'node:worker_threads';
import { headerOf, type Message, readMessages } from './env/messages.js';

/**
 * Answers the Python package on standard input and output. `module` exports an `OpenEnvironment`.
 *
 * The games run on a thread of their own. So what they print cannot get among the replies, and this thread is always
 * free to notice that the parent has gone.
 */
export async function serveEnvironment(module: URL): Promise<void> {
  const games = new Worker(new URL('./env/worker.js', import.meta.url), {
    workerData: module.href,
    stdout: true,
  });
  games.stdout.pipe(process.stderr);
  games.on('exit', (code) => process.exit(code));
  games.on('message', (reply: Message) => {
    process.stdout.write(headerOf(reply));
    process.stdout.write(reply.bytes);
  });
  // A broken pipe means that the parent has gone.
  process.stdout.on('error', () => process.exit());

  for await (const request of readMessages(process.stdin)) games.postMessage(request);
  process.exit();
}
