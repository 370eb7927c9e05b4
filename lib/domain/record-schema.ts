/** Everything about a task but its samples, for imports, the push API and exports. `records.ts` names its types. */
import { z } from 'zod';
import { longList } from './first-fault';
import { name, storedName } from './names';
import { DIRECTIONS, FINAL_STATUSES, METRIC_KINDS } from './records';
import { anyJson, anyObject } from './sample-schema';

const count = z.int().min(0);

/** The end of the year 9999, in any time zone. */
const LAST_TIME = Date.UTC(10_000, 0, 2);
const time = z.number().min(0, 'is before 1970').max(LAST_TIME, 'is too far in the future');

/** What the source says about a metric. A metric with no entry is a project's own, named by its id. */
export const metricInfo = z.object({
  id: z.string(),
  /** The source's raw name. */
  name: z.string(),
  /** Null for a bare id. */
  framework: z.string().nullable(),
  variant: z.string().nullable(),
  kind: z.enum(METRIC_KINDS).nullish(),
  direction: z.enum(DIRECTIONS).nullish(),
  /** `mean` when absent. */
  aggregation: z.string().optional(),
  description: z.string().nullish(),
});

/** A figure that the source computed itself. It stands as the value, on its own scale. */
export const reportedValue = z.object({
  metric: name,
  subset: name.optional().describe("Absent for the dataset's own value."),
  value: z.number().nullable(),
  n: count.nullish().describe('The items (not attempts) behind the value.'),
  stderr: z.number().nullish().describe("The standard error that the source states, on the value's scale."),
  /** The decimals that the source rounded to, if it rounds. */
  decimals: z.number().optional(),
  /** The source's usual scale over its per-item scores. It settles only what the figures cannot, such as a value of 0. */
  scale: z.literal([1, 100]).optional(),
  /** Why per-item scores may not give this value, such as "BLEU is computed over the whole corpus." */
  caveat: z.string().optional(),
});

/** A task's results on one dataset. */
export const runRecord = z.object({
  dataset: name,
  revision: name.nullish(),
  total: count.nullish().describe('The items in the whole dataset.'),
  planned: count.nullish().describe('The items that this run sets out to do.'),
  /** The run was cut down by a limit or a range, whether or not `total` is known. */
  limited: z.boolean().optional(),
  /** The prompt template is not the benchmark's own. */
  custom_prompt: z.boolean().optional(),
  /** Overrides the task's status for this dataset: true if it was scored in full in a task that failed or still runs, false if it was not in one that completed. */
  finished: z.boolean().optional(),
  /** Settings that change answers; runs with equal settings are one arm. Taken from the snapshot when absent. */
  settings: anyObject().optional(),
  test: anyObject()
    .optional()
    .describe(
      'Whatever picks the questions or decides a pass, such as a split or a threshold. Runs that differ here are ranked apart.',
    ),
  unstable_ids: z
    .boolean()
    .optional()
    .describe(
      'Item ids are places in an order that another run need not share, so without a `question` they pair with nothing.',
    ),
  cluster: z.string().nullish().describe('The tag whose values group items that are not independent.'),
  /** Needed only where subsets nest. `parent` is null directly under the dataset. */
  subsets: longList(z.array(z.object({ name: z.string(), parent: z.string().nullable() }))).optional(),
  /** The source's headline metric, else its first listed. */
  primary_metric: z.string().nullish(),
  /** A metric that has samples but no entry here takes their mean. */
  reported: longList(z.array(reportedValue)).optional(),
});

export const judgeRecord = z.object({
  model: z.string().nullable(),
  rubric: z.string().nullish(),
  validated: z.boolean().optional().describe('Whether the judge was checked against human ratings.'),
  metrics: z.array(z.string()).describe("The metrics that hold this judge's scores."),
  datasets: z.array(z.string()).optional().describe("The datasets that it judged, if not all of the task's."),
  /** From 0 to 1, where the source states it or marks unparsed verdicts. */
  parse_success_rate: z.number().nullish(),
  /** The framework's reported value counts unparsed verdicts as wrong. */
  counts_unparsed: z.boolean().optional(),
});

/** The configuration as recorded. Further keys are kept and shown. */
export const snapshot = z
  .object({
    model: z.string().nullish(),
    model_revision: z.string().nullish(),
    framework_version: z.string().nullish(),
    prompt: anyJson.optional(),
    engine_args: z
      .union([z.record(z.string(), anyJson), z.string()], 'expected an object, or text such as "a=1,b=2"')
      .nullish(),
  })
  .catchall(anyJson.optional());

/** Secrets may still be in it: ingest redacts them. */
export const taskRecord = z.object({
  system: name.describe('What is evaluated: a model, or a model with a prompt and settings.'),
  /** Null for a table or a project's own script. */
  framework: name.nullable(),
  /** Names a later scoring of existing outputs; empty or absent for the measurement itself. */
  scoring: name.or(z.literal('')).optional(),
  /** The id of the task whose outputs were scored again. */
  rescore_of: z.string().nullish(),
  /** `running` where the source shows no sign of having ended. */
  status: z.enum(['running', ...FINAL_STATUSES]),
  /** Epoch milliseconds, only where the source states them: they are part of the digest. */
  started_at: time.nullish(),
  finished_at: time.nullish(),
  step: z.number().nullish().describe('The training step of the checkpoint.'),
  /** Any object will do: a file is not refused for what its configuration holds. */
  snapshot: anyObject<z.infer<typeof snapshot>>().optional(),
  runs: longList(z.array(runRecord)),
  metrics: longList(z.array(metricInfo)).optional(),
  judges: longList(z.array(judgeRecord)).optional(),
  /** Sentences for the report's reader, such as why samples are absent. Not part of the digest. */
  notes: z.array(z.string()).optional(),
});

/** A record that some store holds. Format 1 measured a pushed name before it was redacted, so one may be too long. */
export const storedRecord = taskRecord.extend({
  system: storedName,
  scoring: storedName.or(z.literal('')).optional(),
  runs: longList(z.array(runRecord.extend({ revision: storedName.nullish() }))),
});
