import type { SubsetValue } from '@/lib/services/figures/types';
import type { OpenTask } from '../task/open-task';
import type { SampleFilter } from './query';
import { judgedRuns } from './selection';

/** What a task's samples can be filtered by and judged on, within the filter's dataset. */
export interface SampleChoices {
  /** Only those that have samples, like the metrics. */
  datasets: string[];
  metrics: string[];
  subsets: string[];
  /** The metric in force, where that is the same for every dataset shown. */
  metric: { id: string; scale: number; judged: boolean; validated: boolean | null; scored: boolean } | null;
  /** The metrics of these samples that are a judge's opinion. */
  judged_metrics: string[];
}

export function sampleChoices(task: OpenTask, filter: SampleFilter): SampleChoices {
  const inDataset = judgedRuns(task, { dataset: filter.dataset }).filter(({ open }) => open.run.samples > 0);
  const scored = inDataset.flatMap(({ open }) => [...open.metrics.values()]).filter(({ detail }) => detail.scored > 0);
  const inForce = judgedRuns(task, filter).flatMap(({ open, metric }) => (open.run.samples > 0 && metric) || []);
  const [first] = inForce;
  const isOne = first && inForce.every(({ reading }) => reading.id === first.reading.id);
  // Subsets of different datasets have nothing to do with each other.
  const subsets =
    inDataset.length === 1 ? scored.flatMap(({ summary }): SubsetValue[] => JSON.parse(summary.subsets ?? '[]')) : [];
  const idsOf = (metrics: typeof scored) => [...new Set(metrics.map(({ reading }) => reading.id))];
  return {
    datasets: task.runs.filter(({ run }) => run.samples > 0).map(({ run }) => run.dataset),
    metrics: idsOf(scored),
    subsets: [...new Set(subsets.map(({ subset }) => subset))].sort(),
    metric: isOne
      ? {
          id: first.reading.id,
          scale: first.summary.scale,
          judged: first.reading.kind === 'llm_judge',
          validated: first.reading.validated,
          scored: inForce.some(({ detail }) => detail.scored > 0),
        }
      : null,
    judged_metrics: idsOf(scored.filter(({ reading }) => reading.kind === 'llm_judge')),
  };
}
