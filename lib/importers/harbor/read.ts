import { Problem } from '@/lib/domain/errors';
import type { JsonObject, RunRecord } from '@/lib/domain/records';
import type { ImportEvent, ImportOptions } from '../format';
import { asObject, asText, compact, member } from '../parsing/json';
import { agentSystem, bytesOf, selectionOf } from '../recording/agents';
import { Batches } from '../recording/batches';
import { judgeRecords } from '../recording/judges';
import { distinctMetrics } from '../recording/metrics';
import { oneLine } from '../recording/names';
import { Notes } from '../recording/notes';
import { fingerprint, taskSettings } from '../recording/settings';
import { entryOf } from '../recording/tally';
import { parseTime } from '../recording/time';
import { figuresOf, plannedTasks } from './figures';
import { AD_HOC, evalKeyOf, type Job, type JobFiles, openJob } from './job';
import { datasetOf, setupOf, sharedConfig } from './setup';
import { REWARD, rewardsOf, Trials } from './trials';

/** One agent, with its model and options, in one job. */
interface Entrant {
  task: string;
  jobId: string;
  /** As the job's figures name it, without its model's provider. */
  listedAs: string;
  setup: ReturnType<typeof setupOf>;
  byDataset: Map<string, Trials>;
  /** A trial whose agent was never installed knows none, so versions part no trials. */
  versions: Set<string>;
  started?: string;
  finished?: string;
  notes: Notes;
}

/** The names of one eval's rewards. A finished job lists them, which spares a pass over its trials. */
async function rewardNames(job: Job, evalKey: string): Promise<string[]> {
  const listed = job.result.finished_at ? asObject(member(job.evals, evalKey)).reward_stats : undefined;
  const names = new Set(Object.keys(asObject(listed)));
  for await (const [trial] of names.size > 0 ? [] : job.trials())
    if (evalKeyOf(trial) === evalKey) for (const name of Object.keys(rewardsOf(trial))) names.add(name);
  return names.size > 0 ? [...names] : [REWARD];
}

function recordOf(
  entrant: Entrant,
  entrants: Entrant[],
  job: Job,
  files: JobFiles,
  options: ImportOptions,
): ImportEvent {
  const { setup, byDataset, notes } = entrant;
  const system = oneLine(agentSystem(setup.agent, setup.model));
  const isRunning = files.result && !job.result.finished_at;
  const version = [...entrant.versions].sort().join(', ');
  const settings = { ...setup.settings, ...compact({ agent_version: version }) };
  const picked: JsonObject = {};
  const parts = [...byDataset].map(([dataset, trials]) => {
    // Harbor pools the trials of one agent and model, whatever their options.
    const isPooled = entrants.some(
      (other) => other !== entrant && other.byDataset.get(dataset)?.evalKey === trials.evalKey,
    );
    const { reported, metrics } = isPooled || isRunning ? { reported: [], metrics: [] } : figuresOf(job, trials);
    const { version: revision, limited, picks } = datasetOf(job.config, dataset);
    Object.assign(picked, picks);
    for (const note of [
      ...trials.counted.noted(
        'As in Harbor, a trial without a reward counts as 0, and one that has a reward keeps it. Some ended badly',
      ),
      ...trials.leftOut.noted('As in Harbor, trials whose reward is marked invalid stay out of the means'),
    ])
      notes.add(note, byDataset.size > 1 ? dataset : undefined);
    const run: RunRecord = {
      ...{ dataset, settings, limited, reported },
      revision: revision ?? selectionOf(trials.contents, 'task'),
      planned: plannedTasks(job),
      test: { ...setup.test, ...taskSettings(picks) },
      primary_metric: trials.primary.id,
    };
    const judgings = [...trials.judges].map(([model, ids]) => ({
      ...{ dataset, model, rubric: null, metrics: [...ids] },
      ...{ parsed: null, replies: null, countsUnparsed: false },
    }));
    return { run, judgings, metrics: [trials.primary, ...trials.metrics.values(), ...metrics] };
  });
  const isAlone = files.trials.size === 0;
  if (isAlone) notes.add("The trials' folders were not found, so there are no trajectories.");
  const hasTwin = entrants.some(
    (other) =>
      other !== entrant &&
      other.jobId === entrant.jobId &&
      other.setup.agent === setup.agent &&
      other.setup.model === setup.model,
  );
  const ownOptions = hasTwin ? `:${fingerprint([setup.settings, setup.test])}` : '';
  const wholeKey = `harbor:${entrant.jobId}:${system}${ownOptions}`;
  // The job's result alone either holds its trials or only lists them.
  const [heldKey, listedKey] = [`${wholeKey}:alone`, `harbor:${entrant.jobId}:listed:${entrant.listedAs}`];
  return {
    type: 'task',
    task: entrant.task,
    identity: { sourceKey: isAlone ? (job.holdsTrials ? heldKey : listedKey) : wholeKey },
    partKeys: isAlone ? [] : [heldKey, listedKey],
    record: {
      system,
      framework: 'harbor',
      scoring: setup.isRegraded ? 'regrade' : undefined,
      status: isRunning ? 'running' : 'completed',
      // The job's own times state no zone, and its trials' do.
      started_at: parseTime(entrant.started ?? job.result.started_at, options.tz),
      finished_at: isRunning ? null : parseTime(entrant.finished ?? job.result.finished_at, options.tz),
      snapshot: compact({
        ...setup.snapshot,
        ...picked,
        agent_version: version,
        framework_version: job.version,
        job_name: job.config.job_name,
      }),
      runs: parts.map(({ run }) => run),
      metrics: distinctMetrics(parts.flatMap(({ metrics }) => metrics)),
      judges: judgeRecords(parts.flatMap(({ judgings }) => judgings)),
      notes: notes.list(),
    },
  };
}

/** Each agent of a job becomes a task. */
export async function* readJob(files: JobFiles, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const job = await openJob(files);
  const [byConfig, bySetup, batches] = [new Map<string, Entrant>(), new Map<string, Entrant>(), new Batches()];
  for await (const [trial, folder] of job.trials()) {
    const jobId = asText(job.result.id ?? asObject(trial.config).job_id ?? trial.id) ?? files.name;
    const { version, ...agent } = asObject(trial.agent_info);
    const entrant = entryOf(byConfig, JSON.stringify([jobId, agent, sharedConfig(trial)]), () => {
      const setup = setupOf(trial);
      // A job that is resumed with a new key has the same agent.
      const task = fingerprint([jobId, setup.agent, setup.model, setup.settings, setup.test], 16);
      return entryOf<string, Entrant>(bySetup, task, () => ({
        task,
        jobId,
        listedAs: evalKeyOf({ agent_info: agent }),
        setup,
        byDataset: new Map(),
        versions: new Set(),
        notes: new Notes(),
      }));
    });
    if (typeof version === 'string' && version !== 'unknown') entrant.versions.add(version);
    const [started, finished] = [asText(trial.started_at), asText(trial.finished_at)];
    if (started && started <= (entrant.started ?? started)) entrant.started = started;
    if (finished && finished >= (entrant.finished ?? finished)) entrant.finished = finished;
    const dataset = oneLine(asText(trial.source) ?? options.dataset ?? '') || AD_HOC;
    const evalKey = evalKeyOf(trial);
    const trials = entrant.byDataset.get(dataset) ?? new Trials(evalKey, await rewardNames(job, evalKey));
    entrant.byDataset.set(dataset, trials);
    yield* batches.add(entrant.task, dataset, await trials.sample(trial, folder, entrant.notes), bytesOf(folder));
  }
  yield* batches.release();
  const entrants = [...bySetup.values()];
  if (entrants.length === 0 && job.result.finished_at)
    throw new Problem('invalid', `${files.name}: the job has no trials`);
  if (entrants.length === 0) yield { type: 'note', text: `${files.name}: no trial of this Harbor job has ended yet.` };
  for (const entrant of entrants) yield recordOf(entrant, entrants, job, files, options);
}
