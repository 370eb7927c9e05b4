import type { JudgeRecord } from '@/lib/domain/records';
import { entryOf, sumOf } from './tally';

/** What a judge did on one dataset. */
export interface Judging {
  dataset: string;
  model: string | null;
  rubric: string | null;
  metrics: string[];
  /** Replies that gave a verdict, and all replies. Null where the files do not tell. */
  parsed: number | null;
  replies: number | null;
  countsUnparsed: boolean;
}

/** One record for each judge and rubric. */
export function judgeRecords(judgings: Judging[]): JudgeRecord[] {
  const byJudge = new Map<string, Judging[]>();
  for (const judging of judgings) {
    // With no score and no count of replies, a judge would seem to have failed on every sample.
    if (judging.metrics.length === 0 && judging.parsed === null) continue;
    entryOf(byJudge, JSON.stringify([judging.model, judging.rubric, judging.countsUnparsed]), () => []).push(judging);
  }
  return [...byJudge.values()].map((own) => {
    const parsed = sumOf(own.map((judging) => judging.parsed));
    const replies = sumOf(own.map((judging) => judging.replies));
    return {
      model: own[0]!.model,
      rubric: own[0]!.rubric,
      metrics: [...new Set(own.flatMap((judging) => judging.metrics))],
      datasets: [...new Set(own.map((judging) => judging.dataset))],
      parse_success_rate: parsed !== null && replies ? Math.min(1, parsed / replies) : null,
      counts_unparsed: own[0]!.countsUnparsed,
    };
  });
}
