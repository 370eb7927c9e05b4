import { Problem } from '@/lib/domain/errors';
import type { JsonObject, TaskRecord } from '@/lib/domain/records';
import type { ImportEvent, ImportOptions } from '../format';
import { isLfsPointer } from '../parsing/bytes';
import { asNumber, asObject, asText, compact } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { distinctMetrics } from '../recording/metrics';
import { listing } from '../recording/notes';
import { fingerprint } from '../recording/settings';
import { parseTime } from '../recording/time';
import { type RunFiles, samplesByTask, stampOf } from './find';
import { type AllFindings, plannedOf, runOf } from './runs';
import { embeddedRecords, type Findings, fileRecords, readSamples } from './samples';
import { readSetup, type Setup } from './setup';
import { type HarnessTask, leavesOf, readTasks } from './tasks';

const HANDLE = 'run';
const UNNAMED = 'The results do not name their model. To name it, import them with --system.';
const YEAR_2100_SECONDS = 4_102_444_800;

export async function* readRun(run: RunFiles, { tz, system }: ImportOptions): AsyncGenerator<ImportEvent> {
  const { results: file } = run;
  if (isLfsPointer(await file.head())) {
    throw new Problem('invalid', `${file.name} is a Git LFS pointer. Run "git lfs pull" to get the file itself.`);
  }
  const { rest, collections } = await openJson(file, [['samples', '*']]);
  const document = asObject(rest);
  const roots = readTasks(document);
  if (roots.length === 0) throw new Problem('invalid', `${file.name}: "results" holds no task with a score`);

  const embedded = new Map(collections.map((collection) => [collection.path[1], embeddedRecords(collection)]));
  const fileOf = samplesByTask(run, asText(asObject(document.config).model_args) ?? '');
  const found: AllFindings = new Map();
  for (const root of roots) {
    for (const task of leavesOf(root)) {
      const own = fileOf(task.name);
      const records = embedded.get(task.name) ?? (own && fileRecords(own));
      if (!records) continue;
      const findings: Findings = { documents: 0, lastId: 0, fault: null, tallies: new Map(), listed: new Set() };
      found.set(task.name, findings);
      for await (const samples of readSamples(task, records, findings)) {
        if (task !== root) for (const sample of samples) sample.subset = task.name;
        yield { type: 'samples', task: HANDLE, dataset: root.name, samples };
      }
    }
  }

  const setup = readSetup(document, system);
  const record = recordOf(document, setup, roots, found);
  for (const [task, { fault }] of found) {
    if (fault) yield { type: 'note', text: `${file.name}: not all samples of ${task} could be read: ${fault}` };
  }
  // Files before 0.4.2 state no time, so what was run is all that tells their runs apart.
  const when = record.started_at ?? [roots.map(leavesOf).map(setup.identifying), record.snapshot?.limit ?? null];
  const key = fingerprint([when, roots.map((root) => root.name).sort()], 16);
  const stamp = stampOf(file)?.replace(/T(\d\d).(\d\d).(\d\d)/, 'T$1:$2:$3');
  yield {
    type: 'task',
    task: HANDLE,
    identity: { sourceKey: `lm-evaluation-harness:${key}:${record.system}` },
    record,
    fallbackTime: parseTime(stamp, tz) ?? file.modifiedAt,
  };
}

function recordOf(document: JsonObject, setup: Setup, roots: HarnessTask[], found: AllFindings): TaskRecord {
  const leaves = [...new Map(roots.flatMap(leavesOf).map((task) => [task.name, task])).values()];
  // Tasks come before groups, which do not say how a metric is aggregated.
  const everyTask = (task: HarnessTask): HarnessTask[] => [...task.children.flatMap(everyTask), task];
  const metrics = distinctMetrics(roots.flatMap(everyTask).flatMap((task) => task.scores.map(({ metric }) => metric)));
  const judged = metrics.filter((metric) => metric.kind === 'llm_judge').map((metric) => metric.id);
  const firstDocuments = compact(Object.fromEntries([...found].map(([task, { firstHash }]) => [task, firstHash])));
  const date = asNumber(document.date);
  const started = date !== null && date > 0 && date < YEAR_2100_SECONDS ? date : null;
  const duration = asNumber(document.total_evaluation_time_seconds);
  const limit = asNumber(asObject(document.config).limit);
  return {
    system: setup.system,
    framework: 'lm-evaluation-harness',
    status: 'completed',
    started_at: started && Math.round(started * 1000),
    finished_at: started && duration ? Math.round((started + duration) * 1000) : null,
    step: setup.step,
    snapshot: { ...setup.snapshot(leaves), ...compact({ first_document: firstDocuments }) },
    runs: roots.map((root) => ({
      ...runOf(root, found, limit),
      settings: setup.settings(leavesOf(root)),
      test: setup.test(leavesOf(root)),
      custom_prompt: asText(document.system_instruction) !== null,
    })),
    metrics,
    judges: judged.length > 0 ? [{ model: null, metrics: judged }] : [],
    notes: [...(setup.named ? [] : [UNNAMED]), ...notesOf(leaves, found)],
  };
}

function notesOf(tasks: HarnessTask[], found: AllFindings): string[] {
  const absent = tasks.filter((task) => !found.has(task.name)).map((task) => task.name);
  const unscored = tasks.filter((task) => task.unscored).map((task) => task.name);
  const short = tasks.flatMap((task) => {
    const findings = found.get(task.name);
    const planned = plannedOf(task, findings) ?? 0;
    return findings && findings.documents < planned ? `${task.name} (${findings.documents} of ${planned})` : [];
  });
  const notes = [...found].flatMap(([task, { fault }]) =>
    fault ? `Not all samples of ${task} could be read: ${fault}.` : [],
  );
  if (found.size === 0)
    notes.push('No samples were found beside the results. The harness writes them with --log_samples.');
  else if (absent.length > 0) notes.push(`No samples were found for ${listing(absent)}.`);
  if (short.length > 0) notes.push(`Fewer documents have a record than were scored: ${listing(short)}.`);
  if (unscored.length > 0) notes.push(`Run with --predict_only, so there are no scores for ${listing(unscored)}.`);
  return notes;
}
