import type { Reply } from '@/lib/services/workers/pool';
import { sendable } from '@/lib/services/workers/sent-error';

/** Waits for the job. The server alone decides when a worker stops. */
export function receiveJob<Job>(): Promise<Job> {
  // A terminal sends Ctrl-C to every process of the group.
  process.on('SIGINT', () => {});
  return new Promise((resolve) => process.once('message', (job) => resolve(job as Job)));
}

/** Resolves once the message has left, or at once if the server is gone. */
export function tellServer(message: object): Promise<void> {
  return new Promise((resolve) => process.send!(message, () => resolve()));
}

/** Works for a pool until the server goes. Signals are left to the server, which first answers the requests in flight. */
export function serveJobs<Job>(work: (job: Job) => Promise<unknown>): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.once('disconnect', () => process.exit());
  process.on('message', async (job) => {
    await tellServer(await work(job as Job).then((result): Reply => ({ result }), sendable));
  });
  tellServer({ ready: true });
}
