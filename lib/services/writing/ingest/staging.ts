import type { Db, Writer } from '@/db/executor';
import { eachChunkHashes, insertChunks, readChunkScores } from '@/db/queries/chunks';
import { discardStaged, sweepStaged, touchStaged, unstage } from '@/db/queries/staging';
import { takeKeys } from '@/db/queries/state';
import { runMetrics, stagedRuns } from '@/db/sqlite/schema';
import type { Chunk } from '@/lib/packing/chunk';
import { SortedRun } from '@/lib/packing/sorted-run';
import type { Figures } from '@/lib/services/figures/run-figures';
import { type PackedRun, Packer, PackingRun } from './packer';

const MAX_UNWRITTEN_BYTES = 8 * 1024 * 1024;
/** Up to this much of what was written, less its text, is also kept, which spares reading it back for the figures. */
const MAX_REMEMBERED_BYTES = 16 * 1024 * 1024;
const HEARTBEAT_MS = 60_000;

/** A run on its way into the store. */
export class StagedRun extends PackingRun {
  /** Set once some of it has been written. */
  key: number | null = null;
  writtenSamples = 0;
  /** The chunks that were written, without their text. Null once they have to be read from the store. */
  written: Omit<Chunk, 'texts' | 'grams'>[] | null = [];
  figures: Figures[] = [];
}

/**
 * Takes one source's samples in bounded memory. What does not fit is written in short transactions, under keys that no
 * run has yet, so that nobody sees it and other writers do not wait. A small source is written only when it is published.
 */
export class Staging extends Packer<StagedRun> {
  private readonly unwritten = new Set<StagedRun>();
  private readonly keys: number[] = [];
  private unwrittenBytes = 0;
  private rememberedBytes = 0;
  private heardAt = Date.now();

  constructor(private readonly db: Db) {
    super();
  }

  /**
   * Takes samples that were packed elsewhere. They follow those that the run has. All that a worker sends is cut from
   * one buffer, so what is kept after it was written has to be a copy.
   */
  async addPacked(run: StagedRun, { chunks, bytes, rows }: PackedRun): Promise<void> {
    this.pack(run);
    this.keepPacked(run, Promise.resolve(chunks), bytes);
    for (const some of rows) run.rows.push(some.slice());
    await this.writeIfFull();
  }

  async addFigures(run: StagedRun, figures: Figures): Promise<void> {
    run.figures.push(figures);
    this.unwritten.add(run);
    this.unwrittenBytes += 200 + (figures.scores?.length ?? 0) + (figures.item_scores?.length ?? 0);
    await this.writeIfFull();
  }

  async sorted(run: StagedRun): Promise<SortedRun> {
    const written = run.written ?? (await readChunkScores(this.db, run.key!));
    return new SortedRun([...written, ...(await Promise.all(run.packed)).flat()]);
  }

  async *lineHashes(run: StagedRun): AsyncGenerator<Buffer> {
    if (!run.written) yield* eachChunkHashes(this.db, run.key!);
    for (const chunk of [...(run.written ?? []), ...(await Promise.all(run.packed)).flat()]) yield chunk.hashes;
  }

  /** Writes the rest of `runs`, drops every other run, and returns the keys. For the transaction that publishes them. */
  async keep(tx: Writer, runs: readonly StagedRun[]): Promise<Map<StagedRun, number>> {
    await unstage(
      tx,
      runs.flatMap((run) => run.key ?? []),
    );
    await discardStaged(tx, this.keys);
    await sweepStaged(tx);
    return this.writeRuns(tx, runs);
  }

  async discard(): Promise<void> {
    if (this.keys.length > 0) await this.db.write((tx) => discardStaged(tx, this.keys));
  }

  protected override keepPacked(run: StagedRun, packed: Promise<Chunk[]>, bytes: number): void {
    super.keepPacked(run, packed, bytes);
    this.unwritten.add(run);
    this.unwrittenBytes += bytes;
  }

  protected override async writeIfFull(): Promise<void> {
    if (this.unwrittenBytes < MAX_UNWRITTEN_BYTES) return;
    const runs = [...this.unwritten];
    const packed = await Promise.all(runs.map((run) => Promise.all(run.packed)));
    const fresh = runs.filter((run) => run.key === null);
    const keys = await this.db.write(async (tx) => {
      if (Date.now() - this.heardAt > HEARTBEAT_MS) {
        await touchStaged(tx, this.keys);
        this.heardAt = Date.now();
      }
      const keys = await this.writeRuns(tx, runs);
      await tx.insert(
        stagedRuns,
        fresh.map((run) => ({ run_key: keys.get(run)!, heard_at: Date.now() })),
      );
      return keys;
    });
    // Only now: the keys of a transaction that rolled back go to someone else.
    for (const run of fresh) this.keys.push(keys.get(run)!);
    runs.forEach((run, at) => {
      run.key = keys.get(run)!;
      for (const chunk of packed[at]!.flat()) this.noteWritten(run, chunk);
      run.packed = [];
      run.figures = [];
    });
    this.unwritten.clear();
    this.unwrittenBytes = 0;
  }

  private noteWritten(run: StagedRun, { samples, head, scores, answers, hashes }: Chunk): void {
    run.writtenSamples += samples;
    this.rememberedBytes += head.length + scores.length + (answers?.length ?? 0) + hashes.length;
    if (this.rememberedBytes > MAX_REMEMBERED_BYTES) run.written = null;
    if (!run.written) return;
    const copies = {
      scores: Buffer.from(scores),
      answers: answers && Buffer.from(answers),
      hashes: Buffer.from(hashes),
    };
    run.written.push({ samples, head, ...copies });
  }

  private async writeRuns(tx: Writer, runs: readonly StagedRun[]): Promise<Map<StagedRun, number>> {
    const fresh = runs.filter((run) => run.key === null).length;
    let next = fresh > 0 ? await takeKeys(tx, fresh) : 0;
    const keys = new Map(runs.map((run) => [run, run.key ?? next++]));
    const placed = [];
    for (const [run, key] of keys)
      placed.push(placeChunks((await Promise.all(run.packed)).flat(), key, run.writtenSamples));
    await insertChunks(tx, placed.flat());
    await tx.insert(
      runMetrics,
      [...keys].flatMap(([run, run_key]) => run.figures.map((figures) => ({ run_key, ...figures }))),
    );
    return keys;
  }
}

/** Lays chunks end to end from `start`. */
export function placeChunks(packed: readonly Chunk[], run_key: number, start: number) {
  let end = start;
  return packed.map((chunk) => {
    end += chunk.samples;
    return { run_key, position: end - chunk.samples, ...chunk };
  });
}
