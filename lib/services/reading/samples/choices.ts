import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { type Validation, validationOf, weakest } from '@/lib/domain/validation';
import { asChoices } from '@/lib/view/paged';
import type { OpenRun, OpenTask } from '../task/open-task';
import { subsetLineages } from './narrowing';
import type { SampleFilter } from './query';
import { judgedRuns, type Need, needOf } from './selection';

/** What a task's samples can be filtered by and judged on, within the filter's dataset. */
export interface SampleChoices {
  /** Only those that have samples, like the metrics. */
  datasets: string[];
  metrics: string[];
  subsets: string[];
  tags: string[];
  /** The values of the filter's tag, where they are few. */
  tag_values: string[];
  has_repeats: boolean;
  /** The metric in force, where that is the same for every dataset shown. */
  metric: ({ id: string; scale: number; judged: boolean; scored: boolean } & Validation) | null;
  /** What that metric lacks before any score can fail. */
  needs: Need | null;
  /** The metrics of these samples that are a judge's opinion. */
  judged_metrics: ({ id: string } & Validation)[];
}

async function subsetsOf(open: OpenRun): Promise<string[]> {
  const leaves = (await open.column('subset'))?.labels.slice(1) ?? [];
  const around = subsetLineages(open);
  return [...new Set(leaves.flatMap((leaf) => [...around(leaf)]))].sort(byText);
}

export async function sampleChoices(task: OpenTask, filter: SampleFilter): Promise<SampleChoices> {
  const inDataset = judgedRuns(task, { dataset: filter.dataset }).filter(({ open }) => open.run.samples > 0);
  const scored = inDataset.flatMap(({ open }) => [...open.metrics.values()]).filter(({ detail }) => detail.scored > 0);
  const judged = judgedRuns(task, filter);
  const inForce = judged.flatMap(({ open, metric }) => (open.run.samples > 0 && metric) || []);
  const [first] = inForce;
  const isOne = first && inForce.every(({ reading }) => reading.id === first.reading.id);
  const idsOf = (metrics: typeof scored) => [...new Set(metrics.map(({ reading }) => reading.id))];
  const tagged = await Promise.all(filter.tag ? inDataset.map(({ open }) => open.column(`tag:${filter.tag}`)) : []);
  return {
    datasets: asChoices(task.runs.filter(({ run }) => run.samples > 0).map(({ run }) => run.dataset)),
    metrics: asChoices(idsOf(scored)),
    // Subsets of different datasets have nothing to do with each other.
    subsets: inDataset.length === 1 ? asChoices(await subsetsOf(inDataset[0]!.open)) : [],
    tags: asChoices([...new Set(inDataset.flatMap(({ open }) => open.tags))].sort(byText)),
    tag_values: asChoices([...new Set(tagged.flatMap((column) => column?.labels ?? []))].filter(Boolean).sort(byText)),
    has_repeats: inDataset.some(({ open }) => open.run.recorded < open.run.samples),
    metric: isOne
      ? {
          id: first.reading.id,
          scale: first.summary.scale,
          judged: first.reading.kind === 'llm_judge',
          ...validationOf(first.reading),
          scored: inForce.some(({ detail }) => detail.scored > 0),
        }
      : null,
    needs: (isOne && judged.map(needOf).find(Boolean)) || null,
    judged_metrics: [
      ...groupBy(
        scored.map(({ reading }) => reading).filter(({ kind }) => kind === 'llm_judge'),
        ({ id }) => id,
      ),
    ].map(([id, readings]) => ({ id, ...weakest(readings) })),
  };
}
