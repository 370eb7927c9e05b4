/** The pieces of a large table are read and packed by a worker, and by the importing process between its writes. */
import { availableParallelism } from 'node:os';
import type { HelpedPiece, Helpers } from '@/lib/importers/format';
import type { WorkerPool } from '@/lib/services/workers/pool';
import type { PackedRun } from '../ingest/packer';
import { type PackedPiece, type PackPiece, piecePacker, runKey } from './pack-piece';

const MIB = 2 ** 20;

export interface Sharing extends Pick<Helpers, 'fromBytes' | 'pieceBytes'> {
  startWorker(): Promise<WorkerPool<object, PackedPiece | null>>;
}

/** One worker, as a second would take an import past 400 MB. On a smaller file it takes longer to get quick than it saves. */
const SHARING: Sharing = {
  fromBytes: availableParallelism() > 1 ? 64 * MIB : Infinity,
  pieceBytes: 4 * MIB,
  startWorker: async () => (await import('@/lib/services/workers/pool')).startQueue('pack'),
};

/** The worker starts with the first job. `take` gets the samples that the importer adopts. */
export function packingHelpers(
  take: (task: string, dataset: string, packed: PackedRun) => Promise<void>,
  { startWorker, ...sizes } = SHARING,
): Helpers & { close(): Promise<void> } {
  let worker: ReturnType<typeof startWorker> | undefined;
  const inWorker: PackPiece = async (job) => {
    worker ??= startWorker();
    return (await worker).run(job);
  };
  // An answer takes many turns of this busy process to arrive, so the worker has further pieces to go on with.
  const free = [piecePacker(), inWorker, inWorker, inWorker];
  const waiting: [job: object, done: (piece: PackedPiece | null) => void][] = [];

  async function work(pack: PackPiece): Promise<void> {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [job, done] = next;
      try {
        done(await pack(job));
      } catch {
        // A worker that is lost gets no more jobs, and its piece is read in its turn.
        return done(null);
      }
    }
    free.push(pack);
  }

  return {
    ...sizes,
    async read<Counts>(job: object): Promise<HelpedPiece<Counts> | null> {
      const piece = await new Promise<PackedPiece | null>((done) => {
        waiting.push([job, done]);
        if (free.length > 0) work(free.shift()!);
      });
      if (!piece) return null;
      return {
        counts: piece.counts as Counts,
        adopt: ({ handle, dataset }, task) => take(task, dataset, piece.runs.get(runKey(handle, dataset))!),
      };
    },
    async close() {
      waiting.length = 0;
      const started = worker;
      worker = undefined;
      await (await started)?.close();
    },
  };
}
