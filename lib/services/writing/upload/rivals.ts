import type { Reader } from '@/db/executor';
import { readTasksOfSources, readWholesOf } from '@/db/queries/tasks';
import { groupBy } from '@/lib/domain/group-by';
import { listing } from '@/lib/importers/recording/notes';
import { hashSourceKey } from '@/lib/packing/digest';
import { type Extent, extentOf, isSmaller, storedExtent } from '../ingest/extent';
import { isCurrent, partKeysOf } from '../ingest/placement';
import type { TaskEvent } from '../ingest/prepare';

interface Rival {
  /** A source of the upload, or a stored report. */
  name: string;
  extent: Extent;
}

const STORED = 'a stored report';

/** Foresees what an upload's sources would supersede, among themselves and in the store. They must be met in the order of their import. */
export class Rivals {
  private readonly standing = new Map<string, Rival>();

  constructor(private readonly db: Reader) {}

  /** `sizes` are the samples of each task, by its handle. Returns the warnings. */
  async meet(source: string, tasks: TaskEvent[], sizes: Map<string, number>): Promise<string[]> {
    const keyed = tasks.flatMap((event) =>
      'sourceKey' in event.identity && !event.restored && event.record.status !== 'running'
        ? { event, keys: [hashSourceKey(event.identity.sourceKey), ...partKeysOf(event)] }
        : [],
    );
    const unmet = keyed.flatMap(({ keys }) => keys).filter((key) => !this.standing.has(key));
    for (const row of (await readTasksOfSources(this.db, unmet)).filter(isCurrent))
      this.standing.set(row.source_key!, { name: STORED, extent: await storedExtent(this.db, row) });
    const storedParts = new Set((await readWholesOf(this.db, unmet)).filter(isCurrent).map((row) => row.part_key));

    const outcomes = keyed.flatMap(({ event: { task, record }, keys }) => {
      const own = { name: source, extent: extentOf(sizes.get(task) ?? 0, record) };
      const isPart = storedParts.has(keys[0]!);
      const rival = isPart ? { ...own, name: STORED } : keys.map((key) => this.standing.get(key)).find(Boolean);
      const loses = rival !== undefined && (isPart || isSmaller(own.extent, rival.extent));
      if (!loses) this.standing.set(keys[0]!, own);
      if (!rival) return [];
      const outcome = loses
        ? `This will not count, as ${rival.name} holds more of the same run`
        : `This will supersede ${rival.name}, which holds the same run, unless their results are equal`;
      return { outcome, run: `${record.system} on ${listing(record.runs.map(({ dataset }) => dataset))}` };
    });
    return [...groupBy(outcomes, ({ outcome }) => outcome)].map(
      ([outcome, runs]) => `${outcome}: ${listing(runs.map(({ run }) => run))}.`,
    );
  }
}
