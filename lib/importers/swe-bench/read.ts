import { Problem } from '@/lib/domain/errors';
import type { JsonObject } from '@/lib/domain/records';
import { type Folder, holderName } from '../finding/folders';
import { baseName } from '../finding/tree';
import type { ImportEvent, ImportOptions, InputFile } from '../format';
import { asArray, asCount, asObject, asText, compact, member, readJson } from '../parsing/json';
import { bytesOf, Causes, RUN_LABEL, RUN_LABEL_MEND, selectionOf } from '../recording/agents';
import { Batches } from '../recording/batches';
import { oneLine } from '../recording/names';
import { Notes } from '../recording/notes';
import { fingerprint } from '../recording/settings';
import { parseTime } from '../recording/time';
import { OUTCOMES, type Outcome, RESOLVED, readInstance } from './instances';

interface Names {
  model: string;
  run: string;
}

/** One model's patches in one run of the harness. It has no report until it ends. */
export interface Evaluation {
  report: InputFile | null;
  /** `run.json`, from version 5. */
  metadata?: InputFile;
  /** As the folders of its logs give them. */
  names: Names | null;
  instances: Map<string, Folder>;
}

const TASK = 'run';
/** What other tools call a copy of the report. */
const RENAMED = /^[^.]*$|^(?:output|report|results?)\.|\.(?:report|results?)$/;

function namesOf(file: InputFile, report: JsonObject, options: ImportOptions): Names {
  const stem = baseName(file).replace(/\.json$/, '');
  const dot = stem.lastIndexOf('.');
  if (!RENAMED.test(stem)) return { model: stem.slice(0, dot), run: stem.slice(dot + 1) };
  return { model: options.system ?? holderName(file, options.isUpload) ?? stem, run: `${stem}-${fingerprint(report)}` };
}

function outcomesOf(file: InputFile, report: JsonObject): Map<string, Outcome> {
  const refuse = (cause: string) => new Problem('invalid', `${file.name}: ${cause}`);
  if (!Array.isArray(report.resolved_ids)) throw refuse('the run report has no list resolved_ids');
  const outcomes = new Map<string, Outcome>();
  for (const [list, outcome] of Object.entries(OUTCOMES)) {
    for (const id of asArray(report[list])) {
      if (typeof id !== 'string' || id === '') throw refuse(`${list} holds something that is no instance's id`);
      if (!outcomes.has(id)) outcomes.set(id, outcome);
    }
  }
  const [total, resolved] = [asCount(report.total_instances), new Set(report.resolved_ids).size];
  if (!total || total < outcomes.size) throw refuse(`total_instances is ${total}, but ${outcomes.size} are listed`);
  if (asCount(report.resolved_instances) !== resolved)
    throw refuse(`resolved_instances is ${asCount(report.resolved_instances)}, but resolved_ids lists ${resolved}`);
  return outcomes;
}

export async function* readEvaluation(evaluation: Evaluation, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const { report: file, instances } = evaluation;
  const report = file ? asObject(await readJson(file)) : {};
  const metadata = evaluation.metadata ? asObject(await readJson(evaluation.metadata)) : {};
  const outcomes = file && outcomesOf(file, report);
  const { model, run } = evaluation.names ?? namesOf(file!, report, options);
  const named = asText(metadata.dataset)?.split('/').at(-1);
  const dataset = oneLine(named ?? options.dataset ?? '') || 'SWE-bench';
  const [notes, batches, causes] = [new Notes(), new Batches(), new Causes()];
  for (const id of (outcomes ?? instances).keys()) {
    const [files, outcome] = [instances.get(id) ?? new Map(), outcomes?.get(id) ?? null];
    const sample = await readInstance(id, outcome, member(report.failure_reasons, id), files, notes);
    if (outcome && outcome !== 'resolved' && outcome !== 'unresolved') causes.add(outcome);
    if (sample) yield* batches.add(TASK, dataset, sample, bytesOf(files));
  }
  yield* batches.release();

  const [total, resolved] = [asCount(report.total_instances), asCount(report.resolved_instances)];
  const unsent = asArray(report.incomplete_ids).length;
  if (total && unsent > 0 && unsent < total) {
    notes.add(
      `Of the ${total - unsent} instances that have a prediction, ${resolved} are resolved. To be scored on those alone, give the harness --instance_ids.`,
    );
  }
  if (!file) notes.add('The run has no report yet. Until it has, empty patches and errors are not counted.');
  else if (instances.size === 0) notes.add("The run's logs were not found, so there are no patches or test names.");
  notes.add(`SWE-bench does not record the agent or its settings, so each run id is an arm. ${RUN_LABEL_MEND}`);
  // Runs made before the split was recorded were nearly all on this one.
  const test = compact({ split: metadata.split === 'test' ? null : metadata.split, task_repo: metadata.task_repo });
  const system = oneLine(model.replaceAll('__', '/')) || 'unnamed';
  yield {
    type: 'task',
    task: TASK,
    identity: { sourceKey: `swe-bench:${model}.${run}` },
    record: {
      system,
      framework: 'swe-bench',
      status: file ? 'completed' : 'running',
      started_at: parseTime(metadata.created_at, options.tz),
      snapshot: compact({ model: system, [RUN_LABEL]: run, dataset_path: metadata.dataset, ...test }),
      runs: [
        {
          ...{ dataset, planned: total, test },
          revision: outcomes && selectionOf(outcomes.keys(), 'instance'),
          settings: { [RUN_LABEL]: run },
          primary_metric: RESOLVED.id,
          reported: total ? [{ metric: RESOLVED.id, value: resolved! / total, n: total }] : [],
        },
      ],
      metrics: [RESOLVED],
      notes: [
        ...causes.noted('As on the SWE-bench leaderboard, instances without a test result count as unresolved'),
        ...notes.list(),
      ],
    },
  };
}
