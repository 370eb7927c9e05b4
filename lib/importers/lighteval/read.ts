import { isProblem, Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import type { JsonObject, RunRecord, TaskRecord } from '@/lib/domain/records';
import type { ImportEvent, ImportOptions } from '../format';
import { isLfsPointer } from '../parsing/bytes';
import { asCount, asNumber, asObject, asText, compact, readJson } from '../parsing/json';
import { judgeRecords } from '../recording/judges';
import { distinctMetrics } from '../recording/metrics';
import { Notes } from '../recording/notes';
import { notNamedBy } from '../recording/sections';
import { fingerprint } from '../recording/settings';
import { stepIn } from '../recording/step';
import { parseTime } from '../recording/time';
import { readDetails } from './details';
import { detailsOf, type RunFiles, stampOf } from './find';
import { averageRunOf, isAverage, partsOf, readTasks, revisionOf, runOf, type Task } from './tasks';

const NO_DETAILS = 'no details were found, so there are no samples. lighteval writes them with --save-details.';
const LFS_DETAILS = 'the details are a Git LFS pointer, so there are no samples. Run "git lfs pull" and import again.';
const AVERAGED = 'the unweighted mean of its parts. It has a standard error only where each of them states one.';
/** The times are readings of a clock that starts anywhere. */
const NOT_CONFIGURATION = /^(?:start_time|end_time|total_evaluation_time_secondes|model_config|model_name)$/;

export async function* readRun(files: RunFiles, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const { results: file } = files;
  const document = asObject(await readJson(file));
  const general = asObject(document.config_general);
  const all = readTasks(document);
  if (all.length === 0) throw new Problem('invalid', `${file.name}: "results" holds no task with a score`);
  const system = asText(general.model_name) ?? asText(asObject(general.model_config).model_name) ?? options.system;
  if (!system) throw new Problem('invalid', `${file.name}: it names no model. Fill in config_general.model_name.`);

  const saved = parseTime(stampOf(file)?.replace(/T(\d\d).(\d\d).(\d\d)/, 'T$1:$2:$3'), options.tz);
  const seconds = asNumber(general.total_evaluation_time_secondes);
  // A report has one result for a dataset, so a task that was run in several ways makes several.
  const ways = groupBy(all, ({ name }) => name);
  const wayOf = (task: Task) => (ways.get(task.name)!.length > 1 ? `${task.suite}|${task.shots}` : 'run');
  for (const [handle, tasks] of groupBy(all, wayOf)) {
    const notes = new Notes();
    const documents = new Map<Task, number>();
    for (const task of tasks) {
      const details = detailsOf(files, task.key);
      if (isAverage(task)) notes.add(AVERAGED, task.name);
      else if (!details) notes.add(NO_DETAILS, task.name);
      else if (isLfsPointer(await details.head())) notes.add(LFS_DETAILS, task.name);
      else {
        try {
          for await (const samples of readDetails(details, task, asCount(general.num_fewshot_seeds) || 1)) {
            documents.set(task, (documents.get(task) ?? 0) + samples.filter(({ repeat }) => !repeat).length);
            yield { type: 'samples', task: handle, dataset: task.name, samples };
          }
        } catch (error) {
          if (!isProblem(error)) throw error;
          throw new Problem(error.code, `${error.message}. To import the results without it, move it away.`);
        }
      }
    }
    const leafRun = (task: Task) => runOf(task, general, documents.get(task));
    const runs = tasks.map((task) =>
      isAverage(task) ? averageRunOf(task, partsOf(task, all).map(leafRun)) : leafRun(task),
    );
    const when = [general.start_time ?? saved, general.end_time ?? null, tasks.map(({ key }) => key).sort()];
    yield {
      type: 'task',
      task: handle,
      identity: { sourceKey: `lighteval:${fingerprint(when, 16)}:${system}` },
      record: {
        ...recordOf(system, general, tasks, runs),
        started_at: saved && Math.round(saved - 1000 * (seconds ?? 0)),
        finished_at: saved,
        notes: notes.list(),
      },
    };
  }
}

function recordOf(system: string, general: JsonObject, tasks: Task[], runs: RunRecord[]): TaskRecord {
  const leaves = tasks.filter((task) => !isAverage(task));
  const model = asObject(general.model_config);
  const judgings = leaves.flatMap(({ name, scores }) =>
    scores
      .filter(({ metric }) => metric.kind === 'llm_judge')
      .map(({ metric, judge }) => ({
        ...{ dataset: name, model: judge, rubric: null, metrics: [metric.id] },
        ...{ parsed: null, replies: null, countsUnparsed: false },
      })),
  );
  const described = leaves.map(({ name, key, config, summary }) => [name, compact({ key, ...config, ...summary })]);
  return {
    system,
    framework: 'lighteval',
    status: 'completed',
    step: stepIn(model.revision, system),
    snapshot: compact({
      ...notNamedBy(general, NOT_CONFIGURATION),
      model: system,
      model_revision: revisionOf(general),
      framework_version: general.lighteval_sha === '?' ? null : general.lighteval_sha,
      prompt: model.system_prompt,
      engine_args: compact({ ...model, generation_parameters: compact(asObject(model.generation_parameters)) }),
      tasks: Object.fromEntries(described),
    }),
    runs,
    // An average has no configuration to say how its metrics are read.
    metrics: distinctMetrics([...leaves, ...tasks].flatMap(({ scores }) => scores.map(({ metric }) => metric))),
    judges: judgeRecords(judgings),
  };
}
