import type { Reader } from '@/db/executor';
import { recordOfRun } from '@/lib/services/figures/stored';
import type { SampleFilter } from '@/lib/services/reading/samples/query';
import { judgedRuns, selectionNotes } from '@/lib/services/reading/samples/selection';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { confusedPairs, confusionOf, constantAnswers } from './answers';
import { type Inquiry, inquire, type Lead } from './inquiry';
import { outputLeads } from './outputs';
import type { Confusion, Explanation, Finding } from './types';
import { weakSlices } from './weak-slices';

export type Judging = Pick<SampleFilter, 'dataset' | 'metric' | 'fails_below' | 'fails_above'>;

/** A message that every sample gives is also their constant answer, and is told once. */
const restates = (constant: Lead, other: Lead) =>
  other.kind === 'same_output' && other.count === constant.count && other.failures === constant.failures;

async function leadsOf(inquiry: Inquiry, cluster: string | null) {
  const leads: Lead[] = [];
  for await (const lead of outputLeads(inquiry)) leads.push(lead);
  const { answers } = inquiry;
  const constants = answers ? await constantAnswers(inquiry, answers) : [];
  const confusion = answers && (await confusionOf(inquiry, answers));
  leads.push(...constants.filter((constant) => !leads.some((other) => restates(constant, other))));
  leads.push(...(await weakSlices(inquiry, cluster)));
  const isOfConstant = ({ filter }: Lead) =>
    constants.some((constant) => constant.filter.answer?.toLowerCase() === filter.answer?.toLowerCase());
  if (confusion) leads.push(...confusedPairs(confusion, inquiry).filter((pair) => !isOfConstant(pair)));
  return { leads, confusion };
}

/** What a task's failures have in common. It reads tallies or columns, and only the few samples that it quotes. */
export async function explain(db: Reader, opened: OpenTask, judging: Judging): Promise<Explanation> {
  const judged = judgedRuns(opened, judging);
  const sampled = judged.filter(({ open }) => open.run.samples > 0);
  const ranked: [weight: number, finding: Finding][] = [];
  const confusions: Confusion[] = [];
  for (const run of sampled) {
    const { dataset } = run.open.run;
    const inquiry = await inquire(db, run, sampled.length);
    const { leads, confusion } = await leadsOf(inquiry, recordOfRun(opened.record, dataset).cluster ?? null);
    const all = inquiry.counts.failed + inquiry.counts.errored;
    for (const { failures, weight = failures, filter, ...lead } of leads) {
      const share = failures > 0 ? failures / all : null;
      ranked.push([weight, { ...lead, dataset, share, filter: { ...judging, dataset, ...filter } }]);
    }
    if (confusion) confusions.push(confusion);
  }
  return {
    report_id: opened.task.id,
    partial: opened.task.status === 'running',
    findings: ranked.sort(([a], [b]) => b - a).map(([, finding]) => finding),
    confusions,
    notes: selectionNotes(judged),
  };
}
