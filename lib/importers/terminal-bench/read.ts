import { Problem } from '@/lib/domain/errors';
import type { JsonObject } from '@/lib/domain/records';
import { type Folder, holderName } from '../finding/folders';
import { baseName } from '../finding/tree';
import type { ImportEvent, ImportOptions, InputFile } from '../format';
import { asCount, asNumber, asObject, asText, readJson } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { agentSystem, bytesOf, Causes, passAtK, RUN_LABEL, RUN_LABEL_MEND, selectionOf } from '../recording/agents';
import { Batches } from '../recording/batches';
import { oneLine } from '../recording/names';
import { fingerprint } from '../recording/settings';
import { entryOf } from '../recording/tally';
import { parseTime } from '../recording/time';
import { setupOf } from './setup';
import { ACCURACY, failureModeOf, readTrial } from './trials';

export interface RunFiles {
  results: InputFile;
  metadata?: InputFile;
  lock?: InputFile;
  /** By the trial's name. */
  trials: Map<string, Folder>;
}

const TASK = 'run';
const LISTS = [['results'], ['resolved_ids'], ['unresolved_ids']];
const NO_FILES: Folder = new Map();

const readObject = async (file?: InputFile) => (file ? asObject(await readJson(file)) : {});

/** The attempt's number in the trial's name, or the next one that is free. */
function repeatOf(trial: JsonObject, taken: Set<number>): number {
  let repeat = Math.max(0, Number(/\.(\d{1,6})-of-\d+/.exec(String(trial.trial_name))?.[1] ?? 1) - 1);
  while (taken.has(repeat)) repeat += 1;
  taken.add(repeat);
  return repeat;
}

export async function* readRun(run: RunFiles, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const { results: file } = run;
  const { rest, collections } = await openJson(file, LISTS);
  const [summary, metadata] = [asObject(rest), await readObject(run.metadata)];
  const setup = setupOf(metadata, await readObject(run.lock));
  const dataset = oneLine(setup.dataset ?? options.dataset ?? '') || 'terminal-bench';
  const [batches, modes, attempts] = [new Batches(), new Causes(), new Map<string, Set<number>>()];
  let first: string | undefined;
  let trials = 0;
  for await (const entries of collections.find(({ path }) => path[0] === 'results')?.entries() ?? []) {
    for (const { value } of entries) {
      const trial = asObject(value);
      const item = asText(trial.task_id);
      trials += 1;
      if (item === null) throw new Problem('invalid', `${file.name}: trial ${trials} has no task_id`);
      first ??= fingerprint(trial, 16);
      const mode = failureModeOf(trial);
      if (mode) modes.add(mode);
      const files = run.trials.get(String(trial.trial_name)) ?? NO_FILES;
      const sample = await readTrial(
        trial,
        item,
        repeatOf(
          trial,
          entryOf(attempts, item, () => new Set()),
        ),
        files,
      );
      yield* batches.add(TASK, dataset, sample, bytesOf(files));
    }
  }
  yield* batches.release();
  if (!first) throw new Problem('invalid', `${file.name}: the run has no trials`);

  const tasks = setup.tasks.length > 0 ? setup.tasks : [...attempts.keys()];
  const isRunning = run.metadata && !metadata.end_time && trials < tasks.length * (asCount(metadata.n_attempts) ?? 1);
  const stem = baseName(file).replace(/\.json$/, '');
  const place = (stem === 'results' && holderName(file, options.isUpload)) || stem;
  const given = setup.model ? undefined : options.system;
  // One agent is often run with several models that it chooses itself.
  const label = setup.model || given ? null : (asText(metadata.run_id) ?? first.slice(0, 6));
  const passes = passAtK('terminal-bench', summary.pass_at_k, attempts.size);
  const accuracy = { metric: ACCURACY.id, value: asNumber(summary.accuracy), n: attempts.size };
  const [aloneKey, uuid] = [`terminal-bench:${first}`, asText(metadata.uuid)];
  yield {
    type: 'task',
    task: TASK,
    identity: { sourceKey: uuid ? `terminal-bench:${uuid}` : aloneKey },
    partKeys: uuid ? [aloneKey] : [],
    record: {
      system: oneLine(given ?? agentSystem(setup.agent ?? place, setup.model)),
      framework: 'terminal-bench',
      status: isRunning ? 'running' : 'completed',
      started_at: parseTime(metadata.start_time, options.tz),
      finished_at: parseTime(metadata.end_time, options.tz),
      snapshot: { ...setup.snapshot, tasks: selectionOf(tasks, 'task') },
      runs: [
        {
          dataset,
          revision: setup.version,
          planned: new Set(tasks).size,
          limited: asCount(metadata.n_tasks) !== null,
          settings: label ? { ...setup.settings, [RUN_LABEL]: label } : setup.settings,
          test: { ...setup.test, tasks: selectionOf(tasks, 'task') },
          primary_metric: ACCURACY.id,
          reported: [...(accuracy.value === null ? [] : [accuracy]), ...passes.reported],
        },
      ],
      metrics: [ACCURACY, ...passes.metrics],
      notes: [
        ...modes.noted(
          'As in Terminal-Bench, every trial counts, and is unresolved unless its tests passed. Some ended badly',
        ),
        ...(run.metadata || run.lock
          ? []
          : ['run_metadata.json was not found, so the agent, the model and the dataset are not known.']),
        ...(label ? [`The run does not record its model, so it is an arm of its own. ${RUN_LABEL_MEND}`] : []),
        ...(run.trials.size === 0 ? ["The trials' folders were not found, so there are no trajectories."] : []),
      ],
    },
  };
}
