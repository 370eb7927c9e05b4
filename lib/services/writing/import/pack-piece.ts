import { entryOf } from '@/lib/importers/recording/tally';
import { type PieceJob, pieceReader } from '@/lib/importers/table/in-pieces';
import { sampleAdmitter } from '../ingest/admit';
import { type PackedRun, Packer, PackingRun } from '../ingest/packer';

export interface PackedPiece {
  counts: unknown;
  /** By `runKey`. */
  runs: Map<string, PackedRun>;
}

/** Null where the piece has to be read in its turn. A fault of the file is then met again, and reported. */
export type PackPiece = (job: object) => Promise<PackedPiece | null>;

export const runKey = (task: string, dataset: string) => `${task}\n${dataset}`;

/** Makes a function that reads and packs one piece of a table at a time. */
export function piecePacker(): PackPiece {
  const readPiece = pieceReader();
  async function pack(job: PieceJob): Promise<PackedPiece | null> {
    const packer = new Packer('here');
    const admit = sampleAdmitter(packer);
    const packing = new Map<string, PackingRun>();
    const runOf = (key: string) => entryOf(packing, key, () => new PackingRun());
    const counts = await readPiece(job, (event) => admit(runOf(runKey(event.task, event.dataset)), event));
    if (!counts) return null;
    packer.packAll();
    const runs = new Map<string, PackedRun>();
    for (const [key, { packed, packedBytes, rows }] of packing)
      runs.set(key, { chunks: (await Promise.all(packed)).flat(), bytes: packedBytes, rows });
    return { counts, runs };
  }
  return (job) => pack(job as PieceJob).catch(() => null);
}
