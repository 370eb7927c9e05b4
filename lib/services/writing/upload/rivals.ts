import { listing } from '@/lib/importers/recording/notes';
import { type Extent, extentOf, isSmaller } from '../ingest/extent';
import type { TaskEvent } from '../ingest/prepare';

/** Foresees which of an upload's sources would supersede another. They must be met in the order of their import. */
export class Rivals {
  private readonly standing = new Map<string, { source: string; extent: Extent }>();

  /** `sizes` are the samples of each task, by its handle. Returns the warnings. */
  meet(source: string, tasks: TaskEvent[], sizes: Map<string, number>): string[] {
    const runsByOutcome = new Map<string, string[]>();
    for (const { task, identity, record, restored } of tasks) {
      if (restored || !('sourceKey' in identity)) continue;
      const own = { source, extent: extentOf(sizes.get(task) ?? 0, record) };
      const rival = this.standing.get(identity.sourceKey);
      const loses = rival !== undefined && isSmaller(own.extent, rival.extent);
      if (!loses) this.standing.set(identity.sourceKey, own);
      if (!rival) continue;
      const outcome = loses
        ? `${rival.source} holds more of the same run, and will supersede this`
        : `This will supersede ${rival.source}, which holds the same run, unless their results are equal`;
      const runs = runsByOutcome.get(outcome) ?? [];
      runs.push(`${record.system} on ${listing(record.runs.map(({ dataset }) => dataset))}`);
      runsByOutcome.set(outcome, runs);
    }
    return [...runsByOutcome].map(([outcome, runs]) => `${outcome}: ${listing(runs)}.`);
  }
}
