import type { Reader } from '@/db/executor';
import { readRecord } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { judgesOn } from '@/lib/domain/arm';
import { brokenSentence } from '@/lib/domain/broken';
import { COST, USAGE_METRICS } from '@/lib/domain/metric-id';
import type { Json, JsonObject } from '@/lib/domain/records';
import { redactJson } from '@/lib/domain/redact';
import { whyNotComparable } from '@/lib/services/reading/arms/comparability';
import { differingPaths, flatten } from '@/lib/services/reading/arms/differences';
import { type Alignment, alignWhereMixed } from '@/lib/services/reading/arms/items';
import { labelsOnDataset } from '@/lib/services/reading/arms/labels';
import { measureArms } from '@/lib/services/reading/arms/measure';
import { choiceOf } from '@/lib/services/reading/arms/readings';
import { type Narrowing, narrowingOf, progressOf } from '@/lib/services/reading/sets/progress';
import { formatCount, plural } from '@/lib/view/format';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { validationClause } from '@/lib/view/validation-text';
import { agreementOfSides } from './agreement';
import { compareMetric } from './metric-comparison';
import { pairingNotes } from './pairing';
import type { CompareQuery } from './query';
import { type Both, type Meeting, readSides } from './sides';
import { type DifferenceSlice, slicesOfDifference } from './slices';
import type { Comparison, MetricComparison, Side } from './types';

/** Metrics are measured together, which saves queries, as long as their scores take little memory. */
const SCORES_AT_ONCE = 200_000;

/** A task's snapshot, with what its run on the compared dataset adds to it. */
async function configurationOf(db: Reader, task: TaskRow, run?: RunRow): Promise<Map<string, string>> {
  const record = await readRecord(db, run?.task_key ?? task.key);
  const own = record?.runs.find(({ dataset }) => dataset === run?.dataset);
  const judges = run ? judgesOn(record?.judges, run.dataset) : (record?.judges ?? []);
  const judged = judges.map(({ model, rubric }, at) => [at === 0 ? 'judge' : `judge_${at + 1}`, { model, rubric }]);
  return flatten({
    ...redactJson(record?.snapshot as JsonObject | undefined),
    ...(record?.step != null && { training_step: record.step }),
    ...Object.fromEntries(judged),
    ...{ system: task.system, framework: task.framework, scoring: task.scoring || null },
    dataset: { revision: own?.revision, planned: own?.planned, settings: redactJson(own?.settings), test: own?.test },
  });
}

async function snapshotDiff(
  db: Reader,
  tasks: Both<TaskRow>,
  meeting: Meeting | null,
): Promise<Comparison['snapshot_diff']> {
  const sides = await Promise.all(tasks.map((task, at) => configurationOf(db, task, meeting?.arms[at]?.runs[0])));
  const at = (side: number, path: string): Json => JSON.parse(sides[side]!.get(path) ?? 'null');
  const paths = differingPaths(sides);
  // A run's settings mostly restate its task's snapshot.
  const isSetting = (path: string) => path.startsWith('dataset.settings.');
  const changeAt = (path: string) => [path.split('.').at(-1), ...sides.map((leaves) => leaves.get(path))].join('\n');
  const inSnapshot = new Set(paths.filter((path) => !isSetting(path)).map(changeAt));
  return paths
    .filter((path) => !isSetting(path) || !inSnapshot.has(changeAt(path)))
    .map((path) => ({ path, a: at(0, path), b: at(1, path) }));
}

async function sidesOf(db: Reader, tasks: Both<TaskRow>, meeting: Meeting | null): Promise<Side[]> {
  const runs = meeting?.arms.map((arm) => arm.runs[0]);
  const labels =
    runs && runs[0]!.arm_key !== runs[1]!.arm_key ? await labelsOnDataset(db, runs) : tasks.map((task) => task.system);
  return tasks.map(({ id, system, status }, at) => ({
    ...{ task_id: id, system, status },
    label: labels[0] === labels[1] ? `${system} (${id})` : labels[at]!,
    runs: meeting?.arms[at]?.runs.map((run) => run.task_id) ?? [id],
  }));
}

async function compareMetrics(db: Reader, { arms, runs, readings, metrics }: Meeting, alignment: Alignment) {
  const compared: { comparison: MetricComparison; apart: string[]; slices: DifferenceSlice[] }[] = [];
  const samples = runs.reduce((sum, run) => sum + run.samples, 1);
  const atOnce = Math.ceil(SCORES_AT_ONCE / samples);
  const all = readings.readAll(metrics, runs);
  for (let start = 0; start < all.length; start += atOnce) {
    const batch = all.slice(start, start + atOnce);
    const measured = await Promise.all(batch.map(({ id }) => measureArms(db, arms, id, alignment, () => true)));
    for (const [at, reading] of batch.entries()) {
      const [a, b] = measured[at]!;
      const apart = whyNotComparable(arms[0].runs[0], arms[1].runs[0], reading.id, [a!.scale, b!.scale]);
      const comparison = compareMetric(choiceOf(reading), a!, b!, apart);
      const isSliced = compared.length === 0 && apart.length === 0 && comparison.evidence === 'paired';
      compared.push({ comparison, apart, slices: isSliced ? await slicesOfDifference(db, a!, b!, alignment) : [] });
    }
  }
  return compared;
}

function cautions({ arms, readings, metrics }: Meeting, chosen: MetricComparison | undefined): string[] {
  const sentences: string[] = [];
  for (const [at, { finished, runs }] of arms.entries()) {
    const broken = brokenSentence(runs);
    if (broken) sentences.push(`${'AB'[at]}: ${broken}`);
    const primary = readings.primary(runs);
    if (!finished) sentences.push(`${'AB'[at]} is unfinished, so it is not a full result.`);
    if (metrics.includes(COST) && runs.some((run) => run.cost_estimated))
      sentences.push(`${'AB'[at]}'s cost is ${ESTIMATE_WORDS}.`);
    if (primary !== null && !metrics.includes(primary) && !USAGE_METRICS.includes(primary)) {
      sentences.push(`Only ${'AB'[at]} records ${primary}, its primary metric, so that is not compared.`);
    }
  }
  if (chosen?.evidence === 'paired' && chosen.only_a! + chosen.only_b! > 0) {
    const { shared, only_a, only_b } = chosen;
    sentences.push(
      `Their items only overlap: the difference rests on the ${plural(shared!, 'item')} that both scored, and leaves out ${formatCount(only_a)} that only A scored and ${formatCount(only_b)} that only B did.`,
    );
  }
  if (chosen?.judged) sentences.push(`${chosen.id} is a judge's opinion.`, `The judge is ${validationClause(chosen)}.`);
  return sentences;
}

async function narrowingOfSides(
  db: Reader,
  { located, arms, readings }: Meeting,
  sides: Both<Side>,
): Promise<Narrowing | undefined> {
  if (!located) return undefined;
  const progress = arms.map(({ runs }, at) => progressOf(db, located, { label: sides[at]!.label, runs }, readings));
  return narrowingOf(located.set.name, await Promise.all(progress));
}

/** Compares two tasks, or the arms that they belong to, on every metric that they share on one dataset. */
export async function compare(db: Reader, query: CompareQuery): Promise<Comparison> {
  const { tasks, datasets, meeting } = await readSides(db, query);
  const [a, b] = await sidesOf(db, tasks, meeting);
  const runs = meeting?.runs ?? [];
  const alignment = await alignWhereMixed(db, [runs]);
  const compared = meeting ? await compareMetrics(db, meeting, alignment) : [];
  const metrics = compared.map(({ comparison }) => comparison);
  const [chosen] = metrics;
  const {
    evidence = null,
    shared = null,
    only_a = null,
    only_b = null,
    difference = null,
    ci = null,
    p = null,
    id: metric = null,
  } = chosen ?? {};
  const superseded = tasks.flatMap(({ superseded_by }, at) =>
    superseded_by === null ? [] : `${'AB'[at]} is superseded by ${superseded_by}.`,
  );
  const dataset = meeting?.dataset ?? null;
  const lack =
    dataset === null ? 'A and B have no dataset in common.' : `A and B have no metric in common on ${dataset}.`;
  const apart =
    compared[0]?.apart ?? (meeting ? whyNotComparable(meeting.arms[0].runs[0], meeting.arms[1].runs[0], null) : []);
  const agreement = meeting && (await agreementOfSides(db, meeting));
  return {
    ...{ evidence, shared, only_a, only_b, difference, ci, p },
    ...{ a: a!, b: b!, scope: query.scope ?? 'task', dataset, metric, datasets, metrics },
    reasons: [
      ...(agreement?.reasons ?? []),
      ...(chosen ? [chosen.reason] : agreement ? [] : [lack, ...apart]),
      ...pairingNotes(alignment, runs),
      ...(meeting ? cautions(meeting, chosen) : []),
      ...superseded,
    ],
    not_comparable: chosen || (agreement && apart.length > 0) ? apart : [lack, ...apart],
    agreement: agreement?.query,
    set: meeting ? await narrowingOfSides(db, meeting, [a!, b!]) : undefined,
    slices: compared[0]?.slices ?? [],
    snapshot_diff: await snapshotDiff(db, tasks, meeting),
  };
}
