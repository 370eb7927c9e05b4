import { createHash, type Hash, hash } from 'node:crypto';
import type { ReportedValue, RunRecord, TaskRecord } from '@/lib/domain/records';
import type { SortedRun } from './sorted-run';
import { bytesOf, type FewScores, makeMissing, missingVector } from './vector';

// What is hashed here is a stored format: every later version must arrive at the same digests.

/** JSON with sorted keys and without null members, so that an absent field and a null one are the same. */
export function canonicalJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(canonicalJson)}]`;
  const members = Object.entries(value).filter(([, member]) => member !== null && member !== undefined);
  members.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`)}}`;
}

/** A key that follows from content, so that it needs no look-up. It has 53 bits, all that a number holds exactly. */
export function contentKey(content: string | Generator<string>): number {
  const state = createHash('sha256');
  for (const piece of typeof content === 'string' ? [content] : content) state.update(piece);
  const digest = state.digest('hex');
  return Number.parseInt(digest.slice(0, 13), 16) * 2 + (Number.parseInt(digest[13]!, 16) & 1);
}

/** Stands for a source's own key, which may hold a path or a secret. It is also the task's id while it runs. */
export function hashSourceKey(sourceKey: string): string {
  return (BigInt(`0x${hash('sha256', sourceKey)}`) % 36n ** 12n).toString(36).padStart(12, '0');
}

const HASH_BYTES = 32;
const HASHES_PER_UPDATE = 1024;
const SCORES_PER_UPDATE = 8192;

/** Each chunk's `hashes`, in order. */
export type LineHashes = Iterable<Buffer> | AsyncIterable<Buffer>;

/** Hashes a run's sorted samples: their lines first, then each metric's scores, in the order of the ids. */
export class RunDigest {
  private readonly state: Hash;
  private missing?: Float64Array;

  constructor(private readonly run: Pick<SortedRun, 'size' | 'positions'>) {
    this.state = createHash('sha256').update(`${run.size}\n`);
  }

  /** Takes the lines' hashes as they are stored. They are held together only if they must be reordered. */
  async addLines(stored: LineHashes): Promise<void> {
    const { positions } = this.run;
    const all = Buffer.allocUnsafe((positions?.length ?? 0) * HASH_BYTES);
    let end = 0;
    for await (const hashes of stored) {
      if (positions) end += hashes.copy(all, end);
      else this.state.update(hashes);
    }
    for (let start = 0; positions && start < positions.length; start += HASHES_PER_UPDATE) {
      const some = positions.subarray(start, start + HASHES_PER_UPDATE);
      const sorted = Buffer.allocUnsafe(some.length * HASH_BYTES);
      for (let at = 0; at < sorted.length; at++)
        sorted[at] = all[some[(at / HASH_BYTES) | 0]! * HASH_BYTES + (at % HASH_BYTES)]!;
      this.state.update(sorted);
    }
  }

  add(metric: string, scores: Float64Array | FewScores): void {
    this.state.update(JSON.stringify(metric));
    if ('places' in scores) this.addFew(scores);
    else this.state.update(bytesOf(scores));
  }

  /** The format hashes every missing score too, so this takes as long as for a full vector. */
  private addFew({ places, values }: FewScores): void {
    this.missing ??= missingVector(SCORES_PER_UPDATE);
    for (let start = 0, next = 0; start < this.run.size; start += SCORES_PER_UPDATE) {
      const piece = this.missing.subarray(0, this.run.size - start);
      const first = next;
      for (; places[next]! < start + piece.length; next++) piece[places[next]! - start] = values[next]!;
      this.state.update(piece);
      if (next > first) makeMissing(piece);
    }
  }

  end(): string {
    return this.state.digest('hex');
  }
}

function reportedJson({ metric, subset, value, n, stderr }: ReportedValue): string {
  return canonicalJson([metric, subset, value, n, ...(Number.isFinite(stderr) ? [stderr] : [])]);
}

/** A field that is absent, empty or at its default leaves no trace, so adding a field changes no older digest. */
function runJson(run: RunRecord, samples: string | undefined): string {
  const { dataset, revision, total, planned, limited, finished, settings, test, unstable_ids, cluster } = run;
  return canonicalJson({
    ...{ dataset, revision, total, planned, limited: limited || null, finished, settings, cluster, samples },
    test: test && Object.keys(test).length > 0 ? test : null,
    unstable_ids: unstable_ids || null,
    reported: (run.reported ?? []).map(reportedJson).sort(),
  });
}

/** Covers what was recorded. Notes, caveats and what the source says about its metrics are a reading of it, and stay out. */
export function taskDigest(record: TaskRecord, runDigests: ReadonlyMap<string, string>): string {
  const { system, framework, scoring, rescore_of, status, started_at, finished_at, step, snapshot } = record;
  const runs = record.runs.map((run) => runJson(run, runDigests.get(run.dataset)));
  const judges = (record.judges ?? []).map(({ model, rubric, validated, metrics, parse_success_rate }) =>
    canonicalJson([model, rubric, validated ?? false, metrics.toSorted(), parse_success_rate]),
  );
  const recorded = { system, framework, scoring: scoring || null, rescore_of, status, started_at, finished_at };
  return hash(
    'sha256',
    canonicalJson({ ...recorded, step, snapshot: snapshot ?? {}, runs: runs.sort(), judges: judges.sort() }),
  );
}
