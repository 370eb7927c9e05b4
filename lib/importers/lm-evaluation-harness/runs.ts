import type { ReportedValue, RunRecord } from '@/lib/domain/records';
import { asObject, asText } from '../parsing/json';
import { sumOf } from '../recording/tally';
import type { Findings } from './samples';
import { type HarnessTask, isLength, leavesOf, type Score } from './tasks';

/** By task name, for the tasks whose samples were found. */
export type AllFindings = Map<string, Findings>;

const near = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
const scoreIn = (task: HarnessTask, id: string) => task.scores.find((score) => score.metric.id === id);

/**
 * The documents that a task was scored on. Under `--samples`, older releases state the whole split instead. Records
 * that give both the reported mean and its standard error are all that there were, however few. Equal scores have
 * no error to go by, and there gaps in the ids tell a selection from a file that was cut short.
 */
export function plannedOf(task: HarnessTask, findings: Findings | undefined): number | null {
  const whole = task.scores.some(({ metric, value, stderr }) => {
    const tally = findings?.tallies.get(metric.id);
    if (!tally || tally.n !== findings?.documents || value === null) return false;
    if (!stderr) {
      const isSelection = !findings.fault && findings.lastId >= tally.n;
      return isSelection && near(tally.sum / tally.n, value) && near(tally.squares / tally.n, value ** 2);
    }
    const variance = (tally.squares - tally.sum ** 2 / tally.n) / (tally.n - 1);
    return near(tally.sum / tally.n, value) && near(Math.sqrt(variance / tally.n), stderr);
  });
  return whole ? findings!.documents : task.planned;
}

/** A task may score some of its documents under one metric and some under another. */
function documentsBehind(score: Score, task: HarnessTask, planned: number | null, findings: Findings | undefined) {
  if (score.notRun) return 0;
  const tally = findings?.tallies.get(score.metric.id);
  const isWhole = tally && findings?.documents === planned && score.value !== null;
  if (isWhole && near(tally.sum / tally.n, score.value!)) return tally.n;
  // Nothing in the results says how the documents divide among several lengths.
  const lengths = task.scores.filter(({ metric, notRun }) => isLength(metric.name) && !notRun);
  return lengths.length > 1 && lengths.includes(score) ? null : (score.count ?? planned);
}

export function runOf(root: HarnessTask, found: AllFindings, limit: number | null): RunRecord {
  const leaves = leavesOf(root);
  const countOf = (task: HarnessTask) => plannedOf(task, found.get(task.name));
  const counts = new Map(leaves.map((leaf) => [leaf, countOf(leaf)]));
  const subsets: NonNullable<RunRecord['subsets']> = [];
  const reported: ReportedValue[] = [];

  function visit(task: HarnessTask): void {
    const below = leavesOf(task);
    for (const score of task.scores) {
      const parts = below.flatMap((leaf) => {
        const own = scoreIn(leaf, score.metric.id);
        return own
          ? {
              own,
              n: documentsBehind(own, leaf, counts.get(leaf) ?? null, found.get(leaf.name)),
              findings: found.get(leaf.name),
            }
          : [];
      });
      reported.push({
        metric: score.metric.id,
        subset: task === root ? undefined : task.name,
        value: score.value,
        stderr: score.stderr,
        n:
          (task.children.length > 0 && !isLength(score.metric.name) ? score.count : null) ??
          sumOf(parts.map((part) => part.n)),
        caveat: parts.map((part) => caveatOf(part.own, part.findings)).find(Boolean) ?? weightingCaveat(score, parts),
      });
    }
    for (const child of task.children) {
      subsets.push({ name: child.name, parent: task === root ? null : task.name });
      visit(child);
    }
  }
  visit(root);

  const total = sumOf(leaves.map((leaf) => leaf.total));
  const planned = sumOf([...counts.values()]);
  const revisions = new Set(leaves.flatMap((leaf) => asText(asObject(leaf.config.dataset_kwargs).revision) ?? []));
  // A group has no definition of its own in the file, so its first task's order decides.
  const primary =
    leaves.flatMap((leaf) => leaf.scores).find((score) => scoreIn(root, score.metric.id)?.notRun === false) ??
    root.scores[0];
  return {
    dataset: root.name,
    revision: [...revisions].sort().join(', ') || null,
    total,
    planned,
    limited: total !== null && planned !== null ? planned < total : limit !== null,
    subsets,
    primary_metric: primary?.metric.id ?? null,
    reported,
  };
}

function caveatOf({ metric, value, notRun }: Score, findings: Findings | undefined): string | undefined {
  if (notRun) return 'No document had this length. The harness writes -1 for that.';
  if (value === null) return 'The harness reported no finite number for it.';
  if (findings?.listed.has(metric.id)) {
    return 'The harness averages over all instructions, so a prompt with more of them weighs more.';
  }
  const tally = findings?.tallies.get(metric.id);
  if (metric.aggregation !== 'mean' && !(tally && near(tally.sum / tally.n, value))) {
    return `The harness computes it over all documents at once (${metric.aggregation}), not as a mean of scores.`;
  }
  if (findings && findings.documents > 0 && !tally) return 'The sample records hold no score for it.';
}

function weightingCaveat({ value }: Score, parts: { own: Score; n: number | null }[]): string | undefined {
  const n = sumOf(parts.map((part) => part.n));
  if (parts.length < 2 || value === null || !n) return;
  const weighted = parts.reduce((total, part) => total + (part.own.value ?? Number.NaN) * part.n!, 0) / n;
  if (!near(weighted, value))
    return "The group's value is not the mean over its documents: its tasks are not weighted by size.";
}
