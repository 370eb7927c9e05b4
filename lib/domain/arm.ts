import type { Json, JsonObject, JudgeRecord, RunRecord, Snapshot, TaskRecord } from './records';
import { withoutOperational } from './settings';

/** Reads `a=1,b=2` too, so that a batch size inside it makes no new arm. */
function asArguments(given: Json | undefined): Json {
  if (typeof given !== 'string') return given ?? null;
  return Object.fromEntries(
    given.split(/,\s*(?=[\w.-]+=)/).map((part) => /^([\w.-]+)=(.*)$/s.exec(part)?.slice(1) ?? ['arguments', part]),
  );
}

/** The settings that change answers, where a source gives only a snapshot: all but those that are known not to. */
function snapshotSettings(snapshot: Snapshot, system: string): JsonObject {
  const { model = null, model_revision = null, engine_args, ...others } = snapshot;
  const stated: JsonObject = Object.fromEntries(
    Object.entries(others).map(([key, value]) => [key, /args$/.test(key) ? asArguments(value) : (value ?? null)]),
  );
  const sections = {
    '': stated,
    snapshot: { model: model === system ? null : model, revision: model_revision },
    engine_args: (asArguments(engine_args) ?? {}) as JsonObject,
  };
  // They read as one list, but one name with two values keeps both.
  const settings = new Map<string, Json>();
  for (const [section, members] of Object.entries(sections)) {
    for (const [key, value] of Object.entries(withoutOperational(members))) {
      const clashes = settings.has(key) && JSON.stringify(settings.get(key)) !== JSON.stringify(value);
      settings.set(clashes ? `${section}.${key}` : key, value);
    }
  }
  return Object.fromEntries(settings);
}

/** Where a snapshot gives a setting for each dataset, only this one's counts. */
function snapshotOn({ snapshot, runs }: TaskRecord, dataset: string): Snapshot {
  const datasets = new Set(runs.map((run) => run.dataset));
  const isByDataset = (value: Json | undefined): value is JsonObject =>
    typeof value === 'object' && value !== null && Object.keys(value).every((key) => datasets.has(key));
  const own = (value: JsonObject) => (Object.hasOwn(value, dataset) ? value[dataset] : null);
  return Object.fromEntries(
    Object.entries(snapshot ?? {}).map(([key, value]) => [key, isByDataset(value) ? own(value) : value]),
  );
}

/** What tells a run's arm from the others of its system. Checkpoints of different steps are different arms. */
export function settingsOf(record: TaskRecord, run: RunRecord): JsonObject {
  const settings = run.settings ?? snapshotSettings(snapshotOn(record, run.dataset), record.system);
  const { step = null } = record;
  if (step === null) return settings;
  return { ...settings, [(settings.step ?? step) === step ? 'step' : 'training_step']: step };
}

/** By metric id: which judge gave a run's scores (its model, and a mark of its rubric). */
export type JudgedMetrics = Record<string, { judge: string; validated: boolean }>;

export interface RunJudges {
  dataset: string;
  judged_metrics: string | null;
}

export function judgesOn(judges: JudgeRecord[] | undefined, dataset: string): JudgeRecord[] {
  return (judges ?? []).filter((judge) => judge.datasets?.includes(dataset) ?? true);
}

/** What a run's `judged_metrics` column says of one metric; null where no judge gave it. */
export function judgeOf(judgedMetrics: string | null, metric: string): JudgedMetrics[string] | null {
  const judged: JudgedMetrics = JSON.parse(judgedMetrics ?? '{}');
  return Object.hasOwn(judged, metric) ? judged[metric]! : null;
}

export const UNNAMED_JUDGE = 'an unnamed judge';

/** A judge is its model and rubric. Where either is not recorded, it is the same only on the same dataset and metric. */
export function judgeKey({ dataset, judged_metrics }: RunJudges, metric: string): string {
  const label = judgeOf(judged_metrics, metric)?.judge ?? UNNAMED_JUDGE;
  const isKnown = / \(rubric \w+\)$/.test(label) && !label.startsWith(UNNAMED_JUDGE);
  return JSON.stringify(isKnown ? [label] : [label, dataset, metric]);
}
