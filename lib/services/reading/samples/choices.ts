import type { Reader } from '@/db/executor';
import { readChunkScores } from '@/db/queries/chunks';
import { byText } from '@/lib/domain/decision/order';
import type { ChunkHead } from '@/lib/packing/chunk';
import type { SubsetValue } from '@/lib/services/figures/types';
import type { OpenRun, OpenTask } from '../task/open-task';
import type { SampleFilter } from './query';
import { judgedRuns, type Need, needOf } from './selection';

/** What a task's samples can be filtered by and judged on, within the filter's dataset. */
export interface SampleChoices {
  /** Only those that have samples, like the metrics. */
  datasets: string[];
  metrics: string[];
  subsets: string[];
  /** The metric in force, where that is the same for every dataset shown. */
  metric: { id: string; scale: number; judged: boolean; validated: boolean | null; scored: boolean } | null;
  /** What that metric lacks before any score can fail. */
  needs: Need | null;
  /** The metrics of these samples that are a judge's opinion. */
  judged_metrics: string[];
}

/** Figures name only the subsets that have a score, so the samples are asked where some have none. */
async function subsetsOf(db: Reader, { run, metrics }: OpenRun): Promise<string[]> {
  const scored = [...metrics.values()].filter(({ detail }) => detail.scored > 0);
  const valued = scored.flatMap(({ summary }): SubsetValue[] => JSON.parse(summary.subsets ?? '[]'));
  const names = new Set(valued.map(({ subset }) => subset));
  const chunks = scored.some(({ detail }) => detail.scored === run.samples) ? [] : await readChunkScores(db, run.key);
  for (const { head } of chunks) {
    for (const subset of (JSON.parse(head) as ChunkHead).subsets ?? []) if (subset) names.add(subset);
  }
  return [...names].sort(byText);
}

export async function sampleChoices(db: Reader, task: OpenTask, filter: SampleFilter): Promise<SampleChoices> {
  const inDataset = judgedRuns(task, { dataset: filter.dataset }).filter(({ open }) => open.run.samples > 0);
  const scored = inDataset.flatMap(({ open }) => [...open.metrics.values()]).filter(({ detail }) => detail.scored > 0);
  const judged = judgedRuns(task, filter);
  const inForce = judged.flatMap(({ open, metric }) => (open.run.samples > 0 && metric) || []);
  const [first] = inForce;
  const isOne = first && inForce.every(({ reading }) => reading.id === first.reading.id);
  const idsOf = (metrics: typeof scored) => [...new Set(metrics.map(({ reading }) => reading.id))];
  return {
    datasets: task.runs.filter(({ run }) => run.samples > 0).map(({ run }) => run.dataset),
    metrics: idsOf(scored),
    // Subsets of different datasets have nothing to do with each other.
    subsets: inDataset.length === 1 ? await subsetsOf(db, inDataset[0]!.open) : [],
    metric: isOne
      ? {
          id: first.reading.id,
          scale: first.summary.scale,
          judged: first.reading.kind === 'llm_judge',
          validated: first.reading.validated,
          scored: inForce.some(({ detail }) => detail.scored > 0),
        }
      : null,
    needs: (isOne && judged.map(needOf).find(Boolean)) || null,
    judged_metrics: idsOf(scored.filter(({ reading }) => reading.kind === 'llm_judge')),
  };
}
