import { checkFits, weightOf } from '@/lib/domain/memory';
import type { Sample } from '@/lib/domain/records';
import { type Chunk, packChunks } from '@/lib/packing/chunk';
import type { Where } from '@/lib/packing/compress';

/** About a chunk's worth. A run that the source has moved on from is packed at a quarter of that. */
const PACK_FROM_BYTES = 256 * 1024;
const MAX_UNPACKED_BYTES = 24 * 1024 * 1024;
const BYTES_PER_SAMPLE = 500;

function bytesOf({ item, input, expected, output, turns, explanations, error, tags }: Sample): number {
  const texts = weightOf(input) + weightOf(expected) + weightOf(output) + weightOf(turns);
  const bytes = BYTES_PER_SAMPLE + texts + weightOf(explanations) + weightOf(error) + weightOf(tags);
  // Samples may share a text that their file holds once, so a batch can be far larger than what it was read from.
  if (bytes > PACK_FROM_BYTES) checkFits(2 * bytes, `item ${JSON.stringify(item.slice(0, 60))}`);
  return bytes;
}

export class PackingRun {
  unpacked: Sample[] = [];
  unpackedBytes = 0;
  packed: Promise<Chunk[]>[] = [];
  /** What all that was packed weighed before. */
  packedBytes = 0;
  /** The samples' rows in the file, batch by batch, where the importer gives them. */
  rows: Uint32Array[] = [];
}

/** Some of a run's samples, as they pass from one process to another. */
export interface PackedRun {
  chunks: Chunk[];
  bytes: number;
  rows: Uint32Array[];
}

/** Packs the samples of many runs into chunks, in whatever order they come, and holds few of them unpacked. */
export class Packer<Run extends PackingRun> {
  private readonly unpacked = new Set<Run>();
  private latest?: Run;
  private unpackedBytes = 0;

  constructor(private readonly compressing?: Where) {}

  async add(run: Run, samples: readonly Sample[]): Promise<void> {
    for (const sample of samples) {
      const bytes = bytesOf(sample);
      if (run.unpackedBytes > MAX_UNPACKED_BYTES) {
        this.pack(run);
        await this.writeIfFull();
      }
      run.unpacked.push(sample);
      run.unpackedBytes += bytes;
      this.unpackedBytes += bytes;
    }
    this.unpacked.add(run);
    if (this.latest && this.latest !== run && this.latest.unpackedBytes >= PACK_FROM_BYTES / 4) this.pack(this.latest);
    this.latest = run;
    if (run.unpackedBytes >= PACK_FROM_BYTES) this.pack(run);
    if (this.unpackedBytes > MAX_UNPACKED_BYTES) this.packAll();
    await this.writeIfFull();
  }

  packAll(): void {
    for (const run of this.unpacked) this.pack(run);
  }

  protected pack(run: Run): void {
    if (run.unpacked.length > 0) this.keepPacked(run, packChunks(run.unpacked, this.compressing), run.unpackedBytes);
    this.unpacked.delete(run);
    this.unpackedBytes -= run.unpackedBytes;
    run.unpacked = [];
    run.unpackedBytes = 0;
  }

  protected keepPacked(run: Run, packed: Promise<Chunk[]>, bytes: number): void {
    run.packed.push(packed);
    run.packedBytes += bytes;
  }

  /** A packer that has a store empties itself here. */
  protected async writeIfFull(): Promise<void> {}
}
